/* The positions that the explorer has kept. One is kept if it has a feature that few others in its
 * situation have, and it joins the situation's queue for that type of feature. It is also kept if a
 * sighting wants it. */
#ifndef SOLVER_ARCHIVE_H
#define SOLVER_ARCHIVE_H

#include "solver/rng.h"
#include "solver/sighting.h"
#include "solver/situation.h"

typedef struct ArchivedPosition {
    Situation *situation;
    const Trail *trail;
    const Snapshot *position;
    int depth; /* in walks and hauls from the root */
    bool calm;
} ArchivedPosition;

typedef struct {
    Situations situations;
    Sightings sightings;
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
} Arrival;

/* Returns the sandbox's position if it is worth keeping, or else NULL. */
const ArchivedPosition *archive_offer(Archive *archive, Situation *situation,
                                      const Arrival *arrival);

/* Each takes the next position of one of the orders, where it goes back in further down. NULL if
 * there is none this time. */
const ArchivedPosition *archive_by_place(Archive *archive);
const ArchivedPosition *archive_by_pattern(Archive *archive);
const ArchivedPosition *archive_by_sighting(Archive *archive);

#endif
