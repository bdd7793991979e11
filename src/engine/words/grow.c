/* MORE, MAKE and PRINT. */
#include "engine/words/create_destroy.h"
#include "engine/words/movement.h"
#include "engine/words/turn.h"

static bool has_room(WordEngine *engine, Unit *unit, Dir dir)
{
    Trip trip = {
        .unit = unit, .step = straight_step(dir), .to = neighbour(engine, unit->cell, dir)};
    if (square_at(engine, trip.to)->border)
        return false;
    EACH_OCCUPANT (other, engine, trip.to)
        if (other->kind == unit->kind || !spend(engine, 1) || is_pushable(engine, other, unit) ||
            stops(engine, &trip, other))
            return false;
    return true;
}

void spread_units(WordEngine *engine)
{
    Units units = gather(engine, W_MORE);
    for (int i = 0; i < units.count; i++) {
        Unit *unit = unit_at(units, i);
        for (Dir dir = RIGHT; dir <= DOWN; dir++)
            if (has_room(engine, unit, dir))
                create(engine, unit->kind, neighbour(engine, unit->cell, dir), unit, W_MORE);
    }
}

/* MAKE TEXT is stopped by any older text, and PRINT only by the same word. */
static bool is_there_already(WordEngine *engine, const Rule *rule, Cell cell, Kind kind)
{
    EACH_IN_CELL (other, engine->board, cell) {
        bool same = rule->verb == W_MAKE ? other->noun == rule->object : other->kind == kind;
        if ((same && !is_new(engine, other)) || !spend(engine, 1))
            return true;
    }
    return false;
}

void make_by(WordEngine *engine, const Rule *rule, const Unit *maker)
{
    Kind kind = product_kind(maker, rule->verb, rule->object);
    if (!is_there_already(engine, rule, maker->cell, kind))
        create(engine, kind, maker->cell, maker, rule->verb);
}

void make_units(WordEngine *engine)
{
    for (int i = 0; i < 2; i++) {
        Word verb = i ? W_PRINT : W_MAKE;
        if (!in_use(engine, verb))
            continue;
        Units makers = gather(engine, verb);
        for (int j = 0; j < makers.count; j++)
            EACH_RULE_ON (rule, engine, unit_at(makers, j), verb)
                make_by(engine, rule, unit_at(makers, j));
    }
}
