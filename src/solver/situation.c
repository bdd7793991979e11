#include "solver/situation.h"

#include "engine/scramble.h"

enum {
    MAX_RERANKS = 256, /* in one call */
    AREA_BITS = 7      /* the leading bits of an area's size, by which areas are told apart */
};
enum { MAX_BUCKETS = 1 << 16, MAX_TALLY = 1 << 20 };

/* What adds to a situation's handicap: each doubling of the units lost, and each of the first few
 * of the root's rules that is gone. Each doubling of the cells newly in reach takes from it. */
enum { RANK_PER_LOSS = 10, RANK_PER_BREACH = 12, MAX_BREACHES = 4, RANK_PER_GAIN = -6 };
enum { RANK_PER_DAMAGE = 9, MAX_DAMAGE = 6 };
enum { BASE_RANK = 128 }; /* so that no gain makes a rank negative */

/* What a situation's rank gains for each doubling of its effort for each position kept, and of the
 * effort spent on each of its groups. The lowest goes first. */
enum { RANK_PER_WASTE = 16 };
static const int RANK_PER_EFFORT[] = {[SAME_SITUATION] = 12, [SAME_RULES] = 4, [SAME_CENSUS] = 5};

bool situations_open(Situations *all, Survey *survey, Arena *arena)
{
    *all = (Situations){.survey = survey,
                        .arena = arena,
                        .size = arena_table_size(arena, sizeof(void *), MAX_BUCKETS),
                        .tally.size = arena_table_size(arena, sizeof(uint16_t), MAX_TALLY),
                        .queue.allowance = arena->allowance};
    return ARENA_ARRAY(arena, all->buckets, all->size) &&
           ARENA_ARRAY(arena, all->work, all->size) &&
           ARENA_ARRAY(arena, all->tally.slots, all->tally.size) &&
           ARENA_ARRAY(arena, all->root_area, survey->cells);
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
    uint64_t waste = *situation->work[SAME_SITUATION] / WORK_PER_EFFORT / (1 + situation->yield);
    int rank = BASE_RANK + situation->handicap + RANK_PER_DAMAGE * situation->damage +
               RANK_PER_WASTE * bit_length(waste);
    for (Grouping g = 0; g < GROUPINGS; g++)
        rank += RANK_PER_EFFORT[g] * bit_length(*situation->work[g] / WORK_PER_EFFORT);
    return (uint64_t)rank << 32;
}

/* The first situation is the root's. */
static int find_handicap(Situations *all)
{
    const Survey *survey = all->survey;
    int gained = 0;
    for (int i = 0; i < survey->area.count; i++) {
        all->root_area[survey->area.cells[i]] |= !all->queue.count;
        gained += !all->root_area[survey->area.cells[i]];
    }
    all->root_rules |= all->queue.count ? 0 : survey->rules;
    int breaches = __builtin_popcountll(all->root_rules & ~survey->rules);
    return RANK_PER_LOSS * bit_length(survey->lost) + RANK_PER_GAIN * bit_length(gained) +
           RANK_PER_BREACH * (breaches < MAX_BREACHES ? breaches : MAX_BREACHES);
}

/* Puts a new situation in its groups, and atop the queue, where it is ranked once it has damage. */
static void enroll(Situations *all, Situation *situation, const uint64_t keys[GROUPINGS])
{
    situation->tally = (Tally){all->tally.slots, all->tally.size, keys[SAME_SITUATION]};
    for (Grouping g = 0; g < GROUPINGS; g++)
        situation->work[g] = &all->work[keys[g] & (all->size - 1)];
    situation->handicap = find_handicap(all);
    situation->damage = MAX_DAMAGE;
    for (FeatureType type = 0; type < FEATURE_TYPES; type++)
        situation->queues[type].allowance = all->arena->allowance;
    heap_push(&all->queue, (Ranked){all->queue.count, situation});
    all->survey->box->work += 4;
}

Situation *situations_find(Situations *all)
{
    Survey *survey = all->survey;
    survey_measure(survey);
    int area = survey->area.count, dropped = bit_length(area >> AREA_BITS);
    uint64_t rules = survey->rules_hash, census = scramble(~survey->census);
    uint64_t key = scramble(rules + census + (uint64_t)(area >> dropped << dropped));

    Situation **link = &all->buckets[key & (all->size - 1)];
    while (*link && (*link)->tally.salt != key)
        link = &(*link)->next;
    if (!*link && ARENA_ARRAY(all->arena, *link, 1))
        enroll(all, *link, (uint64_t[GROUPINGS]){key, rules, census});
    return all->arena->allowance->spent ? NULL : *link;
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
        *situation->work[g] += work;
}
