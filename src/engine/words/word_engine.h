/* The state of the word game, beyond the board and the facts. All of it can be worked out again
 * from those two, except the noun list. Its arrays are sized once, when the game opens. */
#ifndef ENGINE_WORDS_WORD_ENGINE_H
#define ENGINE_WORDS_WORD_ENGINE_H

#include "engine/ruleset.h"
#include "engine/words/rule.h"

/* A reading of WordEngine.clock. Marking things with a fresh one saves ever clearing the marks. */
typedef uint64_t Stamp;

/* Unit.status */
enum { FLOATING = 1, BROKEN = 2 };

enum { STACK_CAP = 6 }; /* units of one kind in one cell */

enum { NO_FACING = 4 }; /* of an empty cell that no rule has turned */

/* What the turn has noted about a unit. */
typedef struct {
    Stamp picked;   /* by the gathering or lump now under way */
    Stamp matched;  /* to an argument of the condition being tested */
    Stamp sent;     /* on its way by FEAR or WANT, or in this turn by BACK or TELE */
    Stamp probed;   /* by this attempt at a step, with the result in `probe` */
    Stamp judged;   /* with its lump, in this sweep */
    Stamp pushed;   /* by this attempt */
    Stamp pulled;   /* by the unit that is now pulling */
    Stamp stepping; /* in this sweep */
    Stamp promised; /* in this round; `promise` is the latest */
    Stamp moving;   /* it is an unsettled mover in this round */
    Stamp queued;   /* for the next round, as `mover` */
    Stamp slipped;  /* in this turn */
    Stamp spared;   /* from WEAK, in the turn that dropped or copied it */
    Stamp readable; /* as its own noun, in this reading */
    Stamp looked;   /* `look` is up to date */
    int promise, mover;
    uint8_t probe, probe_dir, push_dir;
    uint8_t judgement, judged_heading;
    uint8_t look;
    bool to_remove;
    Word cause; /* of its doom */
} UnitScratch;

typedef struct {
    Unit **at;
    int count;
} Units;

/* A unit about to be made. */
typedef struct {
    Unit *from; /* what it replaces, if anything */
    Kind kind;
    Word cause;
} Product;

typedef struct Mover Mover;
typedef struct Trip Trip;
typedef struct Promise Promise;
typedef struct TextLine TextLine;

/* The wave of movement under way. */
typedef struct {
    Mover *movers, *queue; /* of this round, and of the next */
    Trip *pending;         /* made in this sweep, and not yet visible */
    Promise *promises;
    int mover_count, queue_count, pending_count, promise_count;
    Stamp round, next_round, sweep, attempt;
    Stamp level_pushed; /* the turn in which the level was last pushed or pulled */
    uint32_t newest;    /* serial, as a sweep ends: later drops come too late to be hit */
    unsigned progress;  /* counts whatever may have cleared someone's way */
    unsigned wakeups;   /* counts the successes that send waiting movers back to the start */
    int depth;          /* of the chain of pushes being followed */
    bool carried;       /* the attempt is a ride, which passes units that leave sideways */
    Units lumps;        /* a stack of the lumps in that chain */
} Movement;

typedef struct {
    Game *game;
    Board *board;
    Phases due; /* the phases that have work in this turn */
    Phase phase;
    Move move;
    Stamp clock;
    Stamp turn;
    uint32_t last_old_serial; /* the newest serial from before this turn */
    int budget;               /* work left before the turn is too complex */
    int depth;                /* of nested conditions */
    uint32_t draws;           /* of the dice, in this turn */
    Outcome pending_outcome;  /* the fate in store for the level */
    bool powered[3];          /* as it was before anything moved */
    unsigned arrived;         /* the seats that have touched WIN in this turn */

    bool stale;            /* the text may have changed since it was read */
    bool conditional_word; /* which objects are WORD depends on conditions */
    uint32_t edits_seen;   /* Board.edits when those were last tested */
    bool status_stale;     /* so may heights and BROKEN, since they were set */
    Stamp looks;           /* on the tiles that are in rules; 0 until someone asks */
    bool may_go_back;      /* the level has BACK, or the K to spell it */
    bool spells;           /* the level has letters */
    bool overfull;         /* the level starts with a cell over the stack cap */
    Stamp reading;
    SentenceList text, previous_text;
    TextLine *line;
    Rulebook book;
    Movement movement;

    int room;             /* the length of every array that holds something per unit */
    UnitScratch *scratch; /* by slot */
    Unit *empty_cells;    /* by cell: stand-ins that let rules treat an empty cell as a unit */
    Unit level;           /* and the level's */
    Units gathered, readable, to_remove;
    Product *products;
    int product_count;

    Word status_nouns[MAX_WORDS]; /* the nouns whose units may have a status */
    int status_noun_count;

    Kind became[MAX_BECAME]; /* for game_became */
    int became_count;
} WordEngine;

static inline Stamp new_stamp(WordEngine *engine)
{
    return ++engine->clock;
}

static inline UnitScratch *scratch_of(const WordEngine *engine, const Unit *unit)
{
    return &engine->scratch[unit->slot];
}

static inline const Square *square_at(const WordEngine *engine, Cell cell)
{
    return &engine->board->squares[cell];
}

static inline Cell neighbour(const WordEngine *engine, Cell cell, unsigned dir)
{
    return cell + engine->board->step[dir];
}

static inline bool is_empty_cell(const Unit *unit)
{
    return unit->noun == W_EMPTY;
}

static inline bool is_alone(const WordEngine *engine, const Unit *unit)
{
    return !unit->above && square_at(engine, unit->cell)->first == unit;
}

/* What a unit shares with those that it came from by transformation, or goes on to become. */
static inline uint16_t lineage_of(const Unit *unit)
{
    return unit->generation ? unit->line : (uint16_t)unit->serial;
}

static inline bool is_new(const WordEngine *engine, const Unit *unit)
{
    return unit->serial > engine->last_old_serial;
}

/* Ends the turn at once, and the level with it. */
static inline void abort_turn(WordEngine *engine, Outcome pending_outcome)
{
    if (engine->pending_outcome < OUTCOME_LOOP)
        engine->pending_outcome = pending_outcome;
    engine->budget = 0;
}

/* Accounts for work that a crafted level could multiply. False once the turn must stop. */
static inline bool spend(WordEngine *engine, int work)
{
    if (engine->budget >= work) {
        engine->budget -= work;
        return true;
    }
    abort_turn(engine, OUTCOME_COMPLEX);
    return false;
}

/* Whether an array with `count` of `limit` places taken has room for one more. */
static inline bool fits(WordEngine *engine, int count, int limit)
{
    if (count >= limit)
        abort_turn(engine, OUTCOME_COMPLEX);
    return count < limit;
}

static inline void add_unit(WordEngine *engine, Units *units, Unit *unit)
{
    if (fits(engine, units->count, engine->room))
        units->at[units->count++] = unit;
}

/* Enough for every cell of the largest board to do a few things, and well under a second's work. */
enum { TURN_BUDGET = 12000000 };

#endif
