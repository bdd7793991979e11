#include "solver/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20, FIRST_SIZE = 8 };

/* Zeroed, or NULL. */
static void *allowance_take(Allowance *allowance, size_t bytes)
{
    void *block = allowance->used + bytes <= allowance->limit ? calloc(1, bytes) : NULL;
    allowance->used += block ? bytes : 0;
    allowance->spent |= !block;
    return block;
}

static void allowance_return(Allowance *allowance, void *block, size_t bytes)
{
    if (block) /* a container that was never opened has no allowance */
        allowance->used -= bytes;
    free(block);
}

typedef struct Chunk {
    struct Chunk *older;
    size_t size; /* this header included */
} Chunk;

static bool add_chunk(Arena *arena, size_t bytes)
{
    size_t size = arena->chunk ? 2 * arena->chunk->size : FIRST_CHUNK;
    size = size < LARGEST_CHUNK ? size : LARGEST_CHUNK;
    if (size < sizeof(Chunk) + bytes)
        size = sizeof(Chunk) + bytes;
    Chunk *chunk = allowance_take(arena->allowance, size);
    if (!chunk)
        return false;
    *chunk = (Chunk){arena->chunk, size};
    arena->chunk = chunk;
    arena->used = sizeof(Chunk);
    return true;
}

void *arena_take(Arena *arena, size_t bytes)
{
    bytes = (bytes + sizeof(uint64_t) - 1) & ~(sizeof(uint64_t) - 1);
    if ((!arena->chunk || arena->used + bytes > arena->chunk->size) && !add_chunk(arena, bytes))
        return NULL;
    void *block = (char *)arena->chunk + arena->used;
    arena->used += bytes;
    return block;
}

void arena_clear(Arena *arena)
{
    for (Chunk *chunk; (chunk = arena->chunk);) {
        arena->chunk = chunk->older;
        allowance_return(arena->allowance, chunk, chunk->size);
    }
}

size_t arena_table_size(const Arena *arena, size_t entry_bytes, size_t most)
{
    while (most > 1 && most * entry_bytes > arena->allowance->limit / 32)
        most /= 2;
    return most;
}

/* Where the key is, or else the gap for it. */
static uint64_t *probe(const struct Shard *shard, uint64_t key)
{
    uint32_t at = (uint32_t)key & (shard->size - 1);
    while (shard->keys[at] && shard->keys[at] != key)
        at = (at + 1) & (shard->size - 1);
    return &shard->keys[at];
}

static bool grow_shard(Allowance *allowance, struct Shard *shard)
{
    struct Shard old = *shard;
    shard->size = old.size ? 2 * old.size : FIRST_SIZE;
    shard->keys = allowance_take(allowance, shard->size * sizeof *shard->keys);
    if (!shard->keys) {
        *shard = old;
        return false;
    }
    for (uint32_t i = 0; i < old.size; i++)
        if (old.keys[i])
            *probe(shard, old.keys[i]) = old.keys[i];
    allowance_return(allowance, old.keys, old.size * sizeof *old.keys);
    return true;
}

bool keys_add(KeySet *set, uint64_t key)
{
    key += !key; /* 0 marks a gap */
    struct Shard *shard = &set->shards[key >> (64 - SHARD_BITS)];
    if (shard->count >= shard->size / 4 * 3 && !grow_shard(set->allowance, shard))
        return false;
    uint64_t *place = probe(shard, key);
    if (*place)
        return false;
    *place = key;
    shard->count++;
    set->count++;
    return true;
}

void keys_clear(KeySet *set)
{
    for (struct Shard *shard = set->shards; shard < set->shards + (1 << SHARD_BITS); shard++)
        allowance_return(set->allowance, shard->keys, shard->size * sizeof *shard->keys);
    *set = (KeySet){.allowance = set->allowance};
}

static bool grow_heap(Heap *heap)
{
    size_t size = heap->size ? 2 * heap->size : FIRST_SIZE;
    Ranked *items = allowance_take(heap->allowance, size * sizeof *items);
    if (!items)
        return false;
    if (heap->count)
        memcpy(items, heap->items, heap->count * sizeof *items);
    allowance_return(heap->allowance, heap->items, heap->size * sizeof *items);
    heap->items = items;
    heap->size = size;
    return true;
}

/* Fills a hole at `at`, moving it towards the root for as long as the order requires. */
static void sift_up(Heap *heap, size_t at, Ranked ranked)
{
    for (; at > 0 && ranked.rank < heap->items[(at - 1) / 2].rank; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = ranked;
}

void heap_push(Heap *heap, Ranked ranked)
{
    if (heap->count < heap->size || grow_heap(heap))
        sift_up(heap, heap->count++, ranked);
}

Ranked heap_pop(Heap *heap)
{
    Ranked top = heap->items[0];
    size_t at = 0;
    heap->count--;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += heap->items[child + 1].rank < heap->items[child].rank;
        heap->items[at] = heap->items[child];
    }
    sift_up(heap, at, heap->items[heap->count]);
    return top;
}

void heap_clear(Heap *heap)
{
    allowance_return(heap->allowance, heap->items, heap->size * sizeof *heap->items);
    *heap = (Heap){.allowance = heap->allowance};
}
