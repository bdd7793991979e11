#include "solver/explorer.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/scramble.h"

/* Ways in which positions can be alike, from broad to narrow. */
typedef enum {
    SAME_REALM,     /* the same players, with the same room to move */
    SAME_RULE,      /* there, with the rarest of its rules */
    SAME_SITUATION, /* there, with all the same rules and numbers of things */
    SAME_PHRASES,   /* in that situation, with the same half-made sentences */
    SAME_PLACE,     /* in that situation, with the rarest of its things in the same cell */
    SAME_LANDMARK,  /* that thing in that cell, whatever the situation */
    SAME_LAYOUT,    /* everything but the players alike */
    SAME_ESTIMATE,
    LIKENESSES
} Likeness;

typedef struct {
    int likeness[LIKENESSES];
    int cost, estimate;
    int steps, share;
} Taste;

static Taste TASTES[MAX_LANES] = {{{4, 4, 8, 8, 8, 4, 8, 4}, 2, 1, 0, 1}};
static int LANES = 1;
int tune(const char *name, int usual);
int tune(const char *name, int usual)
{
    const char *v = getenv(name);
    return v ? atoi(v) : usual;
}
static int COST_STROLL, COST_AGAIN, COST_PLAN;
static void read_tastes(void)
{
    COST_STROLL = tune("STROLL", 1);
    COST_AGAIN = tune("AGAIN", 1);
    COST_PLAN = tune("PLAN", 4);
    char *s = getenv("LANES");
    if (!s)
        return;
    for (LANES = 0; *s; LANES++)
        for (int i = 0; i < LIKENESSES + 4; i++) {
            ((int *)&TASTES[LANES])[i] = (int)strtol(s, &s, 10);
            if (*s)
                s++;
        }
}

enum { TALLY_BITS = 18, WORK_PER_TALLY = 256, MAX_PLAN_WORK = 20000 };

typedef struct Node {
    const Trail *trail;
    const Position *position;
    uint32_t features[LIKENESSES];
    Cell dropped;
    uint16_t cost;
    uint8_t estimate;
    uint8_t expanded;
} Node;

static uint32_t feature(Likeness likeness, uint64_t hash)
{
    return (uint32_t)(scramble(hash + likeness) >> (64 - TALLY_BITS));
}

/* Counts a sighting of one of several features, and keeps the one that has been met least. */
static void offer(Explorer *explorer, Node *node, Likeness likeness, uint64_t hash)
{
    uint32_t offered = feature(likeness, hash), *kept = &node->features[likeness];
    explorer->met[offered]++;
    if (!*kept || explorer->met[offered] < explorer->met[*kept])
        *kept = offered;
}

static void describe(Explorer *explorer, Node *node, uint64_t layout)
{
    const Survey *survey = &explorer->survey;
    const Board *board = survey->board;
    uint64_t realm = scramble(survey->cast + (uint64_t)survey->range);
    uint64_t situation = realm + survey->rules + scramble(survey->census);
    node->features[SAME_REALM] = feature(SAME_REALM, realm);
    node->features[SAME_SITUATION] = feature(SAME_SITUATION, situation);
    node->features[SAME_PHRASES] = feature(SAME_PHRASES, situation + survey->phrases);
    node->features[SAME_LAYOUT] = feature(SAME_LAYOUT, layout);
    node->features[SAME_ESTIMATE] = feature(SAME_ESTIMATE, node->estimate * 16U);
    for (int i = 0; i < survey->fact_count; i++)
        offer(explorer, node, SAME_RULE, realm + survey->facts[i]);
    for (int i = 0; i < board->stray_count; i++) {
        const Unit *unit = board->strays[i];
        if (!unit->alive)
            continue;
        uint64_t place = (uint64_t)unit->kind << 40 | (uint64_t)unit->cell << 8;
        offer(explorer, node, SAME_PLACE, situation + place);
        offer(explorer, node, SAME_LANDMARK, place);
    }
    explorer->box->work += 1 + (uint64_t)board->stray_count / 16;
}

static inline int bit_length(uint32_t n)
{
    return n ? 32 - __builtin_clz(n) : 0;
}

static uint32_t rank(const Explorer *explorer, const Taste *taste, const Node *node)
{
    int sum = taste->cost * node->cost + taste->estimate * node->estimate;
    for (int i = 0; i < LIKENESSES; i++)
        sum += taste->likeness[i] * bit_length(explorer->tried[node->features[i]]);
    return (uint32_t)sum;
}

static void enqueue(Explorer *explorer, Node *node)
{
    for (int i = 0; i < LANES; i++) {
        uint64_t order =
            (uint64_t)rank(explorer, &TASTES[i], node) << 32 | (uint32_t)explorer->seen.count;
        heap_push(&explorer->lanes[i].queue, (Ranked){order, node});
    }
    explorer->box->work += (uint64_t)LANES / 3;
}

static void consider(Explorer *explorer, const Node *parent, const Plan *plan)
{
    Sandbox *box = explorer->box;
    Survey *survey = &explorer->survey;
    uint64_t layout = sandbox_rough_key(box);
    if (sandbox_over(box) || !keys_add(&explorer->seen, layout))
        return;
    survey_sketch(survey);
    if (!survey->player_count && !survey->restless)
        return;
    survey_measure(survey);
    for (int i = 0; i < survey->player_count; i++)
        layout -= sandbox_unit_key(box, survey->players[i].unit);
    if (survey->player_count == 1 && !survey->restless &&
        !keys_add(&explorer->seen, layout + scramble(survey->cast + (uint64_t)survey->corner)))
        return;

    Node *node = arena_take(&explorer->arena, sizeof *node);
    if (!node)
        return;
    node->position = sandbox_save(box, &explorer->arena);
    if (parent) {
        node->trail = trail_add(&explorer->arena, parent->trail, plan->moves, plan->count);
        node->dropped = plan->dropped;
        node->cost =
            (uint16_t)(parent->cost + (plan->stroll                                  ? COST_STROLL
                                       : plan->load && plan->load == parent->dropped ? COST_AGAIN
                                                                                     : COST_PLAN));
    }
    node->estimate = (uint8_t)survey->guide->estimate(survey);
    describe(explorer, node, layout);
    enqueue(explorer, node);
}

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance)
{
    read_tastes();
    *explorer = (Explorer){.box = box, .arena.allowance = allowance, .seen.allowance = allowance};
    for (int i = 0; i < MAX_LANES; i++)
        explorer->lanes[i].queue.allowance = allowance;
    Arena *arena = &explorer->arena;
    if (survey_open(&explorer->survey, box, arena) && ARENA_ARRAY(arena, explorer->planner, 1) &&
        planner_open(explorer->planner, &explorer->survey, arena) &&
        ARENA_ARRAY(arena, explorer->met, 1 << TALLY_BITS) &&
        ARENA_ARRAY(arena, explorer->tried, 1 << TALLY_BITS)) {
        sandbox_rewind(box);
        consider(explorer, NULL, NULL);
    }
}

void explorer_close(Explorer *explorer)
{
    for (int i = 0; i < MAX_LANES; i++)
        heap_clear(&explorer->lanes[i].queue);
    keys_clear(&explorer->seen);
    arena_clear(&explorer->arena);
}

/* Ranks only rise, so a stale one is put right when it comes to the top. */
static Node *choose(Explorer *explorer, Lane *lane)
{
    const Taste *taste = &TASTES[lane - explorer->lanes];
    uint8_t how = taste->steps ? 1 : 2;
    while (lane->queue.count) {
        Ranked top = heap_pop(&lane->queue);
        Node *node = top.item;
        if (node->expanded & how)
            continue;
        uint64_t now = rank(explorer, taste, node);
        if (now <= top.rank >> 32) {
            node->expanded |= how;
            return node;
        }
        heap_push(&lane->queue, (Ranked){now << 32 | (uint32_t)top.rank, node});
        explorer->box->work += now & 1;
    }
    return NULL;
}

static void begin_expansion(Explorer *explorer)
{
    Lane *lane = NULL;
    for (Lane *other = explorer->lanes; other < explorer->lanes + LANES; other++)
        if (other->queue.count && (!lane || other->work < lane->work))
            lane = other;
    explorer->exhausted = !lane;
    explorer->lane = lane;
    explorer->began = 0;
    explorer->plan = 0;
    if (!lane || !(explorer->node = choose(explorer, lane)))
        return;
    if (TASTES[lane - explorer->lanes].steps) {
        plan_single_moves(explorer->planner);
        return;
    }
    sandbox_load(explorer->box, explorer->node->position);
    survey_sketch(&explorer->survey);
    plan_errands(explorer->planner);
}

static void follow_plan(Explorer *explorer, Plan plan)
{
    Sandbox *box = explorer->box;
    sandbox_load(box, explorer->node->position);
    uint64_t deadline = box->work + MAX_PLAN_WORK;
    int played = 0;
    do
        sandbox_play(box, plan.moves[played++]);
    while (played < plan.count && !box->game->facts.outcome && box->work < deadline);
    plan.count = played;
    if (game_won(box->game))
        explorer->answer = trail_add(&explorer->arena, explorer->node->trail, plan.moves, played);
    else
        consider(explorer, explorer->node, &plan);
}

void explorer_step(Explorer *explorer)
{
    uint64_t before = explorer->box->work;
    if (!explorer->node)
        begin_expansion(explorer);
    else if (explorer->plan < explorer->planner->count)
        follow_plan(explorer, explorer->planner->plans[explorer->plan++]);
    explorer->began += explorer->box->work - before;
    if (explorer->node && explorer->plan == explorer->planner->count) {
        for (int i = 0; i < LIKENESSES; i++)
            explorer->tried[explorer->node->features[i]] += 1;
        explorer->lane->work +=
            explorer->began * 12 / (uint64_t)TASTES[explorer->lane - explorer->lanes].share;
        explorer->node = NULL;
    }
}
