/* What a step meets in the cell ahead. */
#include "engine/words/create_destroy.h"
#include "engine/words/movement.h"

/* Whether `other` has been promised out of the way: onwards, back past us or, for a ride, aside. */
static bool is_leaving(WordEngine *engine, const Trip *trip, const Unit *other)
{
    const Promise *promise = latest_promise(engine, other);
    if (!promise)
        return false;
    const Square *here = square_at(engine, trip->unit->cell);
    Cell onward = step_destination(engine, other, trip->step);
    for (;; promise = &engine->work->movement.promises.at[promise->earlier]) {
        const Square *to = square_at(engine, promise->to);
        if (to == here || promise->to == onward)
            return true;
        if (engine->work->movement.carried && to->x != here->x && to->y != here->y)
            return true;
        if (promise->earlier < 0 || !spend(engine, 1))
            return false;
    }
}

static bool unlocks(WordEngine *engine, const Unit *unit, const Unit *other)
{
    bool pair = is(engine, unit, W_OPEN) ? is(engine, other, W_SHUT)
                                         : is(engine, unit, W_SHUT) && is(engine, other, W_OPEN);
    pair = pair || does(engine, unit, W_OPENS, other->noun) ||
           does(engine, other, W_OPENS, unit->noun);
    return pair && !(is(engine, unit, W_SAFE) && is(engine, other, W_SAFE)) &&
           can_touch(engine, unit, other);
}

static bool eats(WordEngine *engine, const Unit *unit, const Unit *other)
{
    return does(engine, unit, W_EAT, other->noun) && !is(engine, other, W_SAFE) &&
           can_touch(engine, unit, other);
}

static bool is_weak_to(WordEngine *engine, const Unit *unit, const Unit *other)
{
    return is(engine, other, W_WEAK) && can_touch(engine, unit, other);
}

bool yields(WordEngine *engine, const Unit *unit, const Unit *mover, Dir dir)
{
    return !resists(engine, unit, dir) &&
           (!is(engine, unit, W_HEAVY) || is(engine, mover, W_HEAVY));
}

static bool is_pullable(WordEngine *engine, const Unit *unit, const Unit *puller)
{
    return is(engine, unit, W_PULL) || does(engine, puller, W_PULLS, unit->noun);
}

bool is_pushable(WordEngine *engine, const Unit *unit, const Unit *pusher)
{
    return is(engine, unit, W_PUSH) || does(engine, pusher, W_PUSHES, unit->noun);
}

bool stops(WordEngine *engine, const Trip *trip, const Unit *other)
{
    const Unit *unit = trip->unit;
    return acts_on(engine, other, W_STOP, W_STOPS, unit) ||
           does(engine, unit, W_HATES, other->noun) || is_pullable(engine, other, unit) ||
           acts_on(engine, other, W_SIDEKICK, W_SIDEKICKS, unit) ||
           (is(engine, other, W_ONEWAY) && other->facing == dir_opposite(trip->step.dir));
}

static Passage meet_in_full(WordEngine *engine, const Trip *trip, const Unit *other)
{
    const Unit *unit = trip->unit;
    Dir dir = trip->step.dir;
    if (ignores(engine, unit, other) || unlocks(engine, unit, other) || eats(engine, unit, other))
        return CLEAR;
    if ((is(engine, other, W_SWAP) || does(engine, unit, W_SWAPS, other->noun)) &&
        !resists(engine, other, dir) && !is_immovable(engine, other))
        return CLEAR;
    bool pushable = is_pushable(engine, other, unit);
    if (pushable && yields(engine, other, unit, dir))
        return is(engine, unit, W_LAZY) ? BLOCKED : PUSHABLE;
    return (pushable || stops(engine, trip, other)) && !is_weak_to(engine, unit, other) ? BLOCKED
                                                                                        : CLEAR;
}

Passage meet(WordEngine *engine, const Trip *trip, Unit *other)
{
    Phases both = noun_rules_of(engine, trip->unit)->wakes | noun_rules_of(engine, other)->wakes;
    Passage passage =
        both & (CHECK_COLLISION | CHECK_RESTRAINT | CHECK_ENTRY) || has_level_rules(engine)
            ? meet_in_full(engine, trip, other)
            : meet_plainly(engine, other);
    if (passage == CLEAR || is_leaving(engine, trip, other))
        return CLEAR;
    return trip->lump && sticks(engine, trip->unit, other) &&
                   scratch_of(engine, other)->lumped >= trip->lump
               ? CLEAR
               : passage;
}

bool names_any(WordEngine *engine, const Unit *unit, Word verb, Cell cell)
{
    EACH_OCCUPANT (other, engine, cell)
        if (does(engine, unit, verb, other->noun))
            return true;
    return false;
}

/* A unit that LIKES anything goes only where that is, or along with it. */
static bool may_enter(WordEngine *engine, const Trip *trip)
{
    const Unit *unit = trip->unit;
    if (!is(engine, unit, W_LIKES) || does(engine, unit, W_LIKES, W_LEVEL) ||
        names_any(engine, unit, W_LIKES, trip->to))
        return true;
    EACH_IN_CELL (other, engine->board, unit->cell) {
        const Promise *promise = latest_promise(engine, other);
        if (promise && promise->to == trip->to && does(engine, unit, W_LIKES, other->noun))
            return true;
    }
    return false;
}

bool passes_through(WordEngine *engine, const Trip *trip)
{
    const Unit *unit = trip->unit;
    if (!(has_entry_rules(engine)))
        return false;
    bool passes = is(engine, unit, W_PHANTOM) ||
                  (is(engine, unit, W_PHASE) && !square_at(engine, trip->to)->border);
    return passes && !names_any(engine, unit, W_HATES, trip->to);
}

static inline Unit *first_obstacle(WordEngine *engine, Cell cell)
{
    return (has_empty_rules(engine) || has_collision_rules(engine) || has_entry_rules(engine))
               ? first_occupant(engine, cell)
               : square_at(engine, cell)->first;
}

/* A unit that refuses a step stops as if at the border, which even a SWAP cannot pass. */
bool refuses_step(WordEngine *engine, const Trip *trip)
{
    if (!(has_entry_rules(engine)))
        return square_at(engine, trip->to)->border;
    if (does(engine, trip->unit, W_HATES, W_LEVEL) || !may_enter(engine, trip))
        return true;
    return square_at(engine, trip->to)->border && !passes_through(engine, trip);
}

Passage passage(WordEngine *engine, const Trip *trip, const Unit *ignored)
{
    if (refuses_step(engine, trip))
        return BLOCKED;
    if (passes_through(engine, trip))
        return CLEAR;
    Passage worst = CLEAR;
    for (Unit *other = first_obstacle(engine, trip->to); other; other = other->above) {
        if (other != ignored && spend(engine, 1))
            worst = worse(worst, meet(engine, trip, other));
    }
    return worst;
}

bool is_pulled(WordEngine *engine, const Trip *trip, Unit *other)
{
    const Unit *unit = trip->unit;
    if (!is_pullable(engine, other, unit) || !yields(engine, other, unit, trip->step.dir) ||
        is(engine, unit, W_LAZY) || ignores(engine, unit, other))
        return false;
    /* Over an edge or through a portal, only what can go the same way follows. */
    if ((in_use(engine, W_WRAP) || in_use(engine, W_PORTAL)) &&
        step_destination(engine, other, trip->step) != unit->cell)
        return false;
    if (is(engine, unit, W_LIKES) && !names_any(engine, unit, W_LIKES, other->cell))
        return false;
    Trip backwards = *trip;
    backwards.step = reversed_step(trip->step);
    bool carried = engine->work->movement.carried;
    engine->work->movement.carried = false;
    bool leaving = is_leaving(engine, &backwards, other);
    engine->work->movement.carried = carried;
    return !leaving;
}

bool collide(WordEngine *engine, const Trip *trip)
{
    Unit *unit = trip->unit;
    if (passes_through(engine, trip))
        return true;

    EACH_OCCUPANT (other, engine, trip->to) {
        if (!other->alive || other->serial > engine->work->movement.newest || !spend(engine, 1) ||
            scratch_of(engine, other)->stepping == engine->work->movement.sweep)
            continue;
        if (unlocks(engine, unit, other)) {
            bool spent = !is(engine, unit, W_SAFE);
            if (!is(engine, other, W_SAFE))
                destroy(engine, other, W_OPEN);
            if (spent) {
                destroy(engine, unit, W_OPEN);
                return false;
            }
        } else if (eats(engine, unit, other)) {
            destroy(engine, other, W_EAT);
        } else if (is_empty_cell(other) && is_weak_to(engine, unit, other) &&
                   !is(engine, other, W_SAFE)) {
            destroy(engine, other, W_WEAK);
        }
    }
    return true;
}
