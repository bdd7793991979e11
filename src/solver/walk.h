/* Shortest walks over a sketch of the board. */
#ifndef SOLVER_WALK_H
#define SOLVER_WALK_H

#include "solver/survey.h"

enum { NOWHERE = 0 }; /* a cell outside every board */

typedef struct {
    Survey *survey;
    Cell *cells; /* those reached, nearest first */
    int count, limit;
    uint32_t *mark; /* by cell: the flood that reached it, times 4, plus the way it went in */
    uint32_t flood;
} Walk;

bool walk_open(Walk *walk, Survey *survey, Arena *arena);

/* Floods the clear cells around `from`, and stops early if it reaches `goal` or its limit. */
void walk_flood(Walk *walk, Cell from, Cell goal);

static inline bool walk_reaches(const Walk *walk, Cell cell)
{
    return walk->mark[cell] >= walk->flood;
}

/* Writes the player's moves to a reached cell and returns how many; -1 if that is over `room`. */
int walk_moves(const Walk *walk, const Player *player, Cell to, Move *moves, int room);

#endif
