/* The sprites on the board beside their names, so that a player can tell which one a word means. */
#ifndef VIEW_GALLERY_H
#define VIEW_GALLERY_H

#include "view/sheet.h"

/* Shows as many as fit, at the foot of `room`. */
void gallery_draw(const Sheet *board, Rect room);

#endif
