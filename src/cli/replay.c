/* isyou replay: plays a move string with no terminal. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/play.h"
#include "format/moves.h"
#include "format/outcome.h"
#include "format/sketch.h"
#include "format/trace.h"
#include "import/load.h"

typedef struct {
    Game *game;
    enum { SHOW_END, SHOW_TRACE, SHOW_JSON, SHOW_WATCH } show;
    MoveList to_watch;
    long long played, forbidden;
    Trace trace;
    Buffer out;
} Replay;

static void write_out(Replay *replay)
{
    fputs(buffer_text(&replay->out), stdout);
    buffer_truncate(&replay->out, 0);
    if (ferror(stdout))
        flush_output();
}

static void show_step(Replay *replay, Move move, PlayResult result)
{
    if (replay->show == SHOW_WATCH) {
        if (replay->played > MAX_MOVE_LIST)
            fatal("too many moves to watch; the limit is %d", MAX_MOVE_LIST);
        if (replay->played)
            move_list_add(&replay->to_watch, move);
        return;
    }
    TraceStep step = {replay->played, move, result};
    if (replay->show == SHOW_TRACE)
        trace_step(&replay->trace, &replay->out, replay->game, step);
    else
        trace_step_json(&replay->out, replay->game, step);
    write_out(replay);
}

static inline PlayResult play(Replay *replay, Move move)
{
    replay->played++;
    PlayResult result = game_play(replay->game, move);
    if (result == PLAY_FORBIDDEN)
        replay->forbidden++;
    return result;
}

static bool play_quietly(void *context, Move move, int count)
{
    Replay *replay = context;
    while (!game_won(replay->game)) {
        play(replay, move);
        if (--count == 0)
            break;
    }
    return true;
}

static bool play_and_show(void *context, Move move, int count)
{
    Replay *replay = context;
    for (; count > 0 && !game_won(replay->game); count--)
        show_step(replay, move, play(replay, move));
    return true;
}

static MoveReader reader_for(Replay *replay)
{
    return move_reader(replay->game->seats, replay->show == SHOW_END ? play_quietly : play_and_show,
                       replay);
}

static bool report_error(const MoveReader *reader, const char *source)
{
    flush_output();
    if (reader->failed)
        fprintf(stderr, "%s:%d:%d: %s\n", source, reader->error.at.line, reader->error.at.column,
                reader->error.message);
    return !reader->failed;
}

static bool read_whole(MoveReader *reader, const char *moves)
{
    if (move_reader_feed(reader, moves, strlen(moves)))
        move_reader_finish(reader);
    return report_error(reader, "<moves>");
}

static bool ignore_run(void *context, Move move, int count)
{
    (void)context, (void)move, (void)count;
    return true;
}

/* Plays nothing unless the whole string is sound. */
static bool play_argument(Replay *replay, const char *moves)
{
    MoveReader checker = move_reader(replay->game->seats, ignore_run, NULL);
    MoveReader reader = reader_for(replay);
    return read_whole(&checker, moves) && read_whole(&reader, moves);
}

/* False once there is no need to read on: after an error, or the line that wins. */
static bool feed_lines(MoveReader *reader, const Game *game, const char *bytes, size_t length)
{
    while (length) {
        const char *newline = memchr(bytes, '\n', length);
        size_t line = newline ? (size_t)(newline - bytes) + 1 : length;
        if (!move_reader_feed(reader, bytes, line) || game_won(game))
            return false;
        bytes += line;
        length -= line;
    }
    return true;
}

static bool play_input(Replay *replay)
{
    MoveReader reader = reader_for(replay);
    if (isatty(STDIN_FILENO))
        complain("reading moves from the keyboard; Ctrl-D ends them");
    for (bool more = true; more;) {
        char block[16384];
        flush_output(); /* before each wait, so that a program can play through a pipe */
        ssize_t length = read(STDIN_FILENO, block, sizeof block);
        if (length < 0 && errno != EINTR)
            fatal("cannot read the moves: %s", strerror(errno));
        if (length == 0)
            move_reader_finish(&reader);
        more = length < 0 || (length && feed_lines(&reader, replay->game, block, (size_t)length));
    }
    return report_error(&reader, "<stdin>");
}

static void show_end(Replay *replay, const LevelFile *file)
{
    Buffer *out = &replay->out, reason = {0};
    Game *game = replay->game;
    if (*file->name)
        buffer_printf(out, "%s\n\n", file->name);
    sketch_game(out, game, file);

    buffer_putc(out, '\n');
    if (game->facts.bonuses)
        buffer_printf(out, "Bonuses: %d\n", game->facts.bonuses);
    if (replay->forbidden)
        buffer_printf(out, "Undos and restarts forbidden by the rules: %lld\n", replay->forbidden);
    outcome_explain(&reason, game);
    buffer_printf(out, "Outcome: %s after %lld move%s%s%s\n", STATUS_NAMES[game_status(game)],
                  replay->played, replay->played == 1 ? "" : "s", reason.length ? ": " : "",
                  buffer_text(&reason));
    buffer_free(&reason);
    write_out(replay);
}

static int replay_level(const LevelFile *file, const Arguments *arguments)
{
    Replay replay = {.game = xcheck(game_new(&file->level, (GameOptions){0}))};
    if (option_given(arguments, "trace"))
        replay.show = SHOW_TRACE;
    else if (option_given(arguments, "json"))
        replay.show = SHOW_JSON;
    else if (option_given(arguments, "watch"))
        replay.show = SHOW_WATCH;
    if (replay.show != SHOW_END)
        show_step(&replay, (Move){0}, PLAY_CHANGED);

    const char *moves = arguments->operands[1];
    if (!moves && replay.show == SHOW_WATCH && isatty(STDIN_FILENO) && *file->solution)
        moves = file->solution;
    bool read =
        moves && strcmp(moves, "-") != 0 ? play_argument(&replay, moves) : play_input(&replay);
    if (read && replay.show == SHOW_END)
        show_end(&replay, file);
    if (read && replay.show == SHOW_WATCH)
        watch_moves(arguments, file, &replay.to_watch);
    int status = game_won(replay.game) ? EXIT_YES : EXIT_NO;

    buffer_free(&replay.out);
    move_list_free(&replay.to_watch);
    trace_free(&replay.trace);
    game_free(replay.game);
    return read ? status : EXIT_UNUSABLE;
}

static int run(const Arguments *arguments)
{
    if (option_given(arguments, "trace") + option_given(arguments, "json") +
            option_given(arguments, "watch") >
        1)
        return usage_error(arguments->command, "choose one of --trace, --json and --watch");
    LevelFile *file = open_level(arguments->operands[0]);
    if (!file)
        return EXIT_UNUSABLE;
    int status = replay_level(file, arguments);
    level_file_free(file);
    return status;
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "LEVEL [MOVES]",
    .summary = "play moves from an argument or a pipe, and print the result",
    .details = "Moves: U D L R step, W waits, Z undoes, Y redoes, X restarts, and ^ v < > move\n"
               "YOU2. A count follows its letter, as in R12. In a co-op level @2 picks a seat,\n"
               "! empties it and + fills it again.\n"
               "Exit status: 0 won, 1 not won, 2 unusable level or moves.\n",
    .min_operands = 1,
    .max_operands = 2,
    .options =
        {
            {"trace", NULL, "print the units that leave and arrive on each move"},
            {"json", NULL, "print one JSON object for each move"},
            {"watch", NULL, "show the moves on screen; by default, the level's solution"},
            {"plain", NULL, "watch line by line"},
            {"ascii", NULL, "watch in ASCII characters alone"},
        },
    .run = run,
};
