/* Plays at random, which needs no idea of what the rules mean, and reports whatever is new. */
#ifndef SOLVER_RANDOM_WALK_H
#define SOLVER_RANDOM_WALK_H

#include "solver/rollout.h"
#include "solver/tally.h"

void rove(Rollout *rollout, Tally *sights);

#endif
