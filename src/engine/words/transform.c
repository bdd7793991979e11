/* Transformations: all are decided on one board, and then made. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

static void plan(World *world, Unit *from, Kind kind, Word cause)
{
    if (fits(world, world->product_count, world->room))
        world->products[world->product_count++] = (Product){from, kind, cause};
}

static bool cell_has(World *world, Cell cell, Kind kind)
{
    EACH_IN_CELL (unit, world->board, cell)
        if (unit->kind == kind || !spend(world, 1))
            return true;
    return false;
}

static bool is_denied(World *world, const Unit *unit, Word noun)
{
    EACH_RULE_ON (rule, world, unit, W_NOT)
        if (rule->negated && rule->verb == W_IS && rule->object == noun)
            return true;
    return false;
}

/* Under IS ALL an object stays, since it is one of the listed kinds; anything else is used up. */
static void plan_all(World *world, Unit *unit)
{
    const Rulebook *book = &world->book;
    for (int i = 0; i < book->noun_count; i++)
        if (book->nouns[i] != unit->noun && !is_denied(world, unit, book->nouns[i]))
            plan(world, unit, object_kind(book->nouns[i]), W_ALL);
    if (!book->listed[unit->noun])
        plan(world, unit, object_kind(W_EMPTY), W_IS);
}

static const Word VERBS[] = {W_IS, W_BECOME, W_WRITE, W_REVERT, W_DUPE};

static void plan_unit(World *world, Unit *unit)
{
    for (int twins = times(world, unit, W_DUPE); twins > 0 && !is_void(unit); twins--)
        plan(world, unit, unit->kind, W_DUPE);
    if (is(world, unit, W_STABLE))
        return;
    if (is(world, unit, W_REVERT) && !is_void(unit) && unit->origin != unit->kind) {
        plan(world, unit, unit->origin, W_REVERT);
        return;
    }
    for (int i = 0; i < 3; i++) {
        EACH_RULE_ON (rule, world, unit, VERBS[i]) {
            if (rule->object == W_ALL && rule->verb != W_WRITE)
                plan_all(world, unit);
            else
                plan(world, unit, product_kind(unit, rule->verb, rule->object), rule->verb);
        }
    }
}

static void make(World *world, const Product *product)
{
    Unit *from = product->from;
    if (product->cause == W_ALL && cell_has(world, from->cell, product->kind))
        return;
    bool replaces = product->cause != W_ALL && product->cause != W_DUPE && !is_void(from);
    if (replaces) {
        game_tell(world->game, EVENT_TRANSFORMED, from, product->cause, product->kind);
        if (from->alive)
            board_remove(world->board, from);
        from->replaced = is_real(product->kind) || from->replaced;
    }
    Unit *unit = create(world, product->kind, from->cell, from, replaces ? W_IS : product->cause);
    if (unit && !is_void(from))
        unit->origin = from->origin;
    if (unit && replaces) {
        unit->line = line_of(from);
        unit->generation = (uint8_t)(from->generation + (from->generation < UINT8_MAX));
    }
}

void transform_units(World *world)
{
    Stamp stamp = new_stamp(world);
    world->product_count = 0;
    for (size_t i = 0; i < sizeof VERBS / sizeof *VERBS; i++) {
        EACH_RULE (rule, world, VERBS[i]) {
            EACH_SUBJECT (unit, world, rule) {
                if (notes_on(world, unit)->picked != stamp && !is_new(world, unit))
                    plan_unit(world, unit);
                notes_on(world, unit)->picked = stamp;
            }
        }
    }
    for (int i = 0; i < world->product_count; i++)
        make(world, &world->products[i]);
}
