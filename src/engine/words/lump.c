/* STICKY and LINKED: units that move as one. */
#include "engine/words/movement.h"

bool is_sticky(WordEngine *engine, const Unit *unit)
{
    return has_lumps(engine) && !is_empty_cell(unit) &&
           (is(engine, unit, W_STICKY) || is(engine, unit, W_LINKED));
}

bool sticks(WordEngine *engine, const Unit *a, const Unit *b)
{
    const Level *level = &engine->game->level;
    return (a->noun == b->noun || level->very_sticky) && is_sticky(engine, b) &&
           (!level->float_breaks_sticky || can_touch(engine, a, b));
}

static void join(WordEngine *engine, const Unit *member, Unit *other, Word glue, Stamp stamp)
{
    UnitScratch *scratch = scratch_of(engine, other);
    if (spend(engine, 1) && scratch->lumped != stamp && is(engine, other, glue) &&
        sticks(engine, member, other)) {
        scratch->lumped = stamp;
        add_unit(engine, &engine->work->movement.lumps, other);
    }
}

Stamp push_lump(WordEngine *engine, Unit *unit)
{
    UnitBuffer *lumps = &engine->work->movement.lumps;
    Stamp stamp = new_stamp(engine);
    int i = lumps->count;
    scratch_of(engine, unit)->lumped = stamp;
    add_unit(engine, lumps, unit);
    for (Word linked = W_NONE; i < lumps->count; i++) {
        const Unit *member = lumps->at[i];
        if (member->noun != linked && is(engine, member, W_LINKED)) {
            linked = member->noun;
            EACH_OF_KIND (other, engine->board, object_kind(linked))
                join(engine, member, other, W_LINKED, stamp);
        }
        for (Dir dir = RIGHT; dir <= DOWN && is(engine, member, W_STICKY); dir++)
            EACH_IN_CELL (other, engine->board, neighbour(engine, member->cell, dir))
                join(engine, member, other, W_STICKY, stamp);
    }
    return stamp;
}
