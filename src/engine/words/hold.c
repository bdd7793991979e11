/* HOLD. A held unit knows its holder by serial. */
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

static void set_holder(World *world, Unit *unit, uint32_t holder)
{
    if (unit->holder != holder) {
        board_touch(world->board, unit);
        unit->holder = holder;
    }
}

/* NULL if it is gone, or no longer HOLD. */
static const Unit *holder_of(World *world, const Unit *unit)
{
    EACH_RULE (rule, world, W_HOLD) {
        const Unit *holder = board_find_serial(world->board, rule->subject, unit->holder);
        if (holder && spend(world, 4) && applies(world, rule, holder))
            return holder;
    }
    return NULL;
}

static void bring_along(World *world, Unit *unit)
{
    const Unit *holder = holder_of(world, unit);
    if (!holder || !same_height(world, unit, holder) || resists(world, unit, holder->facing))
        set_holder(world, unit, 0);
    else
        game_move(world->game, unit, holder->cell);
    if (square_at(world, unit->cell)->border)
        world->due |= AT(BORDER);
}

static bool grip(World *world, const Unit *holder)
{
    bool any = false;
    EACH_IN_CELL (unit, world->board, holder->cell) {
        if (unit != holder && spend(world, 1) && same_height(world, unit, holder)) {
            set_holder(world, unit, holder->serial);
            any = true;
        }
    }
    return any;
}

void hold_units(World *world)
{
    Facts *facts = &world->game->facts;
    Units holders = gather(world, W_HOLD);
    for (int i = 0; i < holders.count; i++)
        facts->holding |= grip(world, holders.at[i]);
    if (!facts->holding)
        return;
    facts->holding = false;
    Units all = gather_all(world);
    for (int i = 0; i < all.count; i++) {
        Unit *unit = all.at[i];
        if (unit->holder)
            bring_along(world, unit);
        facts->holding |= unit->holder != 0;
    }
    world->due |= (world->book.wakes & MEETINGS) | AT(CAP);
    facts->settled = false;
}
