/* The line-by-line game's commands for playing a level. */
#include <poll.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "format/thing.h"
#include "play/describe.h"
#include "play/narrate.h"
#include "play/pathfind.h"
#include "play/plain_game.h"
#include "play/route.h"
#include "play/transcript.h"
#include "store/controls.h"

static const double THINKING_SLICE = 0.1; /* seconds */

static void show(Printer *printer, const Scene *scene, void (*write)(Buffer *, const Scene *))
{
    Buffer text = {0};
    write(&text, scene);
    printer_prose(printer, &text);
}

static void show_position(Printer *printer, const Scene *scene)
{
    show(printer, scene, transcript_grid);
    show(printer, scene, transcript_rules);
    show(printer, scene, transcript_players);
}

static void show_verdict(const PlainGame *plain)
{
    const Session *session = plain->session;
    Game *game = session->game;
    Buffer verdict = {0};
    session_verdict(&verdict, session);
    if (game->facts.bonuses)
        say(plain->sink, INK_TEXT, "Bonuses: %d", game->facts.bonuses);
    if (game_won(game)) {
        char *moves = route_text(&session->win);
        say(plain->sink, INK_GOOD, "%s Won with %s", verdict.data, moves);
        say(plain->sink, INK_TEXT, "Type next to go on, or undo");
        free(moves);
    } else if (verdict.length) {
        say(plain->sink, INK_BAD, "%s Type %s", verdict.data,
            !game_level_is(game, W_NOUNDO)    ? "undo"
            : !game_level_is(game, W_NORESET) ? "restart"
                                              : "afresh");
    }
    buffer_free(&verdict);
}

void plain_show_level(PlainGame *plain)
{
    show_position(plain->printer, plain->session->scene);
    show_verdict(plain);
}

/* The rest of a line is dropped at a win, so that it cannot spill into anything. */
static void play_moves(PlainGame *plain, MoveList *moves)
{
    Session *session = plain->session;
    for (int i = 0; i < moves->count; i++) {
        Move move = moves->moves[i];
        if (move.action <= ACT_RESTART)
            move.action = (uint8_t)control_action(move.action, game_any_is(session->game, W_YOU2));
        plain->seat = move.seat;
        if (session_play(session, move) == PLAY_CHANGED && game_won(session->game))
            break;
    }
    move_list_free(moves);
    session_save_win(session);
    if (!plain->brief && !game_won(session->game))
        show_position(plain->printer, session->scene);
    show_verdict(plain);
}

/* Copies the line as a move string: "up", or an arrow key typed into it, becomes "U". */
static void spell_moves(Buffer *out, const char *line)
{
    static const char *const arrows[] = {"\033[C", "\033[A", "\033[D", "\033[B"};
    while (*line) {
        size_t used = 1;
        char letter = *line;
        for (Control control = 0; control <= DO_RESTART && used == 1; control++) {
            const char *name = CONTROLS[control].name;
            if (control <= DO_DOWN && strncmp(line, arrows[control], strlen(arrows[control])) == 0)
                name = arrows[control];
            bool is_second = control_is_step(control) && control > DO_DOWN;
            if (!is_second && strncasecmp(line, name, strlen(name)) == 0) {
                used = strlen(name);
                letter = ACTION_LETTERS[control];
            }
        }
        buffer_putc(out, letter);
        line += used;
    }
}

void plain_play(PlainGame *plain, const char *line)
{
    int seats = plain->session->game->seats;
    Buffer text = {0};
    MoveList moves = {0};
    MoveError error;
    if (seats)
        buffer_printf(&text, "@%d ", plain->seat + 1);
    spell_moves(&text, line);
    if (moves_parse(buffer_text(&text), seats, &moves, &error))
        play_moves(plain, &moves);
    else
        say(plain->sink, INK_WARN, "That is neither moves nor a command. Type help for both");
    move_list_free(&moves);
    buffer_free(&text);
}

static void board(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    plain_show_level(plain);
}

static void look(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    show(plain->printer, plain->session->scene, transcript_rows);
    show(plain->printer, plain->session->scene, transcript_players);
}

static void rules(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    show(plain->printer, plain->session->scene, transcript_rules);
}

/* Counts from 1 on the way in, and from 0 on the way out. */
static bool read_cell(const PlainGame *plain, const char *arguments, int *x, int *y)
{
    const Scene *scene = plain->session->scene;
    char *end;
    long column = strtol(arguments, &end, 10), row = strtol(end + strspn(end, ", "), &end, 10);
    if (*end || column < 1 || column > scene->width || row < 1 || row > scene->height) {
        say(plain->sink, INK_WARN, "Give a column from 1 to %d, then a row from 1 to %d",
            scene->width, scene->height);
        return false;
    }
    *x = (int)column - 1;
    *y = (int)row - 1;
    return true;
}

static void inspect(PlainGame *plain, const char *arguments)
{
    int x, y;
    Buffer text = {0};
    if (read_cell(plain, arguments, &x, &y))
        describe_cell(&text, plain->session->game, plain->session->scene, x, y);
    printer_prose(plain->printer, &text);
}

static void go(PlainGame *plain, const char *arguments)
{
    int x, y;
    if (!read_cell(plain, arguments, &x, &y))
        return;
    MoveList walk = pathfind(plain->session->game, plain->seat, x, y);
    if (walk.count)
        play_moves(plain, &walk);
    else
        say(plain->sink, INK_DIM, "No safe way to walk there");
}

static bool line_is_typed(void)
{
    return isatty(STDIN_FILENO) && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0;
}

static void hint(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    Session *session = plain->session;
    if (game_won(session->game)) {
        show_verdict(plain);
        return;
    }
    const char *text = hints_ask(&session->hints, session->file);
    if (text)
        say(plain->sink, INK_ACCENT, "Hint: %s", text);
    for (int slices = 0; session->hints.thinking && (!slices || !line_is_typed()); slices++) {
        if (slices == 1)
            say(plain->sink, INK_DIM, "Thinking; any line you type stops that");
        fflush(stdout);
        hints_think(&session->hints, session->game, plain->sink, THINKING_SLICE);
    }
}

static void watch(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    LevelProgress standing = catalog_progress(plain->catalog, plain->place);
    if (standing.best.count)
        plain_watch(plain->printer, plain->file, &standing.best);
    else
        say(plain->sink, INK_DIM, "You have not won this level yet");
    level_progress_free(&standing);
}

static void afresh(PlainGame *plain, const char *arguments)
{
    session_start_afresh(plain->session);
    board(plain, arguments);
}

const Verb LEVEL_VERBS[] = {
    {"board", "", "print the board and its rules", board},
    {"look", "", "list what is in each row", look},
    {"rules", "", "list the rules", rules},
    {"inspect", " COLUMN ROW", "say what is in a cell, and the rules on it", inspect},
    {"go", " COLUMN ROW", "walk there, if nothing would be pushed or lost", go},
    {"hint", "", "a hint; ask again for more", hint},
    {"watch", "", "tell your best win, move by move", watch},
    {"afresh", "", "start the level again and forget its history", afresh},
    {0},
};

void plain_watch(Printer *printer, const LevelFile *file, const MoveList *moves)
{
    Store nowhere = {.sink = printer_sink(printer)};
    Session *session = session_open(file, &nowhere, "", nowhere.sink);
    session->tell_steps = true;
    show_position(printer, session->scene);
    for (int i = 0; i < moves->count && !game_won(session->game); i++) {
        printf("%d. ", i + 1);
        session_play(session, moves->moves[i]);
    }
    Buffer verdict = {0};
    verdict_format(&verdict, session->scene, &session->game->facts, game_status(session->game));
    say(nowhere.sink, INK_TEXT, "%s",
        verdict.length ? verdict.data : "The moves end without a win");
    buffer_free(&verdict);
    session_close(session);
    store_close(&nowhere);
}
