/* Plays an itinerary again with one random change, keeping to the rest of it as far as it can. */
#ifndef SOLVER_VARIATION_H
#define SOLVER_VARIATION_H

#include "solver/errand.h"

/* Starts the rollout at the root, and plays up to `limit` moves. Returns the index of
 * the itinerary's move from which the rest would go as before, its length if the goal has been
 * reached, or else -1. */
int play_variation(const Itinerary *itinerary, Rollout *rollout, int limit);

#endif
