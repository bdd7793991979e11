/* isyou solve: searches for a level's solution. */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"
#include "format/moves.h"
#include "import/load.h"
#include "solver/search.h"
#include "util/clock.h"

enum {
    SLICE_WORK = 1000,
    QUIET_MS = 1000, /* before progress first shows */
    PROGRESS_MS = 200,
    MAX_MIB = 1 << 20
};

typedef struct {
    SearchOptions options;
    double seconds;
    double work;    /* in millions; 0 for no limit */
    MoveList known; /* to improve on */
    bool stats;
} Request;

/* How a search went. */
typedef struct {
    Verdict verdict;
    int64_t elapsed;     /* in ms */
    double first_answer; /* the processor time at which it came, or 0 */
} SolveRun;

static volatile sig_atomic_t interrupted;

static void interrupt(int number)
{
    interrupted = number;
}

/* "1,3" leaves those seats free to move, and freezes the rest. */
static bool read_seats(const char *list, int seats, uint8_t *frozen)
{
    if (!list)
        return true;
    *frozen = UINT8_MAX;
    for (const char *at = list; *at >= '1' && *at < '1' + seats; at += 2) {
        *frozen &= (uint8_t) ~(1U << (*at - '1'));
        if (!at[1])
            return true;
        if (at[1] != ',')
            break;
    }
    if (seats)
        complain("--seats takes numbers from 1 to %d with commas between, not '%s'", seats, list);
    else
        complain("--seats is for co-op levels, and this one has no seats");
    return false;
}

static bool read_goal(const char *text, const Level *level, SearchGoal *goal)
{
    char error[GOAL_ERROR_SIZE];
    if (!text || goal_parse(text, level, goal, error))
        return true;
    complain("--goal: %s", error);
    return false;
}

static bool read_known(const char *text, int seats, Request *request)
{
    MoveError error;
    if (text && !moves_parse(text, seats, &request->known, &error)) {
        complain("--improve: column %d: %s", error.at.column, error.message);
        return false;
    }
    for (int i = 0; i < request->known.count; i++) {
        int seat = request->known.moves[i].seat;
        if (request->options.frozen_seats >> seat & 1) {
            complain("--improve: seat %d moves, but --seats leaves it out", seat + 1);
            return false;
        }
    }
    return true;
}

/* Reads the options that only make sense for a particular level. */
static bool read_level_options(const Arguments *arguments, const Level *level, Request *request)
{
    int seats = level_seats(level);
    return read_seats(option_value(arguments, "seats"), seats, &request->options.frozen_seats) &&
           read_goal(option_value(arguments, "goal"), level, &request->options.goal) &&
           read_known(option_value(arguments, "improve"), seats, request);
}

static bool read_request(const Arguments *arguments, Request *request)
{
    int mib = 1024;
    /* A limit on work is asked for so that the clock does not decide. */
    *request = (Request){.seconds = option_given(arguments, "work") ? 1e9 : 10,
                         .stats = option_given(arguments, "stats"),
                         .options.shortest = option_given(arguments, "shortest")};
    if (!option_number(arguments, "time", 0, 1e9, &request->seconds) ||
        !option_number(arguments, "work", 0.001, 1e9, &request->work) ||
        !option_integer(arguments, "memory", 1, SIZE_MAX >> 20 < MAX_MIB ? 4095 : MAX_MIB, &mib))
        return false;
    request->options.memory = (size_t)mib << 20;
    request->options.shortening = option_given(arguments, "improve") ? SHORTEN_ALWAYS
                                  : option_given(arguments, "quick") ? SHORTEN_BRIEFLY
                                                                     : SHORTEN_WELL;
    return true;
}

static void show_progress(const Search *search, int64_t elapsed)
{
    Effort effort = search_effort(search);
    int best;
    fprintf(stderr, "\r%.0f s, %" PRIu64 " positions, %zu MiB; at least %d moves",
            (double)elapsed / 1000, effort.positions, effort.memory >> 20, effort.at_least);
    if (search_answer(search, &best))
        fprintf(stderr, ", at most %d", best);
    fputs("\033[K", stderr);
}

static bool out_of_work(const Search *search, const Request *request)
{
    return request->work > 0 && (double)search_effort(search).work >= request->work * 1e6;
}

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static SolveRun run(Search *search, const Request *request, int64_t start)
{
    const char *term = getenv("TERM");
    bool watched = isatty(STDERR_FILENO) && term && strcmp(term, "dumb") != 0;
    int64_t due = QUIET_MS;
    SolveRun result = {0};
    do {
        result.verdict = search_run(search, SLICE_WORK);
        result.elapsed = clock_ms() - start;
        if (result.first_answer <= 0 && search_answer(search, &(int){0}))
            result.first_answer = processor_seconds();
        if (watched && result.elapsed >= due) {
            show_progress(search, result.elapsed);
            due = result.elapsed + PROGRESS_MS;
        }
    } while (result.verdict == SEARCH_RUNNING && !interrupted &&
             (double)result.elapsed < request->seconds * 1000 && !out_of_work(search, request));
    if (due != QUIET_MS)
        fputs("\r\033[K", stderr);
    return result;
}

static const char *why_stopped(const Search *search, const Request *request, Verdict verdict)
{
    if (verdict == SEARCH_NO_MEMORY)
        return "out of memory (see --memory)";
    if (verdict == SEARCH_UNPROVEN)
        return "nothing is left to try, but this level's words allow no proof";
    if (interrupted)
        return interrupted == SIGXCPU ? "out of processor time" : "interrupted";
    return out_of_work(search, request) ? "out of work (see --work)" : "out of time (see --time)";
}

static void print_stats(const Search *search, const char *result, SolveRun done)
{
    Effort effort = search_effort(search);
    int length;
    fprintf(stderr, "result=%s", result);
    if (search_answer(search, &length))
        fprintf(stderr, " moves=%d", length);
    fprintf(stderr, " at_least=%d positions=%" PRIu64 " work=%.3f mib=%zu seconds=%.3f cpu=%.3f",
            effort.at_least, effort.positions, (double)effort.work / 1e6, effort.memory >> 20,
            (double)done.elapsed / 1000, processor_seconds());
    if (search_answer(search, &length))
        fprintf(stderr, " first=%.3f", done.first_answer);
    fputc('\n', stderr);
}

static int report(const Search *search, const Request *request, SolveRun done)
{
    Verdict verdict = done.verdict;
    int length;
    const Move *moves = search_answer(search, &length);
    Buffer text = {0};
    if (moves)
        moves_format(&text, moves, length);
    bool solved = moves && (verdict == SEARCH_SOLVED || !request->options.shortest);
    const char *why = why_stopped(search, request, verdict);
    int at_least = search_effort(search).at_least;

    if (solved)
        puts(buffer_text(&text));
    else if (verdict == SEARCH_UNSOLVABLE)
        complain("proven unsolvable");
    else if (moves)
        complain("gave up: %s; the fewest moves are from %d to the %d of %s", why, at_least, length,
                 buffer_text(&text));
    else
        complain("gave up: %s; any solution has at least %d moves", why, at_least);
    buffer_free(&text);

    if (request->stats) {
        flush_output();
        const char *failure = verdict == SEARCH_UNSOLVABLE ? "unsolvable" : "gave-up";
        print_stats(search, solved ? "solved" : failure, done);
    }
    return solved ? EXIT_YES : EXIT_NO;
}

static int solve_level(const Level *level, const Request *request, int64_t start)
{
    Game *game = xcheck(game_new(level, (GameOptions){.undo_bytes = 1}));
    Search *search = xcheck(search_new(game, request->options));
    game_free(game);
    int status = EXIT_UNUSABLE;
    if (request->options.shortening == SHORTEN_ALWAYS &&
        !search_offer(search, request->known.moves, request->known.count)) {
        complain("--improve: those moves do not %s%s",
                 request->options.goal.type == GOAL_WON ? "win" : "reach the goal",
                 request->known.count > MAX_OFFER ? " within the first 20000" : "");
    } else {
        status = report(search, request, run(search, request, start));
    }
    search_free(search);
    return status;
}

static int solve(const Arguments *arguments)
{
    int64_t start = clock_ms();
    Request request;
    if (!read_request(arguments, &request))
        return EXIT_UNUSABLE;
    LevelFile *file = open_level(arguments->operands[0]);

    int status = EXIT_UNUSABLE;
    if (file && read_level_options(arguments, &file->level, &request)) {
        struct sigaction stop = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
        sigaction(SIGINT, &stop, NULL);
        sigaction(SIGXCPU, &stop, NULL);
        status = solve_level(&file->level, &request, start);
    }
    move_list_free(&request.known);
    level_file_free(file);
    return status;
}

const Command SOLVE_COMMAND = {
    .name = "solve",
    .operands = "LEVEL",
    .summary = "find a solution, and print its moves",
    .details = "Exits with 0 if it is solved, and with 1 if it is proven unsolvable or the\n"
               "search gives up; standard error says which.\n",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            {"goal", "GOAL", "aim for a rule, or an ending such as LEVEL IS BABA"},
            {"improve", "MOVES", "shorten this solution for as long as is allowed"},
            {"quick", NULL, "spend little time on shortening the answer"},
            {"shortest", NULL, "find the fewest moves, and prove it"},
            {"time", "SECONDS", "give up after so long (10)"},
            {"memory", "MIB", "use no more memory than this (1024)"},
            {"work", "MILLIONS", "give up after so much work, alike on every machine"},
            {"seats", "LIST", "co-op: let only these seats move, as in 1,3"},
            {"stats", NULL, "print the result and the effort on standard error"},
        },
    .run = solve,
};
