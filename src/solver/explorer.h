/* The search that finds most answers. It goes on by whole plans or by chance, from the positions
 * that are least like those it has already tried. It skips freely, so its failure proves nothing.
 */
#ifndef SOLVER_EXPLORER_H
#define SOLVER_EXPLORER_H

#include "solver/builder.h"
#include "solver/frontier.h"
#include "solver/plans.h"

typedef struct {
    Sandbox *box;
    Arena arena;
    Survey survey;
    Planner *planner;
    Rollout rollout;
    Builder builder;
    Tally sights; /* the rover's */
    Frontier frontier;
    KeySet seen;

    /* The expansion under way. */
    Lane *lane;
    const Node *node; /* from which the plans, or the rollout's moves, start */
    int plan;         /* the next to follow */

    const Trail *answer;
    bool exhausted;
} Explorer;

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance);
void explorer_close(Explorer *explorer);

/* Makes one position's plans, follows one, or goes on a rollout. Not to be called once the
 * allowance is spent. */
void explorer_step(Explorer *explorer);

#endif
