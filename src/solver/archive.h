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
    bool root_swept; /* the root's area is cramped */
    bool sweeping;   /* the position that was last taken is the sweep's */
    int sound_words; /* so many free words make a position without damage */
    int damage;      /* of the position that was last offered */
} Archive;

bool archive_open(Archive *archive, Survey *survey, Arena *arena);
void archive_close(Archive *archive);

/* Returns the sandbox's position, which `played` reached, if it is worth keeping; or else NULL. */
const ArchivedPosition *archive_offer(Archive *archive, Situation *situation,
                                      const ArchivedPosition *parent, const Answer *played);

/* The ways to choose a position. The first have the values of their FeatureTypes. */
typedef enum { BY_PLACE, BY_PATTERN, BY_LAYOUT, BY_SIGHTING, BY_SWEEP, STRATEGY_COUNT } Strategy;
_Static_assert((int)BY_SIGHTING == (int)FEATURE_TYPES, "a strategy for each type of feature");

/* The strategy's next position, or NULL if it has none just now. The sweep takes each once. */
const ArchivedPosition *archive_take(Archive *archive, Strategy strategy);

#endif
