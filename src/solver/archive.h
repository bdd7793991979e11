/* The positions that the explorer has kept. One is kept if it has a feature that few others in its
 * situation have, and it joins the situation's queue for that type of feature. */
#ifndef SOLVER_ARCHIVE_H
#define SOLVER_ARCHIVE_H

#include "solver/rng.h"
#include "solver/situation.h"

typedef struct ArchivedPosition {
    const struct ArchivedPosition *parent;
    Situation *situation;
    const Trail *trail; /* whose newest stretch leads from the parent */
    const Snapshot *position;
    int depth; /* in walks and hauls from the root */
    bool calm;
} ArchivedPosition;

typedef struct {
    Situations situations;
    Survey *survey;
    Arena *arena;
    Rng rng;
    KeySet kept;
} Archive;

bool archive_open(Archive *archive, Survey *survey, Arena *arena);
void archive_close(Archive *archive);

/* How the sandbox's position was reached. */
typedef struct {
    const ArchivedPosition *parent; /* the latest on the way that was kept */
    const Move *moves;              /* since then */
    int count, depth;
    const Flood *walk; /* where the player can go, if the position is calm */
    bool exhaustive;   /* it is one of all the successors of its parent, and is kept if it is new */
} Arrival;

/* Returns the sandbox's position if it is worth keeping, or else NULL. */
const ArchivedPosition *archive_offer(Archive *archive, Situation *situation,
                                      const Arrival *arrival);

/* Keeps a successor that is taken to be in its parent's situation. It needs no survey. */
void archive_add_step(Archive *archive, const Arrival *arrival);

/* The best position in a queue that is not empty. It goes back in, further down, unless `once`. */
const ArchivedPosition *archive_take(Heap *queue, bool once);

#endif
