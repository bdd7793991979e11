#include "solver/variation.h"

#include <string.h>

#include "solver/tactics.h"
#include "util/alloc.h"

enum { MAX_TRIAL_WORK = 200000 };

/* One attempt. The rollout stands before `errands`, which are a copy of the current ones. */
typedef struct {
    Rollout *rollout;
    const Answer *answer;
    Errand *errands;
    int count;
    int unchanged; /* so many at the end are as they were */
} Trial;

/* From 0 to below `limit`, and mostly small. */
static int few(Trial *trial, int limit)
{
    int number = roll_small(&trial->rollout->rng, 5);
    return number < limit ? number : roll(&trial->rollout->rng, limit);
}

static void mark_changed(Trial *trial, int at)
{
    if (trial->unchanged > trial->count - 1 - at)
        trial->unchanged = trial->count - 1 - at;
}

static void drop_errands(Trial *trial, int at, int count)
{
    mark_changed(trial, at + count - 1);
    trial->count -= count;
    memmove(trial->errands + at, trial->errands + at + count,
            (size_t)(trial->count - at) * sizeof(Errand));
}

/* The changes. Each begins at the trial's first errand, and there is at least one. */

static void drop_some(Trial *trial)
{
    drop_errands(trial, 0, 1 + few(trial, trial->count));
}

/* Plans the errand afresh, mostly to end a little differently. */
static void retarget(Trial *trial)
{
    Rng *rng = &trial->rollout->rng;
    const Cell *step = trial->rollout->survey.board->step;
    Errand *errand = trial->errands;
    Cell shift = 0;
    for (int steps = roll(rng, 4); steps > 0; steps--)
        shift += step[roll(rng, 4)];
    if (errand->type == ERRAND_HAUL) {
        errand->load_to = (one_in(rng, 4) ? errand->load_from : errand->load_to) + shift;
        errand->any_way = !one_in(rng, 3);
        errand->dir = (Dir)roll(rng, 4);
    } else if (one_in(rng, 2)) {
        errand->steps += roll(rng, 3) - 1;
    } else {
        Dir dir = (Dir)roll(rng, 4);
        errand->stand += step[errand->dir] - step[dir] + (errand->load ? 0 : shift);
        errand->dir = dir;
    }
    errand->from = NOWHERE;
    mark_changed(trial, 0);
}

/* Does something new, in place of any number of errands. */
static void insert_tactic(Trial *trial)
{
    play_tactic(trial->rollout);
    drop_errands(trial, 0, few(trial, trial->count + 1));
}

/* Leaves out, swaps or replaces single moves, which is all that helps where timing counts. */
static void edit_moves(Trial *trial)
{
    Rollout *rollout = trial->rollout;
    int errands = 1 + few(trial, trial->count), count = 0;
    for (int i = 0; i < errands; i++)
        count += trial->errands[i].count;
    const Move *moves = trial->answer->moves + trial->errands[0].first;
    int at = roll(&rollout->rng, trial->errands[0].count), gap = 1 + few(trial, count - at);
    int second = one_in(&rollout->rng, 2) ? at + gap + few(trial, 16) : count;
    for (int i = 0; i < count; i++) {
        for (int left = i == at ? few(trial, gap + 1) : 0; left > 0; left--)
            rollout_play(rollout, one_in(&rollout->rng, 2) ? moves[at + roll(&rollout->rng, gap)]
                                                           : rollout_any_key(rollout));
        if ((i < at || i >= at + gap) && i != second)
            rollout_play(rollout, moves[i]);
    }
    drop_errands(trial, 0, errands);
}

static const struct {
    void (*apply)(Trial *trial);
    int weight;
} CHANGES[] = {{drop_some, 3}, {retarget, 2}, {insert_tactic, 9}, {edit_moves, 6}};

/* Does the errands until the goal is reached, or the position is one that the current answer
 * passes. Returns the move of that answer from which to go on, or -1 on failure. */
static int run_trial(Trial *trial)
{
    Rollout *rollout = trial->rollout;
    Sandbox *box = rollout->survey.box;
    bool relative = !one_in(&rollout->rng, 3);
    int failures_allowed = one_in(&rollout->rng, 2);
    for (int i = 0; i < trial->count && !rollout->over; i++) {
        const Errand *errand = &trial->errands[i];
        bool rest_unchanged = i >= trial->count - trial->unchanged;
        if (rest_unchanged && sandbox_rough_key(box) == errand->key)
            return errand->first;
        /* What is still to do seldom shrinks by half. */
        if (rest_unchanged &&
            rollout->played.count + (trial->answer->count - errand->first) / 2 > rollout->room)
            return -1;
        if (!errand_redo(errand, trial->answer, rollout, relative) && failures_allowed-- == 0)
            break;
    }
    return sandbox_solved(box) ? trial->answer->count : -1;
}

int play_variation(const Itinerary *itinerary, Rollout *rollout, int limit)
{
    int at = roll(&rollout->rng, itinerary->count), left = itinerary->count - at;
    Trial trial = {rollout, itinerary->answer, itinerary->scratch, left, left};
    memcpy(trial.errands, itinerary->errands + at, (size_t)left * sizeof(Errand));
    rollout->survey.box->work += (uint64_t)left / 64;

    rollout_start(rollout, &itinerary->root, trial.errands[0].position);
    answer_append(&rollout->played, trial.answer->moves, trial.errands[0].first);
    rollout->room = limit;
    rollout->deadline += MAX_TRIAL_WORK;

    void (*apply)(Trial *) = drop_some;
    for (int i = 0, total = 0; i < COUNT_OF(CHANGES); i++)
        if (displaces(&rollout->rng, CHANGES[i].weight, &total))
            apply = CHANGES[i].apply;
    apply(&trial);
    return run_trial(&trial);
}
