/* Counts how often each kind of unit has come into each cell, in any situation, and keeps the best
 * position in which it was there. What seldom happens is often a step on the way. */
#ifndef SOLVER_SIGHTING_H
#define SOLVER_SIGHTING_H

#include "engine/game.h"
#include "solver/memory.h"

typedef struct {
    uint32_t arrivals, tries;
    const struct ArchivedPosition *position; /* about the shortest */
} Sighting;

typedef struct {
    Sighting *table;
    size_t size;
    Heap queue; /* of those that have a position */
} Sightings;

bool sightings_open(Sightings *all, Arena *arena);

/* That of the unit where it is. A few may be shared with others, which does little harm. */
static inline Sighting *sightings_find(Sightings *all, const Unit *unit)
{
    return &all->table[(uint32_t)(unit->kind * 2053 + unit->cell) & (all->size - 1)];
}

void sightings_count_turn(Sightings *all, const Game *game);

bool sighting_wants(const Sighting *sighting, int length);
void sightings_keep(Sightings *all, Sighting *sighting, const struct ArchivedPosition *position);

/* The position of one that is rare, and has been tried little. NULL if there is none. */
const struct ArchivedPosition *sightings_take(Sightings *all);

#endif
