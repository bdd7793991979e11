/* Choosing a pack, and a level in it. */
#ifndef PLAY_SELECT_H
#define PLAY_SELECT_H

#include "play/catalog.h"
#include "play/screen.h"

/* Both start at `place`, and change it only if they return true: a level was chosen. */
bool select_pack(Screen *screen, const Catalog *catalog, CatalogPlace *place);
bool select_level(Screen *screen, const Catalog *catalog, CatalogPlace *place);

/* Only the list of packs. */
bool ask_for_pack(Screen *screen, const Catalog *catalog, int *pack);

#endif
