#include "solver/haul.h"

#include <string.h>

#include "util/alloc.h"

enum {
    MAX_DETOURS = 4, /* in one search, for each takes a flood */
    LEAST_DETOUR = 6 /* moves, by which one is judged until then */
};

/* One way of moving a load. Each direction is in quarter turns from that of the load's step. */
typedef struct {
    Terrain terrain;
    uint8_t before, key, after; /* the player's side of the load, its move, and its new side */
} Grip;

static const Grip GRIPS[] = {
    {TERRAIN_PUSH, 2, 0, 2}, {TERRAIN_PULL, 0, 0, 0}, {TERRAIN_SWAP, 0, 2, 2}};

/* One step of the load, with the walk before it. Number 0 stands for the start. */
typedef struct HaulStep {
    Cell cell; /* of the load, afterwards */
    uint16_t earlier, next_open;
    uint16_t cost; /* in moves, from the start */
    uint8_t before, key, after;
    bool detour; /* the walk is no mere turn round the load, and may prove impossible */
} HaulStep;

bool haul_open(Haul *haul, Survey *survey, const Flood *approach, Arena *arena)
{
    *haul = (Haul){.survey = survey, .approach = approach};
    return flood_open(&haul->detour, survey, arena) &&
           ARENA_ARRAY(arena, haul->steps, MAX_HAUL_STEPS) &&
           ARENA_ARRAY(arena, haul->closed, survey->cells);
}

static inline bool is_clear(const Haul *haul, Cell cell)
{
    return !(haul->survey->terrain[cell] & TERRAIN_UNCLEAR);
}

/* Writes the walk from one side of the load to another, through the cells that touch it. Returns
 * its length, or -1 if those are not clear. */
static ALWAYS_INLINE int walk_round(const Haul *haul, const HaulStep *from, Dir to, uint8_t *dirs)
{
    const Cell *step = haul->survey->board->step;
    Dir side = from->after, back = dir_opposite(side);
    Cell player = from->cell + step[side];
    if (to == side)
        return 0;
    if (to != back) {
        dirs[0] = (uint8_t)to;
        dirs[1] = (uint8_t)back;
        return is_clear(haul, player + step[to]) ? 2 : -1;
    }
    for (unsigned turns = 1; turns <= 3; turns += 2) {
        Dir out = dir_turned(side, turns);
        Cell beside = from->cell + step[out];
        if (is_clear(haul, beside + step[side]) && is_clear(haul, beside) &&
            is_clear(haul, beside + step[back])) {
            dirs[0] = (uint8_t)out;
            dirs[1] = dirs[2] = (uint8_t)back;
            dirs[3] = (uint8_t)dir_opposite(out);
            return 4;
        }
    }
    return -1;
}

/* Floods the way to where the player stands for `step`, and returns that cell. */
static Cell flood_detour(Haul *haul, const HaulStep *step)
{
    const HaulStep *from = &haul->steps[step->earlier];
    const Cell *offset = haul->survey->board->step;
    Cell stand = from->cell + offset[step->before];
    Terrain *load = &haul->survey->terrain[from->cell], was = *load;
    *load = TERRAIN_SOLID;
    flood_fill(&haul->detour, haul->survey, TERRAIN_UNCLEAR, from->cell + offset[from->after],
               stand);
    *load = was;
    return stand;
}

/* A lower bound on the moves that remain after the load has stepped along `dir`. */
static inline int moves_left(const Haul *haul, Cell cell, Dir dir)
{
    const Square *squares = haul->survey->board->squares;
    int dx = squares[haul->delivery.cell].x - squares[cell].x;
    int dy = squares[haul->delivery.cell].y - squares[cell].y;
    int turns = (dx && dir != (dx > 0 ? RIGHT : LEFT)) + (dy && dir != (dy > 0 ? DOWN : UP));
    return abs(dx) + abs(dy) + 2 * turns;
}

static ALWAYS_INLINE void add_step(Haul *haul, int earlier, Dir dir, const Grip *grip)
{
    const Survey *survey = haul->survey;
    const HaulStep *from = &haul->steps[earlier];
    const Cell *offset = survey->board->step;
    HaulStep step = {.cell = from->cell + offset[dir],
                     .earlier = (uint16_t)earlier,
                     .before = (uint8_t)dir_turned(dir, grip->before),
                     .key = (uint8_t)dir_turned(dir, grip->key),
                     .after = (uint8_t)dir_turned(dir, grip->after)};
    Cell stand = from->cell + offset[step.before];
    bool fits = step.cell != haul->delivery.cell
                    ? is_clear(haul, step.cell)
                    : (haul->delivery.way == ANY_WAY || haul->delivery.way == dir) &&
                          survey_can_push(survey, step.cell, dir);
    if (!fits || haul->closed[step.cell] >> step.after & 1 || haul->count == MAX_HAUL_STEPS ||
        !(earlier ? is_clear(haul, stand) : flood_has(haul->approach, stand)) ||
        !is_clear(haul, step.cell + offset[step.after]))
        return;
    uint8_t dirs[4];
    int walk =
        earlier ? walk_round(haul, from, step.before, dirs) : haul->approach->distance[stand] - 1;
    step.detour = walk < 0;
    int cost = from->cost + (step.detour ? LEAST_DETOUR : walk) + 1;
    int total = cost + moves_left(haul, step.cell, dir);
    if (total >= MAX_HAUL_COST)
        return;
    step.cost = (uint16_t)cost;
    step.next_open = haul->open[total];
    haul->open[total] = (uint16_t)haul->count;
    haul->steps[haul->count++] = step;
    haul->cheapest = total < haul->cheapest ? total : haul->cheapest;
}

static void add_steps_after(Haul *haul, int earlier)
{
#pragma GCC unroll 3
    for (int i = 0; i < COUNT_OF(GRIPS); i++)
        if (haul->grips & GRIPS[i].terrain)
            EACH_DIR (dir)
                add_step(haul, earlier, dir, &GRIPS[i]);
}

/* Gives a step with a detour its true cost. False if there is no such walk. */
static bool measure_detour(Haul *haul, HaulStep *step)
{
    if (haul->detours++ >= MAX_DETOURS)
        return false;
    Cell stand = flood_detour(haul, step);
    int cost = haul->steps[step->earlier].cost + haul->detour.distance[stand];
    step->cost = (uint16_t)cost;
    return flood_has(&haul->detour, stand) && cost < MAX_HAUL_COST;
}

/* The step that delivers the load, or NULL. */
static const HaulStep *search(Haul *haul)
{
    add_steps_after(haul, 0);
    while (haul->cheapest < MAX_HAUL_COST) {
        int index = haul->open[haul->cheapest];
        if (!index) {
            haul->cheapest++;
            continue;
        }
        HaulStep *step = &haul->steps[index];
        haul->open[haul->cheapest] = step->next_open;
        if (haul->closed[step->cell] >> step->after & 1 ||
            (step->detour && !measure_detour(haul, step)))
            continue;
        if (step->cell == haul->delivery.cell)
            return step;
        haul->closed[step->cell] |= (uint8_t)(1U << step->after);
        add_steps_after(haul, index);
    }
    return NULL;
}

bool haul_is_likely(const Haul *haul, Delivery delivery)
{
    Cell from = delivery.load->cell, to = delivery.cell;
    Terrain *origin = &haul->survey->terrain[from], was = *origin;
    bool shoved = (was & TERRAIN_LOAD) == TERRAIN_PUSH, starts = !shoved, ends = false;
    *origin = 0;
    EACH_DIR (dir) {
        Cell step = haul->survey->board->step[dir];
        starts |= flood_has(haul->approach, from - step) &&
                  (from + step == to || is_clear(haul, from + step));
        ends = ends || ((delivery.way == ANY_WAY || delivery.way == dir) &&
                        is_clear(haul, to - step) && (!shoved || is_clear(haul, to - 2 * step)) &&
                        survey_can_push(haul->survey, to, dir));
    }
    *origin = was;
    return starts && ends;
}

static void write_route(Haul *haul, const HaulStep *step, uint8_t *dirs)
{
    for (; step != haul->steps; step = &haul->steps[step->earlier]) {
        const HaulStep *from = &haul->steps[step->earlier];
        if (!step->earlier)
            flood_path(haul->approach, haul->survey,
                       from->cell + haul->survey->board->step[step->before], dirs);
        else if (step->detour)
            flood_path(&haul->detour, haul->survey, flood_detour(haul, step), dirs + from->cost);
        else
            walk_round(haul, from, step->before, dirs + from->cost);
        dirs[step->cost - 1] = step->key;
    }
}

int haul_plan(Haul *haul, Delivery delivery, uint8_t *dirs)
{
    if (!haul_is_likely(haul, delivery))
        return 0;
    Terrain *origin = &haul->survey->terrain[delivery.load->cell], was = *origin;
    while (haul->count > 0)
        haul->closed[haul->steps[--haul->count].cell] = 0;
    memset(haul->open, 0, sizeof haul->open);
    haul->steps[haul->count++] = (HaulStep){.cell = delivery.load->cell};
    haul->delivery = delivery;
    haul->grips = was & TERRAIN_SWAP ? TERRAIN_SWAP : was & TERRAIN_LOAD;
    haul->cheapest = MAX_HAUL_COST;
    haul->detours = 0;

    *origin = 0;
    const HaulStep *last = search(haul);
    if (last)
        write_route(haul, last, dirs);
    *origin = was;
    haul->survey->box->work += 1 + (uint64_t)haul->count / 16;
    return last ? last->cost : 0;
}
