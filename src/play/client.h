/* The full-screen game, from the title screen to the end of a pack. */
#ifndef PLAY_CLIENT_H
#define PLAY_CLIENT_H

#include "play/screen.h"
#include "play/shelf.h"

/* Runs until the player quits. `at_once` skips the title screen and plays the level at `place`. */
void client_run(Screen *screen, const Shelf *shelf, Place place, bool at_once);

#endif
