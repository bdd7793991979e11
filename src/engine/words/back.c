/* BACK: units that walk through the history, in reverse. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

static void retrace(World *world, Unit *unit, const UnitState *then)
{
    if (then->alive) {
        if (unit->cell != then->cell)
            game_move(world->game, unit, then->cell);
        board_face(world->board, unit, then->facing);
        if (square_at(world, unit->cell)->border)
            world->due |= AT(BORDER);
    } else {
        erase(world, unit, W_BACK);
        if (unit->origin != unit->kind)
            create(world, unit->origin, unit->cell, unit, W_BACK);
    }
}

static void retrace_change(World *world, const Change *change, uint32_t since)
{
    Unit *unit = board_find(world->board, change->slot, &change->before);
    if (unit && unit->back == since && is(world, unit, W_BACK)) {
        notes_on(world, unit)->sent = world->turn;
        retrace(world, unit, &change->before);
    }
}

/* Moves all the units that became BACK in the same turn, as they go back to the same one. */
static void retrace_since(World *world, uint32_t since)
{
    const History *history = &world->game->history;
    uint32_t turns = world->game->facts.turns;
    if (since > turns + 1 || 2 * (turns + 1 - since) > turns)
        return;
    int ago = 2 * (int)(turns + 1 - since);
    for (int i = 0, count = world->board->change_count; ago == 0 && i < count; i++)
        retrace_change(world, &world->board->changes[i], since);
    PastTurn turn = history_turn(history, ago - 1);
    spend(world, ago / 4);
    for (int i = 0; i < turn.length && spend(world, 1); i++)
        retrace_change(world, history_change(history, turn, i), since);
}

void retrace_steps(World *world)
{
    Units units = gather(world, W_BACK);
    world->game->eventful |= units.count > 0; /* or they would never get past a turn of rest */
    for (int i = 0; i < units.count; i++) {
        uint32_t since = units.at[i]->back;
        int first = i;
        while (first > 0 && units.at[first - 1]->back != since && spend(world, 1))
            first--;
        if (since && first == 0)
            retrace_since(world, since);
    }
    world->game->beat++;
}
