#include "solver/plans.h"

enum {
    MAX_STEERED = 3,    /* players, besides one for each seat; of a larger crowd none is steered */
    MAX_LOADS = 24,     /* hauled from one position */
    MAX_VISITS = 24,    /* by a player, to things that may react */
    MAX_DELIVERIES = 8, /* of one load to such things */
    MAX_REPEATS = 32
};

bool planner_open(Planner *planner, Survey *survey, Arena *arena)
{
    planner->survey = survey;
    return walk_open(&planner->walk, survey, arena) &&
           haul_open(&planner->haul, &planner->walk, arena) &&
           ARENA_ARRAY(arena, planner->listed, survey->cells) && tally_open(&planner->made, arena);
}

static bool has_room(const Planner *planner)
{
    return planner->count < MAX_PLANS && planner->used + MAX_PLAN_MOVES <= PLAN_POOL;
}

/* Counts a plan, unless its like has been made `limit` times already. */
static bool is_rare(Planner *planner, uint64_t likeness, int limit)
{
    uint32_t index = tally_index(&planner->made, likeness);
    if (planner->made.counts[index] >= limit || !has_room(planner))
        return false;
    tally_add(&planner->made, index);
    return true;
}

static uint64_t placing(const Unit *unit, Cell cell, uint32_t detail)
{
    return (uint64_t)unit->kind << 52 | (uint64_t)cell << 32 | detail;
}

/* Whether to make a plan that has some reason to take `unit` to a cell. */
static bool is_due(Planner *planner, const Unit *unit, Cell cell, uint32_t detail)
{
    static const int LIMITS[] = {[PLANS_NEW] = 1, [PLANS_RARE] = 4, [PLANS_ALL] = INT32_MAX};
    const Survey *survey = planner->survey;
    uint64_t context = survey->situation + survey->guide->setting(survey, unit, cell);
    return is_rare(planner, context + placing(unit, cell, detail), LIMITS[planner->rarity]);
}

/* The same for one that has none: it may stand in the right place for a rule that is yet to come.
 */
static bool is_due_idly(Planner *planner, const Unit *unit, Cell cell, uint32_t detail)
{
    const Survey *survey = planner->survey;
    uint64_t context = planner->rarity == PLANS_ALL ? survey->situation : survey->reachable_area;
    return planner->rarity != PLANS_NEW &&
           is_rare(planner, context - placing(unit, cell, detail), 1);
}

static Move *next_moves(Planner *planner)
{
    return planner->pool + planner->used;
}

/* Its moves have been written at next_moves. */
static void add_plan(Planner *planner, Plan plan)
{
    if (plan.count <= 0)
        return;
    plan.moves = next_moves(planner);
    if (planner->survey->stir == STIR_BUSY || planner->survey->player_count != 1)
        plan.player.unit = NULL;
    planner->used += plan.count;
    planner->plans[planner->count++] = plan;
}

static void plan_repeat(Planner *planner, Move move, int count)
{
    for (int i = 0; i < count; i++)
        next_moves(planner)[i] = move;
    add_plan(planner, (Plan){.type = count == 1 ? PLAN_MOVE : PLAN_REPEAT, .count = count});
}

void plan_single_moves(Planner *planner)
{
    const Scope *scope = &planner->survey->box->scope;
    planner->count = planner->used = 0;
    for (int i = 0; i < scope->key_count; i++)
        plan_repeat(planner, scope->keys[i], 1);
}

/* A walk to `from`, and then so many steps one way. */
static void plan_steps(Planner *planner, const Player *player, Cell from, Dir dir, int steps,
                       Cell taken)
{
    if (!has_room(planner))
        return;
    Move *moves = next_moves(planner);
    int count = walk_moves(&planner->walk, player, from, moves, MAX_PLAN_MOVES - steps);
    if (count < 0)
        return;
    for (int i = 0; i < steps; i++)
        moves[count++] = player_move(player, dir);
    add_plan(planner,
             (Plan){.type = PLAN_ERRAND,
                    .count = count,
                    .player = {steps == 1 ? player->unit : NULL, from},
                    .taken = taken,
                    .left = taken ? taken + steps * planner->survey->board->step[dir] : 0});
}

static void plan_haul(Planner *planner, const Player *player, const Unit *load, const Push *push)
{
    Cell step = planner->survey->board->step[push->dir];
    int count = haul_moves(&planner->haul, player, push, next_moves(planner), MAX_PLAN_MOVES);
    add_plan(planner, (Plan){.type = PLAN_ERRAND,
                             .count = count,
                             .player = {player->unit, push->cell - 2 * step},
                             .load = {load, push->cell - step},
                             .taken = load->cell,
                             .left = push->cell});
}

static void plan_hauls(Planner *planner, const Player *player, const Unit *load)
{
    const Survey *survey = planner->survey;
    Haul *haul = &planner->haul;
    haul_explore(haul, load->cell);
    int deliveries = 0;
    for (const Push *push = haul->pushes; push < haul->pushes + haul->count; push++) {
        Terrain there = survey->terrain[push->cell];
        bool shoves = there & TERRAIN_LOAD;
        bool aimed = shoves || survey->box->scope.facing[kind_is_text(load->kind)];
        if (push->earlier < 0 || !(push->first_here || aimed))
            continue;
        bool has_reason =
            push->first_here && ((there & TERRAIN_REACTS && deliveries++ < MAX_DELIVERIES) ||
                                 (!shoves && survey->guide->attracts(survey, load, push->cell)));
        if (has_reason ? is_due(planner, load, push->cell, 0)
                       : is_due_idly(planner, load, push->cell, aimed ? push->dir : 0))
            plan_haul(planner, player, load, push);
    }
    survey->box->work += (uint64_t)haul->count / 24;
}

/* Pushes the line that begins with `load`: one cell, and if there is more to it than the load,
 * every distance that it will go. Returns false if it will not move at all. */
static bool plan_shoves(Planner *planner, const Player *player, const Unit *load, Dir dir)
{
    const Survey *survey = planner->survey;
    const Terrain *terrain = survey->terrain;
    Cell step = survey->board->step[dir], beyond = load->cell;
    Terrain line = 0;
    uint32_t members = 0;
    for (; (terrain[beyond] & (TERRAIN_LOAD | TERRAIN_SOLID)) == TERRAIN_LOAD; beyond += step) {
        line |= terrain[beyond];
        EACH_IN_CELL (unit, survey->board, beyond)
            members = members * 31 + unit->kind;
    }
    if (terrain_is_firm(terrain[beyond]) && !(line & TERRAIN_FRAGILE))
        return false;

    int furthest = (beyond - load->cell) / step > 1 ? MAX_REPEATS : 1;
    for (int steps = 1; steps <= furthest; steps++, beyond += step) {
        if (is_due(planner, load, load->cell + steps * step, members << 3 | 4 | dir))
            plan_steps(planner, player, load->cell - step, dir, steps, load->cell);
        if (terrain[beyond] & TERRAIN_SOLID || terrain_is_firm(terrain[beyond + step]))
            break;
    }
    return true;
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

/* Plans for what lies one step from a cell that the player can walk to. */
static void plan_beside(Planner *planner, const Player *player, Cell from, Dir dir)
{
    const Survey *survey = planner->survey;
    Cell step = survey->board->step[dir], cell = from + step;
    Terrain terrain = survey->terrain[cell];
    if (terrain & TERRAIN_PULL && !(survey->terrain[from - step] & TERRAIN_SOLID))
        plan_steps(planner, player, from, dir_opposite(dir), 1, cell);

    const Unit *load = terrain & TERRAIN_LOAD ? survey_load(survey, cell) : NULL;
    if (load) {
        if (plan_shoves(planner, player, load, dir) && list_once(planner, cell) &&
            planner->loads++ < MAX_LOADS)
            plan_hauls(planner, player, load);
    } else if (terrain & (TERRAIN_GOAL | TERRAIN_LOAD) ||
               (worth_visiting(survey, terrain) && list_once(planner, cell) &&
                planner->visits++ < MAX_VISITS && is_due(planner, player->unit, cell, 0))) {
        plan_steps(planner, player, from, dir, 1, NOWHERE);
    }
}

static void plan_for(Planner *planner, const Player *player)
{
    const Survey *survey = planner->survey;
    Walk *walk = &planner->walk;
    walk_flood(walk, player->unit->cell, NOWHERE);
    planner->loads = planner->visits = 0;
    for (const Cell *from = walk->cells; from < walk->cells + walk->count; from++) {
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            Terrain terrain = survey->terrain[*from + survey->board->step[dir]];
            if (terrain & ~(TERRAIN_SOLID | TERRAIN_EDGE | TERRAIN_NOTES))
                plan_beside(planner, player, *from, dir);
        }
    }
    survey->box->work += (uint64_t)walk->count / 32;
}

void plan_errands(Planner *planner, Rarity rarity)
{
    const Survey *survey = planner->survey;
    const Scope *scope = &survey->box->scope;
    planner->count = planner->used = 0;
    planner->rarity = rarity;
    if (rarity == PLANS_NEW && !survey_is_calm(survey)) {
        plan_single_moves(planner);
        for (const Move *key = scope->keys; key < scope->keys + scope->key_count; key++)
            if (key->action == ACT_WAIT ? survey->stir != STIR_NONE : survey->player_count > 1)
                plan_repeat(planner, *key, MAX_REPEATS);
    }
    if (survey->player_count <= MAX_STEERED + survey->box->game->seats)
        for (int i = 0; i < survey->player_count; i++)
            plan_for(planner, &survey->players[i]);
}
