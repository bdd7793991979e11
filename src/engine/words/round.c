/* Runs a wave. In each round every mover gets one step: steps are first promised, in sweeps, and
 * then all land together. */
#include "engine/words/create_destroy.h"
#include "engine/words/facing.h"
#include "engine/words/movement.h"
#include "engine/words/turn.h"

/* No slide that ends can take more rounds than this, plus four for each cell. */
enum { SPARE_ROUNDS = 1000 };

void join_round(WordEngine *engine, Unit *unit, Dir dir)
{
    Movement *movement = &engine->work->movement;
    if (scratch_of(engine, unit)->moving == movement->round || !ROOM_IN(engine, movement->movers))
        return;
    scratch_of(engine, unit)->moving = movement->round;
    face_move(engine, unit, dir);
    movement->movers.at[movement->movers.count++] =
        (Mover){unit, 1, STEERED, (uint8_t)dir, .stage = STAGE_NO_PUSH};
}

void propose(WordEngine *engine, const Trip *trip)
{
    Movement *movement = &engine->work->movement;
    scratch_of(engine, trip->unit)->stepping = movement->sweep;
    if (ROOM_IN(engine, movement->pending))
        movement->pending.at[movement->pending.count++] = *trip;
}

void promise(WordEngine *engine, Promise promise)
{
    Movement *movement = &engine->work->movement;
    UnitScratch *scratch = scratch_of(engine, promise.unit);
    if (!ROOM_IN(engine, movement->promises))
        return;
    promise.earlier = scratch->promised == movement->round ? scratch->promise : -1;
    scratch->promised = movement->round;
    scratch->promise = movement->promises.count;
    movement->promises.at[movement->promises.count++] = promise;
    movement->progress++;
}

static void publish(WordEngine *engine)
{
    Movement *movement = &engine->work->movement;
    movement->newest = engine->board->serial;
    for (int i = 0; i < movement->pending.count; i++) {
        const Trip *trip = &movement->pending.at[i];
        movement->progress++;
        if (!trip->unit->alive || (has_collision_rules(engine) && !collide(engine, trip)) ||
            is_empty_cell(trip->unit))
            continue;
        promise(engine, (Promise){trip->unit, trip->to, trip->facing, trip->step.dir, -1});
        if (has_followers(engine))
            trigger_followers(engine, trip);
    }
    movement->pending.count = 0;
}

static void land(WordEngine *engine)
{
    Movement *movement = &engine->work->movement;
    if (!movement->promises.count)
        return;
    const Promise *end = movement->promises.at + movement->promises.count;
    for (const Promise *promise = movement->promises.at; promise < end; promise++) {
        Unit *unit = promise->unit;
        if (!unit->alive)
            continue;
        if (promise->facing != NO_FACING)
            face_move(engine, unit, promise->facing);
        if (latest_promise(engine, unit) == promise)
            game_move(engine->game, unit, promise->to);
        if (square_at(engine, promise->to)->border)
            engine->due |= AT(BORDER);
    }
    if (has_momentum(engine))
        for (const Promise *promise = movement->promises.at; promise < end; promise++)
            if (promise->unit->alive && latest_promise(engine, promise->unit) == promise)
                continue_step(engine, promise->unit, promise->dir);
    movement->promises.count = 0;
}

/* `at` is where the step has left the mover. An empty cell takes its next step from there. */
static void settle(WordEngine *engine, Mover *mover, Cell at)
{
    Unit *unit = mover->unit;
    scratch_of(engine, unit)->moving = 0;
    if (--mover->steps > 0 && is_empty_cell(unit))
        unit = empty_cell_at(engine, at);
    if (mover->steps > 0 && unit->alive && !(is_empty_cell(unit) && is_queued(engine, unit))) {
        Mover *rest = queue_mover(engine, unit, mover->dir, mover->flags, mover->steps);
        if (rest) {
            rest->stage = mover->stage == STAGE_NO_PUSH ? STAGE_NO_PUSH : STAGE_LAST;
            rest->resumed = true;
        }
    }
    mover->stage = STAGE_DONE;
}

/* Walking into the border can push the level, and walking away from it can pull it. */
static void push_level(WordEngine *engine, const Trip *trip, bool went)
{
    Cell touched = went ? cell_behind(engine, trip) : trip->to;
    if (square_at(engine, touched)->border && is(engine, &engine->level, went ? W_PULL : W_PUSH) &&
        engine->work->movement.level_pushed != engine->turn) {
        engine->work->movement.level_pushed = engine->turn;
        move_level(engine, trip->step.dir, true);
    }
}

static void succeed(WordEngine *engine, Mover *mover, const Trip *trip)
{
    mover->blocked = false;
    commit_own_step(engine, trip);
    engine->work->movement.wakeups += mover->stage > STAGE_NO_PUSH;
    if (mover->flags & SLIPPING)
        scratch_of(engine, mover->unit)->slipped = engine->turn;
    settle(engine, mover, trip->to);
}

static void fail(WordEngine *engine, Mover *mover)
{
    Movement *movement = &engine->work->movement;
    mover->blocked = true;
    mover->progress = movement->progress;
    mover->wakeups = movement->wakeups;
    if (mover->stage < STAGE_TURN_ROUND) {
        mover->stage = mover->stage < STAGE_RETRY ? STAGE_RETRY : STAGE_TURN_ROUND;
    } else if (mover->stage == STAGE_TURN_ROUND && mover->flags & BOUNCES) {
        mover->stage = STAGE_TURNED;
    } else {
        if (is_fragile(engine, mover->unit)) {
            destroy(engine, mover->unit, W_WEAK);
            movement->progress++;
        }
        settle(engine, mover, mover->unit->cell);
    }
}

static void set_direction(WordEngine *engine, Mover *mover, Dir dir)
{
    mover->dir = (uint8_t)dir;
    mover->blocked = false;
    face_move(engine, mover->unit, dir);
    engine->work->movement.progress += engine->book.conditional;
}

/* Settles which way the mover is to go at this stage. Returns false if it cannot go that way. */
static bool choose_direction(WordEngine *engine, Mover *mover)
{
    Unit *unit = mover->unit;
    if (mover->stage == STAGE_NO_PUSH && mover->flags & WANDERS) {
        set_direction(engine, mover, (Dir)draw(engine, 4));
    } else if (mover->stage == STAGE_NO_PUSH && mover->flags & STEERED && !mover->resumed) {
        set_direction(engine, mover, mover->dir);
    } else if (mover->dir != unit->facing && !(mover->flags & IGNORES_FACING) &&
               !is_empty_cell(unit) && !is(engine, unit, W_STRAFE)) {
        set_direction(engine, mover, unit->facing);
    }
    if (mover->stage != STAGE_TURN_ROUND || !(mover->flags & BOUNCES))
        return true;
    set_direction(engine, mover, dir_opposite(mover->dir));
    if (!is_empty_cell(unit))
        board_face(engine->board, unit, mover->dir);
    return !cannot_move(engine, unit, mover->dir);
}

static Trip own_trip(WordEngine *engine, const Mover *mover)
{
    Unit *unit = mover->unit;
    Dir dir = travel_dir(engine, unit, mover->dir);
    Step step = straight_step(dir);
    if (has_bent_steps(engine) && !(mover->flags & NEVER_BENT))
        step = bent_step(engine, unit, step);
    Dir facing =
        dir_turned(mover->flags & IGNORES_FACING ? unit->facing : mover->dir, 4U - step.quarters);
    if (mover->flags & CARRIED && !engine->game->level.very_drunk)
        step = straight_step(dir);
    return make_trip(engine, unit, step, facing);
}

static void attempt(WordEngine *engine, Mover *mover)
{
    Unit *unit = mover->unit;
    /* A mover destroyed earlier in the round still pushes, though it never arrives. */
    if (unit->holder || !choose_direction(engine, mover)) {
        settle(engine, mover, unit->cell);
        return;
    }
    if (mover->blocked && mover->progress == engine->work->movement.progress) {
        fail(engine, mover);
        return;
    }
    engine->work->movement.carried = mover->flags & CARRIED;
    Trip trip = own_trip(engine, mover);
    Passage ahead = test_step(engine, &trip, mover->stage > STAGE_NO_PUSH);
    if (ahead == PUSHABLE)
        mover->stage = STAGE_PUSH;
    else if (ahead == CLEAR)
        succeed(engine, mover, &trip);
    else
        fail(engine, mover);
    if (has_level_rules(engine))
        push_level(engine, &trip, !mover->blocked && mover->stage == STAGE_DONE);
}

/* A success past the first stage sends the movers that are waiting back to the first. */
static MoverStage stage_of(const Movement *movement, Mover *mover)
{
    if (mover->stage >= STAGE_RETRY && mover->stage < STAGE_LAST &&
        mover->wakeups != movement->wakeups)
        mover->stage = STAGE_NO_PUSH;
    return mover->stage;
}

/* Drops the movers that are settled, and returns the earliest stage of the rest. */
static MoverStage earliest_stage(Movement *movement)
{
    MoverStage earliest = STAGE_DONE;
    int left = 0;
    for (Mover *mover = movement->movers.at; mover < movement->movers.at + movement->movers.count;
         mover++) {
        MoverStage stage = stage_of(movement, mover);
        if (stage != STAGE_DONE)
            movement->movers.at[left++] = *mover;
        earliest = stage < earliest ? stage : earliest;
    }
    movement->movers.count = left;
    return earliest;
}

static void run_round(WordEngine *engine)
{
    Movement *movement = &engine->work->movement;
    MoverList spare = movement->movers;
    movement->movers = movement->queue;
    movement->queue = spare;
    begin_wave(engine);
    for (int i = 0; (has_followers(engine) || has_lumps(engine)) && i < movement->movers.count; i++)
        scratch_of(engine, movement->movers.at[i].unit)->moving = movement->round;

    for (MoverStage stage; (stage = earliest_stage(movement)) != STAGE_DONE &&
                           spend(engine, 2 * movement->movers.count);) {
        movement->sweep = new_stamp(engine);
        for (int i = 0; i < movement->movers.count; i++) {
            if (stage_of(movement, &movement->movers.at[i]) != stage)
                continue;
            Mover mover = movement->movers.at[i]; /* the list moves if others join the round */
            attempt(engine, &mover);
            movement->movers.at[i] = mover;
        }
        publish(engine);
    }
    land(engine);
    engine->game->beat++;
}

NOINLINE static void run_rounds(WordEngine *engine)
{
    for (int rounds = 0; engine->work->movement.queue.count && engine->budget; rounds++) {
        run_round(engine);
        bool endless = rounds > SPARE_ROUNDS + 4 * engine->board->width * engine->board->height;
        bool self_feeding = rounds > 0 && (has_momentum(engine) || has_followers(engine));
        if (endless || (self_feeding && !engine->budget)) {
            engine->pending_outcome = OUTCOME_LOOP;
            engine->budget = 0;
        }
    }
}

static bool is_one_step_ahead(const Mover *mover)
{
    return mover->steps == 1 && !(mover->flags & ~BOUNCES) && mover->dir == mover->unit->facing;
}

void run_wave(WordEngine *engine)
{
    const MoverList *queue = &engine->work->movement.queue;
    if (queue->count == 1 && is_one_step_ahead(queue->at) &&
        step_alone(engine, queue->at->unit, queue->at->flags & BOUNCES))
        return;
    if (queue->count)
        run_rounds(engine);
}
