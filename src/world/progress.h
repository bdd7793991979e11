/* A World as text, to be saved. Levels are known by their ids, so a pack can be reordered.
 *
 *     [progress]
 *     format = 1
 *     inside = map           the trail, a line each; the last is the present level
 *     inside = shore/map
 *     from = shore/high-tide
 *     beside = 1 0 flag      what lay by the present level's icon, and where
 *
 *     [level]                one for each level that has been visited
 *     id = shore/high-tide
 *     won = true
 *     bonus = true
 *     became = rock text_win
 */
#ifndef WORLD_PROGRESS_H
#define WORLD_PROGRESS_H

#include "world/world.h"

enum { PROGRESS_FORMAT = 1 };

typedef enum { PROGRESS_GOOD, PROGRESS_DAMAGED, PROGRESS_NEWER } ProgressHealth;

/* Adds saved progress to the world's own, which loses nothing by it. With `resume`, the player
 * also goes to the saved place. A damaged text gives up all that can be read. */
ProgressHealth progress_read(World *world, const void *bytes, size_t length, bool resume);

void progress_write(Buffer *out, const World *world);

#endif
