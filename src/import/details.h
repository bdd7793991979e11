/* NAME.ld and world_data.txt. They look like INI files, but have no comments or quoting: a value
 * is all that follows the first '='. No text is an error. */
#ifndef IMPORT_DETAILS_H
#define IMPORT_DETAILS_H

#include <stddef.h>

#include "util/message.h"

typedef struct {
    const char *section, *key, *value;
} Detail;

/* All zeros is an empty file. */
typedef struct {
    char *storage;
    Detail *items; /* sorted */
    int count;
} Details;

void details_parse(Details *details, const void *bytes, size_t length);
int details_load(Details *details, const char *path); /* 0 or an errno value */
void details_free(Details *details);

/* The last value of a key whose name is formatted as by printf; "" if there is none. */
const char *details_get(const Details *details, const char *section, const char *key, ...)
    PRINTF_LIKE(3, 4);

#endif
