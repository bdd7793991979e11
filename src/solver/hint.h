/* Hints for a game in progress, worked out in slices so that the player's keys still act. */
#ifndef SOLVER_HINT_H
#define SOLVER_HINT_H

#include "engine/game.h"
#include "format/rule_text.h"

typedef enum {
    HINT_THINKING,
    HINT_FOUND,  /* the position can be won */
    HINT_LOST,   /* proven lost */
    HINT_UNKNOWN /* the search gave up */
} HintState;

typedef struct {
    HintState state;

    /* HINT_FOUND. Reveal the rule first, then the move. */
    char rule[RULE_TEXT]; /* the next to make or break; empty if the rules can stay as they are */
    bool breaks;
    Move move;
    int moves_left;
    const Move *moves; /* all of those; valid until the next call */
    int step_length;   /* how many of them change that rule, or else win */

    /* HINT_LOST: how many undos reach a position known to be winnable; 0 if none is known. */
    int undos;
    bool looking_back; /* hinter_think may yet lower `undos`, or find a first value for it */
} Hint;

typedef struct Hinter Hinter;

/* One for each level played: it remembers its answers, so that following a hint gets the next at
 * once. NULL if memory runs out. */
Hinter *hinter_new(void);
void hinter_free(Hinter *hinter);

/* Offers moves that may win from where `game` stands, such as the level's own solution from its
 * start. Every position along them is then known to be winnable, however hard the level. */
void hinter_learn(Hinter *hinter, const Game *game, const Move *moves, int count);

/* Thinks about `game`, which it only reads, for up to `seconds`. Call it again while the state is
 * HINT_THINKING or `looking_back` is set; it starts afresh if the position has changed. Its work on
 * one position is bounded, at some tens of seconds. */
Hint hinter_think(Hinter *hinter, const Game *game, double seconds);

#endif
