/* Plays a level's own solution, and finds the move at which a bad one went wrong. */
#include <string.h>

#include "format/moves.h"
#include "format/outcome.h"
#include "lint/lint.h"
#include "util/text.h"

typedef struct {
    int number; /* from 1; 0 for no move */
    char letter;
    Position at; /* within the solution */
} Moment;

typedef struct {
    Game *game;
    MoveReader reader;
    int total;
    Moment last;    /* the latest move played */
    Moment stuck;   /* since which nothing has been a player */
    Moment blocked; /* the first step that moved nothing */
} Run;

static bool anything_moved(const Game *game)
{
    for (int i = 0; i < game->event_count; i++)
        if (game->events[i].type == EVENT_MOVED || game->events[i].type == EVENT_DESTROYED)
            return true;
    return false;
}

static void play_move(Run *run, Move move)
{
    game_play(run->game, move);
    run->last = (Moment){run->last.number + 1, ACTION_LETTERS[move.action], run->reader.token};
    if (game_status(run->game) != STATUS_STUCK)
        run->stuck.number = 0;
    else if (!run->stuck.number)
        run->stuck = run->last;
    if (!run->blocked.number && move.action < ACT_WAIT && !anything_moved(run->game))
        run->blocked = run->last;
}

static bool play_run(void *context, Move move, int count)
{
    Run *run = context;
    run->total += count;
    if (run->total > MAX_MOVE_LIST)
        return false;
    for (; count > 0 && !game_won(run->game); count--)
        play_move(run, move);
    return true;
}

/* From a place in the solution to its place in the file. */
static Position in_file(const LevelFile *file, Position at)
{
    Position start = lint_solution_position(file);
    const IniLine *line = &file->document.lines[start.line + at.line - 2];
    if (at.line > 1)
        start = document_key_position(&file->document, line);
    return (Position){start.line, start.column + at.column - 1};
}

static void report_no_win(const LevelFile *file, const Run *run, Diagnostics *diagnostics)
{
    Moment blame = run->stuck.number ? run->stuck : run->blocked.number ? run->blocked : run->last;
    Buffer why = {0};
    if (run->stuck.number) {
        buffer_printf(&why, "it is stuck at move %d (%c) of %d: ", blame.number, blame.letter,
                      run->total);
        outcome_explain(&why, run->game);
    } else {
        buffer_printf(&why, "it is still playing after move %d, its last", run->total);
        if (run->blocked.number)
            buffer_printf(&why, "; it first got stuck at move %d (%c), which moved nothing",
                          blame.number, blame.letter);
    }
    diagnose(diagnostics, SEVERITY_ERROR, in_file(file, blame.at), "the solution does not win: %s",
             buffer_text(&why));
    buffer_free(&why);
}

/* Returns whether the solution is sound. */
static bool judge(const LevelFile *file, const Run *run, Diagnostics *diagnostics)
{
    const MoveReader *reader = &run->reader;
    if (reader->failed)
        diagnose(diagnostics, SEVERITY_ERROR, in_file(file, reader->error.at),
                 "in the solution, %s", reader->error.message);
    else if (run->total > MAX_MOVE_LIST)
        diagnose(diagnostics, SEVERITY_ERROR, in_file(file, reader->token),
                 "the solution is too long; the limit is %d moves", MAX_MOVE_LIST);
    else if (!run->last.number)
        diagnose(diagnostics, SEVERITY_ERROR, lint_solution_position(file),
                 "the solution has no moves; expected some, such as R3U");
    else if (!game_won(run->game))
        report_no_win(file, run, diagnostics);
    else if (run->last.number < run->total)
        diagnose(diagnostics, SEVERITY_ERROR, in_file(file, run->last.at),
                 "the solution wins at move %d of %d; expected it to win on its last",
                 run->last.number, run->total);
    else
        return true;
    return false;
}

int lint_solution(const LevelFile *file, Diagnostics *diagnostics)
{
    if (!*text_skip_blanks(file->solution))
        return 0;
    Run run = {.game = xcheck(game_new(&file->level, (GameOptions){.events = true}))};
    run.reader = move_reader(run.game->seats, play_run, &run);
    if (move_reader_feed(&run.reader, file->solution, strlen(file->solution)))
        move_reader_finish(&run.reader);
    bool sound = judge(file, &run, diagnostics);
    game_free(run.game);
    return sound ? run.total : 0;
}
