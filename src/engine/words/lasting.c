/* RESET, and what NOUNDO and NORESET keep as it is while time runs backwards. */
#include "engine/words/query.h"
#include "engine/words/turn.h"

static bool has_lasting_heir(World *world, const Unit *unit, Word property)
{
    EACH_RULE (rule, world, property)
        EACH_SUBJECT (heir, world, rule)
            if (heir->generation > unit->generation && heir->line == line_of(unit))
                return true;
    return false;
}

static bool outlasts(Board *board, const Unit *unit, Presence presence, Word property)
{
    World *world = ((Game *)board)->rules;
    if (presence == REPLACED)
        return has_lasting_heir(world, unit, property);
    if (presence == DESTROYED)
        set_status(world, &board->units[unit->slot]);
    return is(world, unit, property);
}

bool outlasts_undo(Board *board, const Unit *unit, Presence presence)
{
    return outlasts(board, unit, presence, W_NOUNDO);
}

static bool outlasts_reset(Board *board, const Unit *unit, Presence presence)
{
    return outlasts(board, unit, presence, W_NORESET);
}

static void settle_after_reset(Game *game)
{
    play_from(game->rules, PHASE_FALL);
    game->facts.settled = false; /* a player may be on RESET still */
}

void reset_level(Game *game)
{
    game_reset(game, in_use(game->rules, W_NORESET) ? outlasts_reset : NULL, settle_after_reset);
}
