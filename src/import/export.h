/* Writes a level in the original editor's format: the reverse of original.h. */
#ifndef IMPORT_EXPORT_H
#define IMPORT_EXPORT_H

#include "format/pack.h"

typedef struct {
    Buffer tiles;   /* NAME.l */
    Buffer details; /* NAME.ld */
} Exported;

/* `pack` and `entry` say where the level is, for its links; `pack` may be NULL. Warns of whatever
 * the original lacks, and of any cell that would not be imported as it is. False, with an error
 * and nothing to free, if the format cannot hold the level. */
bool export_level(Exported *out, const LevelFile *file, const Pack *pack, int entry,
                  Diagnostics *diagnostics);
void exported_free(Exported *exported);

/* A new string: what an entry of a pack is called in the original's folder, without ".l". */
char *export_stem(int entry);

void export_world_data(Buffer *out, const Pack *pack); /* world_data.txt */

#endif
