/* A shortcut. Most waves are one ordinary step by one unit, perhaps pushing a row of ordinary
 * things. With nobody to wait for, such a step needs no sweeps or promises.
 *
 * It must do exactly what round.c would, in the same order, and so it declines whenever a unit that
 * it meets has a rule that could matter. tests/unit/soup_test.c plays each random level with and
 * without it, and compares the boards and the events. */
#include "engine/words/facing.h"
#include "engine/words/movement.h"

static inline bool has_any(const WordEngine *engine, const Unit *unit, Phases features)
{
    return noun_rules_of(engine, unit)->wakes & features;
}

static inline bool steps_plainly(const WordEngine *engine, const Unit *unit)
{
    return !has_any(engine, unit,
                    CHECK_COLLISION | CHECK_RESTRAINT | CHECK_ENTRY | CHECK_BEND | CHECK_LUMP |
                        CHECK_PULL);
}

static inline bool may_be_pulled_from(const WordEngine *engine, Cell cell)
{
    if (has_pulling(engine))
        EACH_IN_CELL (unit, engine->board, cell)
            if (has_any(engine, unit, CHECK_PULL | CHECK_BEND))
                return true;
    return false;
}

typedef enum { WAY_CLEAR, WAY_LOADED, WAY_BLOCKED, WAY_UNUSUAL } Way;

/* What a plain step meets in a cell. WAY_LOADED is one thing to push, which goes in `*load`. */
static ALWAYS_INLINE Way way_into(WordEngine *engine, Cell cell, Unit **load)
{
    bool blocked = square_at(engine, cell)->border;
    *load = NULL;
    EACH_IN_CELL (other, engine->board, cell) {
        Passage passage = meet_plainly(engine, other);
        if (passage == PUSHABLE ? *load || !steps_plainly(engine, other)
                                : has_any(engine, other, CHECK_COLLISION | CHECK_BEND))
            return WAY_UNUSUAL;
        *load = passage == PUSHABLE ? other : *load;
        blocked |= passage == BLOCKED;
    }
    return blocked ? WAY_BLOCKED : *load ? WAY_LOADED : WAY_CLEAR;
}

/* Moves the row of things that begins with `first` if the way beyond it is clear. */
NOINLINE static Way push_row(WordEngine *engine, Unit *first, Dir dir)
{
    Unit *row[MAX_SIDE + 2];
    Cell step = engine->board->step[dir];
    int length = 0;
    Way way = WAY_LOADED;
    for (row[0] = first; way == WAY_LOADED; length++) {
        if (may_be_pulled_from(engine, row[length]->cell - step))
            return WAY_UNUSUAL;
        way = way_into(engine, row[length]->cell + step, &row[length + 1]);
    }
    while (way == WAY_CLEAR && length-- > 0) {
        face_move(engine, row[length], dir);
        game_move(engine->game, row[length], row[length]->cell + step);
    }
    return way;
}

bool step_alone(WordEngine *engine, Unit *unit, bool bounces)
{
    Cell step = engine->board->step[unit->facing];
    if (unit->holder || !steps_plainly(engine, unit) || has_followers(engine) ||
        has_momentum(engine) || has_empty_rules(engine) || has_level_rules(engine) ||
        may_be_pulled_from(engine, unit->cell - step))
        return false;
    Unit *load;
    Way way = way_into(engine, unit->cell + step, &load);
    if (way == WAY_LOADED)
        way = push_row(engine, load, unit->facing);
    if (way == WAY_UNUSUAL || (way == WAY_BLOCKED && bounces))
        return false;
    if (way == WAY_CLEAR)
        game_move(engine->game, unit, unit->cell + step);
    engine->game->beat++;
    return true;
}
