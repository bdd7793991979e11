/* The shape of a step, and who may not take one. */
#include "engine/words/traffic.h"

static const int8_t COMPASS[8][2] = {{1, 0},  {1, -1}, {0, -1}, {-1, -1},
                                     {-1, 0}, {-1, 1}, {0, 1},  {1, 1}};

Step straight_step(Dir dir)
{
    unsigned heading = 2 * dir;
    return (Step){COMPASS[heading][0], COMPASS[heading][1], (uint8_t)dir, (uint8_t)heading, 0};
}

Step bent_step(World *world, const Unit *unit, Step given)
{
    unsigned eighths = (unsigned)(4 * times(world, unit, W_MOONWALK) +
                                  2 * times(world, unit, W_DRUNK) + times(world, unit, W_DRUNKER));
    unsigned heading = (given.heading + eighths) % 8;
    int length = 1 + times(world, unit, W_SKIP);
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

Cell displace(const World *world, Cell cell, int dx, int dy, bool wraps)
{
    const Board *board = world->board;
    const Square *from = square_at(world, cell);
    return board_cell(board, confine(from->x + dx, board->width, wraps),
                      confine(from->y + dy, board->height, wraps));
}

Trip make_trip(World *world, Unit *unit, Step step, Dir facing)
{
    Cell to = world->book.wakes & (BENDS | PICKY)
                  ? displace(world, unit->cell, step.dx, step.dy, is(world, unit, W_WRAP))
                  : neighbour(world, unit->cell, step.dir);
    return (Trip){.unit = unit, .step = step, .to = to, .facing = (uint8_t)facing};
}

Trip given_trip(World *world, Unit *unit, const Trip *giver)
{
    Dir dir = giver->step.dir;
    Step own = world->book.wakes & BENDS ? bent_step(world, unit, giver->step) : giver->step;
    Trip trip = world->game->level.very_drunk
                    ? make_trip(world, unit, own, dir)
                    : make_trip(world, unit, giver->step, dir_turned(dir, 4U - own.quarters));
    trip.by = giver->unit;
    return trip;
}

Cell cell_behind(const World *world, const Trip *trip)
{
    return displace(world, trip->unit->cell, -trip->step.dx, -trip->step.dy, in_use(world, W_WRAP));
}

Dir travel_dir(World *world, const Unit *unit, Dir dir)
{
    return times(world, unit, W_REVERSE) % 2 ? dir_opposite(dir) : dir;
}

bool is_restrained(World *world, const Unit *unit, Dir dir)
{
    const Unit *level = &world->level;
    return is(world, unit, W_STILL) ||
           is(world, unit, (Word)(W_LOCKEDRIGHT + travel_dir(world, unit, dir))) ||
           (unit != level && is(world, level, W_HOLD) && same_height(world, unit, level));
}
