/* The positions that the explorer has met, and which to take up next. Each of several lanes ranks
 * them all by a taste of its own, and chiefly by how few like them have been taken up already. */
#ifndef SOLVER_FRONTIER_H
#define SOLVER_FRONTIER_H

#include "solver/survey.h"
#include "solver/tally.h"

/* Ways in which positions can be alike, from broad to narrow. */
typedef enum {
    SAME_ESTIMATE,
    SAME_RULES,
    SAME_AREA,      /* as much room to move */
    SAME_CENSUS,    /* that, and as many of each thing: what is hard to take back */
    SAME_RULE,      /* that, and the rarest of its rules */
    SAME_SITUATION, /* that, and all of its rules */
    SAME_PHRASES,   /* that situation, and the same half-made sentences */
    SAME_TEXT,      /* that situation, and every word in the same cell */
    SAME_LINEUP,    /* that situation, and the same loads in its rarest row */
    SAME_PLACE,     /* that situation, and its most rarely placed thing in the same cell */
    SAME_LANDMARK,  /* the last, whatever the situation */
    LIKENESSES
} Likeness;

/* The ways of going on from a position. The last two are by chance, and never run dry. */
typedef enum { BY_PLANS, BY_STEPS, BY_ROVING, BY_BUILDING, METHODS } Method;

typedef struct Node {
    const struct Node *parent;
    const Trail *trail;
    const Snapshot *position; /* NULL while its plan has only been foreseen */
    uint64_t situation;
    uint32_t features[LIKENESSES]; /* indices into the tallies */
    uint32_t check;                /* the low bits of its rough key */
    Cell left;                     /* where its plan left a load */
    uint16_t cost;                 /* of the plans that led to it */
    uint8_t estimate, wear, immobility;
    uint8_t rounds[METHODS]; /* done from it, or not worth doing */
} Node;

enum { LANE_COUNT = 6, PLAN_ROUNDS = 3 };

typedef struct {
    const struct Weights *weights;
    Heap queue;
    uint64_t work; /* whoever expands a node adds to it */
} Lane;

typedef struct {
    Sandbox *box;
    Lane lanes[LANE_COUNT];
    Tally met;               /* by feature: the positions that have it */
    Tally taken_up[METHODS]; /* and the effort spent on them */
    uint32_t count;
} Frontier;

bool frontier_open(Frontier *frontier, Sandbox *box, Arena *arena);
void frontier_close(Frontier *frontier);

/* Gives a node the features of the position that has just been surveyed, and tells whether any of
 * them is rare. */
bool frontier_describe(Frontier *frontier, Node *node, const Survey *survey);

/* Adds the node that has just been described. */
void frontier_add(Frontier *frontier, Node *node, const Survey *survey);

/* Adds a node that differs from its parent only in where things have walked to. */
void frontier_add_alike(Frontier *frontier, Node *node);

/* The lane that has had least of its share; NULL once only those that go by chance have nodes. */
Lane *frontier_lane(Frontier *frontier);
Method lane_method(const Lane *lane);

/* Counts a rollout from a node against its like, by the work that it took. */
void frontier_charge(Frontier *frontier, const Lane *lane, const Node *node, uint64_t work);

/* Notes rounds that have been done from a node. Any number is allowed. */
void node_add_rounds(Node *node, Method method, int rounds);

/* Takes up the lane's best node. NULL if it has found none yet, and should be asked again. */
Node *frontier_take(Frontier *frontier, Lane *lane);

#endif
