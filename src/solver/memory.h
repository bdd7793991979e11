/* A search's containers. They draw on one allowance, and report failure instead of ending the
 * program, because running out is an ordinary way for a search to end. */
#ifndef SOLVER_MEMORY_H
#define SOLVER_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t used, limit;
    bool spent; /* something has been refused */
} Allowance;

/* Blocks that are all freed together. All zeros but for the allowance is an empty one. */
typedef struct {
    Allowance *allowance;
    struct Chunk *chunk;
    size_t used; /* of the newest chunk */
} Arena;

void *arena_take(Arena *arena, size_t bytes); /* zeroed, or NULL */
void arena_clear(Arena *arena);

/* The entries for a table: `most`, halved until they take only a small part of the allowance. */
size_t arena_table_size(const Arena *arena, size_t entry_bytes, size_t most);

#define ARENA_ARRAY(arena, array, count)                                                           \
    ((array) = arena_take(arena, (size_t)(count) * sizeof *(array)))

/* A set of well-mixed keys. It grows a shard at a time, so that no growth takes long. */
enum { SHARD_BITS = 6 };

typedef struct {
    Allowance *allowance;
    uint64_t count;
    struct Shard {
        uint64_t *keys;
        uint32_t count, size;
    } shards[1 << SHARD_BITS];
} KeySet;

bool keys_add(KeySet *set, uint64_t key); /* false if it was there, or there is no room */
void keys_clear(KeySet *set);

enum { COUNT_BITS = 11, MAX_COUNT = (1 << COUNT_BITS) - 1 };

/* Rough counts of things that are known only by their hashes. A thing that needs another's slot
 * takes it, so a count may be forgotten. */
typedef struct {
    uint16_t *slots; /* the leading bits of a hash, above a count that stops at MAX_COUNT */
    size_t size;     /* a power of two */
    uint64_t salt;   /* lets tallies share their slots */
} Tally;

static inline int tally_count(const Tally *tally, uint64_t hash)
{
    unsigned slot = tally->slots[(hash + tally->salt) & (tally->size - 1)];
    return (slot ^ hash >> 48) >> COUNT_BITS ? 0 : (int)(slot & MAX_COUNT);
}

static inline void tally_add(Tally *tally, uint64_t hash)
{
    unsigned count = (unsigned)tally_count(tally, hash);
    uint64_t tag = hash >> 48 >> COUNT_BITS << COUNT_BITS;
    uint16_t *slot = &tally->slots[(hash + tally->salt) & (tally->size - 1)];
    *slot = (uint16_t)(tag | (count + (count < MAX_COUNT)));
}

/* How many times a count has doubled. */
static inline int bit_length(uint64_t count)
{
    return 63 - __builtin_clzll(2 * count + 1);
}

/* Items by lowest rank. */
typedef struct {
    uint64_t rank;
    void *item;
} Ranked;

typedef struct {
    Allowance *allowance;
    Ranked *items;
    size_t count, size;
} Heap;

void heap_push(Heap *heap, Ranked ranked); /* drops it if there is no room */
Ranked heap_pop(Heap *heap);
void heap_clear(Heap *heap);

#endif
