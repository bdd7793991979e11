#include "solver/situation.h"

#include "engine/scramble.h"

enum {
    MAX_RERANKS = 256, /* in one call */
    MAX_BUCKETS = 1 << 16,
    AREA_BITS = 7 /* the leading bits of an area's size, by which areas are told apart */
};

/* What a situation's rank gains for each doubling of its effort for each position kept, and of the
 * effort spent on each of its groups. The lowest goes first. */
enum { RANK_PER_WASTE = 16 };
static const int RANK_PER_EFFORT[GROUPINGS] = {
    [SAME_SITUATION] = 9, [SAME_RULES] = 4, [SAME_AREA] = 3, [SAME_CENSUS] = 5};

bool situations_open(Situations *all, Survey *survey, Arena *arena)
{
    *all = (Situations){.survey = survey,
                        .arena = arena,
                        .bucket_count = arena_table_size(arena, sizeof(void *), MAX_BUCKETS),
                        .queue.allowance = arena->allowance};
    return ARENA_ARRAY(arena, all->buckets, all->bucket_count);
}

void situations_close(Situations *all)
{
    for (size_t i = 0; i < all->queue.count; i++)
        for (FeatureType type = 0; type < FEATURE_TYPES; type++)
            heap_clear(&((Situation *)all->queue.items[i].item)->queues[type]);
    heap_clear(&all->queue);
}

/* In the high half; the low half is left for breaking ties by age. */
static uint64_t rank_of(const Situation *situation)
{
    uint64_t waste = situation->own.work / WORK_PER_EFFORT / (1 + situation->yield);
    int rank = situation->handicap + RANK_PER_WASTE * bit_length(waste);
    for (Grouping g = 0; g < GROUPINGS; g++)
        rank += RANK_PER_EFFORT[g] * bit_length(situation->groups[g]->work / WORK_PER_EFFORT);
    return (uint64_t)rank << 32;
}

/* Adds one of `bytes` if there is none. NULL if there is no room. */
static SituationGroup *find_group(Situations *all, uint64_t key, size_t bytes)
{
    SituationGroup **link = &all->buckets[key & (all->bucket_count - 1)];
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    if (!*link && (*link = arena_take(all->arena, bytes)))
        (*link)->key = key;
    return *link;
}

/* Puts a new situation in its groups, and in the queue. */
static void enroll(Situations *all, Situation *situation, const uint64_t keys[GROUPINGS])
{
    situation->groups[SAME_SITUATION] = &situation->own;
    for (Grouping g = SAME_SITUATION + 1; g < GROUPINGS; g++)
        if (!(situation->groups[g] = find_group(all, keys[g], sizeof(SituationGroup))))
            return;
    for (FeatureType type = 0; type < FEATURE_TYPES; type++)
        situation->queues[type].allowance = all->arena->allowance;
    heap_push(&all->queue, (Ranked){rank_of(situation) | (uint32_t)all->queue.count, situation});
    all->survey->box->work += 4;
}

Situation *situations_find(Situations *all)
{
    Survey *survey = all->survey;
    survey_measure(survey);
    int area = survey->area.count, dropped = bit_length(area >> AREA_BITS);
    bool has_goal = survey->goal && flood_has(&survey->area, survey->goal);
    uint64_t keys[GROUPINGS];
    keys[SAME_RULES] = survey->rules_hash;
    keys[SAME_CENSUS] = scramble(survey->census);
    keys[SAME_AREA] = scramble((uint64_t)(area >> dropped << dropped) << 32 | 2 | has_goal);
    keys[SAME_SITUATION] = scramble(keys[SAME_RULES] + keys[SAME_CENSUS] + keys[SAME_AREA]);

    Situation *situation = (Situation *)find_group(all, keys[SAME_SITUATION], sizeof *situation);
    if (situation && !situation->groups[SAME_SITUATION])
        enroll(all, situation, keys);
    return all->arena->allowance->spent ? NULL : situation;
}

/* Ranks mostly rise, so a stale one need not be put right until it comes to the top. */
Situation *situations_choose(Situations *all)
{
    for (int tries = 0; tries < MAX_RERANKS; tries++) {
        Ranked top = all->queue.items[0];
        uint64_t now = rank_of(top.item) | (uint32_t)top.rank;
        all->survey->box->work += (unsigned)tries & 1;
        if (now <= top.rank)
            return top.item;
        heap_pop(&all->queue);
        heap_push(&all->queue, (Ranked){now, top.item});
    }
    return NULL;
}

void situation_charge(Situation *situation, uint64_t work, uint64_t yield)
{
    situation->yield += yield;
    for (Grouping g = 0; g < GROUPINGS; g++)
        situation->groups[g]->work += work;
}
