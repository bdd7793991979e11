#include "cli/replay_input.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/play.h"

enum { MAX_INPUT_LINE = 1 << 20 };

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
    MoveReader reader = replay_reader(replay), checker = reader;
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
    MoveReader reader = replay_reader(replay);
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

bool replay_moves(Replay *replay, const char *moves)
{
    return moves && strcmp(moves, "-") != 0 ? play_argument(replay, moves) : play_input(replay);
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
        PlayResult result = replay_move(replay, move);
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
    TraceStep step = replay->world ? replay_world_step(replay, replay->played) : conversation->last;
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
        replay_show_end(replay, file);
    replay_write_out(replay);
    flush_output();
}

bool replay_lines(Replay *replay, const LevelFile *file)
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
