/* The undo ring: turns stored as changes. It grows up to a limit, and then drops the oldest. */
#ifndef ENGINE_HISTORY_H
#define ENGINE_HISTORY_H

#include "engine/board.h"

typedef enum {
    OUTCOME_NONE,
    /* The level is over, and counts as won: */
    OUTCOME_WIN,
    OUTCOME_END,
    OUTCOME_DONE,
    /* The level is over until it is undone or restarted, and is not won: */
    OUTCOME_TRANSFORMED, /* LEVEL IS something, named by Facts.became */
    OUTCOME_DESTROYED,
    OUTCOME_LOOP,
    OUTCOME_COMPLEX
} Outcome;

/* Which cells can have overlap effects in the next turn, besides those that it changes. */
typedef enum {
    UNSETTLED,      /* any */
    NEARLY_SETTLED, /* those that the latest turn changed, which the ruleset has listed */
    SETTLED_ALL     /* none */
} Settled;

/* What a game remembers besides its units. It is undone with them. */
typedef struct {
#define FACT(type, name, seen_by) type name;
#include "engine/fields.def"
} Facts;

/* A turn is its changes followed by a trailer. */
typedef union {
    Change change;
    struct {
        Facts facts;
        uint32_t length;      /* the number of changes before it */
        uint32_t next_length; /* and after it, which redo and dropping need */
    } trailer;
} Record;

typedef struct {
    Record *ring;
    uint32_t mask;     /* one less than its size, which is a power of two */
    uint32_t max_mask; /* the most that it may grow to */
    /* Positions of trailers, counted without wrapping: oldest <= present <= newest. */
    uint32_t oldest, present, newest;
    int undos, redos; /* how many are possible */
    bool locked;      /* one more turn, the oldest, can be read, but not undone */
} History;

bool history_init(History *history, size_t bytes); /* false if memory runs out */
void history_free(History *history);
void history_clear(History *history);

/* Gives `to` the latest turns of `from`, as many as half fill it at its largest, and nothing to
 * redo. */
void history_copy(History *to, const History *from);

/* Adds a turn, and forgets whatever could have been redone. */
void history_push(History *history, const Change *changes, int count, const Facts *before);

/* For a history of one turn: history_turn will still give it, but it cannot be undone. */
void history_lock(History *history);

/* Both return false if there is no such turn. Undo leaves alone the units that `keep` accepts. */
bool history_undo(History *history, Board *board, Facts *facts, Keep *keep);
bool history_redo(History *history, Board *board, Facts *facts);

/* One past turn, for reading. */
typedef struct {
    uint32_t trailer;
    int length; /* -1 if the ring does not reach so far back */
} PastTurn;

PastTurn history_turn(const History *history, int ago); /* 0 is the latest */

static inline const Change *history_change(const History *history, PastTurn turn, int index)
{
    return &history->ring[(turn.trailer - (uint32_t)(turn.length - index)) & history->mask].change;
}

#endif
