/* The sprites on the board beside their names, so that a player can tell which one a word means. */
#ifndef VIEW_GALLERY_H
#define VIEW_GALLERY_H

#include "view/painter.h"

/* Shows as many as fit, at the foot of `room`. */
void gallery_draw(const Painter *board, Rect room);

/* A star above a win's score, in the middle of `room`: gold for par, and otherwise silver. */
void gallery_draw_trophy(const Painter *board, Rect room, bool gold, const char *score);

#endif
