/* Counts of things known only by their hashes. Two that collide share a count, which can only make
 * one of them seem less new than it is. */
#ifndef SOLVER_TALLY_H
#define SOLVER_TALLY_H

#include "engine/scramble.h"
#include "solver/memory.h"

typedef struct {
    uint16_t *counts;
    int bits;
} Tally;

/* Takes a small part of the arena's allowance. */
static inline bool tally_open(Tally *tally, Arena *arena)
{
    tally->bits = 10;
    while (tally->bits < 22 && (size_t)128 << tally->bits < arena->allowance->limit)
        tally->bits++;
    return ARENA_ARRAY(arena, tally->counts, 1 << tally->bits);
}

static inline uint32_t tally_index(const Tally *tally, uint64_t hash)
{
    return (uint32_t)(scramble(hash) >> (64 - tally->bits));
}

static inline void tally_add(Tally *tally, uint32_t index)
{
    tally->counts[index] += tally->counts[index] < UINT16_MAX;
}

/* How many times a count has doubled. */
static inline int bit_length(unsigned count)
{
    return 31 - __builtin_clz(2 * count + 1);
}

#endif
