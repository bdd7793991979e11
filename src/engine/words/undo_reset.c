/* RESET, and what NOUNDO and NORESET protect from an undo or a reset. */
#include "engine/words/query.h"
#include "engine/words/turn.h"

static bool has_surviving_successor(WordEngine *engine, const Unit *unit, Word property)
{
    EACH_RULE (rule, engine, property)
        EACH_SUBJECT (successor, engine, rule)
            if (successor->generation > unit->generation && successor->lineage == lineage_of(unit))
                return true;
    return false;
}

static bool survives(Board *board, const Unit *unit, Presence presence, Word property)
{
    WordEngine *engine = ((Game *)board)->rules;
    if (presence == REPLACED)
        return has_surviving_successor(engine, unit, property);
    if (presence == DESTROYED)
        set_status(engine, board_unit(board, unit->slot));
    return is(engine, unit, property);
}

bool survives_undo(Board *board, const Unit *unit, Presence presence)
{
    return survives(board, unit, presence, W_NOUNDO);
}

static bool survives_reset(Board *board, const Unit *unit, Presence presence)
{
    return survives(board, unit, presence, W_NORESET);
}

static void settle_after_reset(Game *game)
{
    play_from(game->rules, PHASE_FALL);
    game_unsettle(game); /* a player may be on RESET still */
}

void reset_level(Game *game)
{
    game_reset(game, in_use(game->rules, W_NORESET) ? survives_reset : NULL, settle_after_reset);
}
