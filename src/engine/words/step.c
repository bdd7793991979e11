/* The shape of a step, and who may not take one. */
#include "engine/words/movement.h"

static const int8_t COMPASS[8][2] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                     {-1, 0}, {-1, 1}, {0, 1},  {1, 1}};

Step straight_step(Dir dir)
{
    unsigned heading = 2 * dir;
    return (Step){COMPASS[heading][0], COMPASS[heading][1], (uint8_t)dir, (uint8_t)heading, 0};
}

Step bent_step(WordEngine *engine, const Unit *unit, Step given)
{
    unsigned eighths =
        (unsigned)(4 * times(engine, unit, W_MOONWALK) + 2 * times(engine, unit, W_DRUNK) +
                   times(engine, unit, W_DRUNKER));
    unsigned heading = (given.heading + eighths) % 8;
    int length = 1 + times(engine, unit, W_SKIP);
    length = length < MAX_SIDE ? length : MAX_SIDE;
    return (Step){(int16_t)(COMPASS[heading][0] * length), (int16_t)(COMPASS[heading][1] * length),
                  (uint8_t)dir_turned(given.dir, eighths / 2), (uint8_t)heading,
                  (uint8_t)(eighths / 2 % 4)};
}

static int confine(int position, int size, bool wraps)
{
    if (wraps)
        return (position % size + size) % size;
    return position < 0 ? -1 : position < size ? position : size;
}

Cell displace(const WordEngine *engine, Cell cell, int dx, int dy, bool wraps)
{
    const Board *board = engine->board;
    const Square *from = square_at(engine, cell);
    return board_cell(board, confine(from->x + dx, board->width, wraps),
                      confine(from->y + dy, board->height, wraps));
}

Trip make_trip(WordEngine *engine, Unit *unit, Step step, Dir facing)
{
    Cell to = engine->book.wakes & (CHECK_BEND | CHECK_ENTRY)
                  ? displace(engine, unit->cell, step.dx, step.dy, is(engine, unit, W_WRAP))
                  : neighbour(engine, unit->cell, step.dir);
    return (Trip){.unit = unit, .step = step, .to = to, .facing = (uint8_t)facing};
}

Trip given_trip(WordEngine *engine, Unit *unit, const Trip *giver)
{
    Dir dir = giver->step.dir;
    Step own = engine->book.wakes & CHECK_BEND ? bent_step(engine, unit, giver->step) : giver->step;
    Trip trip = engine->game->level.very_drunk
                    ? make_trip(engine, unit, own, dir)
                    : make_trip(engine, unit, giver->step, dir_turned(dir, 4U - own.quarters));
    trip.by = giver->unit;
    return trip;
}

Cell cell_behind(const WordEngine *engine, const Trip *trip)
{
    return displace(engine, trip->unit->cell, -trip->step.dx, -trip->step.dy,
                    in_use(engine, W_WRAP));
}

Dir travel_dir(WordEngine *engine, const Unit *unit, Dir dir)
{
    return times(engine, unit, W_REVERSE) % 2 ? dir_opposite(dir) : dir;
}

bool is_restrained(WordEngine *engine, const Unit *unit, Dir dir)
{
    const Unit *level = &engine->level;
    return is(engine, unit, W_STILL) ||
           is(engine, unit, (Word)(W_LOCKEDRIGHT + travel_dir(engine, unit, dir))) ||
           (unit != level && is(engine, level, W_HOLD) && same_height(engine, unit, level));
}
