/* Height, BROKEN and BACK, which a unit keeps from one refresh to the next whatever the rules. */
#include "engine/words/query.h"
#include "engine/words/turn.h"

void set_status(World *world, Unit *unit)
{
    unit->status = 0;
    if (is(world, unit, W_BROKEN))
        unit->status = BROKEN;
    else if (is(world, unit, W_FLOAT))
        unit->status = FLOATING;
}

/* Remembers a noun whose units have a status, to clear it when the rule is gone. */
static void track(World *world, Word noun)
{
    for (int i = 0; i < world->statused_count; i++)
        if (world->statused[i] == noun)
            return;
    world->statused[world->statused_count++] = noun;
}

static void time_back(World *world, Unit *unit)
{
    bool back = is(world, unit, W_BACK);
    if (back == (unit->back != 0))
        return;
    board_touch(world->board, unit);
    unit->back = back ? world->game->facts.turns + 2 : 0;
}

static void refresh(World *world, bool in_turn)
{
    static const Word KEYS[] = {W_FLOAT, W_BROKEN, W_BACK};
    for (size_t i = 0; world->status_stale && i < sizeof KEYS / sizeof *KEYS; i++)
        EACH_RULE (rule, world, KEYS[i])
            track(world, rule->subject);
    for (int i = 0; i < world->statused_count; i++) {
        EACH_OF_KIND (unit, world->board, object_kind(world->statused[i])) {
            set_status(world, unit);
            if (in_turn)
                time_back(world, unit);
        }
    }
}

void refresh_status(World *world)
{
    if (world->status_stale || world->book.conditional || in_use(world, W_BACK))
        refresh(world, true);
    world->status_stale = false;
    for (int i = 0; i < 3 && world->phase == PHASE_STATUS && world->game->facts.turns == 0; i++)
        world->powered[i] = anything_is(world, (Word)(W_POWER + i));
}

void catch_up_status(World *world)
{
    world->status_stale = true;
    refresh(world, false);
    world->status_stale = in_use(world, W_BACK);
}
