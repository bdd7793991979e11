/* The solver's own random numbers, which are the same in every run. */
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

/* A number below 2^(`scales` - 1), and mostly a small one. */
static inline int roll_small(Rng *rng, int scales)
{
    return roll(rng, 1 << roll(rng, scales));
}

/* Picks by weight in one pass, from a `total` of 0: whether this candidate replaces the last. */
static inline bool displaces(Rng *rng, int weight, int *total)
{
    return weight && roll(rng, *total += weight) < weight;
}

#endif
