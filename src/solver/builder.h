/* Carries out a few projects in a row. It looks again before each haul, so it copes with things
 * that move by themselves, which plans made in advance do not. */
#ifndef SOLVER_BUILDER_H
#define SOLVER_BUILDER_H

#include "solver/project.h"
#include "solver/rollout.h"

typedef struct {
    Rollout *rollout;
    Walk walk;
    Haul haul;
    Tally tried;
    int crew;           /* picks the player that is steered */
    Player player;      /* as of the latest look */
    uint64_t looked_at; /* the sandbox's moment */
} Builder;

bool builder_open(Builder *builder, Rollout *rollout, Arena *arena);
void build(Builder *builder);

#endif
