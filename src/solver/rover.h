/* Plays at random, which needs no idea of what the rules mean, and reports whatever is new. */
#ifndef SOLVER_ROVER_H
#define SOLVER_ROVER_H

#include "solver/outing.h"
#include "solver/tally.h"

void rove(Outing *outing, Tally *sights);

#endif
