/* Something to attempt that may take several hauls, of which none would look like progress alone.
 * Projects are drawn by chance from what the player can get at. */
#ifndef SOLVER_PROJECT_H
#define SOLVER_PROJECT_H

#include "solver/haul.h"
#include "solver/rng.h"
#include "solver/tally.h"

enum { MAX_PARTS = 8, MAX_STOCK = 64 };

struct Project {
    Delivery parts[MAX_PARTS];
    int count;
    Cell stand; /* after those, a walk to here unless it is NOWHERE, */
    Dir way;    /* and some steps this way */
    int steps;

    /* Of a sentence. */
    uint64_t name; /* the same wherever it is to stand */
    bool wins;     /* it gives WIN a new use */
};

/* What there is to build with. */
struct Supply {
    const Survey *survey; /* measured */
    const Walk *walk;     /* of the player who is to build */
    Rng *rng;
    const Unit *loads[MAX_STOCK]; /* that can be pushed now */
    int load_count;
    const Unit *anchors[MAX_STOCK]; /* words that a sentence could be built around */
    int anchor_count;
};

/* `tried` counts the sentences chosen so far, so that others get their turn. */
Project project_choose(const Walk *walk, Rng *rng, Tally *tried);

#endif
