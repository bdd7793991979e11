#include "solver/explorer.h"

#include <stdlib.h>

enum { MAX_PLAN_WORK = 10000 };

/* Going on with the same load is as cheap as a single move. */
static int plan_cost(const Node *parent, const Plan *plan)
{
    return plan->type == PLAN_MOVE || (plan->taken && plan->taken == parent->left) ? 1 : COST_HAUL;
}

/* Where nothing else moves, all the cells that a lone player can walk to are as one. */
static uint64_t key_without_walking(const Survey *survey, uint64_t key)
{
    return key - sandbox_unit_key(survey->box, survey->players[0].unit) +
           scramble(survey->cast + (uint64_t)survey->corner);
}

/* Whether the latest turn moved a word, or made or destroyed anything. */
static bool was_eventful(const Game *game)
{
    PastTurn turn = history_turn(&game->history, 0);
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        if (kind_is_text(change->before.kind) || change->before.alive != change->survived)
            return true;
    }
    return false;
}

/* Whether a single move only took things that cannot be pushed to the next cell. */
static bool was_mere_walking(const Survey *survey, const Plan *plan)
{
    const Game *game = survey->box->game;
    PastTurn turn = history_turn(&game->history, 0);
    if (plan->type != PLAN_MOVE || plan->moves->action == ACT_UNDO || turn.length <= 0 ||
        was_eventful(game))
        return false;
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        const Unit *unit = &game->board.units[change->slot];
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

/* Makes a node of the sandbox's position, if it is worth one. The root has no parent or plan. */
static void consider(Explorer *explorer, const Node *parent, const Plan *plan)
{
    Sandbox *box = explorer->box;
    uint64_t key = sandbox_rough_key(box);
    if (sandbox_over(box) || !keys_add(&explorer->seen, key))
        return;
    bool alike = parent && lane_steps(explorer->lane) && was_mere_walking(&explorer->survey, plan);
    Node *node =
        alike || survey_anew(explorer, key) ? arena_take(&explorer->arena, sizeof *node) : NULL;
    if (!node)
        return;
    *node = (Node){.parent = parent,
                   .check = (uint32_t)key,
                   .stepped = !alike && survey_is_calm(&explorer->survey)};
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
}

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance)
{
    *explorer = (Explorer){.box = box, .arena.allowance = allowance, .seen.allowance = allowance};
    Arena *arena = &explorer->arena;
    if (survey_open(&explorer->survey, box, arena) && ARENA_ARRAY(arena, explorer->planner, 1) &&
        planner_open(explorer->planner, &explorer->survey, arena) &&
        frontier_open(&explorer->frontier, box, arena)) {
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
        if (box->game->facts.outcome || box->work > deadline ||
            (plan->type == PLAN_REPEAT && (!changed || was_eventful(box->game))))
            plan->count = played;
    }
    plan->player.unit = NULL;
    if (game_won(box->game))
        explorer->answer = trail_add(&explorer->arena, from->trail, plan->moves, plan->count);
}

static void put_at(Sandbox *box, Waypoint waypoint)
{
    UnitState state = waypoint.unit->state;
    state.cell = waypoint.cell;
    board_put(&box->game->board, waypoint.unit->slot, &state);
    box->work++;
}

/* Plays only a plan's last move. Most nodes are never taken up, and never need the rest. */
static void foresee(Sandbox *box, const Node *from, const Plan *plan)
{
    sandbox_load(box, from->position);
    put_at(box, plan->player);
    if (plan->load.unit)
        put_at(box, plan->load);
    game_refresh(box->game);
    sandbox_play(box, plan->moves[plan->count - 1]);
}

static void follow(Explorer *explorer, Plan plan)
{
    if (plan.player.unit)
        foresee(explorer->box, explorer->node, &plan);
    if (!plan.player.unit || game_won(explorer->box->game))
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

static void expand(Explorer *explorer, Node *node)
{
    static const Rarity ROUNDS[NODE_ROUNDS] = {PLANS_NEW, PLANS_RARE, PLANS_ALL};
    explorer->node = node;
    node->stepped = true;
    if (!node->position)
        realise(explorer, node);
    if (!node->position) {
        node->rounds = NODE_ROUNDS;
    } else if (lane_steps(explorer->lane)) {
        plan_single_moves(explorer->planner);
    } else {
        sandbox_load(explorer->box, node->position);
        survey_sketch(&explorer->survey);
        survey_measure(&explorer->survey);
        plan_errands(explorer->planner, ROUNDS[node->rounds++]);
    }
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
