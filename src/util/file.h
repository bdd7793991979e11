/* Files, folders and paths. A function that can fail returns 0 or an errno value. */
#ifndef UTIL_FILE_H
#define UTIL_FILE_H

#include <stdbool.h>

#include "util/buffer.h"

/* Adds the file to `contents`; EFBIG as soon as it proves longer than `limit`. */
int file_read(const char *path, size_t limit, Buffer *contents);

/* Whatever happens, the file holds all of its old bytes or all of the new. It keeps its
 * permissions, and a symbolic link to it stays a link. */
int file_write_atomic(const char *path, const void *bytes, size_t length);

int file_write_all(int descriptor, const void *bytes, size_t length);

bool path_exists(const char *path);
bool path_is_read_only(const char *path); /* false if it does not exist */
bool path_is_folder(const char *path);
const char *path_base(const char *path); /* what follows the last slash */

/* These return a new string. */
char *path_join(const char *folder, const char *name);
char *path_parent(const char *path); /* "." for a bare name */
char *path_stem(const char *path);   /* the base without its extension */

/* Both make any missing parents too. The second gives all that it makes mode 0700, as the XDG
 * specification asks. */
int folder_make(const char *path);
int folder_make_private(const char *path);

typedef struct {
    char **names;
    int count;
} Listing;

/* In natural order, without hidden names. The listing is empty after a failure. */
int folder_list(const char *path, Listing *listing);
void listing_free(Listing *listing);

#endif
