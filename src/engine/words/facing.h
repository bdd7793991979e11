/* Which way things face. */
#ifndef ENGINE_WORDS_FACING_H
#define ENGINE_WORDS_FACING_H

#include "engine/words/query.h"

/* Of a unit, an empty cell or the level; NO_FACING for an empty cell that no rule has turned. */
unsigned facing_of(World *world, const Unit *unit);

/* The same, but by chance where there is none. */
Dir some_facing(World *world, const Unit *unit);

/* Applies the facing properties, TURN and DETURN. */
void face_by_rules(World *world, Unit *unit);

/* Turns a unit because of a move that it makes or is given. STRAFE and empty cells ignore it. */
static inline void face_move(World *world, Unit *unit, Dir dir)
{
    if (unit->facing != dir && !is_void(unit) && !is(world, unit, W_STRAFE))
        board_face(world->board, unit, dir);
}

#endif
