#include "solver/shortener.h"

#include <string.h>

#include "solver/variation.h"

enum { DRIFT = 4 }; /* the current answer may exceed the shortest by one part in so many */

bool shortener_open(Shortener *shortener, Sandbox *box, Answer *best, Allowance *allowance)
{
    *shortener = (Shortener){.arena.allowance = allowance, .best = best};
    Arena *arena = &shortener->arena;
    return ARENA_ARRAY(arena, shortener->rollout, 1) &&
           rollout_open(shortener->rollout, box, arena) &&
           itinerary_open(&shortener->current, arena) &&
           ARENA_ARRAY(arena, shortener->candidate, 1);
}

void shortener_close(Shortener *shortener)
{
    itinerary_close(&shortener->current);
    arena_clear(&shortener->arena);
}

static void copy_answer(Answer *to, const Answer *from)
{
    to->count = 0;
    answer_append(to, from->moves, from->count);
}

/* Makes the candidate current, if it reaches the goal when it is played from the root. */
static bool adopt_candidate(Shortener *shortener)
{
    Answer *candidate = shortener->candidate;
    candidate->count =
        sandbox_replay(shortener->rollout->survey.box, candidate->moves, candidate->count);
    if (candidate->count <= 0)
        return false;
    copy_answer(shortener->current.answer, candidate);
    itinerary_divide(&shortener->current, shortener->rollout);
    if (candidate->count < shortener->shortest) {
        shortener->shortest = candidate->count;
        shortener->idle = 0;
    }
    if (candidate->count < shortener->best->count)
        copy_answer(shortener->best, candidate);
    return true;
}

/* The moves as they stand once every undo, redo and restart has had its effect. */
static void straighten(Sandbox *box, const Answer *answer, Answer *straight)
{
    int count = 0, first = 0;
    sandbox_rewind(box);
    for (const Move *move = answer->moves; move < answer->moves + answer->count; move++) {
        if (!sandbox_play(box, *move))
            continue;
        if (move->action == ACT_UNDO)
            count -= count > 0;
        else if (move->action == ACT_REDO)
            count++;
        else
            straight->moves[count++] = *move;
    }
    for (int i = 0; i < count; i++)
        first = straight->moves[i].action == ACT_RESTART ? i + 1 : first;
    memmove(straight->moves, straight->moves + first, (size_t)(count - first) * sizeof(Move));
    straight->count = count - first;
}

void shortener_start(Shortener *shortener, const Answer *answer)
{
    shortener->shortest = INT32_MAX;
    straighten(shortener->rollout->survey.box, answer, shortener->candidate);
    if (adopt_candidate(shortener))
        return;
    copy_answer(shortener->candidate, answer);
    adopt_candidate(shortener);
}

static void try_change(Shortener *shortener)
{
    Rollout *rollout = shortener->rollout;
    const Answer *answer = shortener->current.answer;
    int limit = answer->count; /* then each move more is allowed less often */
    while (limit < shortener->shortest + shortener->shortest / DRIFT && limit < MAX_ANSWER &&
           one_in(&rollout->rng, 2))
        limit++;
    int resume = play_variation(&shortener->current, rollout, limit);
    if (resume < 0 || rollout->played.count + answer->count - resume > limit)
        return;
    Answer *candidate = shortener->candidate;
    copy_answer(candidate, &rollout->played);
    answer_append(candidate, answer->moves + resume, answer->count - resume);
    if (candidate->count != answer->count ||
        memcmp(candidate->moves, answer->moves, (size_t)answer->count * sizeof(Move)) != 0)
        adopt_candidate(shortener);
}

void shortener_step(Shortener *shortener)
{
    const Sandbox *box = shortener->rollout->survey.box;
    uint64_t before = box->work;
    try_change(shortener);
    shortener->idle += box->work - before;
}
