/* Short plans, chosen at random, of the kinds that players use. */
#ifndef SOLVER_TACTICS_H
#define SOLVER_TACTICS_H

#include "solver/rollout.h"

/* Chooses one and plays it, recording the positions on the way. */
void play_tactic(Rollout *rollout);

#endif
