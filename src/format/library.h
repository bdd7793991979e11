/* Finding the levels that come with the game. */
#ifndef FORMAT_LIBRARY_H
#define FORMAT_LIBRARY_H

#include "format/pack.h"

void library_set_program(const char *name); /* argv[0], which must last */

/* A new string, or NULL: $ISYOU_LEVELS, or else the first there is of `levels` beside the
 * program, ../share/isyou/levels from it, and the folder that it was built to be installed in. */
char *library_folder(void);

/* What a LEVEL or PACK argument means, in a new string: itself if it exists, or else the shipped
 * pack or level of that name ("classic", "classic/first-steps") if there is one. */
char *library_resolve(const char *name);

typedef struct {
    Pack **packs; /* by their `order`, then by name */
    int count;
} Library;

/* Adds every pack that loads from the folders directly inside `folder`, which may be NULL. */
void library_add(Library *library, const char *folder);
void library_free(Library *library);

#endif
