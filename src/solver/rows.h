/* Rows: straight runs of cells, across or down, from wall to wall. Loads that share one can be
 * shoved along it as a train, which is how they get to where no player can follow. */
#ifndef SOLVER_ROWS_H
#define SOLVER_ROWS_H

#include "solver/survey.h"

/* The steps along `dir` that take a load in `cell` out of a player's way, plus 1; 0 if none do. */
int row_run_up(const Survey *survey, Cell cell, Dir dir);

/* A hash of the row through `cell` and of its loads in order; 0 if it leads nowhere special. */
uint64_t row_lineup(const Survey *survey, Cell cell, Dir dir);

#endif
