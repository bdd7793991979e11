/* Shortens an answer by leaving out parts of it, and steering through what remains. */
#ifndef SOLVER_SHORTENER_H
#define SOLVER_SHORTENER_H

#include "solver/haul.h"

/* A stretch of the answer: a walk, and then one deed or the hauling of one load. */
typedef struct {
    int first, count; /* its moves */
    const Snapshot *position;
    Cell from;  /* where the player starts; NOWHERE if its moves can only be repeated */
    Cell stand; /* where the player makes the last move */
    const Unit *load;
    Cell load_from, load_to;
} Errand;

typedef struct {
    Sandbox *box;
    Answer *answer;
    Arena arena, positions;
    Survey survey;
    Walk walk;
    Haul haul;
    Answer *trial;
    Errand *errands;
    int errand_count;

    bool steering; /* or else every move is an errand of its own */
    int at, gap;   /* the next trial leaves out `gap` errands from `at` */
    int idle_passes;
    bool finished;
} Shortener;

void shortener_open(Shortener *shortener, Sandbox *box, Answer *answer, Allowance *allowance);
void shortener_close(Shortener *shortener); /* may be repeated */

/* Makes one trial. The answer is replaced only by one that has been played from the root. */
void shortener_step(Shortener *shortener);

#endif
