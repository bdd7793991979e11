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

static void track(World *world, Word noun)
{
    if (!world->book.traits[noun].tracked) {
        world->book.traits[noun].tracked = true;
        world->statused[world->statused_count++] = noun;
    }
}

/* Adds to the nouns whose units need refreshing. None ever leaves, so that a status is cleared
 * when its rule is gone. */
static void track_nouns(World *world)
{
    EACH_RULE (rule, world, W_FLOAT)
        track(world, rule->subject);
    EACH_RULE (rule, world, W_BROKEN)
        track(world, rule->subject);
    /* Undo can bring back a unit that was BACK under rules that this game has never seen. */
    if (world->may_go_back) {
        track(world, W_TEXT);
        track(world, W_LEVEL);
        for (int i = 0; i < world->book.noun_count; i++)
            track(world, world->book.nouns[i]);
    }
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
    if (world->status_stale)
        track_nouns(world);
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
    world->status_stale = world->may_go_back;
}
