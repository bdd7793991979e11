#include "engine/words/fate.h"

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

Unit *create(World *world, Kind kind, Cell cell, const Unit *maker, Word cause)
{
    if (!is_real(kind) || !spend(world, 8))
        return NULL;
    Unit *unit = board_create(world->board, kind, cell, some_facing(world, maker));
    if (!unit) {
        condemn(world, OUTCOME_COMPLEX);
        return NULL;
    }
    if (cause == W_HAS || cause == W_SCRAWL || cause == W_MORE)
        notes_on(world, unit)->sheltered = world->turn;
    set_status(world, unit);
    face_by_rules(world, unit);
    game_tell(world->game, EVENT_CREATED, unit, cause, 0);
    world->due |= (world->book.wakes & MEETINGS) | AT(CAP);
    world->game->facts.settled = false;
    return unit;
}

void erase(World *world, Unit *unit, Word cause)
{
    if (!unit->alive || is_void(unit))
        return;
    game_tell(world->game, EVENT_DESTROYED, unit, cause, 0);
    board_remove(world->board, unit);
}

static void drop(World *world, const Unit *unit, Word verb)
{
    EACH_RULE_ON (rule, world, unit, verb)
        if (fits(world, world->product_count, world->room))
            world->products[world->product_count++] =
                (Product){.kind = product_kind(unit, verb, rule->object), .cause = verb};
}

void destroy(World *world, Unit *unit, Word cause)
{
    if (!unit->alive)
        return;
    /* All the drops are decided before any of them can upset a condition. */
    world->product_count = 0;
    drop(world, unit, W_HAS);
    drop(world, unit, W_SCRAWL);
    erase(world, unit, cause);
    for (const Product *p = world->products; p < world->products + world->product_count; p++)
        create(world, p->kind, unit->cell, unit, p->cause);
}

void doom(World *world, Unit *unit, Word cause)
{
    Notes *notes = notes_on(world, unit);
    if (notes->doomed)
        return;
    notes->doomed = true;
    notes->cause = cause;
    world->doomed.at[world->doomed.count++] = unit;
}

void reap(World *world)
{
    for (int i = 0; i < world->doomed.count; i++) {
        Unit *unit = world->doomed.at[i];
        notes_on(world, unit)->doomed = false;
        destroy(world, unit, notes_on(world, unit)->cause);
    }
    world->doomed.count = 0;
}

bool harm(World *world, Unit *unit, Word cause)
{
    if (is(world, unit, W_SAFE))
        return false;
    if (unit == &world->level)
        doom_level(world);
    else
        doom(world, unit, cause);
    return true;
}

void doom_level(World *world)
{
    if (!world->verdict)
        world->verdict = OUTCOME_DESTROYED;
    world->due |= AT(LEVEL_FATE);
}
