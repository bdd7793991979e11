#include "solver/archive.h"

/* A position's rank in a queue is its length, plus these. The lowest goes first. */
enum {
    RANK_PER_DAMAGE = 13,
    RANK_PER_EQUAL = 40, /* each position kept before it with the same feature */
    RANK_PER_YIELD = 10, /* for the sweep: each doubling of what its situation has yielded */
    RANK_PER_TRY = 8,
    GROWTH = 16,           /* each try also adds one part in so many of the rank itself, */
    GROWTH_LIMIT = 1 << 20 /* while that is below this */
};
enum { ROOT_DAMAGE = 2, REFUSED = -1 };
enum { CRAMPED_AREA = 64, MAX_SWEPT = 1 << 19 }; /* in cells; and kept positions, to save memory */

bool archive_open(Archive *archive, Survey *survey, Arena *arena)
{
    *archive = (Archive){.survey = survey, .arena = arena, .kept.allowance = arena->allowance};
    archive->unswept.allowance = arena->allowance;
    return sightings_open(&archive->sightings, arena) &&
           situations_open(&archive->situations, survey, arena);
}

void archive_close(Archive *archive)
{
    situations_close(&archive->situations);
    heap_clear(&archive->sightings.queue);
    heap_clear(&archive->unswept);
    keys_clear(&archive->kept);
}

/* A feature that is not new will do, once all in the queue have been tried often enough. */
static int admission_rank(const Situation *situation, FeatureType type, const FeatureList *features,
                          int base)
{
    const Heap *queue = &situation->queues[type];
    int equals = queue->count ? UINT8_MAX : 0; /* kept with the rarest of the features */
    for (int i = 0; i < features->count && equals; i++) {
        int count = tally_count(&situation->tally, features->hashes[i] + type);
        equals = count < equals ? count : equals;
    }
    int rank = base + RANK_PER_EQUAL * equals;
    return !equals || (uint64_t)rank < queue->items[0].rank >> 32 ? rank : REFUSED;
}

static void enqueue(Archive *archive, ArchivedPosition *kept, FeatureType type,
                    const FeatureList *features, int rank)
{
    for (int i = 0; i < features->count; i++)
        tally_add(&kept->situation->tally, features->hashes[i] + type);
    heap_push(&kept->situation->queues[type],
              (Ranked){(uint64_t)rank << 32 | (uint32_t)archive->kept.count, kept});
    archive->survey->box->work += 1 + (uint64_t)features->count / 16;
}

/* Damage rises by one for each word that has lost its freedom since the root: most random play only
 * pushes words against walls, or out of reach. Also brings the situation's damage up to date. */
static void assess_damage(Archive *archive, Situation *situation, int free_words)
{
    if (!archive->kept.count)
        archive->sound_words = free_words + ROOT_DAMAGE;
    archive->damage = free_words < archive->sound_words ? archive->sound_words - free_words : 0;
    situation->damage = archive->damage < situation->damage ? archive->damage : situation->damage;
}

/* Whether the position is one for the sweep, which has none at all unless it has the root. */
static bool is_sweepable(const Archive *archive)
{
    return (archive->root_swept || !archive->kept.count) && archive->kept.count < MAX_SWEPT &&
           archive->survey->area.count <= CRAMPED_AREA;
}

static void enqueue_unswept(Archive *archive, ArchivedPosition *kept, int base)
{
    int rank = base + RANK_PER_YIELD * bit_length(kept->situation->yield);
    heap_push(&archive->unswept, (Ranked){(uint64_t)rank << 32 | archive->kept.count, kept});
    archive->root_swept = true;
}

/* NULL if it was kept before, or if there is no room. */
static ArchivedPosition *keep(Archive *archive, Situation *situation,
                              const ArchivedPosition *parent, const Answer *played)
{
    Sandbox *box = archive->survey->box;
    bool is_new = keys_add(&archive->kept, sandbox_rough_key(box));
    ArchivedPosition *kept = is_new ? arena_take(archive->arena, sizeof *kept) : NULL;
    if (!kept)
        return NULL;
    *kept = (ArchivedPosition){
        situation, trail_add(archive->arena, parent->trail, played->moves, played->count),
        sandbox_save(box, archive->arena), parent->length + played->count, archive->damage};
    return kept->trail && kept->position ? kept : NULL;
}

const ArchivedPosition *archive_offer(Archive *archive, Situation *situation,
                                      const ArchivedPosition *parent, const Answer *played)
{
    Features features;
    features_find(archive->survey, &features);
    assess_damage(archive, situation, features.free_words);
    int length = parent->length + played->count, base = length + RANK_PER_DAMAGE * archive->damage;
    int ranks[FEATURE_TYPES];
    bool wanted = false;
    for (FeatureType type = 0; type < FEATURE_TYPES; type++) {
        ranks[type] = admission_rank(situation, type, &features.lists[type], base);
        wanted |= ranks[type] != REFUSED;
    }
    Sighting *sightings[MAX_DISPLACED];
    int count = 0;
    for (int i = 0; i < features.displaced_count; i++) {
        sightings[count] = sightings_find(&archive->sightings, features.displaced[i]);
        count += sighting_wants(sightings[count], length);
    }

    bool sweepable = is_sweepable(archive);
    wanted |= count || (sweepable && archive->sweeping);
    ArchivedPosition *kept = wanted ? keep(archive, situation, parent, played) : NULL;
    if (kept && sweepable)
        enqueue_unswept(archive, kept, base);
    for (FeatureType type = 0; kept && type < FEATURE_TYPES; type++)
        if (ranks[type] != REFUSED)
            enqueue(archive, kept, type, &features.lists[type], ranks[type]);
    for (int i = 0; kept && i < count; i++)
        sightings_keep(&archive->sightings, sightings[i], kept);
    return kept;
}

const ArchivedPosition *archive_take(Archive *archive, Strategy strategy)
{
    archive->sweeping = strategy == BY_SWEEP;
    if (archive->sweeping)
        return archive->unswept.count ? heap_pop(&archive->unswept).item : NULL;
    if (strategy == BY_SIGHTING)
        return sightings_take(&archive->sightings);
    Situation *situation = situations_choose(&archive->situations);
    if (!situation)
        return NULL;
    Heap *queue = &situation->queues[strategy];
    if (!queue->count) {
        situation_charge(situation, WORK_PER_EFFORT, 0);
        return NULL;
    }
    Ranked top = heap_pop(queue);
    uint64_t rank = top.rank >> 32, growth = rank < GROWTH_LIMIT ? rank / GROWTH : 0;
    heap_push(queue, (Ranked){top.rank + ((RANK_PER_TRY + growth) << 32), top.item});
    return top.item;
}
