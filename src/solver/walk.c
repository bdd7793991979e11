#include "solver/walk.h"

#include <string.h>

bool walk_open(Walk *walk, Survey *survey, Arena *arena)
{
    *walk = (Walk){.survey = survey, .limit = survey->cells};
    return ARENA_ARRAY(arena, walk->cells, survey->cells) &&
           ARENA_ARRAY(arena, walk->mark, survey->cells);
}

void walk_flood(Walk *walk, Cell from, Cell goal)
{
    const Survey *survey = walk->survey;
    const Terrain *terrain = survey->terrain;
    const Cell *step = survey->board->step;
    uint32_t *mark = walk->mark;
    Cell *cells = walk->cells;
    if (walk->flood > UINT32_MAX - 8) {
        memset(mark, 0, (size_t)survey->cells * sizeof *mark);
        walk->flood = 0;
    }
    uint32_t flood = walk->flood += 4;

    int count = 1;
    cells[0] = from;
    mark[from] = flood;
    for (int i = 0; i < count && i < walk->limit && mark[goal] < flood; i++) {
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            Cell next = cells[i] + step[dir];
            if (mark[next] < flood && !(terrain[next] & TERRAIN_UNCLEAR)) {
                mark[next] = flood + dir;
                cells[count++] = next;
            }
        }
    }
    walk->count = count;
    survey->box->work += (uint64_t)count / 64;
}

int walk_moves(const Walk *walk, const Player *player, Cell to, Move *moves, int room)
{
    const Cell *step = walk->survey->board->step;
    int count = 0;
    for (Cell at = to; at != walk->cells[0]; at -= step[walk->mark[at] & 3])
        count++;
    if (count > room)
        return -1;
    for (int i = count; i > 0; to -= step[walk->mark[to] & 3])
        moves[--i] = player_move(player, walk->mark[to] & 3);
    return count;
}
