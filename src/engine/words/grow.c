/* MORE, MAKE and PRINT. */
#include "engine/words/fate.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

static bool has_room(World *world, Unit *unit, Dir dir)
{
    Trip trip = {.unit = unit, .step = straight_step(dir), .to = neighbour(world, unit->cell, dir)};
    if (square_at(world, trip.to)->border)
        return false;
    EACH_OCCUPANT (other, world, trip.to)
        if (other->kind == unit->kind || !spend(world, 1) || is_pushable(world, other, unit) ||
            stops(world, &trip, other))
            return false;
    return true;
}

void spread_units(World *world)
{
    Units units = gather(world, W_MORE);
    for (int i = 0; i < units.count; i++) {
        Unit *unit = units.at[i];
        for (Dir dir = RIGHT; dir <= DOWN; dir++)
            if (has_room(world, unit, dir))
                create(world, unit->kind, neighbour(world, unit->cell, dir), unit, W_MORE);
    }
}

/* MAKE TEXT is stopped by any older text, and PRINT only by the same word. */
static bool is_there_already(World *world, const Rule *rule, Cell cell, Kind kind)
{
    EACH_IN_CELL (other, world->board, cell) {
        bool same = rule->verb == W_MAKE ? other->noun == rule->object : other->kind == kind;
        if ((same && !is_new(world, other)) || !spend(world, 1))
            return true;
    }
    return false;
}

void make_by(World *world, const Rule *rule, const Unit *maker)
{
    Kind kind = product_kind(maker, rule->verb, rule->object);
    if (!is_there_already(world, rule, maker->cell, kind))
        create(world, kind, maker->cell, maker, rule->verb);
}

void make_units(World *world)
{
    for (int i = 0; i < 2; i++) {
        Word verb = i ? W_PRINT : W_MAKE;
        if (!in_use(world, verb))
            continue;
        Units makers = gather(world, verb);
        for (int j = 0; j < makers.count; j++)
            EACH_RULE_ON (rule, world, makers.at[j], verb)
                make_by(world, rule, makers.at[j]);
    }
}
