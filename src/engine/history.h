/* The undo ring: turns stored as changes, the oldest dropped when it is full. */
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

/* What a game remembers besides its units. It is undone with them. */
typedef struct {
    uint32_t rng;    /* the state of chance */
    uint32_t serial; /* Board.serial */
    uint32_t turns;  /* since the start or the last restart, less those undone */
    uint16_t bonuses;
    Word became;
    uint8_t scroll_x, scroll_y; /* how far LEVEL has moved, modulo the board's size */
    uint8_t level_facing;
    uint8_t outcome;
    uint8_t absent; /* a bit for each seat that nobody fills */
    bool idle;      /* the latest input was a wait */
    bool settled;   /* a cache: only cells that change can have overlap effects */
    bool holding;   /* a cache: some unit may have a holder */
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
    uint32_t mask;
    /* Positions of trailers, counted without wrapping: oldest <= present <= newest. */
    uint32_t oldest, present, newest;
    int undos, redos; /* how many are possible */
} History;

bool history_init(History *history, size_t bytes); /* false if memory runs out */
void history_free(History *history);
void history_clear(History *history);

/* Gives `to` the latest turns of `from`, as many as half fill it, and nothing to redo. */
void history_copy(History *to, const History *from);

/* Adds a turn, and forgets whatever could have been redone. */
void history_push(History *history, const Change *changes, int count, const Facts *before);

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
