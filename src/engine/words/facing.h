/* Which way things face. */
#ifndef ENGINE_WORDS_FACING_H
#define ENGINE_WORDS_FACING_H

#include "engine/words/query.h"

/* Of a unit, an empty cell or the level; NO_FACING for an empty cell that no rule has turned. */
unsigned facing_of(WordEngine *engine, const Unit *unit);

/* The same, but by chance where there is none. */
Dir some_facing(WordEngine *engine, const Unit *unit);

/* Applies the facing properties, TURN and DETURN. */
void face_by_rules(WordEngine *engine, Unit *unit);

/* Turns a unit because of a move that it makes or is given. STRAFE and empty cells ignore it. */
static inline void face_move(WordEngine *engine, Unit *unit, Dir dir)
{
    if (unit->facing != dir && !is_empty_cell(unit) && !is(engine, unit, W_STRAFE))
        board_face(engine->board, unit, dir);
}

#endif
