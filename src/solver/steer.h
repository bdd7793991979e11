/* Pushing by trial and error, for a player that does not go where it is sent: one that is MOVE or
 * DRUNK, say. It plays random moves, and undoes most of those that lead away from the target. */
#ifndef SOLVER_STEER_H
#define SOLVER_STEER_H

#include "solver/rollout.h"

/* Whether the load got to its cell, by any way. The player is that of the latest look. */
bool steer_load(Rollout *rollout, Delivery delivery);

#endif
