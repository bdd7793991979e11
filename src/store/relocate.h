/* Keeps a pack's saves with it when its folder is moved or renamed. A pack of the player's own is
 * filed under its path, so that packs of the same name stay apart. */
#ifndef STORE_RELOCATE_H
#define STORE_RELOCATE_H

#include "format/pack.h"
#include "store/store.h"

/* A new string: the name in the store of a pack at this absolute path. */
char *store_pack_name(const char *id, const char *folder);

/* Records where the pack is, and brings it the saves of any of its levels that were played at a
 * place where they no longer are. Levels are matched by name and board. */
void store_relocate(Store *store, const Pack *pack);

#endif
