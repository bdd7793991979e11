#include "solver/search.h"

#include <stdlib.h>

#include "solver/prover.h"
#include "util/clock.h"

enum { USUAL_MEMORY = 1 << 30, WORK_PER_GLANCE = 1000 };

struct Search {
    SearchOptions options;
    Allowance allowance;
    Sandbox box;
    Prover prover;
    Verdict verdict;
    bool answered;
    Answer answer;
};

Search *search_new(const Game *game, SearchOptions options)
{
    Search *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    search->options = options;
    search->allowance.limit = options.memory ? options.memory : USUAL_MEMORY;
    if (!sandbox_open(&search->box, game, options.frozen_seats, &search->allowance)) {
        sandbox_close(&search->box);
        free(search);
        return NULL;
    }
    prover_open(&search->prover, &search->box, &search->allowance);
    if (game_won(game)) {
        search->answered = true;
        search->verdict = SEARCH_SOLVED;
    }
    return search;
}

void search_free(Search *search)
{
    if (!search)
        return;
    prover_close(&search->prover);
    sandbox_close(&search->box);
    free(search);
}

static Verdict step(Search *search)
{
    Prover *prover = &search->prover;
    Answer *answer = &search->answer;
    if (search->allowance.spent)
        return SEARCH_NO_MEMORY;
    if (prover->exhausted)
        return search->box.scope.provable ? SEARCH_UNSOLVABLE : SEARCH_UNPROVEN;
    prover_step(prover);
    if (!prover->answer)
        return SEARCH_RUNNING;
    search->answered = trail_read(prover->answer, answer) &&
                       sandbox_replay(&search->box, answer->moves, answer->count) == answer->count;
    return search->answered ? SEARCH_SOLVED : SEARCH_UNPROVEN;
}

Verdict search_run(Search *search, uint64_t work)
{
    uint64_t start = search->box.work;
    while (search->verdict == SEARCH_RUNNING && search->box.work - start < work)
        search->verdict = step(search);
    return search->verdict;
}

Verdict search_run_for(Search *search, double seconds)
{
    int64_t start = clock_ms();
    while (search_run(search, WORK_PER_GLANCE) == SEARCH_RUNNING &&
           (double)(clock_ms() - start) < seconds * 1000)
        continue;
    return search->verdict;
}

Effort search_effort(const Search *search)
{
    return (Effort){.work = search->box.work,
                    .positions = search->prover.seen.count,
                    .memory = search->allowance.used,
                    .at_least = search->prover.depth + 1};
}

const Move *search_answer(const Search *search, int *length)
{
    *length = search->answered ? search->answer.count : 0;
    return search->answered ? search->answer.moves : NULL;
}
