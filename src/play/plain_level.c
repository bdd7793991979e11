/* The line-by-line game's commands for playing a level. */
#include <poll.h>
#include <unistd.h>

#include "format/thing.h"
#include "play/describe.h"
#include "play/links.h"
#include "play/narrate.h"
#include "play/pathfind.h"
#include "play/plain_game.h"
#include "play/route.h"
#include "play/travel.h"
#include "store/controls.h"

static const double THINKING_SLICE = 0.1; /* seconds */

/* The level under the cursor, and what the signs and gates nearby say. */
static void show_nearby(const PlainGame *plain)
{
    const Session *session = plain->session;
    World *world = session_world(session);
    Buffer text = {0};
    int level = world ? world_selected(world, session->game) : NO_LEVEL;
    if (level != NO_LEVEL) {
        buffer_puts(&text, "The cursor is on ");
        travel_describe_level(&text, session->travel, level);
        buffer_puts(&text, ". Type wait to enter.\n");
    }
    links_read_nearby(&text, session->scene, session->file, world);
    printer_prose(plain->state.printer, &text);
}

static void links(PlainGame *plain, const char *arguments)
{
    (void)arguments;
    const Session *session = plain->session;
    Buffer text = {0};
    links_list(&text, session->scene, session->file, session_world(session));
    if (!text.length)
        buffer_puts(&text, "This level has no links, gates or signs.\n");
    if (travel_is_on_map(session)) {
        world_describe_counts(session_world(session), &text);
        buffer_puts(&text, ".\n");
    }
    printer_prose(plain->state.printer, &text);
}

static void show_verdict(const PlainGame *plain)
{
    const Session *session = plain->session;
    Game *game = session->game;
    Buffer verdict = {0};
    session_verdict(&verdict, session);
    if (!game->facts.outcome)
        show_nearby(plain);
    if (game->facts.bonuses)
        say(plain->sink, INK_TEXT, "Bonuses: %d", game->facts.bonuses);
    if (game_won(game)) {
        char *moves = route_text(&session->win);
        say(plain->sink, INK_GOOD, "%s Won with %s", verdict.data, moves);
        buffer_truncate(&verdict, 0);
        session_compare_with_par(&verdict, session);
        if (verdict.length)
            say(plain->sink, INK_GOOD, "%s", verdict.data + 1);
        say(plain->sink, INK_TEXT, "Type next to go on, %sor undo",
            travel_can_go_on(session) ? "map for the map, " : "");
        free(moves);
    } else if (session->travel && world_outcome_leads_on(game)) {
        say(plain->sink, INK_GOOD, "%s Type next to go on, or undo", verdict.data);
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
    plain_show_position(plain->state.printer, plain->session->scene);
    if (travel_is_on_map(plain->session))
        links(plain, "");
    show_verdict(plain);
}

/* The rest of a line is dropped at a win or on entering a level, so that it cannot spill into
 * anything. */
static void play_moves(PlainGame *plain, MoveList *moves)
{
    Session *session = plain->session;
    for (int i = 0; i < moves->count; i++) {
        Move move = moves->moves[i];
        if (move.action <= ACT_RESTART)
            move.action = (uint8_t)control_action(move.action, game_any_is(session->game, W_YOU2));
        plain->seat = move.seat;
        if (move.action == ACT_WAIT && travel_can_enter(session)) {
            move_list_free(moves);
            if (travel_enter(session))
                plain_follow_world(plain);
            return;
        }
        if (session_play(session, move) == PLAY_CHANGED && game_won(session->game))
            break;
    }
    move_list_free(moves);
    session_save_win(session);
    if (!plain->state.brief && !game_won(session->game))
        plain_show_position(plain->state.printer, session->scene);
    show_verdict(plain);
}

void plain_play(PlainGame *plain, const char *line)
{
    int seats = plain->session->game->seats;
    Buffer text = {0};
    MoveList moves = {0};
    MoveError error;
    if (seats)
        buffer_printf(&text, "@%d ", plain->seat + 1);
    plain_spell_moves(&text, line);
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

static void inspect(PlainGame *plain, const char *arguments)
{
    int x, y;
    Buffer text = {0};
    const Session *session = plain->session;
    if (!plain_read_cell(plain->sink, session->scene, arguments, &x, &y))
        return;
    links_describe_cell(&text, session->scene, session->file, session_world(session), x, y);
    describe_cell(&text, session->game, session->scene, x, y);
    printer_prose(plain->state.printer, &text);
}

static void go(PlainGame *plain, const char *arguments)
{
    int x, y;
    if (!plain_read_cell(plain->sink, plain->session->scene, arguments, &x, &y))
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
    const char *text = travel_is_on_map(session) ? travel_map_hint(session)
                                                 : hints_ask(&session->hints, session->file);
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
    LevelProgress progress = catalog_progress(plain->catalog, plain->place);
    if (progress.best.count)
        plain_watch(plain->state.printer, plain->file, &progress.best);
    else
        say(plain->sink, INK_DIM, "You have not won this level yet");
    level_progress_free(&progress);
}

static void afresh(PlainGame *plain, const char *arguments)
{
    session_start_afresh(plain->session);
    board(plain, arguments);
}

PlainHandler *const LEVEL_HANDLERS[CONTROL_COUNT] = {
    [DO_BOARD] = board, [DO_INSPECT] = inspect, [DO_GO] = go,       [DO_HINT] = hint,
    [DO_WATCH] = watch, [DO_AFRESH] = afresh,   [DO_LINKS] = links,
};

void plain_watch(Printer *printer, const LevelFile *file, const MoveList *moves)
{
    Store nowhere = {.sink = printer_sink(printer)};
    Session *session = session_open(file, &nowhere, "", nowhere.sink);
    session->tell_steps = true;
    plain_show_position(printer, session->scene);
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
