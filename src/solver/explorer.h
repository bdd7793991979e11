/* The search that finds most answers. It steps by whole plans, and prefers the positions that are
 * least like those it has already tried. It skips freely, so its failure proves nothing. */
#ifndef SOLVER_EXPLORER_H
#define SOLVER_EXPLORER_H

#include "solver/plans.h"

enum { MAX_LANES = 6 };

typedef struct {
    Heap queue;
    uint64_t work;
} Lane;

typedef struct {
    Sandbox *box;
    Arena arena;
    Survey survey;
    Planner *planner;
    KeySet seen;
    uint32_t *met, *tried; /* by hash of a feature: positions that have it, and work on them */
    Lane lanes[MAX_LANES];

    /* The expansion under way. */
    Lane *lane;
    struct Node *node;
    int plan;
    uint64_t began;

    const Trail *answer;
    bool exhausted;
} Explorer;

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance);
void explorer_close(Explorer *explorer); /* may be repeated */

/* Makes one position's plans, or plays one plan. */
void explorer_step(Explorer *explorer);

#endif
