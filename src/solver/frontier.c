#include "solver/frontier.h"

enum { MAX_RERANKS = 256 }; /* in one call */

/* What each thing adds to a node's rank. The lowest goes first. */
typedef struct Taste {
    int likeness[LIKENESSES]; /* each time that the number taken up doubles */
    int cost, estimate, wear, round;
    bool steps;
    int share; /* of the work */
} Taste;

/* No one taste suits all levels, and what one lane finds the others can build on. */
static const Taste TASTES[LANE_COUNT] = {
    /* A little of everything. */
    {.likeness = {[SAME_ESTIMATE] = 4,
                  [SAME_REALM] = 4,
                  [SAME_CENSUS] = 8,
                  [SAME_RULE] = 4,
                  [SAME_SITUATION] = 8,
                  [SAME_PHRASES] = 8,
                  [SAME_TEXT] = 8,
                  [SAME_PLACE] = 8,
                  [SAME_LANDMARK] = 4},
     .cost = 2,
     .estimate = 1,
     .wear = 16,
     .round = 40,
     .share = 8},
    /* New rules, however far from a win they seem. */
    {.likeness = {[SAME_REALM] = 8,
                  [SAME_CENSUS] = 4,
                  [SAME_RULE] = 8,
                  [SAME_SITUATION] = 8,
                  [SAME_PHRASES] = 8,
                  [SAME_TEXT] = 8},
     .cost = 1,
     .wear = 8,
     .round = 32,
     .share = 1},
    /* Straight for the win. */
    {.likeness = {[SAME_ESTIMATE] = 8,
                  [SAME_SITUATION] = 4,
                  [SAME_PHRASES] = 4,
                  [SAME_TEXT] = 8,
                  [SAME_PLACE] = 4},
     .cost = 1,
     .estimate = 4,
     .wear = 4,
     .round = 24,
     .share = 1},
    /* Move by move, where timing counts or several players move at once. */
    {.likeness = {[SAME_REALM] = 2,
                  [SAME_SITUATION] = 4,
                  [SAME_PHRASES] = 4,
                  [SAME_TEXT] = 12,
                  [SAME_PLACE] = 6},
     .estimate = 2,
     .wear = 4,
     .steps = true,
     .share = 4},
};

bool frontier_open(Frontier *frontier, Sandbox *box, Arena *arena)
{
    frontier->box = box;
    for (int i = 0; i < LANE_COUNT; i++)
        frontier->lanes[i] = (Lane){.taste = &TASTES[i], .queue.allowance = arena->allowance};
    return tally_open(&frontier->met, arena) && tally_open(&frontier->planned, arena) &&
           tally_open(&frontier->stepped, arena);
}

void frontier_close(Frontier *frontier)
{
    for (Lane *lane = frontier->lanes; lane < frontier->lanes + LANE_COUNT; lane++)
        if (lane->taste)
            heap_clear(&lane->queue);
}

static void set_feature(const Frontier *frontier, Node *node, Likeness likeness, uint64_t hash)
{
    node->features[likeness] = tally_index(&frontier->met, hash * LIKENESSES + likeness);
}

/* Counts one of several candidates for a feature, and keeps the one that has been met least. */
static void offer_feature(Frontier *frontier, Node *node, Likeness likeness, uint64_t hash)
{
    const uint16_t *met = frontier->met.counts;
    uint32_t kept = node->features[likeness];
    set_feature(frontier, node, likeness, hash);
    tally_add(&frontier->met, node->features[likeness]);
    if (kept && met[kept] <= met[node->features[likeness]])
        node->features[likeness] = kept;
}

static uint64_t place_of(const Unit *unit)
{
    return (uint64_t)unit->kind << 32 | (uint64_t)unit->cell;
}

static void offer_place(Frontier *frontier, Node *node, const Unit *unit)
{
    offer_feature(frontier, node, SAME_PLACE, node->situation + place_of(unit));
    offer_feature(frontier, node, SAME_LANDMARK, place_of(unit));
}

static void describe(Frontier *frontier, Node *node, const Survey *survey)
{
    const Board *board = survey->board;
    uint64_t census = scramble(survey->realm + survey->census);
    for (int i = 0; i < survey->fact_count; i++)
        offer_feature(frontier, node, SAME_RULE, census + survey->facts[i]);

    uint64_t text = 0;
    for (int i = 0; i < board->stray_count; i++) {
        const Unit *unit = board->strays[i];
        if (!unit->alive)
            continue;
        offer_place(frontier, node, unit);
        if (kind_is_text(unit->kind) && unit->cell != board_start(board, unit->slot)->cell)
            text += scramble(place_of(unit));
    }
    set_feature(frontier, node, SAME_ESTIMATE, node->estimate);
    set_feature(frontier, node, SAME_REALM, survey->realm);
    set_feature(frontier, node, SAME_CENSUS, census);
    set_feature(frontier, node, SAME_SITUATION, survey->situation);
    set_feature(frontier, node, SAME_PHRASES, survey->situation + survey->phrases);
    set_feature(frontier, node, SAME_TEXT, survey->situation + text);
}

static Tally *taken_up(Frontier *frontier, const Lane *lane)
{
    return lane->taste->steps ? &frontier->stepped : &frontier->planned;
}

static inline int bit_length(unsigned n)
{
    return 31 - __builtin_clz(2 * n + 1);
}

/* In the high half; the low half is left for breaking ties by age. */
static uint64_t rank(Frontier *frontier, const Lane *lane, const Node *node)
{
    const Taste *taste = lane->taste;
    const uint16_t *counts = taken_up(frontier, lane)->counts;
    unsigned own = taste->steps ? 0 : node->rounds;
    int sum = taste->cost * node->cost + taste->estimate * node->estimate +
              taste->wear * node->wear + taste->round * node->rounds;
    for (int i = 0; i < LIKENESSES; i++)
        sum += taste->likeness[i] * bit_length(counts[node->features[i]] - own);
    return (uint64_t)sum << 32;
}

static bool is_due(const Lane *lane, const Node *node)
{
    return lane->taste->steps ? !node->stepped : node->rounds < NODE_ROUNDS;
}

static void enqueue(Frontier *frontier, Node *node)
{
    frontier->count++;
    for (Lane *lane = frontier->lanes; lane < frontier->lanes + LANE_COUNT; lane++)
        if (is_due(lane, node))
            heap_push(&lane->queue, (Ranked){rank(frontier, lane, node) | frontier->count, node});
    frontier->box->work += 2;
}

void frontier_add(Frontier *frontier, Node *node, const Survey *survey)
{
    node->situation = survey->situation;
    node->estimate = (uint8_t)survey->guide->estimate(survey);
    node->wear = (uint8_t)survey_wear(survey);
    describe(frontier, node, survey);
    frontier->box->work += (uint64_t)survey->board->stray_count / 8;
    enqueue(frontier, node);
}

void frontier_add_alike(Frontier *frontier, Node *node)
{
    const Game *game = frontier->box->game;
    node->situation = node->parent->situation;
    node->estimate = node->parent->estimate;
    node->wear = node->parent->wear;
    for (int i = 0; i < SAME_PLACE; i++)
        node->features[i] = node->parent->features[i];
    PastTurn turn = history_turn(&game->history, 0);
    for (int i = 0; i < turn.length; i++)
        offer_place(frontier, node,
                    &game->board.units[history_change(&game->history, turn, i)->slot]);
    enqueue(frontier, node);
}

Lane *frontier_lane(Frontier *frontier)
{
    Lane *best = NULL;
    for (Lane *lane = frontier->lanes; lane < frontier->lanes + LANE_COUNT; lane++)
        if (lane->queue.count && (!best || lane->work * (uint64_t)best->taste->share <
                                               best->work * (uint64_t)lane->taste->share))
            best = lane;
    return best;
}

bool lane_steps(const Lane *lane)
{
    return lane->taste->steps;
}

/* Ranks only rise, so a stale one need not be put right until it comes to the top. */
Node *frontier_take(Frontier *frontier, Lane *lane)
{
    for (int tries = 0; lane->queue.count && tries < MAX_RERANKS; tries++) {
        Ranked top = heap_pop(&lane->queue);
        Node *node = top.item;
        frontier->box->work += (unsigned)~tries & 1;
        if (!is_due(lane, node))
            continue;
        uint64_t now = rank(frontier, lane, node) | (uint32_t)top.rank;
        heap_push(&lane->queue, (Ranked){now, node});
        if (now > top.rank)
            continue;
        for (int i = 0; i < LIKENESSES; i++)
            tally_add(taken_up(frontier, lane), node->features[i]);
        return node;
    }
    return NULL;
}
