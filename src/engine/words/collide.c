/* What a step meets in the cell ahead. */
#include "engine/words/fate.h"
#include "engine/words/traffic.h"

/* Whether `other` has been promised out of the way: onwards, back past us or, for a ride, aside. */
static bool is_leaving(World *world, const Trip *trip, const Unit *other)
{
    const Promise *promise = latest_promise(world, other);
    if (!promise)
        return false;
    const Square *here = square_at(world, trip->unit->cell);
    Cell onward =
        displace(world, other->cell, trip->step.dx, trip->step.dy, is(world, other, W_WRAP));
    for (;; promise = &world->traffic.promises[promise->earlier]) {
        const Square *to = square_at(world, promise->to);
        if (to == here || promise->to == onward)
            return true;
        if (world->traffic.carried && to->x != here->x && to->y != here->y)
            return true;
        if (promise->earlier < 0 || !spend(world, 1))
            return false;
    }
}

static bool unlocks(World *world, const Unit *unit, const Unit *other)
{
    bool pair = is(world, unit, W_OPEN) ? is(world, other, W_SHUT)
                                        : is(world, unit, W_SHUT) && is(world, other, W_OPEN);
    pair =
        pair || does(world, unit, W_OPENS, other->noun) || does(world, other, W_OPENS, unit->noun);
    return pair && !(is(world, unit, W_SAFE) && is(world, other, W_SAFE)) &&
           same_height(world, unit, other);
}

static bool eats(World *world, const Unit *unit, const Unit *other)
{
    return does(world, unit, W_EAT, other->noun) && !is(world, other, W_SAFE) &&
           same_height(world, unit, other);
}

static bool crumbles(World *world, const Unit *unit, const Unit *other)
{
    return is(world, other, W_WEAK) && same_height(world, unit, other);
}

bool yields(World *world, const Unit *unit, const Unit *mover, Dir dir)
{
    return !resists(world, unit, dir) && (!is(world, unit, W_HEAVY) || is(world, mover, W_HEAVY));
}

static bool is_pullable(World *world, const Unit *unit, const Unit *puller)
{
    return is(world, unit, W_PULL) || does(world, puller, W_PULLS, unit->noun);
}

bool is_pushable(World *world, const Unit *unit, const Unit *pusher)
{
    return is(world, unit, W_PUSH) || does(world, pusher, W_PUSHES, unit->noun);
}

bool stops(World *world, const Trip *trip, const Unit *other)
{
    const Unit *unit = trip->unit;
    return acts_on(world, other, W_STOP, W_STOPS, unit) ||
           does(world, unit, W_HATES, other->noun) || is_pullable(world, other, unit) ||
           acts_on(world, other, W_SIDEKICK, W_SIDEKICKS, unit) ||
           (is(world, other, W_ONEWAY) && other->facing == dir_opposite(trip->step.dir));
}

static Passage meet_in_full(World *world, const Trip *trip, const Unit *other)
{
    const Unit *unit = trip->unit;
    Dir dir = trip->step.dir;
    if (unlocks(world, unit, other) || eats(world, unit, other))
        return CLEAR;
    if ((is(world, other, W_SWAP) || does(world, unit, W_SWAPS, other->noun)) &&
        !resists(world, other, dir) && !is_rooted(world, other))
        return CLEAR;
    bool pushable = is_pushable(world, other, unit);
    if (pushable && yields(world, other, unit, dir))
        return is(world, unit, W_LAZY) ? BLOCKED : PUSHABLE;
    return (pushable || stops(world, trip, other)) && !crumbles(world, unit, other) ? BLOCKED
                                                                                    : CLEAR;
}

Passage meet(World *world, const Trip *trip, Unit *other)
{
    Phases both = traits_of(world, trip->unit)->wakes | traits_of(world, other)->wakes;
    Passage passage = both & (COLLIDES | RESTRAINS | PICKY) || world->book.wakes & AT(LEVEL)
                          ? meet_in_full(world, trip, other)
                          : meet_plainly(world, other);
    if (passage == CLEAR || is_leaving(world, trip, other))
        return CLEAR;
    return trip->lump && sticks(world, trip->unit, other) &&
                   notes_on(world, other)->picked >= trip->lump
               ? CLEAR
               : passage;
}

bool names_any(World *world, const Unit *unit, Word verb, Cell cell)
{
    EACH_OCCUPANT (other, world, cell)
        if (does(world, unit, verb, other->noun))
            return true;
    return false;
}

/* A unit that LIKES anything goes only where that is, or along with it. */
static bool is_welcome(World *world, const Trip *trip)
{
    const Unit *unit = trip->unit;
    if (!is(world, unit, W_LIKES) || does(world, unit, W_LIKES, W_LEVEL) ||
        names_any(world, unit, W_LIKES, trip->to))
        return true;
    EACH_IN_CELL (other, world->board, unit->cell) {
        const Promise *promise = latest_promise(world, other);
        if (promise && promise->to == trip->to && does(world, unit, W_LIKES, other->noun))
            return true;
    }
    return false;
}

bool passes_through(World *world, const Trip *trip)
{
    const Unit *unit = trip->unit;
    if (!(world->book.wakes & PICKY))
        return false;
    bool ghostly = is(world, unit, W_PHANTOM) ||
                   (is(world, unit, W_PHASE) && !square_at(world, trip->to)->border);
    return ghostly && !names_any(world, unit, W_HATES, trip->to);
}

static inline Unit *first_obstacle(World *world, Cell cell)
{
    return world->book.wakes & (AT(EMPTY) | COLLIDES | PICKY) ? first_occupant(world, cell)
                                                              : square_at(world, cell)->first;
}

/* A unit that refuses a step stops as if at the border, which even a SWAP cannot pass. */
bool is_barred(World *world, const Trip *trip)
{
    if (!(world->book.wakes & PICKY))
        return square_at(world, trip->to)->border;
    if (does(world, trip->unit, W_HATES, W_LEVEL) || !is_welcome(world, trip))
        return true;
    return square_at(world, trip->to)->border && !passes_through(world, trip);
}

Passage passage(World *world, const Trip *trip, const Unit *ignored)
{
    if (is_barred(world, trip))
        return BLOCKED;
    if (passes_through(world, trip))
        return CLEAR;
    Passage worst = CLEAR;
    for (Unit *other = first_obstacle(world, trip->to); other; other = other->above) {
        if (other != ignored && spend(world, 1))
            worst = worse(worst, meet(world, trip, other));
    }
    return worst;
}

bool is_pulled(World *world, const Trip *trip, Unit *other)
{
    const Unit *unit = trip->unit;
    if (!is_pullable(world, other, unit) || !yields(world, other, unit, trip->step.dir) ||
        is(world, unit, W_LAZY))
        return false;
    /* Across the edge of the board, only what wraps can follow. */
    if (in_use(world, W_WRAP) && make_trip(world, other, trip->step, RIGHT).to != unit->cell)
        return false;
    if (is(world, unit, W_LIKES) && !names_any(world, unit, W_LIKES, other->cell))
        return false;
    Trip backwards = *trip;
    backwards.step.dx = (int16_t)-trip->step.dx;
    backwards.step.dy = (int16_t)-trip->step.dy;
    bool carried = world->traffic.carried;
    world->traffic.carried = false;
    bool leaving = is_leaving(world, &backwards, other);
    world->traffic.carried = carried;
    return !leaving;
}

bool collide(World *world, const Trip *trip)
{
    Unit *unit = trip->unit;
    if (passes_through(world, trip))
        return true;

    EACH_OCCUPANT (other, world, trip->to) {
        if (!other->alive || other->serial > world->traffic.newest || !spend(world, 1) ||
            notes_on(world, other)->stepping == world->traffic.sweep)
            continue;
        if (unlocks(world, unit, other)) {
            bool spent = !is(world, unit, W_SAFE);
            if (!is(world, other, W_SAFE))
                destroy(world, other, W_OPEN);
            if (spent) {
                destroy(world, unit, W_OPEN);
                return false;
            }
        } else if (eats(world, unit, other)) {
            destroy(world, other, W_EAT);
        } else if (is_void(other) && crumbles(world, unit, other) && !is(world, other, W_SAFE)) {
            destroy(world, other, W_WEAK);
        }
    }
    return true;
}
