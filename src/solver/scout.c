#include "solver/scout.h"

#include <string.h>

enum {
    BRIEF_WORK = 200000,   /* of shortening, plus a quarter of what finding took */
    ROUND_PATIENCE = 1000, /* work without a gain that ends a round, for each move */
    PATIENCE = 3000,       /* and all of them, for each move squared, */
    PATIENT_LENGTH = 50,   /* where a shorter answer counts as this long */
    LEAST_EXPLORATION = 50000,
    SLACK = 100,         /* moves, plus a quarter, by which another answer may exceed the best */
    STALLED_WORK = 20000 /* without a position kept, plus a quarter of all */
};

static void explore_from(Scout *scout, int moves)
{
    int limit = scout->answered ? scout->best.count * 5 / 4 + SLACK : MAX_ANSWER;
    explorer_open(&scout->explorer, scout->box, scout->allowance, scout->best.moves, moves,
                  limit < MAX_ANSWER ? limit : MAX_ANSWER, scout->rng++);
    scout->exploring = true;
}

static void stop_exploring(Scout *scout)
{
    scout->positions += scout->explorer.archive.kept.count;
    explorer_close(&scout->explorer);
    scout->exploring = false;
}

void scout_open(Scout *scout, Sandbox *box, Allowance *allowance, Shortening shortening)
{
    scout->box = box;
    scout->allowance = allowance;
    scout->shortening = shortening;
    scout->answered = scout->finished = sandbox_solved(box);
    explore_from(scout, 0);
}

void scout_close(Scout *scout)
{
    stop_exploring(scout);
    shortener_close(&scout->shortener);
}

bool scout_offer(Scout *scout, const Move *moves, int count)
{
    count = sandbox_replay(scout->box, moves, count < MAX_ANSWER ? count : MAX_ANSWER);
    if (count <= 0)
        return count == 0;
    memmove(scout->found.moves, moves, (size_t)count * sizeof *moves);
    scout->found.count = count;
    stop_exploring(scout);
    if (!scout->answered) {
        scout->best = scout->found;
        scout->answered = true;
        scout->answered_at = scout->improved_at = scout->work;
        scout->finished =
            !shortener_open(&scout->shortener, scout->box, &scout->best, scout->allowance);
    }
    if (!scout->finished)
        shortener_start(&scout->shortener, &scout->found);
    return true;
}

static void explore(Scout *scout)
{
    Explorer *explorer = &scout->explorer;
    if (explorer->exhausted || (scout->answered && scout->work > scout->explore_until)) {
        stop_exploring(scout);
        scout->finished = !scout->answered;
        if (scout->answered)
            shortener_start(&scout->shortener, &scout->best);
        return;
    }
    if (explorer_step(explorer))
        scout->kept_at = scout->work;
    if (explorer->answer && trail_read(explorer->answer, &scout->found))
        scout_offer(scout, scout->found.moves, scout->found.count);
}

/* Rounds alternate: back to the best answer, or on to another, from the root or part of the way. */
static void next_round(Scout *scout)
{
    if (++scout->round % 2 == 0) {
        shortener_start(&scout->shortener, &scout->best);
        return;
    }
    explore_from(scout, one_in(&scout->rng, 2) ? 0 : roll(&scout->rng, scout->best.count));
    uint64_t work = LEAST_EXPLORATION + 2 * scout->answered_at;
    uint64_t most = (scout->work - scout->answered_at) / 2;
    scout->explore_until = scout->work + (work < most ? work : most);
}

static bool has_shortened_enough(const Scout *scout)
{
    int length = scout->best.count > PATIENT_LENGTH ? scout->best.count : PATIENT_LENGTH;
    if (scout->shortening == SHORTEN_BRIEFLY)
        return scout->work > BRIEF_WORK + scout->answered_at + scout->answered_at / 4;
    return scout->shortening == SHORTEN_WELL &&
           scout->work - scout->improved_at > (uint64_t)PATIENCE * (uint64_t)(length * length);
}

void scout_step(Scout *scout)
{
    uint64_t before = scout->box->work;
    int length = scout->best.count;
    if (scout->allowance->spent || (scout->answered && has_shortened_enough(scout)))
        scout->finished = true;
    else if (scout->exploring)
        explore(scout);
    else if (scout->shortener.idle > (uint64_t)ROUND_PATIENCE * (uint64_t)length)
        next_round(scout);
    else
        shortener_step(&scout->shortener);
    scout->work += scout->box->work - before;
    if (scout->best.count < length)
        scout->improved_at = scout->work;
}

bool scout_is_stalled(const Scout *scout)
{
    return !scout->answered && scout->work - scout->kept_at > STALLED_WORK + scout->work / 4;
}
