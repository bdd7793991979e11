/* Recognises some positions of the word game that can never be won. It errs only on the side of
 * hope, so the prover may drop whatever it condemns. */
#ifndef SOLVER_DEADLOCK_H
#define SOLVER_DEADLOCK_H

#include "solver/sandbox.h"

typedef struct {
    Sandbox *box;
    int cells;
    uint8_t *marks; /* by cell */
    Cell *queue;
    int queued;
    bool named[MAX_WORDS]; /* the words on tiles that something could touch */
    uint8_t nature[MAX_WORDS];
} Deadlock;

bool deadlock_open(Deadlock *deadlock, Sandbox *box, Arena *arena);

bool deadlock_is_certain(Deadlock *deadlock);

/* Whether the latest turn lost a tile or ran one up against something: only then is it worth
 * asking again. */
bool deadlock_may_have_come(const Deadlock *deadlock);

#endif
