/* What a search is to bring about: a win, unless something else is asked for. */
#ifndef SOLVER_GOAL_H
#define SOLVER_GOAL_H

#include "engine/game.h"

typedef enum {
    GOAL_WON,     /* by WIN, END or DONE */
    GOAL_OUTCOME, /* by one of them in particular */
    GOAL_BONUS,   /* collected */
    GOAL_RULE,    /* written and in force */
    GOAL_BECOME   /* the level ends by turning into `object` */
} GoalType;

enum { MAX_GOAL_WORDS = 16 };

/* All zeros asks for a win. */
typedef struct {
    GoalType type;
    Outcome outcome;
    Word words[MAX_GOAL_WORDS]; /* of the sentence */
    int word_count;
    Word object;
    uint64_t rule; /* a hash of the subject, conditions, verb and object */
} SearchGoal;

enum { GOAL_ERROR_SIZE = 128 };

/* Reads "win", "end", "done", "bonus" or a sentence with one subject and one object, in any case.
 * On failure, `error` says why. */
bool goal_parse(const char *text, const Level *level, SearchGoal *goal,
                char error[GOAL_ERROR_SIZE]);

bool goal_met(const SearchGoal *goal, const Game *game);

#endif
