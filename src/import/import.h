/* Other programs' files, by path. A level is NAME.l (or its .ld) of the original editor, or
 * SET.json/ID of the Keke competition. A pack is a world's folder, or SET.json.
 * A share code is taken as the path of such a level too. */
#ifndef IMPORT_IMPORT_H
#define IMPORT_IMPORT_H

#include "format/draft.h"
#include "format/pack.h"

bool path_is_foreign_level(const char *path);
bool path_is_foreign_pack(const char *path);

/* Adds the level to `text` in our format, and returns it as read back from that; NULL on errors. */
LevelFile *import_level(const char *path, Buffer *text, Diagnostics *diagnostics);

/* A level of a pack, in a form that can be changed before it is written; NULL on errors. */
Draft *import_draft(const char *path, Diagnostics *diagnostics);

/* Its levels' paths are for import_level. NULL on errors. */
Pack *import_pack(const char *path, Diagnostics *diagnostics);

#endif
