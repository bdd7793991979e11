/* What tells one position from another in the same situation. Each feature is a hash. */
#ifndef SOLVER_FEATURES_H
#define SOLVER_FEATURES_H

#include "solver/survey.h"

typedef enum {
    FEATURE_PLACE,   /* where one unit is, or which two are joined or stacked */
    FEATURE_PHRASES, /* all that is joined or stacked, wherever it is */
    FEATURE_LINEUP,  /* what stands in a row that leads where no player can follow */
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

/* A hash of the placings that are hard to come by, and to undo: which things have left the area and
 * roughly for where, and which stacks the rules may care about. It needs the area. */
uint64_t features_commitments(Survey *survey);

/* How many steps a load in `cell` is from a cell in that direction where a player cannot follow it
 * or get round it; 0 if it would stop before any. */
int steps_to_lane(const Survey *survey, Cell cell, Dir dir);

/* Whether there are too many of the unit's kind to tell apart. */
static inline bool is_in_crowd(const Board *board, const Unit *unit)
{
    enum { CROWD = 8 };
    return !kind_is_text(unit->kind) && board->by_noun[kind_word(unit->kind)].count > CROWD;
}

#endif
