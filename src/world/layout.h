/* Lays a level out from the player's progress: what is revealed, open, won and transformed. */
#ifndef WORLD_LAYOUT_H
#define WORLD_LAYOUT_H

#include "world/world.h"

/* Lays out the present level as world->here, and returns that; NULL if it does not load. What was
 * returned before is no longer valid. */
const LevelFile *world_lay_out(World *world);

/* The state of each of the `drawn` things of a level that loads, in a new array. */
TagState *world_open_up(World *world, int level);

#endif
