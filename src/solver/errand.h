/* An answer as a list of errands, each of which can be done again from a different position. */
#ifndef SOLVER_ERRAND_H
#define SOLVER_ERRAND_H

#include "solver/rollout.h"

typedef enum {
    ERRAND_MOVES, /* no more is known than its moves */
    ERRAND_STEPS, /* a walk, and then some steps in one direction */
    ERRAND_HAUL   /* taking one load to a cell */
} ErrandType;

typedef struct {
    ErrandType type;
    int first, count;         /* its moves in the answer */
    const Snapshot *position; /* before them */
    uint64_t key;             /* of that */

    int steered;
    Cell from;  /* where the player starts; NOWHERE if the moves no longer apply */
    Cell stand; /* and where it is before the steps, or before the haul's last push */
    Dir dir;
    int steps;
    const Unit *load; /* that those push, or NULL */
    Cell load_from, load_to;
    bool any_way;

    const Unit *landmark; /* what the errand ends at or beside, or NULL */
    Cell landmark_cell;
} Errand;

enum { MAX_ERRANDS = 1000 };

typedef struct {
    ArchivedPosition root; /* all zeros */
    Answer *answer;
    Errand *errands, *scratch;
    int count;
    Arena positions;
} Itinerary;

bool itinerary_open(Itinerary *itinerary, Arena *arena);
void itinerary_close(Itinerary *itinerary);

/* Finds the errands of the itinerary's answer. Where a haul ends is partly left to chance. */
void itinerary_divide(Itinerary *itinerary, Rollout *rollout);

/* Does the errand from where the rollout stands: by its own moves if they still apply, and
 * otherwise by new ones. With `relative`, it ends as near its landmark as it did. */
bool errand_redo(const Errand *errand, const Answer *answer, Rollout *rollout, bool relative);

#endif
