/* Counts of things that are known only by their hashes. */
#ifndef SOLVER_TALLY_H
#define SOLVER_TALLY_H

#include "solver/memory.h"

/* All zeros is an empty one. A slot holds 24 bits of a hash, above a count that stops at 255. */
typedef struct {
    uint32_t *slots;
    uint32_t used, size;
} Tally;

static inline uint32_t tally_tag(uint64_t hash)
{
    return (uint32_t)(hash * 0x9e3779b97f4a7c15U >> 40);
}

/* The tag's slot, or else the empty one that it would take. */
static inline uint32_t *tally_slot(const Tally *tally, uint32_t tag)
{
    uint32_t at = tag & (tally->size - 1);
    while (tally->slots[at] && tally->slots[at] >> 8 != tag)
        at = (at + 1) & (tally->size - 1);
    return &tally->slots[at];
}

static inline int tally_count(const Tally *tally, uint64_t hash)
{
    return tally->size ? (int)(*tally_slot(tally, tally_tag(hash)) & UINT8_MAX) : 0;
}

/* Does nothing if the arena has no room. */
void tally_add(Tally *tally, Arena *arena, uint64_t hash);

/* How many times a count has doubled. */
static inline int bit_length(unsigned count)
{
    return 31 - __builtin_clz(2 * count + 1);
}

#endif
