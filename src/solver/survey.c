#include "solver/survey.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PLAYERS = 1024, UNMEASURED = 255 };

bool survey_open(Survey *survey, Sandbox *box, Arena *arena)
{
    Board *board = &box->game->board;
    *survey =
        (Survey){.box = box,
                 .board = board,
                 .guide = box->game->level.rules == RULES_KITCHEN ? &KITCHEN_GUIDE : &WORD_GUIDE,
                 .cells = board->stride * (board->height + 4)};
    if (!ARENA_ARRAY(arena, survey->blank, survey->cells) ||
        !ARENA_ARRAY(arena, survey->terrain, survey->cells) ||
        !ARENA_ARRAY(arena, survey->links, survey->cells) ||
        !ARENA_ARRAY(arena, survey->remoteness, survey->cells) ||
        !ARENA_ARRAY(arena, survey->players, MAX_PLAYERS))
        return false;
    for (Cell cell = 0; cell < survey->cells; cell++)
        if (board->squares[cell].border)
            survey->blank[cell] = TERRAIN_SOLID | TERRAIN_EDGE;
    return true;
}

void survey_sketch(Survey *survey)
{
    memcpy(survey->terrain, survey->blank, (size_t)survey->cells * sizeof *survey->terrain);
    survey->player_count = survey->fact_count = 0;
    survey->cast = survey->rules = survey->census = survey->phrases = 0;
    survey->guide->sketch(survey);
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

/* Dijkstra's search, with a list of cells for each distance. */
void survey_measure(Survey *survey)
{
    const Terrain *terrain = survey->terrain;
    const Cell *step = survey->board->step;
    uint8_t *remoteness = survey->remoteness;
    Cell *links = survey->links, lists[COST_HOPELESS + 2 * COST_BARRIER] = {0};
    for (Cell cell = 0; cell < survey->cells; cell++)
        remoteness[cell] = survey->blank[cell] ? COST_HOPELESS : UNMEASURED;
    for (int i = 0; i < survey->player_count; i++) {
        Cell cell = survey->players[i].unit->cell;
        if (remoteness[cell] == UNMEASURED) {
            remoteness[cell] = 0;
            links[cell] = lists[0];
            lists[0] = cell;
        }
    }

    Cell corner = survey->cells;
    int range = 0;
    for (int distance = 0; distance < COST_HOPELESS; distance++) {
        for (Cell cell; (cell = lists[distance]);) {
            lists[distance] = links[cell];
            range += distance < COST_BARRIER;
            if (distance == 0 && cell < corner)
                corner = cell;
            for (Dir dir = RIGHT; dir <= DOWN; dir++) {
                Cell next = cell + step[dir];
                if (remoteness[next] != UNMEASURED)
                    continue;
                int further = distance + entry_cost(terrain[next]);
                remoteness[next] = (uint8_t)further;
                links[next] = lists[further];
                lists[further] = next;
            }
        }
    }
    survey->corner = corner;
    survey->range = range;
    survey->box->work += 1 + (uint64_t)survey->cells / 100;
}

/* Of getting behind the load, and of whatever is firmly in front. */
static int push_cost(const Survey *survey, Cell load, Cell step)
{
    Terrain ahead = survey->terrain[load + step];
    return survey->remoteness[load - step] + (terrain_is_firm(ahead) ? COST_BARRIER : 0);
}

static int larger(int a, int b)
{
    return a > b ? a : b;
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
