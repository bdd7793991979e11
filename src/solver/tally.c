#include "solver/tally.h"

enum { FIRST_SIZE = 64, LARGEST_SIZE = 1 << 24 };

static bool grow(Tally *tally, Arena *arena)
{
    Tally larger = {.used = tally->used, .size = tally->size ? 2 * tally->size : FIRST_SIZE};
    if (larger.size > LARGEST_SIZE || !ARENA_ARRAY(arena, larger.slots, larger.size))
        return false;
    for (uint32_t i = 0; i < tally->size; i++)
        if (tally->slots[i])
            *tally_slot(&larger, tally->slots[i] >> 8) = tally->slots[i];
    *tally = larger;
    return true;
}

void tally_add(Tally *tally, Arena *arena, uint64_t hash)
{
    if (tally->used >= tally->size / 2 && !grow(tally, arena))
        return;
    uint32_t tag = tally_tag(hash), *slot = tally_slot(tally, tag);
    tally->used += !*slot;
    *slot = (*slot | tag << 8) + ((*slot & UINT8_MAX) < UINT8_MAX);
}
