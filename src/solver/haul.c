#include "solver/haul.h"

enum { MAX_PUSHES = 4096, MAX_SOUGHT = 240 /* pushes */, MAX_DETOUR = 400 /* cells looked at */ };

bool haul_open(Haul *haul, const Walk *approach, Arena *arena)
{
    *haul = (Haul){.approach = approach};
    bool opened = walk_open(&haul->detour, approach->survey, arena) &&
                  ARENA_ARRAY(arena, haul->pushes, MAX_PUSHES) &&
                  ARENA_ARRAY(arena, haul->ways, approach->survey->cells);
    haul->detour.limit = MAX_DETOUR;
    return opened;
}

static inline bool is_clear(const Survey *survey, Cell cell)
{
    return !(survey->terrain[cell] & TERRAIN_UNCLEAR);
}

static void flood_around(Haul *haul, Cell load, Cell from, Cell to)
{
    Terrain *terrain = &haul->detour.survey->terrain[load];
    Terrain was = *terrain;
    *terrain = TERRAIN_SOLID;
    walk_flood(&haul->detour, from, to);
    *terrain = was;
}

/* Whether a player who has just pushed the load one way can get round to push it another. */
static bool can_turn(Haul *haul, const Push *push, Dir dir)
{
    const Survey *survey = haul->detour.survey;
    const Cell *step = survey->board->step;
    Cell from = push->cell - step[push->dir], to = push->cell - step[dir];
    if (from == to)
        return true;
    if (!is_clear(survey, to))
        return false;
    if (dir != dir_opposite(push->dir)) {
        if (is_clear(survey, from - step[dir]))
            return true;
    } else {
        for (unsigned turns = 1; turns <= 3; turns += 2) {
            Cell side = step[dir_turned(dir, turns)];
            if (is_clear(survey, from + side) && is_clear(survey, push->cell + side) &&
                is_clear(survey, to + side))
                return true;
        }
    }
    flood_around(haul, push->cell, from, to);
    return walk_reaches(&haul->detour, to);
}

static inline bool worth_pushing(const Haul *haul, Cell from, Dir dir)
{
    const Survey *survey = haul->detour.survey;
    Cell to = from + survey->board->step[dir];
    return !(haul->ways[to] >> dir & 1) && !terrain_is_firm(survey->terrain[to]) &&
           haul->count < MAX_PUSHES;
}

static inline void add_push(Haul *haul, Cell from, Dir dir, int earlier)
{
    Cell to = from + haul->detour.survey->board->step[dir];
    haul->pushes[haul->count++] = (Push){to, earlier, dir, !haul->ways[to] && to != haul->origin};
    haul->ways[to] |= (uint8_t)(1U << dir);
}

/* Whether the player can get behind the load after push `earlier`, or before any if that is -1. */
static bool can_push_next(Haul *haul, int earlier, Dir dir)
{
    if (earlier >= 0)
        return can_turn(haul, &haul->pushes[earlier], dir);
    return walk_reaches(haul->approach, haul->origin - haul->detour.survey->board->step[dir]);
}

static void start_from(Haul *haul, Cell origin)
{
    while (haul->count > 0)
        haul->ways[haul->pushes[--haul->count].cell] = 0;
    haul->origin = origin;
}

void haul_explore(Haul *haul, Cell origin)
{
    Survey *survey = haul->detour.survey;
    start_from(haul, origin);
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        if (can_push_next(haul, -1, dir) && worth_pushing(haul, origin, dir))
            add_push(haul, origin, dir, -1);

    Terrain was = survey->terrain[origin];
    survey->terrain[origin] = 0;
    for (int i = 0; i < haul->count; i++) {
        const Push *push = &haul->pushes[i];
        if (is_clear(survey, push->cell))
            for (Dir dir = RIGHT; dir <= DOWN; dir++)
                if (worth_pushing(haul, push->cell, dir) && can_turn(haul, push, dir))
                    add_push(haul, push->cell, dir, i);
    }
    survey->terrain[origin] = was;
    survey->box->work += (uint64_t)haul->count / 24;
}

/* Pushes that bring the load nearer go to the front of the queue, a straight one foremost. */
static const Push *seek(Haul *haul, Cell goal, unsigned way)
{
    const Survey *survey = haul->detour.survey;
    const Board *board = survey->board;
    Cell aim = way == ANY_WAY ? goal : goal - board->step[way];
    int queue[2 * (MAX_SOUGHT + 4)], head = MAX_SOUGHT + 4, tail = head;
    for (queue[tail++] = -1; head < tail && haul->count < MAX_SOUGHT;) {
        int earlier = queue[head++];
        Push last = earlier < 0 ? (Push){.cell = haul->origin} : haul->pushes[earlier];
        for (unsigned turns = 1; turns <= 4; turns++) {
            Dir dir = dir_turned(last.dir, turns);
            Cell to = last.cell + board->step[dir];
            bool arrives = to == goal && (way == ANY_WAY || way == dir);
            if (!(arrives || is_clear(survey, to)) || !worth_pushing(haul, last.cell, dir) ||
                !can_push_next(haul, earlier, dir))
                continue;
            add_push(haul, last.cell, dir, earlier);
            if (arrives)
                return &haul->pushes[haul->count - 1];
            bool nearer = board_distance(board, to, aim) < board_distance(board, last.cell, aim);
            queue[nearer ? --head : tail++] = haul->count - 1;
        }
    }
    return NULL;
}

const Push *haul_seek(Haul *haul, Delivery delivery)
{
    Survey *survey = haul->detour.survey;
    start_from(haul, delivery.load->cell);
    Terrain was = survey->terrain[haul->origin];
    survey->terrain[haul->origin] = 0;
    const Push *last = seek(haul, delivery.cell, delivery.way);
    survey->terrain[haul->origin] = was;
    survey->box->work += 1 + (uint64_t)haul->count / 16;
    return last;
}

static int write_moves(Haul *haul, const Player *player, const Push *push, Move *moves, int room)
{
    Cell step = haul->detour.survey->board->step[push->dir];
    Cell load = push->cell - step, stand = load - step;
    int before = 0, walked = 0;
    if (push->earlier < 0) {
        walked = walk_moves(haul->approach, player, stand, moves, room);
    } else {
        const Push *earlier = &haul->pushes[push->earlier];
        if ((before = write_moves(haul, player, earlier, moves, room)) < 0)
            return -1;
        if (earlier->dir != push->dir) {
            flood_around(haul, load, load - haul->detour.survey->board->step[earlier->dir], stand);
            walked = walk_moves(&haul->detour, player, stand, moves + before, room - before);
        }
    }
    if (walked < 0 || before + walked >= room)
        return -1;
    moves[before + walked] = player_move(player, push->dir);
    return before + walked + 1;
}

int haul_moves(Haul *haul, const Player *player, const Push *last, Move *moves, int room)
{
    Terrain *origin = &haul->detour.survey->terrain[haul->origin];
    Terrain was = *origin;
    *origin = 0;
    int count = write_moves(haul, player, last, moves, room);
    *origin = was;
    return count;
}
