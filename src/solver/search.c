/* Shares the work and the memory between two searches. The prover goes breadth first, and alone can
 * prove anything. The scout finds most answers, and shortens them. */
#include "solver/search.h"

#include <stdlib.h>

#include "solver/prover.h"
#include "solver/scout.h"
#include "util/clock.h"

enum {
    USUAL_MEMORY = 1 << 30,
    WORK_PER_CLOCK_CHECK = 1000,
    WORK_PER_SWITCH = 500,
    HEAD_START = 20000, /* until which the two share alike */
    MAJOR_SHARE = 32,   /* to 1, after that, */
    NARROW_SHARE = 2    /* or while the prover may be near its end */
};

_Static_assert((int)MAX_OFFER == (int)MAX_ANSWER, "search.h states the limit");

typedef struct {
    Allowance allowance;
    uint64_t work;
    bool retired;
} Worker;

struct Search {
    SearchOptions options;
    size_t fixed_bytes;
    Sandbox box;
    Verdict verdict;

    Worker proving, scouting;
    Prover prover;
    Scout scout;        /* which holds the answer, whoever found it */
    uint64_t positions; /* of the prover, once it is closed */
};

Search *search_new(const Game *game, SearchOptions options)
{
    Search *search = calloc(1, sizeof *search);
    if (!search)
        return NULL;
    size_t bytes = options.memory ? options.memory : USUAL_MEMORY;
    size_t fixed_bytes = sizeof *search + sandbox_bytes(game);
    if (bytes <= fixed_bytes) {
        search->verdict = SEARCH_NO_MEMORY;
        return search;
    }
    if (!sandbox_open(&search->box, game, options.frozen_seats)) {
        search_free(search);
        return NULL;
    }
    search->options = options;
    search->box.goal = options.goal;
    search->fixed_bytes = fixed_bytes;
    bytes -= fixed_bytes;
    search->scouting.allowance.limit = options.shortest ? bytes / 4 : bytes / 8 * 7;
    search->proving.allowance.limit = bytes - search->scouting.allowance.limit;
    prover_open(&search->prover, &search->box, &search->proving.allowance);
    scout_open(&search->scout, &search->box, &search->scouting.allowance, options.shortening);
    search->verdict = search->scout.answered ? SEARCH_SOLVED : SEARCH_RUNNING;
    return search;
}

static void close_prover(Search *search)
{
    search->positions += search->prover.seen.count;
    prover_close(&search->prover);
}

void search_free(Search *search)
{
    if (!search)
        return;
    close_prover(search);
    scout_close(&search->scout);
    sandbox_close(&search->box);
    free(search);
}

bool search_offer(Search *search, const Move *moves, int count)
{
    return search->verdict == SEARCH_NO_MEMORY || scout_offer(&search->scout, moves, count);
}

static void retire(Worker *worker, Worker *heir)
{
    worker->retired = true;
    heir->allowance.limit += worker->allowance.limit;
}

/* Takes the prover's answer only once it has been played from the root. */
static Verdict accept_proof(Search *search)
{
    Scout *scout = &search->scout;
    Answer *found = &scout->found;
    if (!trail_read(search->prover.answer, found) ||
        sandbox_replay(&search->box, found->moves, found->count) != found->count)
        return SEARCH_UNPROVEN;
    scout->best = *found;
    scout->answered = true;
    return SEARCH_SOLVED;
}

static void prove(Search *search)
{
    Prover *prover = &search->prover;
    if (prover->answer) {
        search->verdict = accept_proof(search);
    } else if (search->proving.allowance.spent) {
        close_prover(search);
        retire(&search->proving, &search->scouting);
    } else if (prover->exhausted) {
        search->verdict = search->box.scope.provable && !search->scout.answered ? SEARCH_UNSOLVABLE
                                                                                : SEARCH_UNPROVEN;
    } else {
        prover_step(prover);
    }
}

static void scout(Search *search)
{
    if (!search->scout.finished) {
        scout_step(&search->scout);
        return;
    }
    scout_close(&search->scout);
    retire(&search->scouting, &search->proving);
}

static Worker *next_worker(Search *search)
{
    bool proving = search->options.shortest || scout_is_stalled(&search->scout);
    Worker *major = proving ? &search->proving : &search->scouting;
    Worker *minor = proving ? &search->scouting : &search->proving;
    if (major->retired || minor->retired)
        return major->retired ? minor : major;
    uint64_t share = !proving && search->prover.narrow ? NARROW_SHARE : MAJOR_SHARE;
    uint64_t due = major->work < HEAD_START ? major->work : HEAD_START + major->work / share;
    return minor->work / WORK_PER_SWITCH < due / WORK_PER_SWITCH ? minor : major;
}

static Verdict judge(const Search *search)
{
    const Scout *scout = &search->scout;
    if (scout->answered && scout->best.count <= search->prover.depth + 1)
        return SEARCH_SOLVED;
    if (scout->answered && !search->options.shortest && search->scouting.retired)
        return SEARCH_SOLVED;
    return search->proving.retired && search->scouting.retired ? SEARCH_NO_MEMORY : SEARCH_RUNNING;
}

Verdict search_run(Search *search, uint64_t work)
{
    const Sandbox *box = &search->box;
    for (uint64_t start = box->work;
         search->verdict == SEARCH_RUNNING && box->work - start < work;) {
        Worker *worker = next_worker(search);
        uint64_t before = box->work;
        (worker == &search->proving ? prove : scout)(search);
        worker->work += box->work - before;
        if (search->verdict == SEARCH_RUNNING)
            search->verdict = judge(search);
    }
    return search->verdict;
}

Verdict search_run_for(Search *search, double seconds)
{
    int64_t start = clock_ms();
    while (search_run(search, WORK_PER_CLOCK_CHECK) == SEARCH_RUNNING &&
           (double)(clock_ms() - start) < seconds * 1000)
        continue;
    return search->verdict;
}

Effort search_effort(const Search *search)
{
    const Scout *scout = &search->scout;
    return (Effort){.work = search->box.work,
                    .positions = search->positions + search->prover.seen.count + scout->positions +
                                 scout->explorer.archive.kept.count,
                    .memory = search->fixed_bytes + search->proving.allowance.used +
                              search->scouting.allowance.used,
                    .at_least = search->prover.depth + 1};
}

const Move *search_answer(const Search *search, int *length)
{
    *length = search->scout.answered ? search->scout.best.count : 0;
    return search->scout.answered ? search->scout.best.moves : NULL;
}
