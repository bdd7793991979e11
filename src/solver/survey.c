#include "solver/survey.h"

#include <string.h>

#include "engine/scramble.h"
#include "engine/words/grammar.h"

enum {
    MAX_STEERED = 256,
    MAX_RANGES = 1 << 14,
    MAX_EXTENTS = 1 << 8,
    VECTOR = 16 /* arrays by cell are a multiple of this long, so that loops can be vectorised */
};

typedef struct Extent {
    uint64_t key;
    Flood area, lanes;
} Extent;

bool flood_open(Flood *flood, const Survey *survey, Arena *arena)
{
    return ARENA_ARRAY(arena, flood->cells, survey->cells + 1) &&
           ARENA_ARRAY(arena, flood->distance, survey->cells);
}

bool survey_open(Survey *survey, Sandbox *box, Arena *arena)
{
    Board *board = &box->game->board;
    int squares = board->stride * (board->height + 4);
    const Guide *guide = box->game->level.rules == RULES_KITCHEN ? &KITCHEN_GUIDE : &WORD_GUIDE;
    *survey = (Survey){.box = box, .board = board, .guide = guide};
    survey->cells = (squares + VECTOR - 1) / VECTOR * VECTOR;
    survey->range_bytes = sizeof(PushRange) + ((size_t)survey->cells + 63) / 64 * 8;
    survey->range_count = arena_table_size(arena, survey->range_bytes, MAX_RANGES);
    size_t flood_bytes = (size_t)survey->cells * (sizeof(Cell) + sizeof(uint16_t));
    survey->extent_count = arena_table_size(arena, 2 * flood_bytes, MAX_EXTENTS);
    if (!ARENA_ARRAY(arena, survey->blank, survey->cells) ||
        !ARENA_ARRAY(arena, survey->terrain, survey->cells) ||
        !ARENA_ARRAY(arena, survey->players, MAX_STEERED) ||
        !ARENA_ARRAY(arena, survey->ranges, survey->range_count * survey->range_bytes) ||
        !ARENA_ARRAY(arena, survey->extents, survey->extent_count) ||
        !ARENA_ARRAY(arena, survey->queue, survey->cells))
        return false;
    for (size_t i = 0; i < survey->extent_count; i++)
        if (!flood_open(&survey->extents[i].area, survey, arena) ||
            !flood_open(&survey->extents[i].lanes, survey, arena))
            return false;
    for (WordClass class = 0; class <= CLASS_LETTER; class ++)
        survey->followers[class] = grammar_followers(class);
    for (Cell cell = 0; cell < survey->cells; cell++)
        if (cell >= squares || board->squares[cell].border)
            survey->blank[cell] = TERRAIN_SOLID | TERRAIN_BARRIER;
    return true;
}

void survey_sketch(Survey *survey)
{
    if (survey->sketched_at == survey->box->moment)
        return;
    survey->sketched_at = survey->box->moment;
    memcpy(survey->terrain, survey->blank, (size_t)survey->cells * sizeof *survey->terrain);
    survey->player_count = survey->lost = 0;
    survey->restless = false;
    survey->rules_hash = survey->rules = survey->census = 0;
    survey->guide->sketch(survey);
    survey->box->work += 1 + (uint64_t)(survey->board->population / 128 + survey->cells / 4096);
}

void survey_add_player(Survey *survey, SteeredUnit player)
{
    if (survey->player_count < MAX_STEERED && survey->box->scope.seats >> player.right.seat & 1)
        survey->players[survey->player_count++] = player;
}

const Unit *survey_load(const Survey *survey, Cell cell)
{
    const Unit *load = NULL;
    if (survey->terrain[cell] & TERRAIN_LOAD)
        EACH_IN_CELL (unit, survey->board, cell)
            if ((!load || !kind_is_text(load->kind)) && survey->guide->is_load(survey, unit))
                load = unit;
    return load;
}

bool survey_can_push(const Survey *survey, Cell cell, Dir dir)
{
    const Terrain *at = survey->terrain + cell;
    while ((*at & (TERRAIN_PUSH | TERRAIN_SOLID | TERRAIN_FRAGILE)) == TERRAIN_PUSH)
        at += survey->board->step[dir];
    return !terrain_is_firm(*at);
}

static void flood_begin(Flood *flood, const Survey *survey, Terrain blocking)
{
    Terrain some[VECTOR]; /* a copy, which the distances cannot alias */
    for (int at = 0, end = survey->cells; at < end; at += VECTOR) {
        memcpy(some, survey->terrain + at, sizeof some);
        for (int i = 0; i < VECTOR; i++)
            flood->distance[at + i] = some[i] & blocking ? FLOOD_BLOCKED : FLOOD_UNREACHED;
    }
    flood->count = 0;
}

static void flood_add_source(Flood *flood, Cell cell)
{
    if (flood->distance[cell] != 1) {
        flood->distance[cell] = 1;
        flood->cells[flood->count++] = cell;
    }
}

/* The inner loop has no branch, for none could be predicted. */
static void flood_spread(Flood *flood, const Survey *survey, Cell goal)
{
    const ptrdiff_t stride = survey->board->stride, steps[] = {1, -stride, -1, stride};
    uint16_t *restrict distance = flood->distance;
    Cell *restrict cells = flood->cells;
    size_t count = (size_t)flood->count;
    for (size_t i = 0; i < count && cells[i] != goal; i++) {
        ptrdiff_t cell = cells[i];
        unsigned further = distance[cell] + 1U;
        EACH_DIR (dir) {
            ptrdiff_t next = cell + steps[dir];
            unsigned known = distance[next];
            distance[next] = (uint16_t)(further < known ? further : known);
            cells[count] = (Cell)next;
            count += further < known;
        }
    }
    flood->count = (int)count;
    survey->box->work += (uint64_t)((flood->count + survey->cells / 32 + 40) / 80);
}

void flood_fill(Flood *flood, const Survey *survey, Terrain blocking, Cell from, Cell goal)
{
    flood_begin(flood, survey, blocking);
    flood_add_source(flood, from);
    flood_spread(flood, survey, goal);
}

int flood_path(const Flood *flood, const Survey *survey, Cell to, uint8_t *dirs)
{
    const Cell *step = survey->board->step;
    int count = flood->distance[to] - 1;
    Dir dir = RIGHT;
    for (int left = count; left > 0; to -= step[dir]) {
        while (flood->distance[to - step[dir]] != left)
            dir = dir_turned(dir, 1);
        dirs[--left] = (uint8_t)dir;
    }
    return count;
}

static uint64_t hash_barriers(const Survey *survey)
{
    const uint64_t mask = UINT64_MAX / UINT16_MAX * (TERRAIN_BARRIER | TERRAIN_SOLID);
    uint64_t sum = 0, sum_of_sums = 0, some[VECTOR / 4];
    for (int at = 0; at < survey->cells; at += VECTOR) {
        memcpy(some, survey->terrain + at, sizeof some);
#pragma GCC unroll 4
        for (int i = 0; i < VECTOR / 4; i++)
            sum_of_sums += sum += some[i] & mask;
    }
    return scramble(scramble(sum) + sum_of_sums);
}

static void find_lanes(const Survey *survey, const Flood *area, Flood *lanes)
{
    const Terrain *terrain = survey->terrain;
    const Cell *step = survey->board->step;
    while (lanes->count)
        lanes->distance[lanes->cells[--lanes->count]] = FLOOD_BLOCKED;
    for (int i = 0; i < area->count; i++) {
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            Cell cell = area->cells[i] + step[dir];
            for (int left = terrain[cell] & TERRAIN_DEADLY ? LONGEST_LANE : 0;
                 left > 0 && !(terrain[cell] & TERRAIN_SOLID) && !flood_has(area, cell);
                 left--, cell += step[dir])
                flood_add_source(lanes, cell);
        }
    }
}

static void find_extent(const Survey *survey, Extent *extent)
{
    flood_begin(&extent->area, survey, TERRAIN_BARRIER);
    for (int i = 0; i < survey->player_count; i++)
        flood_add_source(&extent->area, survey->players[i].unit->cell);
    flood_spread(&extent->area, survey, NOWHERE);
    find_lanes(survey, &extent->area, &extent->lanes);
    survey->box->work += (uint64_t)extent->area.count / 64;
}

/* An area is used again for as many players within it, though they might have left a part empty. */
void survey_measure(Survey *survey)
{
    survey_sketch(survey);
    if (survey->measured_at == survey->box->moment)
        return;
    survey->measured_at = survey->box->moment;
    survey->barriers = hash_barriers(survey);
    uint64_t key = survey->barriers + (uint64_t)survey->player_count;
    Extent *extent = &survey->extents[key & (survey->extent_count - 1)];
    bool known = extent->key == key;
    for (int i = 0; i < survey->player_count && known; i++)
        known = flood_has(&extent->area, survey->players[i].unit->cell);
    if (!known)
        find_extent(survey, extent);
    extent->key = key;
    survey->area = extent->area;
    survey->lanes = extent->lanes;
}

static void find_range(Survey *survey, Cell load, PushRange *range)
{
    const Terrain *terrain = survey->terrain;
    Cell *queue = survey->queue;
    int count = 1;
    range->bits[load / 8] = (uint8_t)(1U << load % 8);
    queue[0] = load;
    for (int i = 0; i < count; i++) {
        Cell from = queue[i];
        EACH_DIR (dir) {
            Cell step = survey->board->step[dir], to = from + step;
            if (!range_has(range, to) && !terrain_is_firm(terrain[to]) &&
                !((terrain[from] | terrain[from - step]) & TERRAIN_BARRIER)) {
                range->bits[to / 8U] |= (uint8_t)(1U << to % 8U);
                queue[count++] = to;
            }
        }
    }
    range->count = count;
    survey->box->work += (uint64_t)range->count / 32 + survey->range_bytes / 4096;
}

const PushRange *survey_range(Survey *survey, Cell load)
{
    uint64_t key = survey->barriers + (uint64_t)load;
    PushRange *range =
        (void *)(survey->ranges + (key & (survey->range_count - 1)) * survey->range_bytes);
    if (range->key != key) {
        memset(range, 0, survey->range_bytes);
        range->key = key;
        find_range(survey, load, range);
    }
    return range;
}
