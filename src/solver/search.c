/* Shares the work between two searches. The prover goes breadth first, and alone can prove
 * anything. The scout explores until it has an answer, and then shortens it. */
#include "solver/search.h"

#include <stdlib.h>
#include <string.h>

#include "solver/explorer.h"
#include "solver/prover.h"
#include "solver/shortener.h"
#include "util/clock.h"

enum {
    USUAL_MEMORY = 1 << 30,
    WORK_PER_GLANCE = 1000, /* at the clock */
    WORK_PER_SHIFT = 500,
    HEAD_START = 20000, /* until which the two share alike */
    MAJOR_SHARE = 12,   /* to 1, after that, */
    NARROW_SHARE = 2,   /* or while the prover may be near its end */
    SHORTENING = 200000 /* plus a quarter of the work so far */
};

typedef struct {
    Allowance allowance;
    uint64_t work;
    bool retired;
} Worker;

struct Search {
    bool shortest;
    Shortening shortening;
    size_t fixed_bytes;
    Sandbox box;
    Verdict verdict;

    Worker proving, scouting;
    Prover prover;
    Explorer explorer;
    Shortener shortener;
    uint64_t shortening_ends; /* in the scout's work */
    uint64_t positions;       /* of the searches that are over */

    bool answered;
    Answer answer;
};

static void share_memory(Search *search, size_t bytes)
{
    search->fixed_bytes = sizeof *search + sandbox_bytes(&search->box);
    bytes = bytes > search->fixed_bytes ? bytes - search->fixed_bytes : 0;
    search->scouting.allowance.limit = search->shortest ? bytes / 4 : bytes / 4 * 3;
    search->proving.allowance.limit = bytes - search->scouting.allowance.limit;
}

Search *search_new(const Game *game, SearchOptions options)
{
    Search *search = calloc(1, sizeof *search);
    if (!search || !sandbox_open(&search->box, game, options.frozen_seats)) {
        search_free(search);
        return NULL;
    }
    search->box.goal = options.goal;
    search->shortest = options.shortest;
    search->shortening = options.shortening;
    share_memory(search, options.memory ? options.memory : USUAL_MEMORY);
    prover_open(&search->prover, &search->box, &search->proving.allowance);
    explorer_open(&search->explorer, &search->box, &search->scouting.allowance);
    search->answered = sandbox_solved(&search->box);
    search->verdict = search->answered ? SEARCH_SOLVED : SEARCH_RUNNING;
    return search;
}

static void close_explorer(Search *search)
{
    search->positions += search->explorer.seen.count;
    if (search->explorer.box)
        explorer_close(&search->explorer);
    search->explorer = (Explorer){0};
}

static void close_prover(Search *search)
{
    search->positions += search->prover.seen.count;
    if (search->prover.box)
        prover_close(&search->prover);
}

void search_free(Search *search)
{
    if (!search)
        return;
    close_prover(search);
    close_explorer(search);
    shortener_close(&search->shortener);
    sandbox_close(&search->box);
    free(search);
}

static void retire(Worker *worker, Worker *heir)
{
    worker->retired = true;
    heir->allowance.limit += worker->allowance.limit;
}

/* Takes an answer only once it has been played from the root. */
static bool accept(Search *search, const Trail *trail)
{
    Answer *answer = &search->answer;
    search->answered = trail_read(trail, answer) &&
                       sandbox_replay(&search->box, answer->moves, answer->count) == answer->count;
    return search->answered;
}

static void prove(Search *search)
{
    Prover *prover = &search->prover;
    if (prover->answer) {
        search->verdict = accept(search, prover->answer) ? SEARCH_SOLVED : SEARCH_UNPROVEN;
    } else if (search->proving.allowance.spent) {
        close_prover(search);
        retire(&search->proving, &search->scouting);
    } else if (prover->exhausted) {
        search->verdict = search->box.scope.provable ? SEARCH_UNSOLVABLE : SEARCH_UNPROVEN;
    } else {
        prover_step(prover);
    }
}

static void begin_shortening(Search *search)
{
    Worker *scouting = &search->scouting;
    close_explorer(search);
    search->shortening_ends = search->shortening == SHORTEN_BRIEFLY
                                  ? scouting->work + SHORTENING + scouting->work / 4
                                  : UINT64_MAX;
    shortener_open(&search->shortener, &search->box, &search->answer, &scouting->allowance);
}

static void explore(Search *search)
{
    Explorer *explorer = &search->explorer;
    Worker *scouting = &search->scouting;
    if (explorer->exhausted || scouting->allowance.spent) {
        close_explorer(search);
        retire(scouting, &search->proving);
        return;
    }
    explorer_step(explorer);
    if (!explorer->answer || !accept(search, explorer->answer)) {
        explorer->answer = NULL;
        return;
    }
    begin_shortening(search);
}

bool search_offer(Search *search, const Move *moves, int count)
{
    int length = sandbox_replay(&search->box, moves, count < MAX_OFFER ? count : MAX_OFFER);
    if (length > 0) {
        memcpy(search->answer.moves, moves, (size_t)length * sizeof *moves);
        search->answer.count = length;
        search->answered = true;
        begin_shortening(search);
    }
    return length >= 0;
}

static void scout(Search *search)
{
    if (!search->answered) {
        explore(search);
    } else if (!search->shortener.finished && search->scouting.work < search->shortening_ends) {
        shortener_step(&search->shortener);
    } else {
        shortener_close(&search->shortener);
        retire(&search->scouting, &search->proving);
    }
}

static Worker *next_worker(Search *search)
{
    Worker *major = search->shortest ? &search->proving : &search->scouting;
    Worker *minor = search->shortest ? &search->scouting : &search->proving;
    if (major->retired || minor->retired)
        return major->retired ? minor : major;
    uint64_t share =
        minor == &search->proving && search->prover.narrow ? NARROW_SHARE : MAJOR_SHARE;
    uint64_t due = major->work < HEAD_START ? major->work : HEAD_START + major->work / share;
    return minor->work / WORK_PER_SHIFT < due / WORK_PER_SHIFT ? minor : major;
}

static Verdict judge(const Search *search)
{
    if (search->answered && search->answer.count == search->prover.depth + 1)
        return SEARCH_SOLVED;
    if (search->answered && !search->shortest && search->shortening != SHORTEN_ALWAYS &&
        search->scouting.retired)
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
    while (search_run(search, WORK_PER_GLANCE) == SEARCH_RUNNING &&
           (double)(clock_ms() - start) < seconds * 1000)
        continue;
    return search->verdict;
}

Effort search_effort(const Search *search)
{
    return (Effort){.work = search->box.work,
                    .positions =
                        search->positions + search->prover.seen.count + search->explorer.seen.count,
                    .memory = search->fixed_bytes + search->proving.allowance.used +
                              search->scouting.allowance.used,
                    .at_least = search->prover.depth + 1};
}

const Move *search_answer(const Search *search, int *length)
{
    *length = search->answered ? search->answer.count : 0;
    return search->answered ? search->answer.moves : NULL;
}
