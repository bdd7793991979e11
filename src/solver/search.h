/* Searches for a win by playing a private copy of the game. It runs in slices of work, reads no
 * clock and seeds its own random numbers, so equal work always gives equal results. It never prints
 * or exits, and has no globals. */
#ifndef SOLVER_SEARCH_H
#define SOLVER_SEARCH_H

#include "solver/goal.h"

typedef enum {
    SEARCH_RUNNING, /* no verdict yet; a caller that stops here has given up */
    SEARCH_SOLVED,
    SEARCH_UNSOLVABLE, /* proven */
    SEARCH_NO_MEMORY,  /* gave up at the memory limit */
    SEARCH_UNPROVEN    /* gave up: nothing is left to try, but undo or the past could matter */
} Verdict;

/* How long to go on shortening an answer before calling it the result. */
typedef enum {
    SHORTEN_BRIEFLY, /* for a fraction of the work that finding it took */
    SHORTEN_WELL,    /* until that has long stopped gaining */
    SHORTEN_ALWAYS   /* until it is proven shortest, or the caller stops */
} Shortening;

typedef struct {
    SearchGoal goal;
    Shortening shortening;
    bool shortest;        /* find the fewest moves, and prove it */
    size_t memory;        /* the most bytes to use; 0 for 1 GiB */
    uint8_t frozen_seats; /* co-op: a bit for each seat that may not move */
} SearchOptions;

typedef struct {
    uint64_t work;      /* turns played, and all else in proportion; a million take some 0.3 s */
    uint64_t positions; /* distinct ones stored */
    size_t memory;      /* bytes in use */
    int at_least;       /* no solution has fewer moves */
} Effort;

typedef struct Search Search;

/* Searches from where `game` stands, which may be any position. The game is only read, and only
 * during this call. NULL if memory runs out. */
Search *search_new(const Game *game, SearchOptions options);
void search_free(Search *search);

/* Before the first run: gives the search an answer to start from. False if the moves do not reach
 * the goal, or take over MAX_OFFER to do so. */
bool search_offer(Search *search, const Move *moves, int count);
enum { MAX_OFFER = 20000 };

/* Does about `work` more work, or less if it reaches a verdict. */
Verdict search_run(Search *search, uint64_t work);

/* The same, by the clock: searches for up to `seconds`. */
Verdict search_run_for(Search *search, double seconds);

Effort search_effort(const Search *search);

/* The best answer so far, which has been replayed and wins on its last move; NULL if there is
 * none. While the verdict is SEARCH_RUNNING, an answer is still being shortened. The moves last
 * until the next run. */
const Move *search_answer(const Search *search, int *length);

#endif
