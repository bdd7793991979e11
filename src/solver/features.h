/* What tells one position from another in the same situation. Each feature is a hash. */
#ifndef SOLVER_FEATURES_H
#define SOLVER_FEATURES_H

#include "solver/survey.h"

typedef enum {
    FEATURE_PLACE,   /* where one unit is, or which two are joined or stacked */
    FEATURE_PHRASES, /* all that is joined or stacked, wherever it is */
    FEATURE_PAIR,    /* where two units are, one of which has just moved */
    FEATURE_TYPES
} FeatureType;

enum { MAX_FEATURES = 64 };

typedef struct {
    uint64_t hashes[MAX_FEATURES];
    int count;
} FeatureList;

static inline void feature_add(FeatureList *list, uint64_t hash)
{
    if (list->count < MAX_FEATURES)
        list->hashes[list->count++] = hash;
}

/* Finds every type but the last. It needs a sketch. */
void features_find(const Survey *survey, FeatureList lists[FEATURE_PAIR]);

/* Leaves out `walker`, which may be NULL. */
void features_find_pairs(Sandbox *box, const Unit *walker, FeatureList *list);

/* Whether there are too many of the unit's kind to tell apart. */
static inline bool is_in_crowd(const Board *board, const Unit *unit)
{
    enum { CROWD = 8 };
    return !kind_is_text(unit->kind) && board->by_noun[kind_word(unit->kind)].count > CROWD;
}

#endif
