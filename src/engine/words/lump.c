/* STICKY and LINKED: units that move as one. */
#include "engine/words/traffic.h"

bool is_sticky(World *world, const Unit *unit)
{
    return world->book.wakes & CLUMPS && !is_void(unit) &&
           (is(world, unit, W_STICKY) || is(world, unit, W_LINKED));
}

bool sticks(World *world, const Unit *a, const Unit *b)
{
    const Level *level = &world->game->level;
    return (a->noun == b->noun || level->very_sticky) && is_sticky(world, b) &&
           (!level->float_breaks_sticky || same_height(world, a, b));
}

static void join(World *world, const Unit *member, Unit *other, Word glue, Stamp stamp)
{
    Notes *notes = notes_on(world, other);
    if (spend(world, 1) && notes->picked != stamp && is(world, other, glue) &&
        sticks(world, member, other)) {
        notes->picked = stamp;
        add_unit(world, &world->traffic.lumps, other);
    }
}

Stamp push_lump(World *world, Unit *unit)
{
    Units *lumps = &world->traffic.lumps;
    Stamp stamp = new_stamp(world);
    int i = lumps->count;
    notes_on(world, unit)->picked = stamp;
    add_unit(world, lumps, unit);
    for (Word linked = W_NONE; i < lumps->count; i++) {
        const Unit *member = lumps->at[i];
        if (member->noun != linked && is(world, member, W_LINKED)) {
            linked = member->noun;
            EACH_OF_KIND (other, world->board, object_kind(linked))
                join(world, member, other, W_LINKED, stamp);
        }
        for (Dir dir = RIGHT; dir <= DOWN && is(world, member, W_STICKY); dir++)
            EACH_IN_CELL (other, world->board, neighbour(world, member->cell, dir))
                join(world, member, other, W_STICKY, stamp);
    }
    return stamp;
}
