/* Where one pushable thing can be taken, if all else stays put, and by what moves. */
#ifndef SOLVER_HAUL_H
#define SOLVER_HAUL_H

#include "solver/walk.h"

/* One push, after which the load is in `cell`. */
typedef struct {
    Cell cell;
    int earlier; /* the push before it; -1 for the first */
    uint8_t dir;
    bool first_here; /* no earlier push brought it to this cell */
} Push;

enum { ANY_WAY = DOWN + 1 };

typedef struct {
    const Unit *load;
    Cell cell;
    unsigned way; /* of the last push, or ANY_WAY */
} Delivery;

typedef struct {
    const Walk *approach; /* the player's, before any push */
    Walk detour;
    Cell origin;
    Push *pushes; /* fewest first */
    int count;
    uint8_t *ways; /* by cell: a bit for each direction in which the load has entered it */
} Haul;

bool haul_open(Haul *haul, const Walk *approach, Arena *arena);

/* Lists every push that the load in `origin` can be given. */
void haul_explore(Haul *haul, Cell origin);

/* Heads for one cell instead, and soon gives up. Returns the last push, or NULL. */
const Push *haul_seek(Haul *haul, Delivery delivery);

/* Writes all the moves up to and including one push; returns how many, or -1 if over `room`. */
int haul_moves(Haul *haul, const Player *player, const Push *last, Move *moves, int room);

#endif
