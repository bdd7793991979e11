/* Allocation that never returns NULL: when memory runs out, the program ends through fatal(). */
#ifndef UTIL_ALLOC_H
#define UTIL_ALLOC_H

#include <stdlib.h>

#include "util/message.h"

#define NEVER_NULL __attribute__((returns_nonnull, warn_unused_result))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

void *xmalloc(size_t size) NEVER_NULL;
void *xcalloc(size_t count, size_t size) NEVER_NULL;
void *xrealloc(void *block, size_t size) NEVER_NULL;
char *xstrdup(const char *text) NEVER_NULL;
char *xstrndup(const char *text, size_t length) NEVER_NULL;

/* For what another allocator returned, such as game_new. */
void *xcheck(void *block) NEVER_NULL;

/* Makes room for one more item, zeroed, in an array that only this function has allocated. */
void *xgrow(void *items, int count, size_t size) NEVER_NULL;

/* Adds a zeroed item to an array that began as NULL, and yields its address. */
#define APPEND(items, count) ((items) = xgrow(items, count, sizeof *(items)), &(items)[(count)++])

#endif
