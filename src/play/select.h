/* Choosing a pack, and a level in it. */
#ifndef PLAY_SELECT_H
#define PLAY_SELECT_H

#include "play/screen.h"
#include "play/shelf.h"

/* Both start at `place`, and change it only if they return true: a level was chosen. */
bool select_pack(Screen *screen, const Shelf *shelf, Place *place);
bool select_level(Screen *screen, const Shelf *shelf, Place *place);

#endif
