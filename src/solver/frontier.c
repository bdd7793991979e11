#include "solver/frontier.h"

#include "solver/rows.h"

enum {
    MAX_RERANKS = 256, /* in one call */
    MAX_LINED_UP = 24, /* dirty slots whose rows are looked at */
    WORK_PER_CHARGE = 512,
    FEW_ALIKE = 16
};

static const int MAX_ROUNDS[METHODS] = {PLAN_ROUNDS, 1, UINT8_MAX, UINT8_MAX};

/* What each thing adds to a node's rank. The lowest goes first. */
typedef struct Weights {
    Method method;
    int share;                /* of the work */
    int likeness[LIKENESSES]; /* each time that the number taken up doubles */
    int cost;                 /* for each 2 of it */
    int estimate, wear, immobility, round;
} Weights;

/* No one taste suits all levels, and what one lane finds the others can build on. */
/* clang-format off */
static const Weights WEIGHTS[LANE_COUNT] = {
    /* A little of everything. */
    {BY_PLANS, .share = 5,
     {[SAME_ESTIMATE] = 4, [SAME_RULES] = 12, [SAME_AREA] = 4, [SAME_CENSUS] = 8, [SAME_RULE] = 4,
      [SAME_SITUATION] = 8, [SAME_PHRASES] = 8, [SAME_TEXT] = 8, [SAME_PLACE] = 8,
      [SAME_LANDMARK] = 4},
     .cost = 4, .estimate = 1, .wear = 24, .immobility = 6, .round = 40},
    {BY_BUILDING, .share = 12,
     {[SAME_ESTIMATE] = 4, [SAME_RULES] = 8, [SAME_AREA] = 4, [SAME_CENSUS] = 8, [SAME_RULE] = 4,
      [SAME_SITUATION] = 8, [SAME_LINEUP] = 4, [SAME_PLACE] = 4, [SAME_LANDMARK] = 4},
     .cost = 1, .estimate = 1, .wear = 16, .immobility = 6, .round = 2},
    /* Straight for the win. */
    {BY_PLANS, .share = 1,
     {[SAME_ESTIMATE] = 8, [SAME_SITUATION] = 4, [SAME_PHRASES] = 4, [SAME_TEXT] = 8,
      [SAME_PLACE] = 4},
     .cost = 2, .estimate = 4, .wear = 4, .round = 24},
    {BY_BUILDING, .share = 4,
     {[SAME_ESTIMATE] = 8, [SAME_RULES] = 4, [SAME_SITUATION] = 8, [SAME_PHRASES] = 4,
      [SAME_LINEUP] = 4, [SAME_LANDMARK] = 4},
     .cost = 1, .estimate = 4, .wear = 8, .immobility = 2, .round = 4},
    /* Move by move, where timing counts or several players move at once. */
    {BY_STEPS, .share = 2,
     {[SAME_AREA] = 2, [SAME_SITUATION] = 4, [SAME_PHRASES] = 4, [SAME_TEXT] = 12,
      [SAME_PLACE] = 6},
     .estimate = 2, .wear = 4, .immobility = 2},
    {BY_ROVING, .share = 2,
     {[SAME_RULES] = 8, [SAME_AREA] = 4, [SAME_SITUATION] = 4, [SAME_PHRASES] = 2, [SAME_TEXT] = 4,
      [SAME_PLACE] = 8, [SAME_LANDMARK] = 2},
     .cost = 1, .estimate = 1, .wear = 16, .immobility = 4, .round = 8},
};
/* clang-format on */

bool frontier_open(Frontier *frontier, Sandbox *box, Arena *arena)
{
    frontier->box = box;
    for (int i = 0; i < LANE_COUNT; i++)
        frontier->lanes[i] = (Lane){.weights = &WEIGHTS[i], .queue.allowance = arena->allowance};
    for (int i = 0; i < METHODS; i++)
        if (!tally_open(&frontier->taken_up[i], arena))
            return false;
    return tally_open(&frontier->met, arena);
}

void frontier_close(Frontier *frontier)
{
    for (Lane *lane = frontier->lanes; lane < frontier->lanes + LANE_COUNT; lane++)
        if (lane->weights)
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

static void offer_rows(Frontier *frontier, Node *node, const Survey *survey, Cell cell)
{
    if (!(survey->terrain[cell] & TERRAIN_STRAY) || terrain_is_firm(survey->terrain[cell]))
        return;
    for (Dir dir = RIGHT; dir <= UP; dir++) {
        uint64_t lineup = row_lineup(survey, cell, dir);
        if (lineup)
            offer_feature(frontier, node, SAME_LINEUP, node->situation + lineup);
    }
}

static void describe(Frontier *frontier, Node *node, const Survey *survey)
{
    const Board *board = survey->board;
    uint64_t census = scramble(survey->reachable_area + survey->census);
    for (int i = 0; i < survey->fact_count; i++)
        offer_feature(frontier, node, SAME_RULE, census + survey->facts[i]);

    uint64_t text = 0;
    for (int i = 0; i < board->dirty_count; i++) {
        const Unit *unit = board->dirty[i];
        if (!unit->alive)
            continue;
        offer_place(frontier, node, unit);
        if (i < MAX_LINED_UP)
            offer_rows(frontier, node, survey, unit->cell);
        if (kind_is_text(unit->kind) && unit->cell != board_start(board, unit->slot)->cell)
            text += scramble(place_of(unit));
    }
    set_feature(frontier, node, SAME_RULES, survey->rules);
    set_feature(frontier, node, SAME_AREA, survey->reachable_area);
    set_feature(frontier, node, SAME_CENSUS, census);
    offer_feature(frontier, node, SAME_SITUATION, survey->situation);
    offer_feature(frontier, node, SAME_PHRASES, survey->situation + survey->phrases);
    set_feature(frontier, node, SAME_TEXT, survey->situation + text);
}

bool frontier_describe(Frontier *frontier, Node *node, const Survey *survey)
{
    node->situation = survey->situation;
    describe(frontier, node, survey);
    frontier->box->work += 1 + (uint64_t)survey->board->dirty_count / 8;
    const uint16_t *met = frontier->met.counts;
    const uint32_t *features = node->features;
    return met[features[SAME_SITUATION]] <= FEW_ALIKE || met[features[SAME_PHRASES]] == 1 ||
           met[features[SAME_PLACE]] == 1 || met[features[SAME_LINEUP]] == 1;
}

/* In the high half; the low half is left for breaking ties by age. */
static uint64_t rank(const Frontier *frontier, const Lane *lane, const Node *node)
{
    const Weights *weights = lane->weights;
    const uint16_t *counts = frontier->taken_up[weights->method].counts;
    int rounds = node->rounds[weights->method];
    unsigned own = weights->method == BY_PLANS ? (unsigned)rounds : 0;
    int sum = weights->cost * node->cost / 2 + weights->estimate * node->estimate +
              weights->wear * node->wear + weights->immobility * node->immobility +
              weights->round * rounds;
    for (int i = 0; i < LIKENESSES; i++)
        sum += weights->likeness[i] * bit_length(counts[node->features[i]] - own);
    return (uint64_t)sum << 32;
}

void node_add_rounds(Node *node, Method method, int rounds)
{
    rounds += node->rounds[method];
    node->rounds[method] = (uint8_t)(rounds < MAX_ROUNDS[method] ? rounds : MAX_ROUNDS[method]);
}

static bool is_due(const Lane *lane, const Node *node)
{
    return node->rounds[lane->weights->method] < MAX_ROUNDS[lane->weights->method];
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
    node->estimate = (uint8_t)survey->guide->estimate(survey);
    node->wear = (uint8_t)survey_wear(survey);
    node->immobility = (uint8_t)survey_immobility(survey);
    set_feature(frontier, node, SAME_ESTIMATE, node->estimate);
    enqueue(frontier, node);
}

void frontier_add_alike(Frontier *frontier, Node *node)
{
    const Game *game = frontier->box->game;
    node->situation = node->parent->situation;
    node->estimate = node->parent->estimate;
    node->wear = node->parent->wear;
    node->immobility = node->parent->immobility;
    for (int i = 0; i < SAME_PLACE; i++)
        node->features[i] = node->parent->features[i];
    PastTurn turn = history_turn(&game->history, 0);
    for (int i = 0; i < turn.length; i++)
        offer_place(frontier, node,
                    board_unit(&game->board, history_change(&game->history, turn, i)->slot));
    enqueue(frontier, node);
}

Lane *frontier_lane(Frontier *frontier)
{
    Lane *best = NULL;
    bool unfinished = false;
    for (Lane *lane = frontier->lanes; lane < frontier->lanes + LANE_COUNT; lane++) {
        if (!lane->queue.count)
            continue;
        unfinished |= lane->weights->method < BY_ROVING;
        if (!best || lane->work * (uint64_t)best->weights->share <
                         best->work * (uint64_t)lane->weights->share)
            best = lane;
    }
    return unfinished ? best : NULL;
}

Method lane_method(const Lane *lane)
{
    return lane->weights->method;
}

static void count_taken_up(Frontier *frontier, const Lane *lane, const Node *node)
{
    for (int i = 0; i < LIKENESSES; i++)
        tally_add(&frontier->taken_up[lane->weights->method], node->features[i]);
}

void frontier_charge(Frontier *frontier, const Lane *lane, const Node *node, uint64_t work)
{
    for (; work >= WORK_PER_CHARGE; work -= WORK_PER_CHARGE)
        count_taken_up(frontier, lane, node);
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
        count_taken_up(frontier, lane, node);
        return node;
    }
    return NULL;
}
