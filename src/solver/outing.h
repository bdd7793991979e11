/* A run of moves chosen by chance, which reports the positions of interest as it passes them. */
#ifndef SOLVER_OUTING_H
#define SOLVER_OUTING_H

#include "solver/dice.h"
#include "solver/survey.h"

enum { MAX_OUTING = 1024 }; /* moves */

typedef struct Outing Outing;

/* Told of the sandbox's position. True if it keeps it, so that later moves count from there. */
typedef bool Listener(void *context, const Outing *outing);

struct Outing {
    Survey *survey;
    Listener *listener;
    void *context;
    Dice dice;

    uint64_t deadline;      /* in work */
    uint64_t gist;          /* as last taken */
    Move moves[MAX_OUTING]; /* since the latest position that was kept */
    int count, cost;
    int reported; /* how many of them */
};

/* Sets out from the sandbox's position. */
void outing_start(Outing *outing);
bool outing_is_over(const Outing *outing);

/* False, and the move is left out, if it changed nothing or the outing is over. */
bool outing_play(Outing *outing, Move move);

/* Takes the gist afresh, and tells whether it has changed. */
bool outing_has_news(Outing *outing);

/* Does nothing unless there has been a move since the last report. */
void outing_report(Outing *outing);

#endif
