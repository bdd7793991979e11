/* What an author should know about a level that loads. */
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "format/level_file.h"

/* Adds errors for a solution that does not win on its last move, and warnings for what looks like
 * a mistake. Returns the length of a sound solution, or 0. */
int lint_level(const LevelFile *file, Diagnostics *diagnostics);

/* The part of lint_level that plays the solution. */
int lint_solution(const LevelFile *file, Diagnostics *diagnostics);

/* Searches for up to `seconds`, and reports a shorter solution than the author's, a level that
 * cannot be won, and the words that a solution can do without. `known` is lint_level's result. */
void lint_by_solving(const LevelFile *file, int known, double seconds, Diagnostics *diagnostics);

/* Where to point for a fault of the whole board, and of the solution. */
Position lint_map_position(const LevelFile *file);
Position lint_solution_position(const LevelFile *file);

#endif
