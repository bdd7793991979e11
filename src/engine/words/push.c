/* A step and all that goes with it: its lump, what it pushes, swaps with and pulls. */
#include "engine/words/create_destroy.h"
#include "engine/words/facing.h"
#include "engine/words/movement.h"

/* Only a bent or sticky chain can be longer than the board is wide. */
enum { MAX_CHAIN = 1000 };

enum { PROBE_OPEN, PROBE_CLEAR, PROBE_BLOCKED }; /* UnitScratch.probe */

/* The trips of a lump's members, of which there is usually just one. */
typedef struct {
    const Trip *leader;
    int first, end; /* in Movement.lumps */
    Stamp stamp;
} MovingSet;

static inline MovingSet open_set(WordEngine *engine, const Trip *trip)
{
    int first = engine->work->movement.lumps.count;
    if (!is_sticky(engine, trip->unit))
        return (MovingSet){trip, first, first + 1, 0};
    Stamp stamp = push_lump(engine, trip->unit);
    return (MovingSet){trip, first, engine->work->movement.lumps.count, stamp};
}

static inline void close_set(WordEngine *engine, const MovingSet *set)
{
    engine->work->movement.lumps.count = set->first;
}

static inline Trip member_trip(WordEngine *engine, const MovingSet *set, int i)
{
    if (!set->stamp)
        return *set->leader;
    Trip trip = make_trip(engine, engine->work->movement.lumps.at[i], set->leader->step,
                          set->leader->facing);
    trip.lump = set->stamp;
    return trip;
}

/* A lump meets obstacles only where it has no member ahead. */
static inline bool is_tested(WordEngine *engine, const MovingSet *set, const Trip *trip)
{
    if (!set->stamp)
        return true;
    EACH_IN_CELL (other, engine->board, trip->to)
        if (scratch_of(engine, other)->lumped >= set->stamp && sticks(engine, trip->unit, other))
            return false;
    return true;
}

/* One member that cannot move holds back the whole lump. */
static inline bool holds_back_lump(WordEngine *engine, const MovingSet *set, const Trip *trip)
{
    const Unit *by = set->leader->by;
    if (trip->unit == set->leader->unit)
        return false;
    return refuses_step(engine, trip) || (by ? !yields(engine, trip->unit, by, trip->step.dir)
                                             : cannot_move(engine, trip->unit, trip->step.dir));
}

static bool swaps(WordEngine *engine, const Trip *trip)
{
    return is(engine, trip->unit, W_SWAP) && !cannot_move(engine, trip->unit, trip->step.dir) &&
           !names_any(engine, trip->unit, W_HATES, trip->to);
}

/* A SWAP mover trades places with whatever it would otherwise have had to push. */
static Passage own_passage(WordEngine *engine, const Trip *trip)
{
    if (swaps(engine, trip))
        return refuses_step(engine, trip) ? BLOCKED : CLEAR;
    return passage(engine, trip, NULL);
}

static Passage look_ahead(WordEngine *engine, const Trip *trip)
{
    MovingSet set = open_set(engine, trip);
    Passage worst = CLEAR;
    for (int i = set.first; i < set.end && worst != BLOCKED; i++) {
        Trip member = member_trip(engine, &set, i);
        if (holds_back_lump(engine, &set, &member))
            worst = BLOCKED;
        else if (is_tested(engine, &set, &member))
            worst = worse(worst, own_passage(engine, &member));
    }
    close_set(engine, &set);
    return worst;
}

static bool can_be_pushed(WordEngine *engine, const Trip *trip);

/* Whether all that stands in one unit's way can be pushed out of it. */
static bool can_clear(WordEngine *engine, const Trip *trip, const Unit *ignored)
{
    Passage ahead = passage(engine, trip, ignored);
    if (ahead != PUSHABLE)
        return ahead == CLEAR;
    EACH_OCCUPANT (other, engine, trip->to) {
        if (other == ignored || meet(engine, trip, other) != PUSHABLE || is_fragile(engine, other))
            continue;
        Trip pushed = caused_trip(engine, other, trip);
        if (!can_be_pushed(engine, &pushed))
            return false;
    }
    return true;
}

static bool can_set_go(WordEngine *engine, const Trip *trip)
{
    MovingSet set = open_set(engine, trip);
    bool clear = true;
    for (int i = set.first; i < set.end && clear; i++) {
        Trip member = member_trip(engine, &set, i);
        clear = !holds_back_lump(engine, &set, &member) &&
                (!is_tested(engine, &set, &member) || can_clear(engine, &member, NULL));
    }
    close_set(engine, &set);
    return clear;
}

static bool enter_chain(WordEngine *engine)
{
    if (engine->work->movement.depth == MAX_CHAIN)
        abort_turn(engine, OUTCOME_LOOP);
    return spend(engine, 2) && ++engine->work->movement.depth;
}

/* Remembers its answer, or stacks of pushable units would multiply the work at every link. */
static bool can_be_pushed(WordEngine *engine, const Trip *trip)
{
    UnitScratch *scratch = scratch_of(engine, trip->unit);
    if (scratch->probed == engine->work->movement.attempt && scratch->probe_dir == trip->step.dir) {
        /* A ring through WRAP or PORTAL, or lumps that interlock, can all move at once. */
        if (scratch->probe == PROBE_OPEN && !is(engine, trip->unit, W_WRAP) &&
            !in_use(engine, W_PORTAL) && !engine->work->movement.lumps.count)
            abort_turn(engine, OUTCOME_LOOP);
        return scratch->probe != PROBE_BLOCKED;
    }
    if (!enter_chain(engine))
        return false;
    scratch->probed = engine->work->movement.attempt;
    scratch->probe_dir = trip->step.dir;
    scratch->probe = PROBE_OPEN;
    bool clear = can_set_go(engine, trip);
    scratch->probe_dir = trip->step.dir;
    scratch->probe = clear ? PROBE_CLEAR : PROBE_BLOCKED;
    engine->work->movement.depth--;
    return clear;
}

bool can_go(WordEngine *engine, const Trip *trip)
{
    engine->work->movement.attempt = new_stamp(engine);
    return can_set_go(engine, trip);
}

static Passage test_step_afresh(WordEngine *engine, const Trip *trip, bool may_push)
{
    Passage ahead = look_ahead(engine, trip);
    if (ahead != PUSHABLE || !may_push)
        return ahead;
    return can_go(engine, trip) ? CLEAR : BLOCKED;
}

/* What holds for one member of a lump holds in this sweep for all that are going its way. */
Passage test_step(WordEngine *engine, const Trip *trip, bool may_push)
{
    if (!is_sticky(engine, trip->unit))
        return test_step_afresh(engine, trip, may_push);
    const UnitScratch *own = scratch_of(engine, trip->unit);
    if (own->tested == engine->work->movement.sweep && own->tested_heading == trip->step.heading)
        return own->test_result;
    Passage ahead = test_step_afresh(engine, trip, may_push);
    MovingSet set = open_set(engine, trip);
    for (int i = set.first; i < set.end; i++) {
        UnitScratch *scratch = scratch_of(engine, engine->work->movement.lumps.at[i]);
        scratch->tested = engine->work->movement.sweep;
        scratch->tested_heading = trip->step.heading;
        scratch->test_result = (uint8_t)ahead;
    }
    close_set(engine, &set);
    return ahead;
}

/* Whether this attempt has already sent the unit that way. Records that it now has. */
static bool already_committed(WordEngine *engine, const Trip *trip)
{
    UnitScratch *scratch = scratch_of(engine, trip->unit);
    bool sent =
        scratch->pushed == engine->work->movement.attempt && scratch->push_dir == trip->step.dir;
    scratch->pushed = engine->work->movement.attempt;
    scratch->push_dir = trip->step.dir;
    return sent;
}

typedef enum { BY_ITSELF, PUSHED, PULLED } StepCause;

static void swap_places(WordEngine *engine, const Trip *trip, StepCause step_cause,
                        const Unit *puller)
{
    const Unit *unit = trip->unit;
    bool with_all = step_cause != PUSHED && swaps(engine, trip) && !passes_through(engine, trip);
    EACH_IN_CELL (other, engine->board, trip->to) {
        if (other == puller || is_immovable(engine, other) || is(engine, other, W_STUBBORN) ||
            ignores(engine, unit, other) ||
            (step_cause != BY_ITSELF && latest_promise(engine, other)))
            continue;
        if (with_all || is(engine, other, W_SWAP) || does(engine, unit, W_SWAPS, other->noun))
            promise(engine, (Promise){other, unit->cell, NO_FACING,
                                      (uint8_t)dir_opposite(trip->step.dir), -1});
    }
}

static void commit_step(WordEngine *engine, const Trip *trip, StepCause step_cause,
                        const Unit *puller);

static void push_ahead(WordEngine *engine, const Trip *trip, const Unit *puller)
{
    if (passes_through(engine, trip))
        return;
    EACH_OCCUPANT (other, engine, trip->to) {
        if (other == puller || !other->alive || meet(engine, trip, other) != PUSHABLE)
            continue;
        Trip pushed = caused_trip(engine, other, trip);
        if (is_fragile(engine, other) && !can_be_pushed(engine, &pushed)) {
            destroy(engine, other, W_WEAK);
            engine->work->movement.progress++;
        } else if (!puller || can_be_pushed(engine, &pushed)) {
            /* A pulled unit follows whatever lies ahead, so its pushes are still untested. */
            commit_step(engine, &pushed, PUSHED, NULL);
        }
    }
}

/* A stack follows as one: all are chosen first, before one of them can swap the others away. */
static void pull_behind(WordEngine *engine, const Trip *trip, StepCause step_cause)
{
    Cell behind = cell_behind(engine, trip);
    Stamp chosen = new_stamp(engine);
    EACH_OCCUPANT (other, engine, behind)
        if (spend(engine, 1) && is_pulled(engine, trip, other) &&
            !(trip->lump && scratch_of(engine, other)->lumped == trip->lump))
            scratch_of(engine, other)->pulled = chosen;
    EACH_OCCUPANT (other, engine, behind) {
        if (scratch_of(engine, other)->pulled != chosen)
            continue;
        Trip pulled = caused_trip(engine, other, trip);
        if (trip->lump || is_sticky(engine, other))
            join_round(engine, other, trip->step.dir);
        else if (step_cause != BY_ITSELF || can_clear(engine, &pulled, trip->unit))
            commit_step(engine, &pulled, PULLED, trip->unit);
    }
}

static void commit_member(WordEngine *engine, const Trip *trip, StepCause step_cause,
                          const Unit *puller, bool tested)
{
    if (has_collision_rules(engine))
        swap_places(engine, trip, step_cause, puller);
    if (tested && (step_cause != BY_ITSELF || !swaps(engine, trip)) &&
        (step_cause != PULLED || passage(engine, trip, puller) == PUSHABLE))
        push_ahead(engine, trip, puller);
    propose(engine, trip);
    if (has_pulling(engine))
        pull_behind(engine, trip, step_cause);
}

static void commit_step(WordEngine *engine, const Trip *trip, StepCause step_cause,
                        const Unit *puller)
{
    if ((step_cause != BY_ITSELF && already_committed(engine, trip)) || !enter_chain(engine))
        return;
    MovingSet set = open_set(engine, trip);
    for (int i = set.first; set.stamp && i < set.end; i++) {
        Trip member = member_trip(engine, &set, i);
        already_committed(engine, &member);
    }
    for (int i = set.first; i < set.end; i++) {
        Trip member = member_trip(engine, &set, i);
        commit_member(engine, &member, step_cause, puller, is_tested(engine, &set, &member));
    }
    close_set(engine, &set);
    engine->work->movement.depth--;
}

void commit_own_step(WordEngine *engine, const Trip *trip)
{
    const UnitScratch *scratch = scratch_of(engine, trip->unit);
    if (is_sticky(engine, trip->unit) && scratch->stepping == engine->work->movement.sweep &&
        scratch->push_dir == trip->step.dir)
        return; /* another member has already sent its lump */
    engine->work->movement.attempt = new_stamp(engine);
    commit_step(engine, trip, BY_ITSELF, NULL);
}
