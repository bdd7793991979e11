/* Walking to a chosen cell. Each step is tried on a copy of the game, so every rule applies and
 * the real history is untouched. */
#ifndef PLAY_PATHFIND_H
#define PLAY_PATHFIND_H

#include "format/moves.h"

/* The shortest walk that takes one of the seat's players there with nothing pushed, changed or
 * lost on the way, and no win before its last step. Empty if none is found. */
MoveList pathfind(Game *game, int seat, int x, int y);

#endif
