/* The shortest way to take one load to a cell by pushing, pulling or swapping, if all else stays
 * put. An A* search over the load's cell and the side of it on which the player stands. */
#ifndef SOLVER_HAUL_H
#define SOLVER_HAUL_H

#include "solver/survey.h"

enum { ANY_WAY = DOWN + 1 };

typedef struct {
    const Unit *load;
    Cell cell;
    unsigned way; /* of the load's last step, or ANY_WAY */
} Delivery;

enum { MAX_HAUL_STEPS = 1024, MAX_HAUL_COST = 256 };

typedef struct {
    Survey *survey;
    const Flood *approach; /* the player's, before it moves the load */
    Flood detour;
    Delivery delivery;
    Terrain grips; /* the ways in which the load can be moved */

    struct HaulStep *steps;
    int count, detours;
    uint8_t *closed;              /* by cell: a bit for each side */
    uint16_t open[MAX_HAUL_COST]; /* lists of steps, by least total cost */
    int cheapest;                 /* no list before this one holds any */
} Haul;

bool haul_open(Haul *haul, Survey *survey, const Flood *approach, Arena *arena);

/* Whether it has a first step and a last. Most hauls that would fail lack one. */
bool haul_is_likely(const Haul *haul, Delivery delivery);

/* Writes the player's directions, at most MAX_HAUL_COST, and returns how many; 0 if it finds no
 * way. The last step may push other loads along. */
int haul_plan(Haul *haul, Delivery delivery, uint8_t *dirs);

#endif
