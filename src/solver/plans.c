#include "solver/plans.h"

enum {
    MAX_HAULERS = 3,   /* of a larger crowd, none is steered */
    MAX_LOADS = 24,    /* hauled from one position */
    MAX_VISITS = 24,   /* by a player, to things that may react */
    MAX_DELIVERIES = 8 /* of one load to such things */
};

bool planner_open(Planner *planner, Survey *survey, Arena *arena)
{
    planner->survey = survey;
    return walk_open(&planner->walk, survey, arena) &&
           haul_open(&planner->haul, &planner->walk, arena) &&
           ARENA_ARRAY(arena, planner->listed, survey->cells);
}

static bool has_room(const Planner *planner)
{
    return planner->count < MAX_PLANS && planner->used + MAX_PLAN_MOVES <= PLAN_POOL;
}

/* Its moves are already at the end of the pool. */
static void add_plan(Planner *planner, Plan plan)
{
    if (plan.count <= 0)
        return;
    plan.moves = planner->pool + planner->used;
    planner->used += plan.count;
    planner->plans[planner->count++] = plan;
}

void plan_single_moves(Planner *planner)
{
    const Scope *scope = &planner->survey->box->scope;
    planner->count = planner->used = 0;
    for (int i = 0; i < scope->key_count; i++) {
        planner->pool[planner->used] = scope->keys[i];
        add_plan(planner, (Plan){.count = 1, .stroll = true});
    }
}

static void plan_step(Planner *planner, const Player *player, Cell from, Dir dir, Cell load)
{
    if (!has_room(planner))
        return;
    Move *moves = planner->pool + planner->used;
    int count = walk_moves(&planner->walk, player, from, moves, MAX_PLAN_MOVES - 1);
    if (count < 0)
        return;
    moves[count] = player_move(player, dir);
    Cell dropped = load ? load + planner->survey->board->step[dir] : NOWHERE;
    add_plan(planner, (Plan){.count = count + 1, .load = load, .dropped = dropped});
}

static void plan_hauls(Planner *planner, const Player *player, Cell origin)
{
    const Survey *survey = planner->survey;
    const Unit *load = survey_load(survey, origin);
    if (!load)
        return;

    Haul *haul = &planner->haul;
    haul_explore(haul, origin);
    int deliveries = 0;
    for (const Push *push = haul->pushes; push < haul->pushes + haul->count; push++) {
        if (!push->first_here || push->earlier < 0 || !has_room(planner))
            continue;
        Terrain there = survey->terrain[push->cell];
        bool reacts = there & (TERRAIN_FRAGILE | TERRAIN_ACTIVE | TERRAIN_SENSED | TERRAIN_DEADLY);
        if ((reacts && deliveries++ < MAX_DELIVERIES) ||
            (!(there & TERRAIN_LOAD) && survey->guide->attracts(survey, load, push->cell))) {
            int count =
                haul_moves(haul, player, push, planner->pool + planner->used, MAX_PLAN_MOVES);
            add_plan(planner, (Plan){.count = count, .load = origin, .dropped = push->cell});
        }
    }
    survey->box->work += (uint64_t)haul->count / 64;
}

static bool could_give(const Survey *survey, Cell cell, Cell step)
{
    Terrain chain = 0;
    for (; survey->terrain[cell] & TERRAIN_LOAD && !(survey->terrain[cell] & TERRAIN_SOLID);
         cell += step)
        chain |= survey->terrain[cell];
    return chain & TERRAIN_FRAGILE || !terrain_is_firm(survey->terrain[cell]) ||
           survey->box->scope.has[W_SWAP];
}

static bool worth_visiting(const Survey *survey, Terrain terrain)
{
    if (terrain_is_firm(terrain))
        return false;
    if (terrain & TERRAIN_DEADLY)
        return survey->martyrs;
    return terrain & (TERRAIN_ACTIVE | TERRAIN_SENSED | TERRAIN_SOLID);
}

static bool list_once(Planner *planner, Cell cell)
{
    bool fresh = planner->listed[cell] != planner->walk.flood;
    planner->listed[cell] = planner->walk.flood;
    return fresh;
}

static void plan_for(Planner *planner, const Player *player)
{
    const Survey *survey = planner->survey;
    const Walk *walk = &planner->walk;
    walk_flood(&planner->walk, player->unit->cell, NOWHERE);
    int loads = 0, visits = 0;
    for (const Cell *from = walk->cells; from < walk->cells + walk->count; from++) {
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            Cell step = survey->board->step[dir], cell = *from + step;
            Terrain terrain = survey->terrain[cell];
            if (!terrain || terrain & TERRAIN_EDGE)
                continue;
            if (terrain & TERRAIN_PULL && !(survey->terrain[*from - step] & TERRAIN_SOLID))
                plan_step(planner, player, *from, dir_opposite(dir), cell);
            if (terrain & TERRAIN_LOAD) {
                if (!could_give(survey, cell, step))
                    continue;
                plan_step(planner, player, *from, dir, cell);
                if (list_once(planner, cell) && loads++ < MAX_LOADS)
                    plan_hauls(planner, player, cell);
            } else if (terrain & TERRAIN_GOAL ||
                       (worth_visiting(survey, terrain) && list_once(planner, cell) &&
                        visits++ < MAX_VISITS)) {
                plan_step(planner, player, *from, dir, NOWHERE);
            }
        }
    }
    survey->box->work += (uint64_t)walk->count / 64;
}

void plan_errands(Planner *planner)
{
    const Survey *survey = planner->survey;
    planner->count = planner->used = 0;
    if (survey->restless || survey->player_count != 1)
        plan_single_moves(planner);
    for (int i = 0;
         i < survey->player_count && survey->player_count <= MAX_HAULERS + survey->box->game->seats;
         i++)
        plan_for(planner, &survey->players[i]);
}
