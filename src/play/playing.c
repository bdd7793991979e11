/* What keys, clicks and time do during play. */
#include "play/playing.h"

#include "play/describe.h"
#include "play/links.h"
#include "play/pathfind.h"
#include "play/play_screen.h"
#include "play/route.h"
#include "play/turn_sound.h"
#include "play/watch.h"
#include "util/clock.h"

enum { WALK_MS = 30, AUTO_MS = 300 };

static const double THINKING_SLICE = 0.01; /* seconds */

/* Moves */

static void announce_win(PlayScreen *play)
{
    char *moves = route_text(&play->session->win);
    say(play->session->sink, INK_GOOD, "Won with %s", moves);
    free(moves);
    screen_hold(play->screen);
    if (play->testing)
        play->leave = GO_NEXT;
}

static void sound_turn(Game *game, Action action, PlayResult result)
{
    int notes[MAX_NOTES];
    int count = action <= ACT_WAIT && result != PLAY_OVER ? turn_notes(game, notes) : 0;
    for (int i = 0; i < count; i++)
        sound_play_note(notes[i]);
    if (result == PLAY_CHANGED)
        sound_play(turn_sound(action, game->events, game->event_count, game_won(game)));
    else if (action != ACT_WAIT)
        sound_play(SOUND_BLOCKED);
}

static PlayResult play_action(PlayScreen *play, Action action)
{
    Session *session = play->session;
    const Game *game = session->game;
    bool was_playing = play->screen->config.bell && game_status(session->game) == STATUS_PLAYING;
    PlayResult result = session_play(session, (Move){(uint8_t)action, (uint8_t)play->seat});
    sound_turn(session->game, action, result);
    if (result != PLAY_CHANGED)
        return result;
    if (play->screen->config.animation && !term_keys_waiting(play->screen->term))
        effects_start(&play->effects, session->before, session->scene, game->events,
                      game->event_count, game_won(game), clock_ms());
    else
        effects_stop(&play->effects);
    if (game_won(game))
        announce_win(play);
    if (was_playing && game_status(session->game) != STATUS_PLAYING)
        screen_ring(play->screen);
    return result;
}

static bool is_auto_level(const PlayScreen *play)
{
    Game *game = play->session->game;
    return game_level_is(game, W_AUTO) && !game->facts.outcome;
}

/* Undo stops the clock of LEVEL IS AUTO, or nobody could take back more than one turn. */
static void press_move(PlayScreen *play, Control control)
{
    Action action = control_action(control, game_any_is(play->session->game, W_YOU2));
    bool is_turn = action <= ACT_WAIT;
    if (is_turn && is_auto_level(play)) {
        play->queued = action;
    } else {
        if (!is_turn || !play->session->game->facts.outcome)
            log_age(&play->screen->log);
        play_action(play, action);
        play->queued = ACT_WAIT;
        play->due = clock_ms() + AUTO_MS;
    }
    play->ticking = is_turn || action == ACT_RESTART;
}

/* The clock also stops once waiting changes nothing, so that an idle game does no work. */
static void tick(PlayScreen *play)
{
    Action action = play->queued;
    play->queued = ACT_WAIT;
    if (action != ACT_WAIT)
        log_age(&play->screen->log);
    play->ticking = play_changed_state(play_action(play, action)) || action != ACT_WAIT;
    play->due = clock_ms() + AUTO_MS;
}

/* Walking */

static bool is_walking(const PlayScreen *play)
{
    return play->walked < play->walk.count;
}

static void walk_on(PlayScreen *play)
{
    play_action(play, play->walk.moves[play->walked++].action);
    play->due = clock_ms() + (play->screen->config.animation ? WALK_MS : 0);
}

static bool walk_to(PlayScreen *play, int x, int y)
{
    move_list_free(&play->walk);
    play->walked = 0;
    log_age(&play->screen->log);
    if (is_auto_level(play)) {
        say(play->session->sink, INK_DIM, "There is no time to walk while LEVEL IS AUTO");
        return false;
    }
    play->walk = pathfind(play->session->game, play->seat, x, y);
    play->due = clock_ms();
    if (!is_walking(play))
        say(play->session->sink, INK_DIM, "No safe way to walk there");
    return is_walking(play);
}

/* Cards */

static void close_card(PlayScreen *play)
{
    card_close(&play->card, &play->camera);
}

static void describe_cursor(PlayScreen *play)
{
    links_describe_cell(&play->card.text, play->session->scene, play->session->file,
                        session_world(play->session), play->camera.cursor_x, play->camera.cursor_y);
    describe_cell(&play->card.text, play->session->game, play->session->scene,
                  play->camera.cursor_x, play->camera.cursor_y);
}

static void start_inspecting(PlayScreen *play)
{
    card_start_inspecting(&play->card, &play->camera, play->session->scene);
    describe_cursor(play);
}

/* A hint is shown on the card, and kept among the past messages. */
static void show_hint(void *listener, Ink ink, const char *sentence)
{
    PlayScreen *play = listener;
    log_add(&play->screen->log, ink, "%s", sentence);
    log_hide(&play->screen->log);
    close_card(play);
    buffer_puts(&play->card.text, sentence);
    play->card.ink = ink;
}

static void ask_for_hint(PlayScreen *play)
{
    Session *session = play->session;
    if (game_won(session->game))
        return;
    log_age(&play->screen->log);
    if (travel_is_on_map(session)) {
        say((MessageSink){show_hint, play}, INK_ACCENT, "Hint: %s", travel_map_hint(session));
        return;
    }
    const char *hint = hints_ask(&session->hints, session->file);
    if (hint)
        say((MessageSink){show_hint, play}, INK_ACCENT, "Hint: %s (%s for more)", hint,
            screen_key(play->screen, DO_HINT));
}

/* Input */

static void enter_link(PlayScreen *play)
{
    log_age(&play->screen->log);
    if (travel_enter(play->session))
        play->leave = GO_LEVEL;
}

static bool is_selected_cell(const PlayScreen *play, int x, int y)
{
    Game *game = play->session->game;
    return travel_can_enter(play->session) &&
           game_selected_link(game)->cell == board_cell(&game->board, x, y);
}

static void click(PlayScreen *play, Input input)
{
    int x, y;
    bool inspecting = play->card.inspecting;
    if (!camera_cell(&play->camera, play->session->scene, input.x, input.y, &x, &y)) {
        close_card(play);
        return;
    }
    if (!inspecting)
        close_card(play);
    bool walks = input.button == BUTTON_LEFT && !inspecting && !play->session->game->facts.outcome;
    if (walks && is_selected_cell(play, x, y)) {
        enter_link(play);
    } else if (!walks || !walk_to(play, x, y)) {
        card_point_at(&play->card, &play->camera, play->session->scene, x, y);
        describe_cursor(play);
    }
}

/* False if the key is not for the cursor. */
static bool steer_cursor(PlayScreen *play, Control control)
{
    int x = play->camera.cursor_x, y = play->camera.cursor_y;
    if (control_is_step(control)) {
        card_step(&play->card, &play->camera, play->session->scene, control);
        describe_cursor(play);
    } else if (control == DO_CONFIRM) {
        close_card(play);
        walk_to(play, x, y);
    } else if (control == DO_PAUSE || control == DO_INSPECT) {
        close_card(play);
    } else {
        return false;
    }
    return true;
}

static void take_seat(PlayScreen *play, int seat)
{
    const Session *session = play->session;
    if (session->game->seats == 0)
        return;
    play->seat = seat % session->game->seats;
    session->scene->follow = session->before->follow = object_kind((Word)(N_PLAYER1 + play->seat));
}

static void run_control(PlayScreen *play, Control control)
{
    const Session *session = play->session;
    bool won = game_won(session->game), leaving = control == DO_PAUSE || control == DO_QUIT;
    bool confirms = control == DO_CONFIRM || control == DO_WAIT;
    bool goes_on = won || (session->travel && world_outcome_leads_on(session->game));
    if ((confirms && goes_on) || (control == DO_MAP && travel_can_go_on(session)))
        play->leave = GO_NEXT;
    else if (control == DO_MAP)
        say(session->sink, INK_DIM, "There is no map to go back to");
    else if (confirms && travel_can_enter(session))
        enter_link(play);
    else if (control_is_move(control))
        press_move(play, control);
    else if (leaving && play->testing)
        play->leave = GO_TITLE;
    else if (leaving)
        pause_menu_run(play, control == DO_QUIT);
    else if (control == DO_HINT)
        ask_for_hint(play);
    else if (control == DO_INSPECT)
        start_inspecting(play);
    else if (control == DO_SEAT)
        take_seat(play, play->seat + 1);
    else if (control == DO_WATCH && session->win.count)
        play_watch(play->screen, session->file, &session->win);
}

static void press_key(PlayScreen *play, Press press)
{
    if (change_view(play->screen, MODE_SOLO, play->session->scene, &play->camera, &play->card,
                    press.control) ||
        (play->card.inspecting && steer_cursor(play, press.control)))
        return;
    bool had_card = play->card.text.length;
    close_card(play);
    if (!had_card || press.control != DO_PAUSE)
        run_control(play, press.control);
}

static void handle_input(PlayScreen *play, Press press)
{
    InputType type = press.input.type;
    if (type == INPUT_KEY || type == INPUT_PRESS)
        map_view_reveal_all(&play->map);
    while ((type == INPUT_KEY || type == INPUT_PRESS) && is_walking(play))
        walk_on(play); /* a key finishes the walk at once */
    if (type == INPUT_KEY)
        press_key(play, press);
    else if (type == INPUT_PRESS)
        click(play, press.input);
    else if (type == INPUT_QUIT)
        play->leave = GO_QUIT;
    if (type == INPUT_KEY || type == INPUT_PRESS)
        screen_wake_effects(play->screen, &play->effects);
}

/* Time */

static bool is_ticking(const PlayScreen *play)
{
    return play->ticking && !play->card.text.length && !play->session->hints.thinking &&
           is_auto_level(play);
}

/* Does what is due, and returns how long until more is. */
static int run_timers(PlayScreen *play)
{
    Session *session = play->session;
    if (session->hints.thinking && !term_keys_waiting(play->screen->term))
        hints_think(&session->hints, session->game, (MessageSink){show_hint, play}, THINKING_SLICE);
    while (is_walking(play) && clock_ms() >= play->due)
        walk_on(play);
    if (is_ticking(play) && clock_ms() >= play->due)
        tick(play);

    int timeout = map_view_advance(&play->map, effects_advance(&play->effects, clock_ms()));
    if (is_walking(play) || is_ticking(play))
        timeout = timeout_until(timeout, play->due);
    return session->hints.thinking || play->leave ? 0 : timeout;
}

static Destination run(PlayScreen *play)
{
    take_seat(play, 0);
    screen_wake_effects(play->screen, &play->effects);
    map_view_open(&play->map, play->session, play->screen->config.animation);
    play->queued = ACT_WAIT;
    play->ticking = play->session->attempt.save.moves.count == 0;
    play->due = clock_ms() + AUTO_MS;
    while (!play->leave) {
        int timeout = run_timers(play);
        play_screen_draw(play);
        if (play->session->win_unsaved) {
            term_show(play->screen->term);
            session_save_win(play->session);
            play_screen_draw(play); /* saving may have added a message */
        }
        handle_input(play, screen_wait(play->screen, timeout));
    }
    close_card(play);
    map_view_close(&play->map);
    move_list_free(&play->walk);
    log_hide(&play->screen->log);
    if (play->leave == GO_NEXT || play->leave == GO_LEVEL)
        screen_hold(play->screen);
    return play->leave;
}

Destination play_level(Screen *screen, Session *session, const char *title, bool last)
{
    return run(&(PlayScreen){.screen = screen, .session = session, .title = title, .last = last});
}

bool play_test(Screen *screen, const LevelFile *file, MoveList *win)
{
    Store nowhere = {.sink = log_sink(&screen->log)};
    Session *session = session_open(file, &nowhere, "", nowhere.sink);
    char *title = xprintf("Testing %s", file->name);
    run(&(PlayScreen){.screen = screen, .session = session, .title = title, .testing = true});
    bool won = game_won(session->game);
    if (won) {
        *win = session->win;
        session->win = (MoveList){0};
    }
    free(title);
    session_close(session);
    store_close(&nowhere);
    return won;
}
