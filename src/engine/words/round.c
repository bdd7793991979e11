/* Runs a wave. In each round every mover gets one step: steps are first promised, in sweeps, and
 * then all land together. */
#include "engine/words/facing.h"
#include "engine/words/fate.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

/* No slide that ends can take more rounds than this, plus four for each cell. */
enum { SPARE_ROUNDS = 1000 };

void join_round(World *world, Unit *unit, Dir dir)
{
    Traffic *traffic = &world->traffic;
    if (notes_on(world, unit)->moving == traffic->round ||
        !fits(world, traffic->mover_count, world->room))
        return;
    notes_on(world, unit)->moving = traffic->round;
    face_move(world, unit, dir);
    traffic->movers[traffic->mover_count++] =
        (Mover){unit, 1, STEERED, (uint8_t)dir, .stage = GLIDING};
}

void propose(World *world, const Trip *trip)
{
    Traffic *traffic = &world->traffic;
    notes_on(world, trip->unit)->stepping = traffic->sweep;
    if (fits(world, traffic->pending_count, world->room))
        traffic->pending[traffic->pending_count++] = *trip;
}

void promise(World *world, Promise promise)
{
    Traffic *traffic = &world->traffic;
    Notes *notes = notes_on(world, promise.unit);
    if (!fits(world, traffic->promise_count, world->room))
        return;
    promise.earlier = notes->promised == traffic->round ? notes->promise : -1;
    notes->promised = traffic->round;
    notes->promise = traffic->promise_count;
    traffic->promises[traffic->promise_count++] = promise;
    traffic->progress++;
}

static void publish(World *world)
{
    Traffic *traffic = &world->traffic;
    traffic->newest = world->board->serial;
    for (const Trip *trip = traffic->pending; trip < traffic->pending + traffic->pending_count;
         trip++) {
        traffic->progress++;
        if (!trip->unit->alive || (world->book.wakes & COLLIDES && !collide(world, trip)) ||
            is_void(trip->unit))
            continue;
        promise(world, (Promise){trip->unit, trip->to, trip->facing, trip->step.dir, -1});
        if (world->book.wakes & ECHOES)
            echo_step(world, trip);
    }
    traffic->pending_count = 0;
}

static void land(World *world)
{
    Traffic *traffic = &world->traffic;
    const Promise *end = traffic->promises + traffic->promise_count;
    for (const Promise *promise = traffic->promises; promise < end; promise++) {
        Unit *unit = promise->unit;
        if (!unit->alive)
            continue;
        if (promise->facing != NO_FACING)
            face_move(world, unit, promise->facing);
        if (latest_promise(world, unit) == promise)
            game_move(world->game, unit, promise->to);
        if (square_at(world, promise->to)->border)
            world->due |= AT(BORDER);
    }
    if (world->book.wakes & COASTS)
        for (const Promise *promise = traffic->promises; promise < end; promise++)
            if (promise->unit->alive && latest_promise(world, promise->unit) == promise)
                coast(world, promise->unit, promise->dir);
    traffic->promise_count = 0;
    world->game->beat++;
}

static void settle(World *world, Mover *mover)
{
    notes_on(world, mover->unit)->moving = 0;
    if (--mover->steps > 0 && mover->unit->alive && !is_void(mover->unit)) {
        Mover *rest = enlist(world, mover->unit, mover->dir, mover->manner, mover->steps);
        rest->stage = mover->stage == GLIDING ? GLIDING : LAST;
        rest->resumed = true;
    }
    mover->stage = SETTLED;
}

/* The border is the level's body: walking into it can push the level, and away from it pull. */
static void jostle_level(World *world, const Trip *trip, bool went)
{
    Cell touched = went ? cell_behind(world, trip) : trip->to;
    if (square_at(world, touched)->border && is(world, &world->level, went ? W_PULL : W_PUSH) &&
        world->traffic.jostled != world->turn) {
        world->traffic.jostled = world->turn;
        move_level(world, trip->step.dir, true);
    }
}

static void succeed(World *world, Mover *mover, const Trip *trip)
{
    mover->blocked = false;
    go(world, trip);
    world->traffic.reprieves += mover->stage > GLIDING;
    if (mover->manner & SLIPPING)
        notes_on(world, mover->unit)->slipped = world->turn;
    settle(world, mover);
}

static void fail(World *world, Mover *mover)
{
    Traffic *traffic = &world->traffic;
    mover->blocked = true;
    mover->progress = traffic->progress;
    mover->reprieves = traffic->reprieves;
    if (mover->stage < TURNING) {
        mover->stage = mover->stage < WAITING ? WAITING : TURNING;
    } else if (mover->stage == TURNING && mover->manner & BOUNCES) {
        mover->stage = TURNED;
    } else {
        if (is_fragile(world, mover->unit)) {
            destroy(world, mover->unit, W_WEAK);
            traffic->progress++;
        }
        settle(world, mover);
    }
}

static void aim(World *world, Mover *mover, Dir dir)
{
    mover->dir = (uint8_t)dir;
    mover->blocked = false;
    face_move(world, mover->unit, dir);
    world->traffic.progress += world->book.conditional;
}

/* Settles which way the mover is to go at this stage. Returns false if it cannot go that way. */
static bool take_aim(World *world, Mover *mover)
{
    Unit *unit = mover->unit;
    if (mover->stage == GLIDING && mover->manner & WANDERS) {
        aim(world, mover, (Dir)draw(world, 4));
    } else if (mover->stage == GLIDING && mover->manner & STEERED && !mover->resumed) {
        aim(world, mover, mover->dir);
    } else if (mover->dir != unit->facing && !(mover->manner & SIDLES) && !is_void(unit) &&
               !is(world, unit, W_STRAFE)) {
        aim(world, mover, unit->facing);
    }
    if (mover->stage != TURNING || !(mover->manner & BOUNCES))
        return true;
    aim(world, mover, dir_opposite(mover->dir));
    if (!is_void(unit))
        board_face(world->board, unit, mover->dir);
    return !is_stuck(world, unit, mover->dir);
}

static Trip own_trip(World *world, const Mover *mover)
{
    Unit *unit = mover->unit;
    Dir dir = travel_dir(world, unit, mover->dir);
    Step step = straight_step(dir);
    if (world->book.wakes & BENDS && !(mover->manner & SOBER))
        step = bent_step(world, unit, step);
    Dir facing = dir_turned(mover->manner & SIDLES ? unit->facing : mover->dir, 4U - step.quarters);
    if (mover->manner & CARRIED && !world->game->level.very_drunk)
        step = straight_step(dir);
    return make_trip(world, unit, step, facing);
}

static void attempt(World *world, Mover *mover)
{
    Unit *unit = mover->unit;
    /* A mover destroyed earlier in the round still pushes, though it never arrives. */
    if (unit->holder || !take_aim(world, mover)) {
        settle(world, mover);
        return;
    }
    if (mover->blocked && mover->progress == world->traffic.progress) {
        fail(world, mover);
        return;
    }
    world->traffic.carried = mover->manner & CARRIED;
    Trip trip = own_trip(world, mover);
    Passage ahead = judge(world, &trip, mover->stage > GLIDING);
    if (ahead == PUSHABLE)
        mover->stage = PUSHING;
    else if (ahead == CLEAR)
        succeed(world, mover, &trip);
    else
        fail(world, mover);
    if (world->book.wakes & AT(LEVEL))
        jostle_level(world, &trip, !mover->blocked && mover->stage == SETTLED);
}

/* Anyone's success past the first stage gives those who wait a fresh start. */
static Stage stage_of(const Traffic *traffic, Mover *mover)
{
    if (mover->stage >= WAITING && mover->stage < LAST && mover->reprieves != traffic->reprieves)
        mover->stage = GLIDING;
    return mover->stage;
}

/* Drops the movers that are settled, and returns the earliest stage of the rest. */
static Stage earliest_stage(Traffic *traffic)
{
    Stage earliest = SETTLED;
    int left = 0;
    for (Mover *mover = traffic->movers; mover < traffic->movers + traffic->mover_count; mover++) {
        Stage stage = stage_of(traffic, mover);
        if (stage != SETTLED)
            traffic->movers[left++] = *mover;
        earliest = stage < earliest ? stage : earliest;
    }
    traffic->mover_count = left;
    return earliest;
}

static void run_round(World *world)
{
    Traffic *traffic = &world->traffic;
    Mover *movers = traffic->queue;
    traffic->queue = traffic->movers;
    traffic->movers = movers;
    traffic->mover_count = traffic->queue_count;
    begin_wave(world);
    for (int i = 0; world->book.wakes & (ECHOES | CLUMPS) && i < traffic->mover_count; i++)
        notes_on(world, movers[i].unit)->moving = traffic->round;

    for (Stage stage;
         (stage = earliest_stage(traffic)) != SETTLED && spend(world, 2 * traffic->mover_count);) {
        traffic->sweep = new_stamp(world);
        for (int i = 0; i < traffic->mover_count; i++)
            if (stage_of(traffic, &movers[i]) == stage)
                attempt(world, &movers[i]);
        publish(world);
    }
    land(world);
}

NOINLINE static void run_rounds(World *world)
{
    for (int rounds = 0; world->traffic.queue_count && world->fuel; rounds++) {
        run_round(world);
        bool endless = rounds > SPARE_ROUNDS + 4 * world->board->width * world->board->height;
        bool self_feeding = rounds > 0 && world->book.wakes & (COASTS | ECHOES);
        if (endless || (self_feeding && !world->fuel)) {
            world->verdict = OUTCOME_LOOP;
            world->fuel = 0;
        }
    }
}

/* Most waves are one ordinary step by one unit, which has no one to wait for. Takes it and returns
 * true, unless something turns out to make it more than that. */
static inline bool step_alone(World *world, const Mover *mover)
{
    Unit *unit = mover->unit;
    Phases unusual = COLLIDES | RESTRAINS | PICKY | BENDS | CLUMPS | DRAGS;
    if (mover->steps != 1 || mover->manner & ~BOUNCES || mover->dir != unit->facing ||
        unit->holder || traits_of(world, unit)->wakes & unusual ||
        world->book.wakes & (ECHOES | COASTS | AT(EMPTY) | AT(LEVEL)))
        return false;
    if (world->book.wakes & DRAGS)
        EACH_IN_CELL (behind, world->board, neighbour(world, unit->cell, dir_opposite(mover->dir)))
            if (traits_of(world, behind)->wakes & DRAGS)
                return false;
    Cell to = neighbour(world, unit->cell, mover->dir);
    bool blocked = square_at(world, to)->border;
    EACH_IN_CELL (other, world->board, to) {
        Passage passage = meet_plainly(world, other);
        if (passage == PUSHABLE || traits_of(world, other)->wakes & COLLIDES)
            return false;
        blocked |= passage == BLOCKED;
    }
    if (blocked)
        return !(mover->manner & BOUNCES);
    game_move(world->game, unit, to);
    world->game->beat++;
    return true;
}

void run_wave(World *world)
{
    if (world->traffic.queue_count != 1 || !step_alone(world, world->traffic.queue))
        run_rounds(world);
}
