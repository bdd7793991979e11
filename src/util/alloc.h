/* Allocation that never returns NULL. When memory runs out, the innermost try_allocating of this
 * thread gives up; with none, the program ends through fatal(). */
#ifndef UTIL_ALLOC_H
#define UTIL_ALLOC_H

#include <stdbool.h>
#include <stdlib.h>

#include "util/message.h"

#define NEVER_NULL __attribute__((returns_nonnull, warn_unused_result))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Runs `work`, and returns false if memory ran out, which cuts it short. What it had allocated by
 * then and not stored through `context` is never freed. */
bool try_allocating(void (*work)(void *context), void *context);

_Noreturn void out_of_memory(void);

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
