/* The full-screen game, from the title screen to the end of a pack. */
#ifndef PLAY_APP_H
#define PLAY_APP_H

#include "play/catalog.h"
#include "play/screen.h"

/* Runs until the player quits. `at_once` skips the title screen and plays the level at `place`. */
void app_run(Screen *screen, const Catalog *catalog, CatalogPlace place, bool at_once);

#endif
