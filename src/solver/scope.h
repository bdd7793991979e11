/* What can ever matter in a level, judged from the traits of the words that its tiles bear or could
 * spell. Proofs rest on this. */
#ifndef SOLVER_SCOPE_H
#define SOLVER_SCOPE_H

#include "engine/game.h"

typedef enum {
    PAST_NONE,      /* the board and the facts decide the future */
    PAST_LAST_TURN, /* with the latest turn, for SLIP */
    PAST_ALL        /* with the whole history, for BACK and NOUNDO */
} Past;

enum { MAX_KEYS = 9 * MAX_SEATS + 1, MAX_SPELLINGS = 64 };

typedef struct {
    bool has[MAX_WORDS];           /* the words that a sentence could use */
    WordTraits traits;             /* of all those, and of what they can do together */
    bool spells;                   /* there are letters */
    Word spellings[MAX_SPELLINGS]; /* words that there are enough of them to spell */
    int spelling_count;
    Past past;
    bool provable; /* positions that look alike to the search do play alike */

    Move keys[MAX_KEYS]; /* the moves worth trying */
    int key_count;
    uint8_t seats; /* a bit for each that may move */
} Scope;

void scope_find(Scope *scope, const Game *game, uint8_t frozen_seats);

#endif
