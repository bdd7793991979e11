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

Step reversed_step(Step step)
{
    step.dx = (int16_t)-step.dx;
    step.dy = (int16_t)-step.dy;
    return step;
}

static int confine(int position, int size, bool wraps)
{
    if (wraps)
        return (position % size + size) % size;
    return position < 0 ? -1 : position < size ? position : size;
}

static Cell displace(const WordEngine *engine, Cell cell, Step step, bool wraps)
{
    const Board *board = engine->board;
    const Square *from = square_at(engine, cell);
    return board_cell(board, confine(from->x + step.dx, board->width, wraps),
                      confine(from->y + step.dy, board->height, wraps));
}

/* The next portal of the same kind by age, or with `backwards` the previous; the ends join up. */
static const Unit *linked_portal(WordEngine *engine, const Unit *portal, bool backwards)
{
    const UnitList *kin = &engine->board->by_noun[portal->noun];
    const Unit *other = portal;
    do {
        other = backwards ? other->prev : other->next;
        if (!other)
            other = backwards ? kin->last : kin->first;
    } while (other != portal && spend(engine, 1) && !is(engine, other, W_PORTAL));
    return other;
}

/* The portal out of which a unit comes on entering a cell; NULL if it stays in that cell. */
static const Unit *far_portal(WordEngine *engine, const Unit *unit, Cell cell, bool backwards)
{
    EACH_IN_CELL (portal, engine->board, cell) {
        if (portal->noun == unit->noun || !spend(engine, 1) || !is(engine, portal, W_PORTAL) ||
            !can_touch(engine, unit, portal))
            continue;
        const Unit *far = linked_portal(engine, portal, backwards);
        if (far != portal)
            return far;
    }
    return NULL;
}

static Cell follow_step(WordEngine *engine, const Unit *unit, Step step, bool wraps, bool backwards)
{
    Cell cell = displace(engine, unit->cell, step, wraps);
    const Unit *far = in_use(engine, W_PORTAL) ? far_portal(engine, unit, cell, backwards) : NULL;
    return far ? displace(engine, far->cell, step, wraps) : cell;
}

Cell step_destination(WordEngine *engine, const Unit *unit, Step step)
{
    return follow_step(engine, unit, step, is(engine, unit, W_WRAP), false);
}

Trip make_trip(WordEngine *engine, Unit *unit, Step step, Dir facing)
{
    Cell to = (has_bent_steps(engine) || has_entry_rules(engine))
                  ? step_destination(engine, unit, step)
                  : neighbour(engine, unit->cell, step.dir);
    return (Trip){.unit = unit, .step = step, .to = to, .facing = (uint8_t)facing};
}

Trip caused_trip(WordEngine *engine, Unit *unit, const Trip *cause)
{
    Dir dir = cause->step.dir;
    Step own = has_bent_steps(engine) ? bent_step(engine, unit, cause->step) : cause->step;
    Trip trip = engine->game->level.very_drunk
                    ? make_trip(engine, unit, own, dir)
                    : make_trip(engine, unit, cause->step, dir_turned(dir, 4U - own.quarters));
    trip.by = cause->unit;
    return trip;
}

Cell cell_behind(WordEngine *engine, const Trip *trip)
{
    return follow_step(engine, trip->unit, reversed_step(trip->step), in_use(engine, W_WRAP), true);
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
           (unit != level && is(engine, level, W_HOLD) && can_touch(engine, unit, level));
}
