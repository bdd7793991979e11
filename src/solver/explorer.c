#include "solver/explorer.h"

#include <stdlib.h>

#include "solver/random_walk.h"

enum {
    MAX_PLAN_WORK = 10000,
    BUILDS = 2,     /* from a node, each time that it is taken up */
    DRY_ROUNDS = 8, /* what a round counts as if it meets nothing new */
    SAMPLE = 8      /* of the builder's commonplace positions, one in so many is kept */
};

/* Going on with the same load is as cheap as a single move. */
static int plan_cost(const Node *parent, const Plan *plan)
{
    if (plan->type == PLAN_ROLLOUT)
        return plan->cost;
    return plan->type == PLAN_MOVE || (plan->taken && plan->taken == parent->left) ? 1 : COST_HAUL;
}

/* Where nothing else moves, all the cells that a lone player can walk to are as one. */
static uint64_t key_without_walking(const Survey *survey, uint64_t key)
{
    return key - sandbox_unit_key(survey->box, survey->players[0].unit) +
           scramble(survey->cast + (uint64_t)survey->corner);
}

/* Whether a single move only took things that cannot be pushed to the next cell. */
static bool was_mere_walking(const Survey *survey, const Plan *plan)
{
    const Game *game = survey->box->game;
    PastTurn turn = history_turn(&game->history, 0);
    if (plan->type != PLAN_MOVE || plan->moves->action == ACT_UNDO || turn.length <= 0 ||
        sandbox_was_eventful(survey->box))
        return false;
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        const Unit *unit = board_unit(&game->board, change->slot);
        int distance = abs(unit->cell - change->before.cell);
        if ((distance > 1 && distance != game->board.stride) ||
            survey->guide->is_load(survey, unit))
            return false;
    }
    return true;
}

/* False if the position is lost, or is an old one but for a walk. */
static bool survey_anew(Explorer *explorer, uint64_t key)
{
    Survey *survey = &explorer->survey;
    survey_sketch(survey);
    if (!survey->player_count && survey->stir == STIR_NONE)
        return false;
    survey_measure(survey);
    return !survey_is_calm(survey) || keys_add(&explorer->seen, key_without_walking(survey, key));
}

/* Whether a position that has just been surveyed is worth a node. */
static bool describe(Explorer *explorer, Node *draft)
{
    bool rare = frontier_describe(&explorer->frontier, draft, &explorer->survey);
    draft->rounds[BY_STEPS] = survey_is_calm(&explorer->survey);
    return rare || !draft->parent || lane_method(explorer->lane) != BY_BUILDING ||
           draft->check % SAMPLE == 0;
}

/* Makes a node of the sandbox's position, or returns NULL. The root has no parent or plan. */
static const Node *consider(Explorer *explorer, const Node *parent, const Plan *plan)
{
    Sandbox *box = explorer->box;
    uint64_t key = sandbox_rough_key(box);
    if (sandbox_over(box) || !keys_add(&explorer->seen, key))
        return NULL;
    Node draft = {.parent = parent, .check = (uint32_t)key};
    bool alike = parent && lane_method(explorer->lane) == BY_STEPS &&
                 was_mere_walking(&explorer->survey, plan);
    bool wanted = alike || (survey_anew(explorer, key) && describe(explorer, &draft));
    Node *node = wanted ? arena_take(&explorer->arena, sizeof *node) : NULL;
    if (!node)
        return NULL;
    *node = draft;
    if (parent) {
        node->trail = trail_add(&explorer->arena, parent->trail, plan->moves, plan->count);
        node->left = plan->left;
        node->cost = (uint16_t)(parent->cost + plan_cost(parent, plan));
    }
    if (!parent || !plan->player.unit)
        node->position = sandbox_save(box, &explorer->arena);
    if (alike)
        frontier_add_alike(&explorer->frontier, node);
    else
        frontier_add(&explorer->frontier, node, &explorer->survey);
    return node;
}

static bool hear_rollout(void *context, const Rollout *rollout)
{
    Explorer *explorer = context;
    Plan plan = {PLAN_ROLLOUT, rollout->moves, rollout->count, .cost = rollout->cost};
    const Node *node = consider(explorer, explorer->node, &plan);
    if (node)
        explorer->node = node;
    return node;
}

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance)
{
    *explorer = (Explorer){.box = box,
                           .arena.allowance = allowance,
                           .rollout = {&explorer->survey, hear_rollout, .context = explorer},
                           .seen.allowance = allowance};
    Arena *arena = &explorer->arena;
    if (survey_open(&explorer->survey, box, arena) && ARENA_ARRAY(arena, explorer->planner, 1) &&
        planner_open(explorer->planner, &explorer->survey, arena) &&
        builder_open(&explorer->builder, &explorer->rollout, arena) &&
        tally_open(&explorer->sights, arena) && frontier_open(&explorer->frontier, box, arena) &&
        box->scope.key_count) {
        sandbox_rewind(box);
        consider(explorer, NULL, NULL);
    }
}

void explorer_close(Explorer *explorer)
{
    frontier_close(&explorer->frontier);
    keys_clear(&explorer->seen);
    arena_clear(&explorer->arena);
}

/* Plays a plan's every move, and cuts it short where there is reason to stop. */
static void play_out(Explorer *explorer, const Node *from, Plan *plan)
{
    Sandbox *box = explorer->box;
    sandbox_load(box, from->position);
    uint64_t deadline = box->work + MAX_PLAN_WORK;
    for (int played = 1; played <= plan->count; played++) {
        bool changed = sandbox_play(box, plan->moves[played - 1]);
        if (box->game->facts.outcome || sandbox_solved(box) || box->work > deadline ||
            (plan->type == PLAN_REPEAT && (!changed || sandbox_was_eventful(box))))
            plan->count = played;
    }
    plan->player.unit = NULL;
    if (sandbox_solved(box))
        explorer->answer = trail_add(&explorer->arena, from->trail, plan->moves, plan->count);
}

static void put_at(Sandbox *box, Waypoint waypoint)
{
    game_place(box->game, waypoint.unit, waypoint.cell);
    box->work++;
}

/* Plays only a plan's last move. Most nodes are never taken up, and never need the rest. */
static void foresee(Sandbox *box, const Node *from, const Plan *plan)
{
    sandbox_load(box, from->position);
    put_at(box, plan->player);
    if (plan->load.unit)
        put_at(box, plan->load);

    sandbox_play(box, plan->moves[plan->count - 1]);
}

static void follow(Explorer *explorer, Plan plan)
{
    if (plan.player.unit)
        foresee(explorer->box, explorer->node, &plan);
    if (!plan.player.unit || sandbox_solved(explorer->box))
        play_out(explorer, explorer->node, &plan);
    consider(explorer, explorer->node, &plan);
}

/* Gives a foreseen node its position. If its moves lead elsewhere, that takes its place. */
static void realise(Explorer *explorer, Node *node)
{
    Plan plan = {.type = PLAN_ERRAND, .moves = node->trail->moves, .count = node->trail->count};
    play_out(explorer, node->parent, &plan);
    if (plan.count == node->trail->count &&
        (uint32_t)sandbox_rough_key(explorer->box) == node->check)
        node->position = sandbox_save(explorer->box, &explorer->arena);
    else
        consider(explorer, node->parent, &plan);
}

static void go_out(Explorer *explorer, const Node *from, Method method)
{
    Rollout *rollout = &explorer->rollout;
    explorer->node = from;
    sandbox_load(explorer->box, from->position);
    rollout_start(rollout);
    if (method == BY_ROVING)
        rove(rollout, &explorer->sights);
    else
        build(&explorer->builder);
    if (sandbox_solved(explorer->box))
        explorer->answer =
            trail_add(&explorer->arena, explorer->node->trail, rollout->moves, rollout->count);
}

static void try_luck(Explorer *explorer, Node *node, Method method)
{
    uint64_t work = explorer->box->work, seen = explorer->seen.count;
    for (int left = method == BY_BUILDING ? BUILDS : 1; left-- && !explorer->answer;)
        go_out(explorer, node, method);
    frontier_charge(&explorer->frontier, explorer->lane, node, explorer->box->work - work);
    node_add_rounds(node, method, explorer->seen.count > seen ? 1 : DRY_ROUNDS);
}

static void make_plans(Explorer *explorer, Node *node)
{
    static const Rarity ROUNDS[PLAN_ROUNDS] = {PLANS_NEW, PLANS_RARE, PLANS_ALL};
    sandbox_load(explorer->box, node->position);
    survey_sketch(&explorer->survey);
    survey_measure(&explorer->survey);
    plan_errands(explorer->planner, ROUNDS[node->rounds[BY_PLANS]++]);
}

static void expand(Explorer *explorer, Node *node)
{
    Method method = lane_method(explorer->lane);
    explorer->node = node;
    node_add_rounds(node, BY_STEPS, method < BY_ROVING); /* plans include the single moves */
    if (!node->position)
        realise(explorer, node);
    if (!node->position)
        for (Method each = BY_PLANS; each < METHODS; each++)
            node_add_rounds(node, each, UINT8_MAX);
    else if (method == BY_PLANS)
        make_plans(explorer, node);
    else if (method == BY_STEPS)
        plan_single_moves(explorer->planner);
    else
        try_luck(explorer, node, method);
}

void explorer_step(Explorer *explorer)
{
    Planner *planner = explorer->planner;
    uint64_t before = explorer->box->work;
    if (explorer->plan < planner->count) {
        follow(explorer, planner->plans[explorer->plan++]);
    } else if ((explorer->lane = frontier_lane(&explorer->frontier))) {
        explorer->plan = planner->count = 0;
        Node *node = frontier_take(&explorer->frontier, explorer->lane);
        if (node)
            expand(explorer, node);
    } else {
        explorer->exhausted = true;
        return;
    }
    explorer->lane->work += explorer->box->work - before;
}
