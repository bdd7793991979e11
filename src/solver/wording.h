/* Sentences that are not there yet: which are half made, and how far off a winning one is. */
#ifndef SOLVER_WORDING_H
#define SOLVER_WORDING_H

#include "solver/survey.h"

/* A hash of the pairs of tiles that stand as they would in a sentence. */
uint64_t wording_phrases(const Survey *survey);

bool wording_attracts(const Survey *survey, const Unit *load, Cell cell);
uint64_t wording_setting(const Survey *survey, const Unit *unit, Cell cell);
int wording_estimate(const Survey *survey);

#endif
