/* Breadth-first search, one move at a time, that drops only what is certainly a repeat or lost. So
 * its answer is the shortest, and running dry proves that there is none. */
#ifndef SOLVER_PROVER_H
#define SOLVER_PROVER_H

#include "solver/deadlock.h"

/* The positions at one distance from the root. */
typedef struct {
    Arena arena;
    struct Open *first;
    uint64_t size; /* before any were taken */
} Layer;

typedef struct {
    Sandbox *box;
    Deadlock deadlock;
    KeySet seen;
    Arena trails;
    Layer present, next;
    int key;   /* the next to try in the present layer's first position */
    int depth; /* of the present layer: no answer has so few moves */
    const Trail *answer;
    bool narrow; /* the layers are hardly growing, so the end may be in reach */
    bool exhausted;
} Prover;

void prover_open(Prover *prover, Sandbox *box, Allowance *allowance);
void prover_close(Prover *prover); /* may be repeated */

/* Tries one move. */
void prover_step(Prover *prover);

#endif
