#include "engine/words/create_destroy.h"

#include "engine/words/facing.h"
#include "engine/words/turn.h"

Kind product_kind(const Unit *maker, Word verb, Word object)
{
    if (verb != W_IS && VOCABULARY[verb].class == CLASS_VERB_ANY)
        return text_kind(object);
    return object == W_TEXT ? text_kind(maker->noun) : object_kind(object);
}

bool is_real(Kind kind)
{
    return kind_is_text(kind) || kind_word(kind) >= FIRST_NOUN || kind_word(kind) == W_LEVEL;
}

Unit *create(WordEngine *engine, Kind kind, Cell cell, const Unit *maker, Word cause)
{
    if (!is_real(kind) || !spend(engine, 8))
        return NULL;
    Unit *unit = board_create(engine->board, kind, cell, some_facing(engine, maker));
    if (!unit) {
        abort_turn(engine, OUTCOME_COMPLEX);
        return NULL;
    }
    if (cause == W_HAS || cause == W_SCRAWL || cause == W_MORE)
        scratch_of(engine, unit)->spared = engine->turn;
    set_status(engine, unit);
    face_by_rules(engine, unit);
    game_tell(engine->game, EVENT_CREATED, unit, cause, 0);
    recheck_overlaps(engine);
    return unit;
}

void erase(WordEngine *engine, Unit *unit, Word cause)
{
    if (!unit->alive || is_empty_cell(unit))
        return;
    game_tell(engine->game, EVENT_DESTROYED, unit, cause, 0);
    board_remove(engine->board, unit);
    if (engine->book.conditional)
        recheck_overlaps(engine);
}

static void add_drops(WordEngine *engine, ProductList *drops, const Unit *unit, Word verb)
{
    EACH_RULE_ON (rule, engine, unit, verb)
        if (ROOM_IN(engine, *drops))
            drops->at[drops->count++] =
                (Product){.kind = product_kind(unit, verb, rule->object), .cause = verb};
}

void destroy(WordEngine *engine, Unit *unit, Word cause)
{
    if (!unit->alive)
        return;
    /* All the drops are decided before any of them can upset a condition. */
    ProductList *drops = &engine->work->drops;
    drops->count = 0;
    add_drops(engine, drops, unit, W_HAS);
    add_drops(engine, drops, unit, W_SCRAWL);
    erase(engine, unit, cause);
    for (int i = 0; i < drops->count; i++)
        create(engine, drops->at[i].kind, unit->cell, unit, drops->at[i].cause);
}

void schedule_removal(WordEngine *engine, Unit *unit, Word cause)
{
    UnitScratch *scratch = scratch_of(engine, unit);
    if (scratch->to_remove || !add_unit(engine, &engine->work->to_remove, unit))
        return;
    scratch->to_remove = true;
    scratch->cause = cause;
}

void remove_scheduled(WordEngine *engine)
{
    for (int i = 0; i < engine->work->to_remove.count; i++) {
        Unit *unit = engine->work->to_remove.at[i];
        scratch_of(engine, unit)->to_remove = false;
        destroy(engine, unit, scratch_of(engine, unit)->cause);
    }
    engine->work->to_remove.count = 0;
}

bool harm(WordEngine *engine, Unit *unit, Word cause)
{
    if (is(engine, unit, W_SAFE))
        return false;
    if (unit == &engine->level)
        destroy_level(engine);
    else
        schedule_removal(engine, unit, cause);
    return true;
}

void destroy_level(WordEngine *engine)
{
    if (!engine->pending_outcome)
        engine->pending_outcome = OUTCOME_DESTROYED;
    engine->due |= AT(LEVEL_FATE);
}
