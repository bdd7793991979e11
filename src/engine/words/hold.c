/* HOLD. A held unit knows its holder by serial. */
#include "engine/words/movement.h"
#include "engine/words/turn.h"

static void set_holder(WordEngine *engine, Unit *unit, uint32_t holder)
{
    if (unit->holder != holder) {
        board_touch(engine->board, unit);
        unit->holder = holder;
    }
}

/* NULL if it is gone, or no longer HOLD. */
static const Unit *holder_of(WordEngine *engine, const Unit *unit)
{
    EACH_RULE (rule, engine, W_HOLD) {
        const Unit *holder = board_find_serial(engine->board, rule->subject, unit->holder);
        if (holder && spend(engine, 4) && applies(engine, rule, holder))
            return holder;
    }
    return NULL;
}

static void bring_along(WordEngine *engine, Unit *unit)
{
    const Unit *holder = holder_of(engine, unit);
    if (!holder || !can_touch(engine, unit, holder) || resists(engine, unit, holder->facing))
        set_holder(engine, unit, 0);
    else
        game_move(engine->game, unit, holder->cell);
    if (square_at(engine, unit->cell)->border)
        engine->due |= AT(BORDER);
}

static bool grip(WordEngine *engine, const Unit *holder)
{
    bool any = false;
    EACH_IN_CELL (unit, engine->board, holder->cell) {
        if (unit != holder && spend(engine, 1) && can_touch(engine, unit, holder)) {
            set_holder(engine, unit, holder->serial);
            any = true;
        }
    }
    return any;
}

void hold_units(WordEngine *engine)
{
    Facts *facts = &engine->game->facts;
    Units holders = gather(engine, W_HOLD);
    for (int i = 0; i < holders.count; i++)
        facts->holding |= grip(engine, unit_at(holders, i));
    if (!facts->holding)
        return;
    facts->holding = false;
    Units all = gather_all(engine);
    for (int i = 0; i < all.count; i++) {
        Unit *unit = unit_at(all, i);
        if (unit->holder)
            bring_along(engine, unit);
        facts->holding |= unit->holder != 0;
    }
    recheck_overlaps(engine);
}
