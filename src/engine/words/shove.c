/* A step and all that goes with it: its lump, what it pushes, swaps with and pulls. */
#include "engine/words/facing.h"
#include "engine/words/fate.h"
#include "engine/words/traffic.h"

/* Only a bent or sticky chain can be longer than the board is wide. */
enum { MAX_CHAIN = 1000 };

enum { PROBING, FREE, JAMMED }; /* Notes.probe */

/* The trips of a lump's members, of which there is usually just one. */
typedef struct {
    const Trip *leader;
    int first, end; /* in Traffic.lumps */
    Stamp stamp;
} Party;

static inline Party open_party(World *world, const Trip *trip)
{
    int first = world->traffic.lumps.count;
    if (!is_sticky(world, trip->unit))
        return (Party){trip, first, first + 1, 0};
    Stamp stamp = push_lump(world, trip->unit);
    return (Party){trip, first, world->traffic.lumps.count, stamp};
}

static inline void close_party(World *world, const Party *party)
{
    world->traffic.lumps.count = party->first;
}

static inline Trip member_trip(World *world, const Party *party, int i)
{
    if (!party->stamp)
        return *party->leader;
    Trip trip =
        make_trip(world, world->traffic.lumps.at[i], party->leader->step, party->leader->facing);
    trip.lump = party->stamp;
    return trip;
}

/* A lump meets obstacles only where it has no member ahead. */
static inline bool is_tested(World *world, const Party *party, const Trip *trip)
{
    if (!party->stamp)
        return true;
    EACH_IN_CELL (other, world->board, trip->to)
        if (notes_on(world, other)->picked >= party->stamp && sticks(world, trip->unit, other))
            return false;
    return true;
}

/* One member that cannot move holds back the whole lump. */
static inline bool is_anchor(World *world, const Party *party, const Trip *trip)
{
    const Unit *by = party->leader->by;
    if (trip->unit == party->leader->unit)
        return false;
    return is_barred(world, trip) || (by ? !yields(world, trip->unit, by, trip->step.dir)
                                         : is_stuck(world, trip->unit, trip->step.dir));
}

static bool swaps(World *world, const Trip *trip)
{
    return is(world, trip->unit, W_SWAP) && !is_stuck(world, trip->unit, trip->step.dir) &&
           !names_any(world, trip->unit, W_HATES, trip->to);
}

/* A SWAP mover trades places with whatever it would otherwise have had to push. */
static Passage own_passage(World *world, const Trip *trip)
{
    if (swaps(world, trip))
        return is_barred(world, trip) ? BLOCKED : CLEAR;
    return passage(world, trip, NULL);
}

static Passage look_ahead(World *world, const Trip *trip)
{
    Party party = open_party(world, trip);
    Passage worst = CLEAR;
    for (int i = party.first; i < party.end && worst != BLOCKED; i++) {
        Trip member = member_trip(world, &party, i);
        if (is_anchor(world, &party, &member))
            worst = BLOCKED;
        else if (is_tested(world, &party, &member))
            worst = worse(worst, own_passage(world, &member));
    }
    close_party(world, &party);
    return worst;
}

static bool can_shift(World *world, const Trip *trip);

/* Whether all that stands in one unit's way can be pushed out of it. */
static bool can_clear(World *world, const Trip *trip)
{
    Passage ahead = passage(world, trip, NULL);
    if (ahead != PUSHABLE)
        return ahead == CLEAR;
    EACH_OCCUPANT (other, world, trip->to) {
        if (meet(world, trip, other) != PUSHABLE || is_fragile(world, other))
            continue;
        Trip pushed = given_trip(world, other, trip);
        if (!can_shift(world, &pushed))
            return false;
    }
    return true;
}

static bool can_party_go(World *world, const Trip *trip)
{
    Party party = open_party(world, trip);
    bool clear = true;
    for (int i = party.first; i < party.end && clear; i++) {
        Trip member = member_trip(world, &party, i);
        clear = !is_anchor(world, &party, &member) &&
                (!is_tested(world, &party, &member) || can_clear(world, &member));
    }
    close_party(world, &party);
    return clear;
}

static bool descend(World *world)
{
    if (world->traffic.depth == MAX_CHAIN)
        condemn(world, OUTCOME_LOOP);
    return spend(world, 2) && ++world->traffic.depth;
}

/* Remembers its answer, or stacks of pushable units would multiply the work at every link. */
static bool can_shift(World *world, const Trip *trip)
{
    Notes *notes = notes_on(world, trip->unit);
    if (notes->probed == world->traffic.attempt && notes->probe_dir == trip->step.dir) {
        /* A ring of WRAP units, or lumps that interlock, can all move at once. */
        if (notes->probe == PROBING && !is(world, trip->unit, W_WRAP) &&
            !world->traffic.lumps.count)
            condemn(world, OUTCOME_LOOP);
        return notes->probe != JAMMED;
    }
    if (!descend(world))
        return false;
    notes->probed = world->traffic.attempt;
    notes->probe_dir = trip->step.dir;
    notes->probe = PROBING;
    bool clear = can_party_go(world, trip);
    notes->probe_dir = trip->step.dir;
    notes->probe = clear ? FREE : JAMMED;
    world->traffic.depth--;
    return clear;
}

bool can_go(World *world, const Trip *trip)
{
    world->traffic.attempt = new_stamp(world);
    return can_party_go(world, trip);
}

static Passage judge_afresh(World *world, const Trip *trip, bool may_push)
{
    Passage ahead = look_ahead(world, trip);
    if (ahead != PUSHABLE || !may_push)
        return ahead;
    return can_go(world, trip) ? CLEAR : BLOCKED;
}

/* What holds for one member of a lump holds in this sweep for all that are going its way. */
Passage judge(World *world, const Trip *trip, bool may_push)
{
    if (!is_sticky(world, trip->unit))
        return judge_afresh(world, trip, may_push);
    const Notes *own = notes_on(world, trip->unit);
    if (own->judged == world->traffic.sweep && own->judged_heading == trip->step.heading)
        return own->judgement;
    Passage ahead = judge_afresh(world, trip, may_push);
    Party party = open_party(world, trip);
    for (int i = party.first; i < party.end; i++) {
        Notes *notes = notes_on(world, world->traffic.lumps.at[i]);
        notes->judged = world->traffic.sweep;
        notes->judged_heading = trip->step.heading;
        notes->judgement = (uint8_t)ahead;
    }
    close_party(world, &party);
    return ahead;
}

/* Whether this attempt has already sent the unit that way. Notes that it now has. */
static bool already_sent(World *world, const Trip *trip)
{
    Notes *notes = notes_on(world, trip->unit);
    bool sent = notes->shoved == world->traffic.attempt && notes->shove_dir == trip->step.dir;
    notes->shoved = world->traffic.attempt;
    notes->shove_dir = trip->step.dir;
    return sent;
}

typedef enum { BY_ITSELF, PUSHED, PULLED } Agency;

static void swap_places(World *world, const Trip *trip, Agency agency, const Unit *puller)
{
    const Unit *unit = trip->unit;
    bool with_all = agency != PUSHED && swaps(world, trip) && !passes_through(world, trip);
    EACH_IN_CELL (other, world->board, trip->to) {
        if (other == puller || is_rooted(world, other) || is(world, other, W_STUBBORN) ||
            (agency != BY_ITSELF && latest_promise(world, other)))
            continue;
        if (with_all || is(world, other, W_SWAP) || does(world, unit, W_SWAPS, other->noun))
            promise(world, (Promise){other, unit->cell, NO_FACING,
                                     (uint8_t)dir_opposite(trip->step.dir), -1});
    }
}

static void shove(World *world, const Trip *trip, Agency agency, const Unit *puller);

static void push_ahead(World *world, const Trip *trip, const Unit *puller)
{
    if (passes_through(world, trip))
        return;
    EACH_OCCUPANT (other, world, trip->to) {
        if (other == puller || !other->alive || meet(world, trip, other) != PUSHABLE)
            continue;
        Trip pushed = given_trip(world, other, trip);
        if (is_fragile(world, other) && !can_shift(world, &pushed)) {
            destroy(world, other, W_WEAK);
            world->traffic.progress++;
        } else {
            shove(world, &pushed, PUSHED, NULL);
        }
    }
}

static void pull_behind(World *world, const Trip *trip, Agency agency)
{
    EACH_OCCUPANT (other, world, cell_behind(world, trip)) {
        if (!spend(world, 1) || !is_pulled(world, trip, other) ||
            (trip->lump && notes_on(world, other)->picked == trip->lump))
            continue;
        Trip pulled = given_trip(world, other, trip);
        if (trip->lump || is_sticky(world, other))
            join_round(world, other, trip->step.dir);
        else if (agency != BY_ITSELF || passage(world, &pulled, trip->unit) != BLOCKED)
            shove(world, &pulled, PULLED, trip->unit);
    }
}

static void shove_member(World *world, const Trip *trip, Agency agency, const Unit *puller,
                         bool tested)
{
    if (world->book.wakes & COLLIDES)
        swap_places(world, trip, agency, puller);
    if (tested && (agency != BY_ITSELF || !swaps(world, trip)) &&
        (agency != PULLED || passage(world, trip, puller) == PUSHABLE))
        push_ahead(world, trip, puller);
    propose(world, trip);
    if (world->book.wakes & DRAGS)
        pull_behind(world, trip, agency);
}

static void shove(World *world, const Trip *trip, Agency agency, const Unit *puller)
{
    if ((agency != BY_ITSELF && already_sent(world, trip)) || !descend(world))
        return;
    Party party = open_party(world, trip);
    for (int i = party.first; party.stamp && i < party.end; i++) {
        Trip member = member_trip(world, &party, i);
        already_sent(world, &member);
    }
    for (int i = party.first; i < party.end; i++) {
        Trip member = member_trip(world, &party, i);
        shove_member(world, &member, agency, puller, is_tested(world, &party, &member));
    }
    close_party(world, &party);
    world->traffic.depth--;
}

void go(World *world, const Trip *trip)
{
    const Notes *notes = notes_on(world, trip->unit);
    if (is_sticky(world, trip->unit) && notes->stepping == world->traffic.sweep &&
        notes->shove_dir == trip->step.dir)
        return; /* another member has already sent its lump */
    world->traffic.attempt = new_stamp(world);
    shove(world, trip, BY_ITSELF, NULL);
}
