#include "solver/sighting.h"

#include "solver/archive.h"

enum {
    MAX_SIGHTINGS = 1 << 16,
    BASE_LENGTH = 512, /* so that a position's own counts for little */
    MAX_COUNTED = 8,   /* of a turn's changes */
    COMMON = 64        /* arrivals, after which a better position is not worth keeping */
};

bool sightings_open(Sightings *all, Arena *arena)
{
    *all = (Sightings){.size = arena_table_size(arena, sizeof(Sighting), MAX_SIGHTINGS),
                       .queue.allowance = arena->allowance};
    return ARENA_ARRAY(arena, all->table, all->size);
}

void sightings_count_turn(Sightings *all, const Game *game)
{
    PastTurn turn = history_turn(&game->history, 0);
    for (int i = 0; i < turn.length && i < MAX_COUNTED; i++) {
        uint32_t slot = history_change(&game->history, turn, i)->slot;
        sightings_find(all, board_unit(&game->board, slot))->arrivals++;
    }
}

bool sighting_wants(const Sighting *sighting, int length)
{
    return !sighting->position ||
           (sighting->arrivals < COMMON && length < sighting->position->length);
}

void sightings_keep(Sightings *all, Sighting *sighting, const struct ArchivedPosition *position)
{
    if (!sighting->position)
        heap_push(&all->queue, (Ranked){0, sighting});
    sighting->position = position;
    sighting->tries /= 2;
}

static uint64_t rank_of(const Sighting *sighting)
{
    uint64_t doublings = (uint64_t)bit_length(sighting->arrivals + 1ULL);
    uint64_t length = BASE_LENGTH + (uint64_t)sighting->position->length;
    return (1 + sighting->tries) * doublings * doublings * doublings * length;
}

/* Ranks mostly rise, so a stale one need not be put right until it comes to the top. */
const struct ArchivedPosition *sightings_take(Sightings *all)
{
    while (all->queue.count) {
        Ranked top = heap_pop(&all->queue);
        Sighting *sighting = top.item;
        bool due = rank_of(sighting) <= top.rank + top.rank / 2;
        sighting->tries += due;
        heap_push(&all->queue, (Ranked){rank_of(sighting), sighting});
        if (due)
            return sighting->position;
    }
    return NULL;
}
