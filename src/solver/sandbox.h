/* The private game that a search plays in, and the positions that it saves and returns to. */
#ifndef SOLVER_SANDBOX_H
#define SOLVER_SANDBOX_H

#include "engine/state.h"
#include "solver/goal.h"
#include "solver/memory.h"
#include "solver/scope.h"

/* A saved position: a few bytes for each unit that differs from the level's start. Where the whole
 * past matters, it is the moves from the root instead. */
typedef struct Snapshot Snapshot;

/* The moves that led somewhere, newest stretch first. NULL is the root. */
typedef struct Trail {
    const struct Trail *earlier;
    uint16_t count;
    Move moves[];
} Trail;

/* The word game meters its own work, in steps far smaller than a turn. */
enum { BUDGET_PER_WORK = 64 };

enum { MAX_ANSWER = 20000 }; /* moves */

typedef struct {
    Move moves[MAX_ANSWER];
    int count;
} Answer;

typedef struct {
    Game *game;
    Game *root; /* where the search began */
    Scope scope;
    SearchGoal goal;
    uint64_t work;
    uint64_t moment; /* rises whenever the position may have changed */

    KeyFilter exact, rough;
    uint8_t *bytes; /* a position being written */
    size_t byte_limit;
    Answer since_root; /* kept only if the whole past matters */
} Sandbox;

/* False if memory runs out; it must be closed either way. */
bool sandbox_open(Sandbox *box, const Game *game, uint8_t frozen_seats);
void sandbox_close(Sandbox *box);
size_t sandbox_bytes(const Game *game); /* about what a sandbox for it will use */

bool sandbox_play(Sandbox *box, Move move); /* whether it changed anything */
void sandbox_rewind(Sandbox *box);          /* to the root */

const Snapshot *sandbox_save(Sandbox *box, Arena *arena); /* NULL if there is no room */
void sandbox_load(Sandbox *box, const Snapshot *position);

/* Whether the latest turn moved a word, or made or destroyed anything. */
bool sandbox_was_eventful(const Sandbox *box);

static inline bool sandbox_solved(const Sandbox *box)
{
    return box->goal.type == GOAL_WON ? game_won(box->game) : goal_met(&box->goal, box->game);
}

/* Whether nothing can be played from here, the level being over. */
bool sandbox_over(const Sandbox *box);

/* Positions with one exact key play alike for ever. A rough key ignores the order of units, the
 * dice and all but the latest turn, so it merges many more and can prove nothing. */
uint64_t sandbox_exact_key(Sandbox *box);
uint64_t sandbox_rough_key(Sandbox *box);

/* Plays from the root, and returns how many of the moves it took to reach the goal; -1 if they do
 * not. */
int sandbox_replay(Sandbox *box, const Move *moves, int count);

void answer_append(Answer *answer, const Move *moves, int count);
const Trail *trail_add(Arena *arena, const Trail *earlier, const Move *moves, int count);
bool trail_read(const Trail *trail, Answer *answer); /* false if it is too long */

#endif
