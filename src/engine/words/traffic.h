/* Movement. A wave enlists movers (waves.c), and runs in rounds of one step each (round.c). A step
 * has a shape (step.c), meets obstacles (collide.c), may take others with it (shove.c, lump.c) and
 * may lead to further steps (echo.c). */
#ifndef ENGINE_WORDS_TRAFFIC_H
#define ENGINE_WORDS_TRAFFIC_H

#include "engine/words/query.h"

/* How a mover goes about its steps. */
enum {
    BOUNCES = 1 << 0, /* it turns round when blocked */
    WANDERS = 1 << 1, /* it first faces at random */
    STEERED = 1 << 2, /* it first faces the way it is sent */
    SIDLES = 1 << 3,  /* it goes the way it is sent, whatever it faces */
    CARRIED = 1 << 4, /* it passes units that are leaving sideways */
    SOBER = 1 << 5,   /* its steps are never bent */
    SLIPPING = 1 << 6 /* getting through uses up its own moves for the turn */
};

/* A mover that fails at one stage waits for the others, and tries the next. */
typedef enum { GLIDING, PUSHING, WAITING, TURNING, TURNED, LAST, SETTLED } Stage;

struct Mover {
    Unit *unit;
    int steps;
    uint8_t manner;
    uint8_t dir;
    uint8_t stage;
    bool resumed;       /* this is not its first step */
    bool blocked;       /* its last attempt failed, and will again until there is progress */
    unsigned progress;  /* Traffic.progress at that attempt */
    unsigned reprieves; /* Traffic.reprieves when it began to wait */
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
    Stamp lump;     /* marks as `picked` the units that go with it; 0 if none do */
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
static inline Passage meet_plainly(World *world, const Unit *other)
{
    if (is(world, other, W_PUSH))
        return PUSHABLE;
    return is(world, other, W_STOP) || is(world, other, W_PULL) ? BLOCKED : CLEAR;
}

static inline void begin_wave(World *world)
{
    world->traffic.queue_count = 0;
    world->traffic.round = new_stamp(world);
    world->traffic.next_round = new_stamp(world);
}

/* Gives a unit steps in the next round. One that already has some gains them, as it was going. */
static inline Mover *enlist(World *world, Unit *unit, Dir dir, unsigned manner, int steps)
{
    Traffic *traffic = &world->traffic;
    Notes *notes = notes_on(world, unit);
    if (notes->queued != traffic->next_round) {
        notes->queued = traffic->next_round;
        notes->mover = traffic->queue_count++;
        traffic->queue[notes->mover] =
            (Mover){.unit = unit, .manner = (uint8_t)manner, .dir = (uint8_t)dir};
    }
    traffic->queue[notes->mover].steps += steps;
    return &traffic->queue[notes->mover];
}

/* round.c */
void join_round(World *world, Unit *unit, Dir dir);
void run_wave(World *world);
void propose(World *world, const Trip *trip);
void promise(World *world, Promise promise);

static inline bool is_queued(const World *world, const Unit *unit)
{
    return notes_on(world, unit)->queued == world->traffic.next_round;
}

static inline const Promise *latest_promise(const World *world, const Unit *unit)
{
    const Notes *notes = notes_on(world, unit);
    return notes->promised == world->traffic.round ? &world->traffic.promises[notes->promise]
                                                   : NULL;
}

/* step.c */
Step straight_step(Dir dir);
Step bent_step(World *world, const Unit *unit, Step given);
/* However far it leads, a step goes no further out than the border. */
Cell displace(const World *world, Cell cell, int dx, int dy, bool wraps);
Trip make_trip(World *world, Unit *unit, Step step, Dir facing);
Trip given_trip(World *world, Unit *unit, const Trip *giver); /* on being pushed or pulled */
Cell cell_behind(const World *world, const Trip *trip);
Dir travel_dir(World *world, const Unit *unit, Dir dir); /* after REVERSE */
bool is_restrained(World *world, const Unit *unit, Dir dir);

/* STILL, LOCKED that way, or held by the level. */
static inline bool is_stuck(World *world, const Unit *unit, Dir dir)
{
    return world->book.wakes & RESTRAINS && is_restrained(world, unit, dir);
}

/* Whether nothing else can move it that way. */
static inline bool resists(World *world, const Unit *unit, Dir dir)
{
    return is_stuck(world, unit, dir) || is(world, unit, W_STUBBORN);
}

/* collide.c */
Passage meet(World *world, const Trip *trip, Unit *other);
Passage passage(World *world, const Trip *trip, const Unit *ignored);
bool is_pushable(World *world, const Unit *unit, const Unit *pusher);
bool stops(World *world, const Trip *trip, const Unit *other);        /* unless it gives way */
bool names_any(World *world, const Unit *unit, Word verb, Cell cell); /* of the cell's occupants */
bool is_barred(World *world, const Trip *trip);
bool passes_through(World *world, const Trip *trip);
bool yields(World *world, const Unit *unit, const Unit *mover, Dir dir);
bool is_pulled(World *world, const Trip *trip, Unit *other);
/* Unlocks and eats what the trip enters. Returns whether the unit survives. */
bool collide(World *world, const Trip *trip);

/* shove.c */
/* Whether a mover can take its step. PUSHABLE only if it would have to push, and may not yet. */
Passage judge(World *world, const Trip *trip, bool may_push);
bool can_go(World *world, const Trip *trip);
void go(World *world, const Trip *trip);

/* lump.c: pushes on world->traffic.lumps the units that stick to `unit`, itself first. */
bool is_sticky(World *world, const Unit *unit);
Stamp push_lump(World *world, Unit *unit);
bool sticks(World *world, const Unit *a, const Unit *b);

/* echo.c */
void echo_step(World *world, const Trip *trip);
void coast(World *world, Unit *unit, Dir travel);

/* Whether a unit takes steps of its own, as one that sleeps or has slipped does not. */
static inline bool is_awake(World *world, const Unit *unit)
{
    return !is(world, unit, W_SLEEP) &&
           !(world->book.wakes & AT(SLIP) && notes_on(world, unit)->slipped == world->turn);
}

#endif
