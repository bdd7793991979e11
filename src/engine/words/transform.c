/* Transformations: all are decided on one board, and then made. */
#include "engine/words/create_destroy.h"
#include "engine/words/turn.h"

static void plan(WordEngine *engine, Unit *from, Kind kind, Word cause)
{
    ProductList *products = &engine->work->products;
    if (ROOM_IN(engine, *products))
        products->at[products->count++] = (Product){from, kind, cause};
}

static bool cell_has(WordEngine *engine, Cell cell, Kind kind)
{
    EACH_IN_CELL (unit, engine->board, cell)
        if (unit->kind == kind || !spend(engine, 1))
            return true;
    return false;
}

static bool is_denied(WordEngine *engine, const Unit *unit, Word noun)
{
    EACH_RULE_ON (rule, engine, unit, W_NOT)
        if (rule->negated && rule->verb == W_IS && rule->object == noun)
            return true;
    return false;
}

/* Under IS ALL an object stays, since it is one of the listed kinds; anything else is used up. */
static void plan_all(WordEngine *engine, Unit *unit)
{
    const Rulebook *book = &engine->book;
    for (int i = 0; i < book->noun_count; i++)
        if (book->nouns[i] != unit->noun && !is_denied(engine, unit, book->nouns[i]))
            plan(engine, unit, object_kind(book->nouns[i]), W_ALL);
    if (!book->listed[unit->noun])
        plan(engine, unit, object_kind(W_EMPTY), W_IS);
}

static const Word VERBS[] = {W_IS, W_BECOME, W_WRITE, W_REVERT, W_DUPE};

static void plan_unit(WordEngine *engine, Unit *unit)
{
    for (int twins = times(engine, unit, W_DUPE); twins > 0 && !is_empty_cell(unit); twins--)
        plan(engine, unit, unit->kind, W_DUPE);
    if (is(engine, unit, W_STABLE))
        return;
    if (is(engine, unit, W_REVERT) && !is_empty_cell(unit) && unit->origin != unit->kind) {
        plan(engine, unit, unit->origin, W_REVERT);
        return;
    }
    for (int i = 0; i < 3; i++) {
        EACH_RULE_ON (rule, engine, unit, VERBS[i]) {
            if (rule->object == W_ALL && rule->verb != W_WRITE)
                plan_all(engine, unit);
            else
                plan(engine, unit, product_kind(unit, rule->verb, rule->object), rule->verb);
        }
    }
}

/* A link or a path stays with its unit, and a link opens when that becomes a level. */
static void inherit(Unit *unit, const Unit *from)
{
    unit->origin = from->origin;
    unit->tag = from->tag;
    unit->marks = from->marks;
    if (unit->marks & MARK_LINK && unit->noun == W_LEVEL && from->noun != W_LEVEL)
        unit->marks |= MARK_OPEN;
}

static void make(WordEngine *engine, const Product *product)
{
    Unit *from = product->from;
    if (product->cause == W_ALL && cell_has(engine, from->cell, product->kind))
        return;
    bool replaces = product->cause != W_ALL && product->cause != W_DUPE && !is_empty_cell(from);
    if (replaces) {
        game_tell(engine->game, EVENT_TRANSFORMED, from, product->cause, product->kind);
        if (from->alive)
            board_remove(engine->board, from);
        from->replaced = is_real(product->kind) || from->replaced;
    }
    Unit *unit = create(engine, product->kind, from->cell, from, replaces ? W_IS : product->cause);
    if (unit && !is_empty_cell(from))
        inherit(unit, from);
    if (unit && replaces) {
        unit->lineage = lineage_of(from);
        unit->generation = (uint8_t)(from->generation + (from->generation < UINT8_MAX));
    }
}

void transform_units(WordEngine *engine)
{
    Stamp visits = begin_visits(engine);
    ProductList *products = &engine->work->products;
    products->count = 0;
    for (size_t i = 0; i < sizeof VERBS / sizeof *VERBS; i++) {
        EACH_RULE (rule, engine, VERBS[i]) {
            EACH_SUBJECT (unit, engine, rule) {
                if (visit(engine, unit, visits) && !is_new(engine, unit))
                    plan_unit(engine, unit);
            }
        }
    }
    for (int i = 0; i < products->count; i++)
        make(engine, &products->at[i]);
}
