/* BACK: each turn returns a unit to where it was one recorded turn earlier. */
#include "engine/words/create_destroy.h"
#include "engine/words/turn.h"

static void retrace(WordEngine *engine, Unit *unit, const UnitState *then)
{
    if (then->alive) {
        if (unit->cell != then->cell)
            game_move(engine->game, unit, then->cell);
        board_face(engine->board, unit, then->facing);
        if (square_at(engine, unit->cell)->border)
            engine->due |= AT(BORDER);
    } else {
        erase(engine, unit, W_BACK);
        if (unit->origin != unit->kind)
            create(engine, unit->origin, unit->cell, unit, W_BACK);
    }
}

static void retrace_change(WordEngine *engine, const Change *change, uint32_t since)
{
    Unit *unit = board_find(engine->board, change->slot, &change->before);
    if (unit && unit->back == since && is(engine, unit, W_BACK)) {
        scratch_of(engine, unit)->sent = engine->turn;
        retrace(engine, unit, &change->before);
    }
}

/* Moves all the units that became BACK in the same turn, as they go back to the same one. */
static void retrace_since(WordEngine *engine, uint32_t since)
{
    const History *history = &engine->game->history;
    uint32_t turns = engine->game->facts.turns;
    if (since > turns + 1 || 2 * (turns + 1 - since) > turns)
        return;
    int ago = 2 * (int)(turns + 1 - since);
    for (int i = 0, count = engine->board->change_count; ago == 0 && i < count; i++)
        retrace_change(engine, &engine->board->changes[i], since);
    PastTurn turn = history_turn(history, ago - 1);
    spend(engine, ago / 4);
    for (int i = 0; i < turn.length && spend(engine, 1); i++)
        retrace_change(engine, history_change(history, turn, i), since);
}

void retrace_steps(WordEngine *engine)
{
    Units units = gather(engine, W_BACK);
    engine->game->force_record |= units.count > 0; /* or they would never get past a turn of rest */
    for (int i = 0; i < units.count; i++) {
        uint32_t since = unit_at(units, i)->back;
        int first = i;
        while (first > 0 && unit_at(units, first - 1)->back != since && spend(engine, 1))
            first--;
        if (since && first == 0)
            retrace_since(engine, since);
    }
    engine->game->beat++;
}
