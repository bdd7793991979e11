#include "solver/survey.h"

#include <stdlib.h>
#include <string.h>

#include "engine/scramble.h"

enum { MAX_PLAYERS = 1024, UNMEASURED = 255, OUTLAND_BYTES = 1 << 18 };

/* Arrays by cell are padded to a multiple of this, so that loops over them can be vectorised. */
enum { VECTOR = 16 };

bool survey_open(Survey *survey, Sandbox *box, Arena *arena)
{
    Board *board = &box->game->board;
    *survey =
        (Survey){.box = box,
                 .board = board,
                 .guide = box->game->level.rules == RULES_KITCHEN ? &KITCHEN_GUIDE : &WORD_GUIDE,
                 .cells = board->stride * (board->height + 4)};
    int squares = survey->cells;
    survey->cells = (squares + VECTOR - 1) / VECTOR * VECTOR;
    survey->outland_count = OUTLAND_BYTES / 2 / survey->cells;
    if (!ARENA_ARRAY(arena, survey->blank, survey->cells) ||
        !ARENA_ARRAY(arena, survey->unmeasured, survey->cells) ||
        !ARENA_ARRAY(arena, survey->terrain, survey->cells) ||
        !ARENA_ARRAY(arena, survey->links, survey->cells) ||
        !ARENA_ARRAY(arena, survey->remoteness, survey->cells) ||
        !ARENA_ARRAY(arena, survey->outlands, OUTLAND_BYTES) ||
        !ARENA_ARRAY(arena, survey->outland_keys, survey->outland_count) ||
        !ARENA_ARRAY(arena, survey->players, MAX_PLAYERS))
        return false;
    for (Cell cell = 0; cell < survey->cells; cell++) {
        bool outside = cell >= squares || board->squares[cell].border;
        survey->blank[cell] = outside ? TERRAIN_SOLID | TERRAIN_EDGE : 0;
        survey->unmeasured[cell] = outside ? COST_HOPELESS : UNMEASURED;
    }
    return true;
}

static void mark_strays(Survey *survey)
{
    const Board *board = survey->board;
    for (int i = 0; i < board->dirty_count; i++)
        if (board->dirty[i]->alive)
            survey->terrain[board->dirty[i]->cell] |= TERRAIN_STRAY;
    for (int i = 0; i < survey->player_count; i++)
        survey->terrain[survey->players[i].unit->cell] &= (Terrain)~TERRAIN_STRAY;
}

void survey_sketch(Survey *survey)
{
    if (survey->sketched_at == survey->box->moment)
        return;
    survey->sketched_at = survey->box->moment;
    memcpy(survey->terrain, survey->blank, (size_t)survey->cells * sizeof *survey->terrain);
    survey->player_count = survey->fact_count = 0;
    survey->stir = STIR_NONE;
    survey->teeming = false;
    survey->cast = survey->rules = survey->census = survey->phrases = 0;
    survey->guide->sketch(survey);
    mark_strays(survey);
    survey->box->work += 2 + (uint64_t)survey->board->population / 128;
}

const Unit *survey_load(const Survey *survey, Cell cell)
{
    const Unit *load = NULL;
    EACH_IN_CELL (unit, survey->board, cell)
        if ((!load || !kind_is_text(load->kind)) && survey->guide->is_load(survey, unit))
            load = unit;
    return load;
}

void survey_add_player(Survey *survey, const Unit *unit, Move right)
{
    if (survey->player_count < MAX_PLAYERS && survey->box->scope.seats >> right.seat & 1)
        survey->players[survey->player_count++] = (Player){unit, right};
}

void survey_add_fact(Survey *survey, uint64_t fact)
{
    survey->rules += fact;
    if (survey->fact_count < MAX_FACTS)
        survey->facts[survey->fact_count++] = fact;
}

static inline int entry_cost(Terrain terrain)
{
    if (!(terrain & (TERRAIN_SOLID | TERRAIN_DEADLY)))
        return terrain & (TERRAIN_LOAD | TERRAIN_ACTIVE) ? COST_LOAD : 0;
    return terrain & TERRAIN_FRAGILE ? COST_BARRIER : 2 * COST_BARRIER;
}

enum { LIST_COUNT = COST_HOPELESS + 2 * COST_BARRIER };

/* Dijkstra's search, with a list of cells for each distance. Returns how many it has settled. */
static inline int settle(Survey *survey, uint8_t *restrict remoteness, Cell *lists, int distance)
{
    const Terrain *terrain = survey->terrain;
    const Cell stride = survey->board->stride, steps[] = {1, -stride, -1, stride};
    Cell *restrict links = survey->links;
    int count = 0;
    for (Cell cell; (cell = lists[distance]); count++) {
        lists[distance] = links[cell];
#pragma GCC unroll 4
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            Cell next = cell + steps[dir];
            if (remoteness[next] != UNMEASURED)
                continue;
            int further = distance + entry_cost(terrain[next]);
            remoteness[next] = (uint8_t)further;
            links[next] = lists[further];
            lists[further] = next;
        }
    }
    return count;
}

static void seed(Survey *survey, uint8_t *remoteness, Cell *lists, Cell cell)
{
    if (remoteness[cell] == UNMEASURED) {
        remoteness[cell] = 0;
        survey->links[cell] = lists[0];
        lists[0] = cell;
    }
}

static void measure_from_goals(Survey *survey, uint8_t *remoteness)
{
    Cell lists[LIST_COUNT] = {0};
    memcpy(remoteness, survey->unmeasured, (size_t)survey->cells);
    for (Cell cell = 0; cell < survey->cells; cell++)
        if (survey->terrain[cell] & TERRAIN_GOAL)
            seed(survey, remoteness, lists, cell);
    for (int distance = 0; distance < COST_HOPELESS; distance++)
        settle(survey, remoteness, lists, distance);
}

static void measure_outlands(Survey *survey, Cell *lists)
{
    size_t cells = (size_t)survey->cells, index = survey->situation % (size_t)survey->outland_count;
    uint8_t *restrict remoteness = survey->remoteness;
    uint8_t *known = survey->outlands + index * 2 * cells;
    survey->goalward = known + cells;
    if (survey->outland_keys[index] == survey->situation) {
        const uint8_t *restrict far = known;
        for (size_t i = 0; i < cells; i += VECTOR)
            for (size_t j = i; j < i + VECTOR; j++)
                remoteness[j] = remoteness[j] == UNMEASURED ? far[j] : remoteness[j];
        return;
    }
    for (int distance = COST_BARRIER; distance < COST_HOPELESS; distance++)
        settle(survey, remoteness, lists, distance);
    memcpy(known, remoteness, cells);
    measure_from_goals(survey, known + cells);
    survey->outland_keys[index] = survey->situation;
    survey->box->work += cells / 40;
}

void survey_measure(Survey *survey)
{
    if (survey->measured_at == survey->box->moment)
        return;
    survey->measured_at = survey->box->moment;
    uint8_t *remoteness = survey->remoteness;
    Cell lists[LIST_COUNT] = {0};
    memcpy(remoteness, survey->unmeasured, (size_t)survey->cells);
    for (int i = 0; i < survey->player_count; i++)
        seed(survey, remoteness, lists, survey->players[i].unit->cell);
    uint64_t range = 0;
    for (int distance = 0; distance < COST_BARRIER; distance++)
        range += (uint64_t)settle(survey, remoteness, lists, distance);
    const uint8_t *corner = memchr(remoteness, 0, (size_t)survey->cells);
    survey->corner = corner ? (Cell)(corner - remoteness) : 0;
    survey->reachable_area = scramble(survey->teeming ? range / 16 : range);
    survey->situation =
        scramble(survey->reachable_area + survey->rules + survey->cast + scramble(survey->census));
    measure_outlands(survey, lists);
    survey->box->work += 1 + range / 48 + (uint64_t)survey->cells / 2048;
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int blocked_axes(const Survey *survey, Cell cell)
{
    const Terrain *at = survey->terrain + cell;
    Cell stride = survey->board->stride;
    return !!((at[-1] | at[1]) & (TERRAIN_SOLID | TERRAIN_DEADLY)) +
           !!((at[-stride] | at[stride]) & (TERRAIN_SOLID | TERRAIN_DEADLY));
}

int survey_wear(const Survey *survey)
{
    const Board *board = survey->board;
    int wear = 0;
    for (int i = 0; i < board->dirty_count && wear < COST_HOPELESS; i++) {
        const Unit *unit = board->dirty[i];
        const UnitState *start = board_start(board, unit->slot);
        if (start->alive && kind_is_text(start->kind))
            wear += larger(0, (unit->alive ? blocked_axes(survey, unit->cell) : 2) -
                                  blocked_axes(survey, start->cell));
    }
    return wear;
}

int survey_immobility(const Survey *survey)
{
    int wealth = 0;
    EACH_OF_KIND (tile, survey->board, object_kind(W_TEXT))
        if (survey->remoteness[tile->cell] < COST_BARRIER)
            wealth += 3 - blocked_axes(survey, tile->cell);
    return larger(0, UINT8_MAX - wealth);
}

/* Of getting behind the load, and of whatever is firmly in front. */
static int push_cost(const Survey *survey, Cell load, Cell step)
{
    Terrain ahead = survey->terrain[load + step];
    return survey->remoteness[load - step] + (terrain_is_firm(ahead) ? COST_BARRIER : 0);
}

int survey_haul_cost(const Survey *survey, Cell from, Cell to)
{
    if (from == to)
        return 0;
    const Board *board = survey->board;
    int dx = board->squares[to].x - board->squares[from].x;
    int dy = board->squares[to].y - board->squares[from].y;
    int across = dx ? push_cost(survey, from, dx > 0 ? 1 : -1) : 0;
    int along = dy ? push_cost(survey, from, dy > 0 ? board->stride : -board->stride) : 0;
    int start = dx && dy ? (across + along + larger(across, along)) / 3 : across + along;
    int taken = survey->terrain[to] & TERRAIN_LOAD ? COST_HAUL / 2 : 0;
    return COST_HAUL + (abs(dx) + abs(dy) + 3) / 4 + larger(start, survey->remoteness[to]) + taken;
}
