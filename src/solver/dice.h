/* The solver's own chance, which is the same in every run. */
#ifndef SOLVER_DICE_H
#define SOLVER_DICE_H

#include <stdbool.h>

#include "engine/scramble.h"

typedef uint64_t Dice;

/* A number from 0 to one below `sides`. */
static inline int roll(Dice *dice, int sides)
{
    return (int)((scramble((*dice)++) >> 32) * (uint64_t)sides >> 32);
}

static inline bool one_in(Dice *dice, int sides)
{
    return roll(dice, sides) == 0;
}

/* Picks by weight in one pass: whether this candidate replaces the one held. `total` starts at 0.
 */
static inline bool displaces(Dice *dice, int weight, int *total)
{
    return weight && roll(dice, *total += weight) < weight;
}

#endif
