/* What the solver can tell an author. */
#include "format/moves.h"
#include "lint/lint.h"
#include "solver/search.h"
#include "util/clock.h"

enum { SEARCH_MEMORY = 256 << 20 };

typedef struct {
    MoveList best; /* empty until a solution is known */
    int at_least;
    bool unsolvable;
} Findings;

static void search(const Game *game, bool shortest, double seconds, Findings *findings)
{
    Search *search =
        xcheck(search_new(game, (SearchOptions){.shortest = shortest, .memory = SEARCH_MEMORY}));
    Verdict verdict = search_run_for(search, seconds);
    int length = 0;
    const Move *moves = search_answer(search, &length);
    if (moves && (!findings->best.count || length < findings->best.count)) {
        move_list_free(&findings->best);
        for (int i = 0; i < length; i++)
            move_list_add(&findings->best, moves[i]);
    }
    int at_least = shortest && verdict == SEARCH_SOLVED ? length : search_effort(search).at_least;
    if (at_least > findings->at_least)
        findings->at_least = at_least;
    findings->unsolvable = verdict == SEARCH_UNSOLVABLE && !findings->best.count;
    search_free(search);
}

static void report(const LevelFile *file, int known, const Findings *findings,
                   Diagnostics *diagnostics)
{
    Position at = lint_solution_position(file);
    int length = findings->best.count;
    const char *proof = findings->at_least >= length ? ", the fewest possible" : "";
    Buffer moves = {0};
    moves_format(&moves, findings->best.moves, length);
    if (findings->unsolvable)
        diagnose(diagnostics, SEVERITY_ERROR, at, "the level is proven unsolvable");
    else if (!length)
        diagnose(diagnostics, SEVERITY_WARNING, at,
                 "the solver gave up; any solution has at least %d moves", findings->at_least);
    else if (!known)
        diagnose(diagnostics, SEVERITY_NOTE, at, "the solver wins in %d moves%s: %s", length, proof,
                 buffer_text(&moves));
    else if (length < known)
        diagnose(diagnostics, SEVERITY_WARNING, at,
                 "a shorter solution than these %d moves has %d%s: %s", known, length, proof,
                 buffer_text(&moves));
    else
        diagnose(diagnostics, SEVERITY_NOTE, at, "%s",
                 *proof ? "no solution has fewer moves" : "the solver found no better in its time");
    buffer_free(&moves);
}

static bool wins_without(const Level *level, int thing, const MoveList *moves)
{
    Level less = *level;
    less.things = xmalloc((size_t)level->thing_count * sizeof *less.things);
    less.thing_count = 0;
    for (int i = 0; i < level->thing_count; i++)
        if (i != thing)
            less.things[less.thing_count++] = level->things[i];

    Game *game = xcheck(game_new(&less, (GameOptions){0}));
    for (int i = 0; i < moves->count && !game_won(game); i++)
        game_play(game, moves->moves[i]);
    bool won = game_won(game);
    game_free(game);
    free(less.things);
    return won;
}

static void report_spare_words(const LevelFile *file, const MoveList *moves, int64_t deadline,
                               Diagnostics *diagnostics)
{
    const Level *level = &file->level;
    for (int i = 0; i < level->thing_count; i++) {
        Thing thing = level->things[i];
        if (!kind_is_text(thing.kind))
            continue;
        Position at = level_file_position(file, thing.x, thing.y);
        if (clock_ms() > deadline) {
            diagnose(diagnostics, SEVERITY_NOTE, at, "no time was left to try the words from here");
            return;
        }
        if (wins_without(level, i, moves))
            diagnose(diagnostics, SEVERITY_NOTE, at,
                     "'text_%s' is never needed: the %d-move solution wins without it",
                     word_name(&level->lexicon, kind_word(thing.kind)), moves->count);
    }
}

void lint_by_solving(const LevelFile *file, int known, double seconds, Diagnostics *diagnostics)
{
    Game *game = xcheck(game_new(&file->level, (GameOptions){0}));
    Findings findings = {0};
    MoveError error;
    if (known)
        moves_parse(file->solution, game->seats, &findings.best, &error);

    /* Any answer comes sooner than the best, so that search goes first. */
    int64_t start = clock_ms();
    search(game, false, seconds / 2, &findings);
    if (!findings.unsolvable)
        search(game, true, seconds - (double)(clock_ms() - start) / 1000, &findings);
    game_free(game);

    report(file, known, &findings, diagnostics);
    if (findings.best.count)
        report_spare_words(file, &findings.best, clock_ms() + (int64_t)(seconds * 1000),
                           diagnostics);
    move_list_free(&findings.best);
}
