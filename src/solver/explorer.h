/* The search that finds most answers. It takes a position from its archive and plays a tactic
 * there, or sweeps: tries every key. It skips freely, so its failure proves nothing. */
#ifndef SOLVER_EXPLORER_H
#define SOLVER_EXPLORER_H

#include "solver/rollout.h"

typedef struct {
    Arena arena;
    Archive archive;
    Rollout *rollout;
    KeySet swept; /* the positions that the sweep has reached */
    uint64_t work[STRATEGY_COUNT];
    const Trail *answer; /* that the latest step found, or NULL */
    bool exhausted;
} Explorer;

/* Explores from where the moves lead, to `limit` moves in all. Each seed gives another search. */
void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance, const Move *moves,
                   int count, int limit, uint64_t seed);
void explorer_close(Explorer *explorer); /* may be repeated */

/* Takes up one position, and tells whether a tactic led to one worth keeping. Not to be called once
 * it is exhausted or the allowance is spent. */
bool explorer_step(Explorer *explorer);

#endif
