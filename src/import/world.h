/* A world of the original editor: a folder of its levels, with world_data.txt. */
#ifndef IMPORT_WORLD_H
#define IMPORT_WORLD_H

#include "format/pack.h"

/* Whether the path is such a folder, or its world_data.txt. */
bool path_is_world(const char *path);

/* A pack of the .l files, whose boards are not read yet. Each map lends its name and order to the
 * levels that it leads to. NULL on errors. */
Pack *original_world_load(const char *path, Diagnostics *diagnostics);

#endif
