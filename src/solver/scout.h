/* Finds an answer, and then better ones. After the first it takes turns at shortening what it has,
 * and at exploring afresh for one that goes another way. It proves nothing. */
#ifndef SOLVER_SCOUT_H
#define SOLVER_SCOUT_H

#include "solver/explorer.h"
#include "solver/search.h"
#include "solver/shortener.h"

typedef struct {
    Sandbox *box;
    Allowance *allowance;
    Shortening shortening;
    Answer best; /* it has been replayed */
    bool answered, finished;

    Explorer explorer;
    Shortener shortener;
    bool exploring;
    Answer found;       /* by the explorer */
    uint64_t positions; /* kept by the explorers that are closed */
    Rng rng;
    int round;

    /* Its own work: in all, and when it last kept a position, first answered, and last gained. */
    uint64_t work, kept_at, answered_at, improved_at, explore_until;
} Scout;

void scout_open(Scout *scout, Sandbox *box, Allowance *allowance, Shortening shortening);
void scout_close(Scout *scout); /* may be repeated, and leaves the best answer */

/* Goes on from these moves, cut where they reach the goal. False if they do not. */
bool scout_offer(Scout *scout, const Move *moves, int count);

void scout_step(Scout *scout);

/* Whether it has no answer, and seems to have seen all that it ever will. */
bool scout_is_stalled(const Scout *scout);

#endif
