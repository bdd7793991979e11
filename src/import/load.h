/* The one way to load a level or a pack by its path, whether it is in our format or another's. */
#ifndef IMPORT_LOAD_H
#define IMPORT_LOAD_H

#include "format/pack.h"

bool load_is_pack(const char *path);

/* These return NULL if there are errors, of which running out of memory is one. A level loads as a
 * pack of one; load_single_level says so if it is given a pack. */
LevelFile *load_level(const char *path, Diagnostics *diagnostics);
LevelFile *load_single_level(const char *path, Diagnostics *diagnostics);
Pack *load_pack(const char *path, Diagnostics *diagnostics);

/* The same for a command's argument, which may name something shipped. On failure they print the
 * errors on standard error. */
LevelFile *open_level(const char *argument);
Pack *open_pack(const char *argument);

#endif
