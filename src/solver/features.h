/* What tells one position from another in the same situation. Each feature is a hash. */
#ifndef SOLVER_FEATURES_H
#define SOLVER_FEATURES_H

#include "solver/survey.h"

typedef enum {
    FEATURE_PLACE,   /* where one unit is, or how it lies to one other */
    FEATURE_PATTERN, /* all that is joined, stacked or touching, wherever it is */
    FEATURE_LAYOUT,  /* where objects have moved to, with the pattern if any have */
    FEATURE_TYPES
} FeatureType;

enum { MAX_FEATURES = 64, MAX_DISPLACED = 24 };

typedef struct {
    uint64_t hashes[MAX_FEATURES];
    int count;
} FeatureList;

typedef struct {
    FeatureList lists[FEATURE_TYPES];
    const Unit *displaced[MAX_DISPLACED]; /* not as they started, less most of those in crowds */
    int displaced_count;
    int free_words; /* those that could be pushed to a fair part of the area; a WIN is three */
} Features;

static inline void feature_add(FeatureList *list, uint64_t hash)
{
    if (list->count < MAX_FEATURES)
        list->hashes[list->count++] = hash;
}

/* It needs the area. */
void features_find(Survey *survey, Features *features);

#endif
