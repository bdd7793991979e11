/* The page that celebrates an ending of a world. */
#ifndef PLAY_ENDING_H
#define PLAY_ENDING_H

#include "play/screen.h"
#include "play/travel.h"

void page_ending(Screen *screen, const Travel *travel);

#endif
