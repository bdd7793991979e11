/* Carries out a plan: some loads, each of which is to end up in a cell. A load is hauled there if
 * it can be. If not, it goes at the head of a train down a lane: a straight run of cells into which
 * no player can follow it. */
#ifndef SOLVER_PLAN_H
#define SOLVER_PLAN_H

#include "solver/rollout.h"

enum { MAX_PARTS = 12 };

typedef struct {
    Delivery parts[MAX_PARTS];
    int count;
    unsigned done; /* a bit for each part */
} Plan;

/* It adds parts for the spare loads that make up its trains. */
void plan_play(Plan *plan, Rollout *rollout);

/* About how many hauls a delivery takes; 0 if there seems to be no way. It needs the area. */
int plan_trouble(Rollout *rollout, Delivery delivery);

/* A load that the player can move now, that the plan does not use, and that could be hauled to
 * `cell` unless that is NOWHERE. May be NULL. */
const Unit *plan_spare_load(const Plan *plan, Rollout *rollout, Cell cell);

#endif
