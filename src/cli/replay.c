/* isyou replay: plays a move string with no terminal. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/play.h"
#include "format/library.h"
#include "format/moves.h"
#include "format/outcome.h"
#include "format/sketch.h"
#include "format/trace.h"
#include "import/load.h"
#include "lib/handle.h"
#include "util/file.h"
#include "util/text.h"
#include "world/layout.h"

enum { MAX_INPUT_LINE = 1 << 20 };

typedef struct {
    isyou_game *handle; /* moves go through the library... */
    Game *game;         /* ...and are shown from the game behind it */
    enum { SHOW_END, SHOW_TRACE, SHOW_JSON, SHOW_WATCH } show;
    MoveList to_watch;
    long long played, forbidden;
    Trace trace;
    Buffer out;

    World *world;  /* NULL for a single level */
    bool just_won; /* by the latest move in the world */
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
    TraceStep step = {replay->played, move, .result = result};
    if (replay->show == SHOW_TRACE)
        trace_step(&replay->trace, &replay->out, replay->game, step);
    else
        trace_step_json(&replay->out, replay->game, step);
    write_out(replay);
}

static inline PlayResult play(Replay *replay, Move move)
{
    replay->played++;
    PlayResult result = (PlayResult)isyou_step(replay->handle, action_of(move));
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

/* Worlds */

static TraceStep world_step(const Replay *replay, long long number)
{
    const WorldLevel *here = &replay->world->levels[world_here(replay->world)];
    return (TraceStep){number, .result = PLAY_CHANGED, .level = here->entry->id,
                       .tags = &here->file->tags};
}

static isyou_game *start_here(World *world)
{
    const LevelFile *file = world_lay_out(world);
    if (!file)
        fatal("%s", world->levels[world_here(world)].error);
    return xcheck(handle_new(&file->level, ""));
}

static void switch_to(Replay *replay, isyou_game *handle)
{
    isyou_close(replay->handle);
    replay->handle = handle;
    replay->game = handle->game;
}

/* Returns whether the move leads to another level. */
static bool move_in_world(Replay *replay, Move move, PlayResult *result)
{
    World *world = replay->world;
    Game *game = replay->game;
    replay->just_won = false;
    if (move.action == ACT_EXIT || (move.action == ACT_WAIT && game_selected_link(game))) {
        replay->played++;
        bool moved = move.action == ACT_EXIT ? world_leave(world) : world_enter(world, game);
        if (!moved && move.action == ACT_WAIT) {
            char *reason = world_refusal(world, game);
            complain("move %lld: %s", replay->played, reason);
            free(reason);
        }
        *result = moved ? PLAY_CHANGED : PLAY_UNCHANGED;
        return moved;
    }
    *result = play(replay, move);
    if (*result != PLAY_CHANGED || !game->facts.outcome)
        return false;
    replay->just_won = game_won(game);
    world_record(world, game);
    return world_move_on(world, game);
}

/* `next` is the game to which the move has led, if any. */
static void show_world_step(Replay *replay, TraceStep step, Game *next)
{
    Buffer arrival = {0};
    if (replay->show == SHOW_JSON) {
        if (next)
            trace_step_json(&arrival, next, world_step(replay, 0));
        step.arrival = next ? text_trim(arrival.data) : NULL;
        trace_step_json(&replay->out, replay->game, step);
    } else if (replay->show == SHOW_TRACE) {
        trace_step(&replay->trace, &replay->out, replay->game, step);
        if (next)
            trace_level(&replay->trace, &replay->out, next, world_step(replay, 0).level);
    }
    buffer_free(&arrival);
    write_out(replay);
}

static bool play_in_world(void *context, Move move, int count)
{
    Replay *replay = context;
    for (; count > 0; count--) {
        TraceStep step = world_step(replay, replay->played + 1);
        step.move = move;
        isyou_game *next =
            move_in_world(replay, move, &step.result) ? start_here(replay->world) : NULL;
        show_world_step(replay, step, next ? next->game : NULL);
        if (next)
            switch_to(replay, next);
    }
    return true;
}

/* Reading the moves */

static MoveReader reader_for(Replay *replay)
{
    if (replay->world) {
        MoveReader reader = move_reader(0, play_in_world, replay);
        reader.in_world = true;
        return reader;
    }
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
    MoveReader reader = reader_for(replay), checker = reader;
    checker.sink = ignore_run;
    return read_whole(&checker, moves) && read_whole(&reader, moves);
}

/* False once there is no need to read on: after an error, or the line that wins. */
static bool feed_lines(MoveReader *reader, const Replay *replay, const char *bytes, size_t length)
{
    while (length) {
        const char *newline = memchr(bytes, '\n', length);
        size_t line = newline ? (size_t)(newline - bytes) + 1 : length;
        if (!move_reader_feed(reader, bytes, line) || (!replay->world && game_won(replay->game)))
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
        more = length < 0 || (length && feed_lines(&reader, replay, block, (size_t)length));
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

/* Answering by lines */

typedef struct {
    Replay *replay;
    TraceStep last; /* the latest move */
} Conversation;

static bool play_for_answer(void *context, Move move, int count)
{
    Conversation *conversation = context;
    Replay *replay = conversation->replay;
    for (; count > 0; count--) {
        PlayResult result;
        if (!replay->world) {
            result = play(replay, move);
        } else if (move_in_world(replay, move, &result)) {
            switch_to(replay, start_here(replay->world));
        }
        conversation->last = (TraceStep){replay->played, move, .result = result};
    }
    return true;
}

/* False at the end of the input. Of a line over the limit, one byte more is kept. */
static bool read_line(Buffer *line)
{
    buffer_truncate(line, 0);
    int byte = getchar();
    bool any = byte != EOF;
    for (; byte != EOF && byte != '\n'; byte = getchar())
        if (line->length <= MAX_INPUT_LINE)
            buffer_putc(line, (char)byte);
    buffer_putc(line, '\n');
    return any;
}

/* Plays all of a line or none of it. */
static bool play_line(MoveReader *reader, const Buffer *line, MoveError *error)
{
    MoveReader checker = *reader;
    checker.sink = ignore_run;
    if (line->length > MAX_INPUT_LINE + 1)
        *error = (MoveError){{1, 1}, "the line is too long; expected at most 1 MiB"};
    else if (!move_reader_feed(&checker, line->data, line->length))
        *error = checker.error;
    else
        return move_reader_feed(reader, line->data, line->length);
    return false;
}

static void answer(Conversation *conversation, const LevelFile *file, const MoveError *error)
{
    Replay *replay = conversation->replay;
    TraceStep step = replay->world ? world_step(replay, replay->played) : conversation->last;
    step.move = conversation->last.move;
    step.result = conversation->last.result;
    if (error && replay->show == SHOW_JSON)
        trace_error_json(&replay->out, error->at, error->message);
    else if (error)
        buffer_printf(&replay->out, "Error: %d:%d: %s\n", error->at.line, error->at.column,
                      error->message);
    else if (replay->show == SHOW_JSON)
        trace_step_json(&replay->out, replay->game, step);
    else
        show_end(replay, file);
    write_out(replay);
    flush_output();
}

/* Answers the start and then each line of the input, until that ends. False if it cannot be read.
 */
static bool converse(Replay *replay, const LevelFile *file)
{
    Conversation conversation = {replay, {.result = PLAY_CHANGED}};
    MoveReader reader =
        move_reader(replay->world ? 0 : replay->game->seats, play_for_answer, &conversation);
    reader.in_world = replay->world != NULL;
    Buffer line = {0};
    answer(&conversation, file, NULL);
    for (int number = 1; read_line(&line); number += number < INT_MAX) {
        MoveError error = {0};
        bool played = play_line(&reader, &line, &error);
        error.at.line = number;
        answer(&conversation, file, played ? NULL : &error);
    }
    buffer_free(&line);
    return !ferror(stdin);
}

static Replay replay_new(isyou_game *handle, const Arguments *arguments)
{
    Replay replay = {.handle = handle, .game = handle->game};
    if (option_given(arguments, "trace"))
        replay.show = SHOW_TRACE;
    else if (option_given(arguments, "json"))
        replay.show = SHOW_JSON;
    else if (option_given(arguments, "watch"))
        replay.show = SHOW_WATCH;
    return replay;
}

static void replay_free(Replay *replay)
{
    buffer_free(&replay->out);
    move_list_free(&replay->to_watch);
    trace_free(&replay->trace);
    isyou_close(replay->handle);
    world_free(replay->world);
}

/* Plays `moves`, or without them standard input. False if they cannot be read. */
static bool play_moves(Replay *replay, const char *moves)
{
    return moves && strcmp(moves, "-") != 0 ? play_argument(replay, moves) : play_input(replay);
}

static bool play_level(Replay *replay, const LevelFile *file, const Arguments *arguments)
{
    if (replay->show != SHOW_END)
        show_step(replay, (Move){0}, PLAY_CHANGED);

    const char *moves = arguments->operands[1];
    if (!moves && replay->show == SHOW_WATCH && isatty(STDIN_FILENO) && *file->solution)
        moves = file->solution;
    bool read = play_moves(replay, moves);
    if (read && replay->show == SHOW_END)
        show_end(replay, file);
    if (read && replay->show == SHOW_WATCH)
        watch_moves(arguments, file, &replay->to_watch);
    return read;
}

static int replay_level(const LevelFile *file, const Arguments *arguments)
{
    Replay replay = replay_new(xcheck(handle_new(&file->level, "")), arguments);
    bool read = option_given(arguments, "lines") ? converse(&replay, file)
                                                 : play_level(&replay, file, arguments);
    int status = game_won(replay.game) ? EXIT_YES : EXIT_NO;
    replay_free(&replay);
    return read ? status : EXIT_UNUSABLE;
}

static bool play_world(Replay *replay, const Arguments *arguments)
{
    World *world = replay->world;
    if (replay->show == SHOW_TRACE)
        buffer_printf(&replay->out, "move 0 - %s\n", STATUS_NAMES[game_status(replay->game)]);
    if (replay->show == SHOW_TRACE)
        trace_level(&replay->trace, &replay->out, replay->game, world_step(replay, 0).level);
    else
        show_world_step(replay, world_step(replay, 0), NULL);

    bool read = play_moves(replay, arguments->operands[1]);
    if (read && replay->show == SHOW_END) {
        show_end(replay, &world->here);
        buffer_puts(&replay->out, "World: ");
        world_describe_counts(world, &replay->out);
        buffer_printf(&replay->out, "; endings reached: %d\n", world->endings);
    }
    write_out(replay);
    return read;
}

static int replay_world(const Pack *pack, const Arguments *arguments)
{
    World *world = world_new(pack, load_level);
    Replay replay = replay_new(start_here(world), arguments);
    replay.world = world;
    bool read = option_given(arguments, "lines") ? converse(&replay, &world->here)
                                                 : play_world(&replay, arguments);
    int status = world->endings || replay.just_won ? EXIT_YES : EXIT_NO;
    replay_free(&replay);
    return read ? status : EXIT_UNUSABLE;
}

static int replay_pack(const Arguments *arguments)
{
    Pack *pack = open_pack(arguments->operands[0]);
    int status = EXIT_UNUSABLE;
    if (pack && !pack->start)
        complain("%s: this is a pack with no map; expected one level%s", arguments->operands[0],
                 path_is_folder(pack->folder) ? "" : ", as in SET.json/ID");
    else if (pack && option_given(arguments, "watch"))
        usage_error(arguments->command, "--watch takes one level, not a pack");
    else if (pack)
        status = replay_world(pack, arguments);
    pack_free(pack);
    return status;
}

static int run(const Arguments *arguments)
{
    if (option_given(arguments, "trace") + option_given(arguments, "json") +
            option_given(arguments, "watch") >
        1)
        return usage_error(arguments->command, "choose one of --trace, --json and --watch");
    if (option_given(arguments, "lines") &&
        (option_given(arguments, "trace") || option_given(arguments, "watch") ||
         arguments->operands[1]))
        return usage_error(arguments->command,
                           "--lines reads standard input, and goes with --json alone");
    char *path = library_resolve(arguments->operands[0]);
    bool is_pack = load_is_pack(path);
    free(path);
    if (is_pack)
        return replay_pack(arguments);
    LevelFile *file = open_level(arguments->operands[0]);
    if (!file)
        return EXIT_UNUSABLE;
    int status = replay_level(file, arguments);
    level_file_free(file);
    return status;
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "LEVEL or PACK [MOVES]",
    .summary = "play moves from an argument or a pipe, and print the result",
    .details = "Moves: U D L R step, W waits, Z undoes, Y redoes, X restarts, and ^ v < > move\n"
               "YOU2. A count follows its letter, as in R12. In a co-op level @2 picks a seat,\n"
               "! empties it and + fills it again. A pack with a map is played from a new game:\n"
               "W enters the level under the cursor, and Q leaves for the map.\n"
               "Exit status: 0 won, 1 not won, 2 unusable level or moves.\n",
    .min_operands = 1,
    .max_operands = 2,
    .options =
        {
            {"trace", NULL, "print the units that leave and arrive on each move"},
            {"json", NULL, "print one JSON object for each move"},
            {"lines", NULL, "answer each line once; a win or a bad move ends nothing"},
            {"watch", NULL, "show the moves on screen; by default, the level's solution"},
            {"plain", NULL, "watch line by line"},
            {"ascii", NULL, "watch in ASCII characters alone"},
        },
    .run = run,
};
