/* Sorts positions into situations, and decides which to work on next.
 *
 * The positions of a situation have the same rules and census, and an area of about one size.
 * Effort goes to the situations that are least like those that have had much already. */
#ifndef SOLVER_SITUATION_H
#define SOLVER_SITUATION_H

#include "solver/features.h"

enum { WORK_PER_EFFORT = 128 };

/* What the situations of a group have in common. */
typedef enum {
    SAME_SITUATION, /* a group of one */
    SAME_RULES,
    SAME_CENSUS,
    GROUPINGS
} Grouping;

typedef struct Situation {
    struct Situation *next;     /* in its hash bucket */
    Tally tally;                /* of its features and tries; the salt is its key */
    uint64_t *work[GROUPINGS];  /* spent on each of its groups */
    int handicap;               /* added to its rank, for how it differs from the root's */
    int damage;                 /* the least of any of its positions */
    uint64_t yield;             /* positions kept by working on it */
    Heap queues[FEATURE_TYPES]; /* of positions, by the type of feature for which they were kept */
} Situation;

typedef struct {
    Survey *survey;
    Arena *arena;
    Situation **buckets;
    uint64_t *work; /* by a group's hash; a few may share, which does little harm */
    size_t size;    /* of both */
    Tally tally;    /* whose slots they all share */
    Heap queue;     /* of every situation */
    uint64_t root_rules;
    bool *root_area; /* by cell */
} Situations;

bool situations_open(Situations *all, Survey *survey, Arena *arena);
void situations_close(Situations *all);

/* That of the sandbox's position, which is added if it is new. NULL if there is no room. */
Situation *situations_find(Situations *all);

/* The one to work on next. NULL if it has not decided yet, and should be asked again. */
Situation *situations_choose(Situations *all);

void situation_charge(Situation *situation, uint64_t work, uint64_t yield);

#endif
