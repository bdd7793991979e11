/* Shortens an answer by simulated annealing. It divides the answer into errands, changes or drops a
 * few, and steers the player through the rest from wherever that leaves things. */
#ifndef SOLVER_SHORTENER_H
#define SOLVER_SHORTENER_H

#include "solver/errand.h"

typedef struct {
    Arena arena;
    Rollout *rollout;
    Itinerary current; /* which may be longer than the best */
    Answer *candidate;
    Answer *best;  /* the caller's, overwritten by anything shorter */
    int shortest;  /* since the latest start */
    uint64_t idle; /* work since that was reached */
} Shortener;

/* False if there is no room. */
bool shortener_open(Shortener *shortener, Sandbox *box, Answer *best, Allowance *allowance);
void shortener_close(Shortener *shortener); /* may be repeated */

/* Works on this answer from now on. It must reach the goal on its last move. */
void shortener_start(Shortener *shortener, const Answer *answer);

/* Tries one change. Not to be called once the allowance is spent. */
void shortener_step(Shortener *shortener);

#endif
