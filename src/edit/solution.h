/* The `solution` key: what a play-test records, and whether it still wins. */
#ifndef EDIT_SOLUTION_H
#define EDIT_SOLUTION_H

#include "format/level_file.h"
#include "format/moves.h"

/* A winning play-test without what was undone or restarted, unless the win needs that. */
MoveList solution_tidy(const Level *level, const MoveList *played);

#endif
