/* What keys, clicks and time do during play. */
#include "play/playing.h"

#include "play/describe.h"
#include "play/glossary.h"
#include "play/pages.h"
#include "play/route.h"
#include "play/stroll.h"
#include "play/table.h"
#include "play/watch.h"
#include "util/clock.h"

enum { WALK_MS = 30, AUTO_MS = 300 };

static const double THINKING_SLICE = 0.01; /* seconds */

/* Moves */

static void celebrate(Table *table)
{
    char *moves = route_text(&table->session->win);
    say(table->session->voice, INK_GOOD, "Won with %s", moves);
    free(moves);
    screen_hold(table->screen);
    if (table->testing)
        table->leave = GO_NEXT;
}

static PlayResult perform(Table *table, Action action)
{
    Session *session = table->session;
    const Game *game = session->game;
    PlayResult result = session_play(session, (Move){(uint8_t)action, (uint8_t)table->seat});
    table->advised = false;
    if (result != PLAY_CHANGED)
        return result;
    if (table->screen->config.animation && !term_keys_waiting(table->screen->term))
        effects_start(&table->effects, session->before, session->scene, game->events,
                      game->event_count, game_won(game), clock_ms());
    else
        effects_stop(&table->effects);
    if (game_won(game))
        celebrate(table);
    return result;
}

static bool runs_itself(const Table *table)
{
    Game *game = table->session->game;
    return game_level_is(game, W_AUTO) && !game->facts.outcome;
}

/* Undo stops the clock of LEVEL IS AUTO, or nobody could take back more than one turn. */
static void press_move(Table *table, Control control)
{
    Action action = control_action(control, game_any_is(table->session->game, W_YOU2));
    bool is_turn = action <= ACT_WAIT;
    if (is_turn && runs_itself(table)) {
        table->queued = action;
    } else {
        if (!is_turn || !table->session->game->facts.outcome)
            log_age(&table->screen->log);
        perform(table, action);
        table->queued = ACT_WAIT;
        table->due = clock_ms() + AUTO_MS;
    }
    table->ticking = is_turn || action == ACT_RESTART;
}

/* The clock also stops once waiting changes nothing, so that an idle game does no work. */
static void tick(Table *table)
{
    uint32_t dice = table->session->game->facts.dice;
    Action action = table->queued;
    table->queued = ACT_WAIT;
    if (action != ACT_WAIT)
        log_age(&table->screen->log);
    table->ticking = perform(table, action) == PLAY_CHANGED || action != ACT_WAIT ||
                     table->session->game->facts.dice != dice;
    table->due = clock_ms() + AUTO_MS;
}

/* Walking */

static bool is_walking(const Table *table)
{
    return table->walked < table->walk.count;
}

static void walk_on(Table *table)
{
    perform(table, table->walk.moves[table->walked++].action);
    table->due = clock_ms() + (table->screen->config.animation ? WALK_MS : 0);
}

static bool walk_to(Table *table, int x, int y)
{
    move_list_free(&table->walk);
    table->walked = 0;
    log_age(&table->screen->log);
    if (runs_itself(table)) {
        say(table->session->voice, INK_DIM, "There is no time to walk while LEVEL IS AUTO");
        return false;
    }
    table->walk = stroll_plan(table->session->game, table->seat, x, y);
    table->due = clock_ms();
    if (!is_walking(table))
        say(table->session->voice, INK_DIM, "No safe way to walk there");
    return is_walking(table);
}

/* Cards */

static void put_card_away(Table *table)
{
    buffer_free(&table->card.text);
    table->card = (Card){0};
    table->inspecting = table->camera.has_cursor = false;
}

static void look_at(Table *table, int x, int y)
{
    const Session *session = table->session;
    Card *card = &table->card;
    table->camera.has_cursor = true;
    table->camera.cursor_x = x = clamped(x, 0, session->scene->width - 1);
    table->camera.cursor_y = y = clamped(y, 0, session->scene->height - 1);
    buffer_truncate(&card->text, 0);
    snprintf(card->title, sizeof card->title, "Column %d, row %d", x + 1, y + 1);
    describe_cell(&card->text, session->game, session->scene, x, y);
}

static void start_inspecting(Table *table)
{
    const Scene *scene = table->session->scene;
    const Piece *piece = scene->pieces, *end = piece + scene->piece_count;
    while (piece < end && !(piece->look.flags & LOOK_PLAYER))
        piece++;
    look_at(table, piece < end ? piece->x : 0, piece < end ? piece->y : 0);
    table->inspecting = true;
}

static void ask_for_hint(Table *table)
{
    Session *session = table->session;
    if (game_won(session->game))
        return;
    log_age(&table->screen->log);
    const char *hint = advice_ask(&session->advice, session->file);
    table->advised = !hint;
    if (!hint)
        return;
    say(session->voice, INK_ACCENT, "Hint: %s", hint);
    log_age(&table->screen->log);
    snprintf(table->card.title, sizeof table->card.title, "Hint");
    buffer_printf(&table->card.text, "%s\n\nPress %s again for more.", hint,
                  screen_key(table->screen, DO_HINT));
}

/* Input */

static void click(Table *table, Input input)
{
    int x, y;
    bool inspecting = table->inspecting;
    if (!camera_cell(&table->camera, table->session->scene, input.x, input.y, &x, &y)) {
        put_card_away(table);
        return;
    }
    if (!inspecting)
        put_card_away(table);
    bool walks = input.button == BUTTON_LEFT && !inspecting && !table->session->game->facts.outcome;
    if (!walks || !walk_to(table, x, y))
        look_at(table, x, y);
}

/* False if the key is not for the cursor. */
static bool steer_cursor(Table *table, Control control)
{
    static const int across[] = {[RIGHT] = 1, [LEFT] = -1, [DOWN] = 0};
    static const int down[] = {[UP] = -1, [DOWN] = 1};
    int x = table->camera.cursor_x, y = table->camera.cursor_y;
    if (control_is_step(control)) {
        look_at(table, x + across[control & 3], y + down[control & 3]);
    } else if (control == DO_CONFIRM) {
        put_card_away(table);
        walk_to(table, x, y);
    } else if (control == DO_PAUSE || control == DO_INSPECT) {
        put_card_away(table);
    } else {
        return false;
    }
    return true;
}

/* False if the key is not one of those that only change what is shown. */
static bool change_view(Table *table, Control control)
{
    Screen *screen = table->screen;
    if (control == DO_HELP)
        page_help(screen, table->session->file->level.rules);
    else if (control == DO_RULES && table->camera.has_cursor)
        page_text(screen, table->card.title, table->card.text.data);
    else if (control == DO_RULES)
        page_rules(screen, table->session->scene);
    else if (control == DO_GLOSSARY)
        page_glossary(screen, table->session->scene);
    else if (control == DO_MESSAGES)
        page_messages(screen);
    else if (control == DO_ZOOM_OUT)
        camera_zoom(&table->camera, -1);
    else if (control != DO_ZOOM_IN)
        return control == DO_REPAINT;
    else if (!camera_zoom(&table->camera, 1))
        table->camera.zoom = 0;
    return true;
}

static void change_seat(Table *table)
{
    const Session *session = table->session;
    if (session->game->seats == 0)
        return;
    table->seat = (table->seat + 1) % session->game->seats;
    session->scene->follow = session->before->follow = object_kind((Word)(N_PLAYER1 + table->seat));
}

static void obey(Table *table, Control control)
{
    const Session *session = table->session;
    bool won = game_won(session->game), leaving = control == DO_PAUSE || control == DO_QUIT;
    if (won && (control == DO_CONFIRM || control == DO_WAIT))
        table->leave = GO_NEXT;
    else if (control_is_move(control))
        press_move(table, control);
    else if (leaving && table->testing)
        table->leave = GO_TITLE;
    else if (leaving)
        table_pause(table, control == DO_QUIT);
    else if (control == DO_HINT)
        ask_for_hint(table);
    else if (control == DO_INSPECT)
        start_inspecting(table);
    else if (control == DO_SEAT)
        change_seat(table);
    else if (control == DO_WATCH && session->win.count)
        play_watch(table->screen, session->file, &session->win);
}

static void press_key(Table *table, Press press)
{
    if (change_view(table, press.control) ||
        (table->inspecting && steer_cursor(table, press.control)))
        return;
    bool had_card = table->card.text.length;
    put_card_away(table);
    if (!had_card || press.control != DO_PAUSE)
        obey(table, press.control);
}

static void take(Table *table, Press press)
{
    InputType type = press.input.type;
    while ((type == INPUT_KEY || type == INPUT_PRESS) && is_walking(table))
        walk_on(table); /* no key waits for a walk */
    if (type == INPUT_KEY)
        press_key(table, press);
    else if (type == INPUT_PRESS)
        click(table, press.input);
    else if (type == INPUT_QUIT)
        table->leave = GO_QUIT;
}

/* Time */

static bool is_ticking(const Table *table)
{
    return table->ticking && !table->card.text.length && !table->session->advice.thinking &&
           runs_itself(table);
}

/* Does what is due, and returns how long until more is. */
static int pass_time(Table *table)
{
    Session *session = table->session;
    if (session->advice.thinking && !term_keys_waiting(table->screen->term))
        advice_think(&session->advice, session->game, session->voice, THINKING_SLICE);
    while (is_walking(table) && clock_ms() >= table->due)
        walk_on(table);
    if (is_ticking(table) && clock_ms() >= table->due)
        tick(table);

    int timeout = effects_advance(&table->effects, clock_ms());
    if (is_walking(table) || is_ticking(table))
        timeout = timeout_until(timeout, table->due);
    return session->advice.thinking || table->leave ? 0 : timeout;
}

static Destination run(Table *table)
{
    table->queued = ACT_WAIT;
    table->ticking = table->session->attempt.save.moves.count == 0;
    table->due = clock_ms() + AUTO_MS;
    while (!table->leave) {
        int timeout = pass_time(table);
        table_draw(table);
        if (table->session->win_unsaved) {
            term_show(table->screen->term);
            session_save_win(table->session);
            table_draw(table); /* saving may have had something to say */
        }
        take(table, screen_wait(table->screen, timeout));
    }
    put_card_away(table);
    move_list_free(&table->walk);
    log_age(&table->screen->log);
    if (table->leave == GO_NEXT)
        screen_hold(table->screen);
    return table->leave;
}

Destination play_level(Screen *screen, Session *session, const char *title, bool last)
{
    return run(&(Table){.screen = screen, .session = session, .title = title, .last = last});
}

bool play_test(Screen *screen, const LevelFile *file, MoveList *win)
{
    Store nowhere = {.voice = voice_into_log(&screen->log)};
    Session *session = session_open(file, &nowhere, "", nowhere.voice);
    char *title = xprintf("Testing %s", file->name);
    run(&(Table){.screen = screen, .session = session, .title = title, .testing = true});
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
