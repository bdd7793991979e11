/* A run of moves chosen by chance, which reports the positions of interest as it passes them. */
#ifndef SOLVER_ROLLOUT_H
#define SOLVER_ROLLOUT_H

#include "solver/rng.h"
#include "solver/survey.h"

enum { MAX_ROLLOUT = 1024 }; /* moves */

typedef struct Rollout Rollout;

/* Told of the sandbox's position. True if it keeps it, so that later moves count from there. */
typedef bool Listener(void *context, const Rollout *rollout);

struct Rollout {
    Survey *survey;
    Listener *listener;
    void *context;
    Rng rng;

    uint64_t deadline;       /* in work */
    uint64_t rules_hash;     /* as last taken */
    Move moves[MAX_ROLLOUT]; /* since the latest position that was kept */
    int count, cost;
    int reported; /* how many of them */
};

/* Sets out from the sandbox's position. */
void rollout_start(Rollout *rollout);
bool rollout_is_over(const Rollout *rollout);

/* False, and the move is left out, if it changed nothing or the rollout is over. */
bool rollout_play(Rollout *rollout, Move move);

/* Takes the gist afresh, and tells whether it has changed. */
bool rollout_has_news(Rollout *rollout);

/* Does nothing unless there has been a move since the last report. */
void rollout_report(Rollout *rollout);

#endif
