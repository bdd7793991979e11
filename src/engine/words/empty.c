/* What empty cells do to themselves. Winning and collecting are in goal.c, as for any unit. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

static Word self_harm(World *world, const Unit *cell)
{
    if (is(world, cell, W_OPEN) && is(world, cell, W_SHUT))
        return W_OPEN;
    if (is(world, cell, W_HOT) && is(world, cell, W_MELT))
        return W_MELT;
    return is(world, cell, W_DEFEAT) && is_player(world, cell) ? W_DEFEAT : W_NONE;
}

void affect_empty(World *world)
{
    const uint8_t *has = world->book.traits[W_EMPTY].has;

    world->game->facts.settled = false;
    if (!has[W_BOOM] && !has[W_BOOMS] && !has[W_SHUT] && !has[W_MELT] && !has[W_DEFEAT] &&
        !has[W_MAKE] && !has[W_PRINT])
        return;

    /* Filling one cell must not change what the next decides, so makers are listed first. */
    Units *makers = &world->gathered;
    makers->count = 0;
    for (Unit *cell = first_void(world); cell; cell = cell->next) {
        EACH_RULE_ON (rule, world, cell, W_BOOM)
            blast(world, rule, cell);
        EACH_RULE_ON (rule, world, cell, W_BOOMS)
            blast(world, rule, cell);
        if (self_harm(world, cell))
            harm(world, cell, self_harm(world, cell));
        if (is(world, cell, W_MAKE) || is(world, cell, W_PRINT))
            add_unit(world, makers, cell);
    }
    reap(world);
    for (int i = 0; i < makers->count; i++) {
        EACH_RULE_ON (rule, world, makers->at[i], W_MAKE)
            make_by(world, rule, makers->at[i]);
        EACH_RULE_ON (rule, world, makers->at[i], W_PRINT)
            make_by(world, rule, makers->at[i]);
    }
}
