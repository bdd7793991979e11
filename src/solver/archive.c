#include "solver/archive.h"

/* What adds to a position's rank in a queue. The lowest goes first. */
enum {
    RANK_PER_TRY = 12,
    RANK_PER_EQUAL = 16,    /* each position kept before it with the same feature */
    RANK_PER_PAIR_MET = 16, /* or for pairs, each doubling of their number */
    RANK_PER_DEPTH = 1,
    RANK_NOISE = 8
};

enum { REFUSED = -1 };

bool archive_open(Archive *archive, Survey *survey, Arena *arena)
{
    *archive = (Archive){.survey = survey, .arena = arena, .kept.allowance = arena->allowance};
    return situations_open(&archive->situations, survey, arena);
}

void archive_close(Archive *archive)
{
    situations_close(&archive->situations);
    keys_clear(&archive->kept);
}

/* How many positions have been kept with the rarest of the features. */
static int count_equals(const Situation *situation, FeatureType type, const FeatureList *features)
{
    int least = UINT8_MAX;
    for (int i = 0; i < features->count && least; i++) {
        int count = tally_count(&situation->tally, features->hashes[i] + type);
        least = count < least ? count : least;
    }
    return least;
}

/* A feature that is not new will do, once all that are in the queue have been tried often enough.
 */
static int admission_rank(const Situation *situation, FeatureType type, const FeatureList *features,
                          int base)
{
    const Heap *queue = &situation->queues[type];
    if (!queue->count)
        return base;
    int equals = count_equals(situation, type, features), rank = base + RANK_PER_EQUAL * equals;
    return !equals || (uint64_t)rank < queue->items[0].rank >> 32 ? rank : REFUSED;
}

static void enqueue(Archive *archive, ArchivedPosition *kept, FeatureType type,
                    const FeatureList *features, int rank)
{
    for (int i = 0; i < features->count; i++)
        tally_add(&kept->situation->tally, archive->arena, features->hashes[i] + type);
    heap_push(&kept->situation->queues[type],
              (Ranked){(uint64_t)rank << 32 | (uint32_t)archive->kept.count, kept});
    archive->survey->box->work += 1 + (uint64_t)features->count / 16;
}

/* The same for all the cells of one flood. */
static uint64_t walk_hash(const Flood *walk)
{
    Cell first = walk->cells[0];
    for (int i = 1; i < walk->count; i++)
        first = walk->cells[i] < first ? walk->cells[i] : first;
    return scramble(~(uint64_t)first);
}

/* Every position that is kept joins the queue for pairs, so that all its successors may be tried.
 * NULL if it was kept before, wherever a calm player had walked to, or if there is no room. */
static ArchivedPosition *keep(Archive *archive, Situation *situation, const Arrival *arrival,
                              uint64_t walk)
{
    Sandbox *box = archive->survey->box;
    const Unit *walker = arrival->walk ? archive->survey->players[0].unit : NULL;
    uint64_t key = sandbox_rough_key(box) + (walker ? walk - sandbox_unit_key(box, walker) : 0);
    ArchivedPosition *kept =
        keys_add(&archive->kept, key) ? arena_take(archive->arena, sizeof *kept) : NULL;
    if (!kept)
        return NULL;
    *kept = (ArchivedPosition){
        .parent = arrival->parent,
        .situation = situation,
        .trail = trail_add(archive->arena, arrival->parent->trail, arrival->moves, arrival->count),
        .position = sandbox_save(box, archive->arena),
        .depth = arrival->depth,
        .calm = walker};
    if (!kept->trail || !kept->position)
        return NULL;
    FeatureList pairs;
    features_find_pairs(box, walker, &pairs);
    int equals =
        situation->queues[FEATURE_PAIR].count ? count_equals(situation, FEATURE_PAIR, &pairs) : 0;
    enqueue(archive, kept, FEATURE_PAIR, &pairs,
            RANK_PER_DEPTH * arrival->depth + RANK_PER_PAIR_MET * bit_length((unsigned)equals));
    return kept;
}

const ArchivedPosition *archive_offer(Archive *archive, Situation *situation,
                                      const Arrival *arrival)
{
    FeatureList features[FEATURE_PAIR];
    features_find(archive->survey, features);
    uint64_t walk = arrival->walk ? walk_hash(arrival->walk) : 0;
    if (walk)
        feature_add(&features[FEATURE_PLACE], walk);

    int ranks[FEATURE_PAIR],
        base = RANK_PER_DEPTH * arrival->depth + roll(&archive->rng, RANK_NOISE);
    bool wanted = arrival->exhaustive;
    for (FeatureType type = 0; type < FEATURE_PAIR; type++) {
        ranks[type] = admission_rank(situation, type, &features[type], base);
        wanted |= ranks[type] != REFUSED;
    }
    ArchivedPosition *kept = wanted ? keep(archive, situation, arrival, walk) : NULL;
    for (FeatureType type = 0; kept && type < FEATURE_PAIR; type++)
        if (ranks[type] != REFUSED)
            enqueue(archive, kept, type, &features[type], ranks[type]);
    return kept;
}

void archive_add_step(Archive *archive, const Arrival *arrival)
{
    keep(archive, arrival->parent->situation, arrival, 0);
}

const ArchivedPosition *archive_take(Heap *queue, bool once)
{
    Ranked top = heap_pop(queue);
    top.rank += (uint64_t)RANK_PER_TRY << 32;
    if (!once)
        heap_push(queue, top);
    return top.item;
}
