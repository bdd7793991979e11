/* Drafts a sentence that the player could build, by the engine's grammar. */
#ifndef SOLVER_COMPOSE_H
#define SOLVER_COMPOSE_H

#include "solver/plan.h"

/* Of a few random drafts, the one that is quickest to build and has been tried least in the
 * rollout's situation. It needs a look, and the area. False if no draft came to anything. */
bool compose(Rollout *rollout, Plan *plan);

#endif
