/* The strings of moves worth trying from a position: a walk that ends in doing something, or the
 * hauling of one thing to a place where it could matter. */
#ifndef SOLVER_PLANS_H
#define SOLVER_PLANS_H

#include "solver/haul.h"

enum { MAX_PLANS = 512, MAX_PLAN_MOVES = 1024, PLAN_POOL = 32768 };

typedef struct {
    const Move *moves;
    int count;
    Cell load;    /* where the thing that it handles starts; NOWHERE if there is none */
    Cell dropped; /* and ends */
    bool stroll;  /* a single move that only matters because the position is restless */
} Plan;

typedef struct {
    Survey *survey;
    Walk walk;
    Haul haul;
    uint32_t *listed; /* by cell: the latest flood for which it was made a target */

    Plan plans[MAX_PLANS];
    int count;
    Move pool[PLAN_POOL];
    int used;
} Planner;

bool planner_open(Planner *planner, Survey *survey, Arena *arena);

/* Both replace the plans, and need the survey's sketch. */
void plan_single_moves(Planner *planner);
void plan_errands(Planner *planner);

#endif
