/* The positions that the explorer has kept. One is kept if it has a feature that few others in its
 * situation have, and it joins the situation's queue for that type of feature. It is also kept if a
 * sighting wants it, or if the sweep has reached it in a cramped area. */
#ifndef SOLVER_ARCHIVE_H
#define SOLVER_ARCHIVE_H

#include "solver/sighting.h"
#include "solver/situation.h"

typedef struct ArchivedPosition {
    Situation *situation;
    const Trail *trail;
    const Snapshot *position;
    int length; /* in moves from the root */
    int damage; /* about how many words have lost their freedom */
} ArchivedPosition;

typedef struct {
    Situations situations;
    Sightings sightings;
    Survey *survey;
    Arena *arena;
    KeySet kept;
    Heap unswept;    /* the positions in a cramped area that the sweep has yet to take */
    bool roomy;      /* the root's area is not cramped, so none is swept */
    bool sweeping;   /* the position that was last taken is the sweep's */
    int sound_words; /* so many free words make a position without damage */
    int damage;      /* of the position that was last offered */
} Archive;

bool archive_open(Archive *archive, Survey *survey, Arena *arena);
void archive_close(Archive *archive);

/* Returns the sandbox's position, which `played` reached, if it is worth keeping; or else NULL. */
const ArchivedPosition *archive_offer(Archive *archive, Situation *situation,
                                      const ArchivedPosition *parent, const Answer *played);

/* A way to choose positions: each FeatureType is one, and these are the last. */
enum { BY_SIGHTING = FEATURE_TYPES, BY_SWEEP, STRATEGY_COUNT };

/* The strategy's next position, or NULL if it has none just now. The sweep takes each once. */
const ArchivedPosition *archive_take(Archive *archive, int strategy);

#endif
