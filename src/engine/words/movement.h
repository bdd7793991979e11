/* Movement; src/README works through an example. A wave queues movers (waves.c) and runs in rounds
 * of one step each (round.c). A step has a shape (step.c), meets obstacles (collide.c), may move
 * others (push.c, lump.c) and may lead to further steps (triggered_steps.c). */
#ifndef ENGINE_WORDS_MOVEMENT_H
#define ENGINE_WORDS_MOVEMENT_H

#include "engine/words/query.h"

/* How a mover goes about its steps. */
enum {
    BOUNCES = 1 << 0,        /* it turns round when blocked */
    WANDERS = 1 << 1,        /* it first faces at random */
    STEERED = 1 << 2,        /* it first faces the way it is sent */
    IGNORES_FACING = 1 << 3, /* it goes the way it is sent, whatever it faces */
    CARRIED = 1 << 4,        /* it passes units that are leaving sideways */
    NEVER_BENT = 1 << 5,     /* its steps are never bent */
    SLIPPING = 1 << 6        /* getting through uses up its own moves for the turn */
};

/* What a mover tries next. One that fails waits for the others, and then tries the next stage. */
typedef enum {
    STAGE_NO_PUSH, /* to step without pushing */
    STAGE_PUSH,
    STAGE_RETRY,      /* the same, now that the others have tried */
    STAGE_TURN_ROUND, /* the same, after turning round if it BOUNCES */
    STAGE_TURNED,     /* the same, in the new direction */
    STAGE_LAST,       /* a later step of a mover that was delayed: one try, after all the others */
    STAGE_DONE
} MoverStage;

struct Mover {
    Unit *unit;
    int steps;
    uint8_t flags;
    uint8_t dir;
    uint8_t stage;
    bool resumed;      /* this is not its first step */
    bool blocked;      /* its last attempt failed, and will again until there is progress */
    unsigned progress; /* Movement.progress at that attempt */
    unsigned wakeups;  /* Movement.wakeups when it began to wait */
};

typedef struct {
    int16_t dx, dy;
    uint8_t dir;      /* the way it counts as going, for pushes, pulls and ONEWAY */
    uint8_t heading;  /* the way it really goes, in eighths of a turn */
    uint8_t quarters; /* how far it is bent */
} Step;

/* A unit's step from where it stands. */
struct Trip {
    Unit *unit;
    Step step;
    Cell to;
    uint8_t facing; /* once it has gone */
    const Unit *by; /* what pushes or pulls it; NULL if it goes by itself */
    Stamp lump;     /* marks as `lumped` the units that go with it; 0 if none do */
};

struct Promise {
    Unit *unit;
    Cell to;
    uint8_t facing; /* NO_FACING to keep it */
    uint8_t dir;    /* of travel */
    int earlier;    /* the unit's previous promise in this round, or -1 */
};

typedef enum { CLEAR, PUSHABLE, BLOCKED } Passage;

static inline Passage worse(Passage a, Passage b)
{
    return a > b ? a : b;
}

/* What a unit does to a step when only STOP, PUSH and PULL have a say. */
static inline Passage meet_plainly(WordEngine *engine, const Unit *other)
{
    if (is(engine, other, W_PUSH))
        return PUSHABLE;
    return is(engine, other, W_STOP) || is(engine, other, W_PULL) ? BLOCKED : CLEAR;
}

static inline void begin_wave(WordEngine *engine)
{
    engine->work->movement.queue.count = 0;
    engine->work->movement.round = new_stamp(engine);
    engine->work->movement.next_round = new_stamp(engine);
}

/* Gives a unit steps in the next round. One that already has some gains them, as it was going.
 * NULL if the turn has had to end. */
static inline Mover *queue_mover(WordEngine *engine, Unit *unit, Dir dir, unsigned flags, int steps)
{
    Movement *movement = &engine->work->movement;
    UnitScratch *scratch = scratch_of(engine, unit);
    if (scratch->queued != movement->next_round) {
        if (!ROOM_IN(engine, movement->queue))
            return NULL;
        scratch->queued = movement->next_round;
        scratch->mover = movement->queue.count++;
        movement->queue.at[scratch->mover] =
            (Mover){.unit = unit, .flags = (uint8_t)flags, .dir = (uint8_t)dir};
    }
    movement->queue.at[scratch->mover].steps += steps;
    return &movement->queue.at[scratch->mover];
}

/* round.c */
void join_round(WordEngine *engine, Unit *unit, Dir dir);
void run_wave(WordEngine *engine);
void propose(WordEngine *engine, const Trip *trip);
void promise(WordEngine *engine, Promise promise);

static inline bool is_queued(const WordEngine *engine, const Unit *unit)
{
    return scratch_of(engine, unit)->queued == engine->work->movement.next_round;
}

static inline const Promise *latest_promise(const WordEngine *engine, const Unit *unit)
{
    const UnitScratch *scratch = scratch_of(engine, unit);
    return scratch->promised == engine->work->movement.round
               ? &engine->work->movement.promises.at[scratch->promise]
               : NULL;
}

/* lone_step.c: takes a step forward if it is a simple one. False if it has done nothing. */
bool step_alone(WordEngine *engine, Unit *unit, bool bounces);

/* step.c */
Step straight_step(Dir dir);
Step bent_step(WordEngine *engine, const Unit *unit, Step given);
Step reversed_step(Step step);
/* Where a unit's step ends, after WRAP and PORTAL; no further out than the border. */
Cell step_destination(WordEngine *engine, const Unit *unit, Step step);
Trip make_trip(WordEngine *engine, Unit *unit, Step step, Dir facing);
Trip caused_trip(WordEngine *engine, Unit *unit, const Trip *cause); /* on being pushed or pulled */
Cell cell_behind(WordEngine *engine, const Trip *trip);
Dir travel_dir(WordEngine *engine, const Unit *unit, Dir dir); /* after REVERSE */
bool is_restrained(WordEngine *engine, const Unit *unit, Dir dir);

/* STILL, LOCKED that way, or held by the level. */
static inline bool cannot_move(WordEngine *engine, const Unit *unit, Dir dir)
{
    return has_restraints(engine) && is_restrained(engine, unit, dir);
}

/* Whether nothing else can move it that way. */
static inline bool resists(WordEngine *engine, const Unit *unit, Dir dir)
{
    return cannot_move(engine, unit, dir) || is(engine, unit, W_STUBBORN);
}

/* collide.c */
Passage meet(WordEngine *engine, const Trip *trip, Unit *other);
Passage passage(WordEngine *engine, const Trip *trip, const Unit *ignored);
bool is_pushable(WordEngine *engine, const Unit *unit, const Unit *pusher);
bool stops(WordEngine *engine, const Trip *trip, const Unit *other); /* unless it gives way */
bool names_any(WordEngine *engine, const Unit *unit, Word verb,
               Cell cell); /* of the cell's occupants */
bool refuses_step(WordEngine *engine, const Trip *trip);
bool passes_through(WordEngine *engine, const Trip *trip);
bool yields(WordEngine *engine, const Unit *unit, const Unit *mover, Dir dir);
bool is_pulled(WordEngine *engine, const Trip *trip, Unit *other);
/* Unlocks and eats what the trip enters. Returns whether the unit survives. */
bool collide(WordEngine *engine, const Trip *trip);

/* push.c */
/* Whether a mover can take its step. PUSHABLE only if it would have to push, and may not yet. */
Passage test_step(WordEngine *engine, const Trip *trip, bool may_push);
bool can_go(WordEngine *engine, const Trip *trip);
void commit_own_step(WordEngine *engine, const Trip *trip);

/* lump.c: pushes on Movement.lumps the units that stick to `unit`, itself first. */
bool is_sticky(WordEngine *engine, const Unit *unit);
Stamp push_lump(WordEngine *engine, Unit *unit);
bool sticks(WordEngine *engine, const Unit *a, const Unit *b);

/* triggered_steps.c */
void trigger_followers(WordEngine *engine, const Trip *trip);
void continue_step(WordEngine *engine, Unit *unit, Dir travel);

/* Whether a unit takes steps of its own, as one that sleeps or has slipped does not. */
static inline bool takes_own_steps(WordEngine *engine, const Unit *unit)
{
    return !is(engine, unit, W_SLEEP) &&
           !(has_slipping(engine) && scratch_of(engine, unit)->slipped == engine->turn);
}

#endif
