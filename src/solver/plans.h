/* The strings of moves worth trying from a position: a walk that ends in doing something, or the
 * hauling of one thing to a place where it could matter. */
#ifndef SOLVER_PLANS_H
#define SOLVER_PLANS_H

#include "solver/haul.h"
#include "solver/tally.h"

enum { MAX_PLANS = 512, MAX_PLAN_MOVES = 1024, PLAN_POOL = 32768 };

typedef enum {
    PLAN_MOVE,   /* a single one */
    PLAN_REPEAT, /* the same move, until something comes of it */
    PLAN_ERRAND,
    PLAN_ROLLOUT /* played already */
} PlanType;

/* Where a unit is expected to be just before a plan's last move. */
typedef struct {
    const Unit *unit; /* may be NULL */
    Cell cell;
} Waypoint;

typedef struct {
    PlanType type;
    const Move *moves;
    int count;
    int cost;              /* of a rollout */
    Waypoint player, load; /* with no player, nothing can be foreseen */
    Cell taken, left;      /* where the thing that it handles starts and ends, if there is one */
} Plan;

/* Most plans would only do again what has been done from a position much like this one. */
typedef enum { PLANS_NEW, PLANS_RARE, PLANS_ALL } Rarity;

typedef struct {
    Survey *survey;
    Walk walk;
    Haul haul;
    uint32_t *listed; /* by cell: the latest flood for which it was made a target */
    Tally made;       /* how often each plan has been made, in like situations */
    Rarity rarity;
    int loads, visits; /* so far, for the present player */

    Plan plans[MAX_PLANS];
    int count;
    Move pool[PLAN_POOL];
    int used;
} Planner;

bool planner_open(Planner *planner, Survey *survey, Arena *arena);

/* Both replace the plans. The second needs the whole survey. */
void plan_single_moves(Planner *planner);
void plan_errands(Planner *planner, Rarity rarity);

#endif
