/* The state of the word game, beyond the board and the facts. All of it can be worked out again
 * from those two, except the noun list and what LEVEL became.  */
#ifndef ENGINE_WORDS_WORD_ENGINE_H
#define ENGINE_WORDS_WORD_ENGINE_H

#include "engine/ruleset.h"
#include "engine/words/rule.h"
#include "engine/words/workspace.h"

/* Unit.status */
enum { FLOATING = 1, BROKEN = 2 };

enum { STACK_CAP = 6 }; /* units of one kind in one cell */

enum { NO_FACING = 4 }; /* of an empty cell that no rule has turned */

/* A cell that a word has entered or left, and the way that a line of text runs through it. */
typedef struct {
    Cell cell, step;
} TextEdit;

enum { MAX_TEXT_EDITS = 32 };

typedef struct {
    Game *game;
    Board *board;
    Phases due; /* the phases that have work in this turn */
    Phase phase;
    Move move;
    Workspace *work;
    Stamp turn;
    uint32_t last_old_serial; /* the newest serial from before this turn */
    int budget;               /* work left before the turn is too complex */
    int depth;                /* of nested conditions */
    uint32_t draws;           /* of random numbers, in this turn */
    Outcome pending_outcome;  /* what will end the level after this turn */
    bool powered[3];          /* as it was before anything moved */
    unsigned arrived;         /* the seats that have touched WIN in this turn */

    bool stale;            /* the text may have changed since it was read */
    bool conditional_word; /* which objects are WORD depends on conditions */
    uint32_t edits_seen;   /* Board.edits when those were last tested */
    bool status_stale;     /* heights and BROKEN may have changed since they were set */
    bool tiles_marked;     /* Unit.tile_look is up to date */
    bool may_use_back;     /* the level has BACK, or the K to spell it */
    bool spells;           /* the level has letters */
    bool overfull;         /* the level starts with a cell over the stack cap */

    SentenceList text, previous_text;
    TextEdit text_edits[MAX_TEXT_EDITS]; /* since the text was read */
    int text_edit_count;                 /* over MAX_TEXT_EDITS if all of it must be read again */

    Rulebook book;

    bool is_map;         /* it began with a link, path, gate or sign, so CURSOR IS SELECT */
    int max_listed;      /* the most entries that a list of units or steps may have */
    Unit level;          /* a stand-in that lets rules treat the level as a unit */
    UnitBuffer readable; /* the objects that are WORD */

    Settled overlap_scope;     /* Facts.settled, as this turn's overlap effects found it */
    uint32_t edits_at_overlap; /* Board.edits then */
    LIST_OF(Cell) late_cells;  /* see NEARLY_SETTLED */

    uint32_t appearances_seen;    /* Board.appearances when every status was last set */
    Word status_nouns[MAX_WORDS]; /* the nouns whose units may have a status */
    int status_noun_count;

    Kind became[MAX_BECAME]; /* for game_became */
    int became_count;
} WordEngine;

static inline Stamp new_stamp(WordEngine *engine)
{
    return ++engine->work->clock;
}

static inline UnitScratch *scratch_of(const WordEngine *engine, const Unit *unit)
{
    return &engine->work->scratch[(int32_t)unit->slot];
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
    return unit->generation ? unit->lineage : (uint16_t)unit->serial;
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
    if (engine->budget > work) { /* a budget of 0 always means that the turn was ended */
        engine->budget -= work;
        return true;
    }
    abort_turn(engine, OUTCOME_COMPLEX);
    return false;
}

/* Whether a count is below its limit. If not, the level is too complex. */
static inline bool fits(WordEngine *engine, int count, int limit)
{
    if (count >= limit)
        abort_turn(engine, OUTCOME_COMPLEX);
    return count < limit;
}

/* Returns the array, grown to hold `needed` items or more. If that is over the limit, or memory
 * runs out, the level is too complex, and the array and its room are as they were. */
void *grow_array(WordEngine *engine, void *array, int *room, size_t item_size, int needed,
                 int limit);

#define RESERVE(engine, array, room, needed, limit)                                                \
    ((needed) <= (room) ||                                                                         \
     ((array) = grow_array(engine, array, &(room), sizeof *(array), needed, limit),                \
      (needed) <= (room)))

/* Room for one more in a list that has `at`, `count` and `room`. */
#define ROOM_IN(engine, list)                                                                      \
    RESERVE(engine, (list).at, (list).room, (list).count + 1, (engine)->max_listed)

/* Ends a turn that has been refused memory. Returns false. */
bool run_out_of_memory(WordEngine *engine);

static inline bool add_unit(WordEngine *engine, UnitBuffer *buffer, Unit *unit)
{
    if (buffer->count == buffer->room) {
        buffer->at = grow_array(engine, buffer->at, &buffer->room, sizeof(Unit *),
                                buffer->count + 1, engine->max_listed);
        if (buffer->count == buffer->room)
            return false;
    }
    buffer->at[buffer->count++] = unit;
    return true;
}

/* Begins a loop that must deal with each unit once. Such loops cannot nest. */
static inline Stamp begin_visits(WordEngine *engine)
{
    return engine->work->visits = new_stamp(engine);
}

static inline bool was_visited(const WordEngine *engine, const Unit *unit, Stamp visits)
{
    ENGINE_ASSERT(visits == engine->work->visits);
    return scratch_of(engine, unit)->visited == visits;
}

/* Marks a unit as visited, and returns whether this is the first time. */
static inline bool visit(WordEngine *engine, const Unit *unit, Stamp visits)
{
    bool first = !was_visited(engine, unit, visits);
    scratch_of(engine, unit)->visited = visits;
    return first;
}

/* Enough for every cell of the largest board to do a few things, and well under a second's work. */
enum { TURN_BUDGET = 12000000 };

#endif
