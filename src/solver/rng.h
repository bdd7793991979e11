/* The solver's own chance, which is the same in every run. */
#ifndef SOLVER_RNG_H
#define SOLVER_RNG_H

#include <stdbool.h>

#include "engine/scramble.h"

typedef uint64_t Rng;

/* A number from 0 to one below `sides`. */
static inline int roll(Rng *rng, int sides)
{
    return (int)((scramble((*rng)++) >> 32) * (uint64_t)sides >> 32);
}

static inline bool one_in(Rng *rng, int sides)
{
    return roll(rng, sides) == 0;
}

/* Picks by weight in one pass: whether this candidate replaces the one held. `total` starts at 0.
 */
static inline bool displaces(Rng *rng, int weight, int *total)
{
    return weight && roll(rng, *total += weight) < weight;
}

#endif
