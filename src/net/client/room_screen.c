/* The screen of a room: the board, the players, chat and votes. */
#include "net/client/announce.h"
#include "net/client/window.h"
#include "play/narrate.h"
#include "util/text.h"
#include "view/properties.h"

enum { CHAT_LINES = 3 };

/* The first is offered only while someone is missing. */
enum { CHOOSE_START, CHOOSE_BACK, CHOOSE_NEXT, CHOOSE_SAVE, CHOOSE_LOBBY, CHOOSE_QUIT };

static const MenuItem CHOICES[] = {
    [CHOOSE_START] = {.label = "Play without the missing", .detail = "by vote"},
    [CHOOSE_BACK] = {.label = "Back to the game"},
    [CHOOSE_NEXT] = {.label = "Next level", .detail = "by vote"},
    [CHOOSE_SAVE] = {.label = "Save the moves"},
    [CHOOSE_LOBBY] = {.label = "Leave for the lobby"},
    [CHOOSE_QUIT] = {.label = "Quit", .key = 'q'},
};

static bool is_asked(const Mirror *mirror, const RoomScreen *room)
{
    return mirror_voting(mirror) && mirror->seat && mirror->seat != mirror->ballot.proposer &&
           !room->voted;
}

/* Drawing */

static unsigned occupied_seats(const Mirror *mirror)
{
    unsigned seats = 0;
    for (int seat = 0; seat < mirror->seat_count; seat++)
        seats |= (unsigned)(mirror->seats[seat] != SEAT_FREE) << seat;
    return seats;
}

static Ink write_banner(Buffer *out, const Window *window, const RoomScreen *room)
{
    const Mirror *mirror = &window->connection->mirror;
    const Bindings *keys = &window->screen->config.keys;
    if (window->connection->state != CONNECTION_ONLINE) {
        buffer_puts(out, "The connection is lost. Reconnecting...");
        return INK_BAD;
    }
    if (mirror_voting(mirror)) {
        announce_ballot(out, mirror);
        buffer_puts(out, is_asked(mirror, room) ? ". Agree? y/n" : "");
        return INK_ACCENT;
    }
    if (mirror->status != STATUS_PLAYING) {
        bool won = mirror->status == STATUS_WON;
        verdict_format(out, &mirror->scene, &mirror->facts, mirror->status);
        if (mirror->seat)
            buffer_printf(out, " %s %s", bindings_label(keys, won ? DO_CONFIRM : DO_UNDO),
                          won ? "goes on." : "undoes.");
        return won ? INK_GOOD : INK_BAD;
    }
    if (mirror->outlook == OUTLOOK_LOST) {
        buffer_puts(out, announce_outlook(mirror));
        return INK_BAD;
    }
    announce_waiting(out, mirror);
    if (!out->length)
        scene_describe_awaited(out, &mirror->scene, occupied_seats(mirror));
    return INK_WARN;
}

static void draw_overlay(const Window *window, RoomScreen *room, Rect hint_line)
{
    const Ui *ui = &window->screen->ui;
    if (room->overlay == OVER_CHAT) {
        canvas_fill(ui->canvas, hint_line, ' ', ui_style(ui, INK_TEXT));
        line_draw(ui, hint_line, "Say: ", &room->chat);
    } else if (room->overlay == OVER_MENU) {
        dialog_draw(ui, (Dialog){.title = "The game goes on", .menu = &room->menu});
    }
}

void room_screen_draw(const Window *window, RoomScreen *room)
{
    const Mirror *mirror = &window->connection->mirror;
    const Bindings *keys = &window->screen->config.keys;
    KeyHint hints[] = {{bindings_label(keys, DO_CHAT), "chat"},
                       {bindings_label(keys, DO_UNDO), "undo"},
                       {bindings_label(keys, DO_RESTART), "restart"},
                       {bindings_label(keys, DO_HINT), "hint"},
                       {bindings_label(keys, DO_HELP), "help"},
                       {bindings_label(keys, DO_PAUSE), "menu"},
                       {bindings_label(keys, DO_QUIT), "quit"},
                       {bindings_label(keys, DO_INSPECT), "inspect"},
                       {0}};
    Buffer status = {0}, banner = {0};
    announce_players(&status, mirror);
    buffer_printf(&status, "  %s %u", mirror->seat ? "room" : "watching room", mirror->room);
    Ink ink = write_banner(&banner, window, room);
    BoardPage page = {.title = mirror->title,
                      .status = buffer_text(&status),
                      .hints = hints,
                      .log = &window->screen->log,
                      .log_lines = CHAT_LINES,
                      .banner = banner.length ? banner.data : NULL,
                      .banner_ink = ink,
                      .aside_title = room->card.title,
                      .aside = room->camera.has_cursor ? buffer_text(&room->card.text) : NULL,
                      .effects = &room->effects,
                      .note = room->overlay == OVER_HINT ? announce_hint(mirror) : NULL,
                      .note_ink = INK_ACCENT};
    draw_overlay(window, room,
                 board_page_draw(&window->screen->ui, &page, &mirror->scene, &room->camera));
    buffer_free(&status);
    buffer_free(&banner);
}

/* Keys */

static void chat_input(Connection *connection, RoomScreen *room, Input input)
{
    WidgetResult result = line_input(&room->chat, input);
    if (result == WIDGET_ACCEPTED && *text_skip_blanks(room->chat.text))
        connection_request(connection, "say %s", text_clean(room->chat.text));
    if (result == WIDGET_ACCEPTED || result == WIDGET_CANCELLED)
        room->overlay = OVER_NOTHING;
}

static void choose(Window *window, int choice)
{
    Connection *connection = window->connection;
    if (choice == CHOOSE_NEXT)
        connection_request(connection, "propose next");
    else if (choice == CHOOSE_START)
        connection_request(connection, "propose start");
    else if (choice == CHOOSE_SAVE)
        connection_save(connection);
    else if (choice == CHOOSE_LOBBY)
        connection_leave(connection);
    else if (choice == CHOOSE_QUIT)
        window->quitting = true;
}

static void open_menu(RoomScreen *room, const Mirror *mirror)
{
    int first = mirror_count_seats(mirror, SEAT_OPEN) ? CHOOSE_START : CHOOSE_BACK;
    room->overlay = OVER_MENU;
    room->menu = (Menu){.items = CHOICES + first,
                        .count = COUNT_OF(CHOICES) - first,
                        .selected = CHOOSE_BACK - first};
}

static void choices_input(Window *window, RoomScreen *room, Press press)
{
    WidgetResult result = press_menu(&room->menu, press);
    if (result == WIDGET_ACCEPTED)
        choose(window, (int)(room->menu.items - CHOICES) + room->menu.selected);
    if (result == WIDGET_ACCEPTED || result == WIDGET_CANCELLED)
        room->overlay = OVER_NOTHING;
}

static bool has_you2(const Scene *scene)
{
    for (int i = 0; i < scene->rule_count; i++)
        if (text_ends_with(scene->rules[i].text, " IS YOU2"))
            return true;
    return false;
}

/* One request at a time: when the answer comes, a cursor that has moved on asks again. */
void room_screen_inspect(Connection *connection, RoomScreen *room)
{
    room->card_stale = connection->inspect_pending;
    if (room->camera.has_cursor && !connection->inspect_pending)
        connection_inspect(connection, room->camera.cursor_x, room->camera.cursor_y);
}

static void click(Connection *connection, RoomScreen *room, Input input)
{
    const Scene *scene = &connection->mirror.scene;
    int x, y;
    if (!camera_cell(&room->camera, scene, input.x, input.y, &x, &y)) {
        card_close(&room->card, &room->camera);
        return;
    }
    card_point_at(&room->card, &room->camera, scene, x, y);
    room_screen_inspect(connection, room);
}

static void run_control(Window *window, RoomScreen *room, Control control)
{
    Connection *connection = window->connection;
    const Mirror *mirror = &connection->mirror;
    bool won = mirror->status == STATUS_WON;
    if (control_is_move(control)) {
        if (!won || control == DO_RESTART)
            connection_play(connection, control_action(control, has_you2(&mirror->scene)));
    } else if (control == DO_CONFIRM && won) {
        choose(window, CHOOSE_NEXT);
        room->voted = true;
    } else if (control == DO_CHAT) {
        room->overlay = OVER_CHAT;
        room->chat = (LineInput){.limit = MAX_CHAT};
    } else if (control == DO_PAUSE) {
        open_menu(room, mirror);
    } else if (control == DO_HINT) {
        room->overlay = OVER_HINT;
    } else if (control == DO_INSPECT) {
        card_start_inspecting(&room->card, &room->camera, &mirror->scene);
        room_screen_inspect(connection, room);
    } else if (control == DO_QUIT) {
        window->quitting = true;
    }
}

static void press_key(Window *window, RoomScreen *room, Control control)
{
    const Scene *scene = &window->connection->mirror.scene;
    if (change_view(window->screen, MODE_COOP, scene, &room->camera, &room->card, control))
        return;
    if (room->card.inspecting && control_is_step(control)) {
        card_step(&room->card, &room->camera, scene, control);
        room_screen_inspect(window->connection, room);
        return;
    }
    bool only_closes = room->camera.has_cursor && (control == DO_PAUSE || control == DO_INSPECT);
    card_close(&room->card, &room->camera);
    if (!only_closes)
        run_control(window, room, control);
}

void room_screen_input(Window *window, RoomScreen *room, Press press)
{
    Input input = press.input;
    Connection *connection = window->connection;
    screen_wake_effects(window->screen, &room->effects);
    if (room->overlay == OVER_CHAT) {
        chat_input(connection, room, input);
    } else if (room->overlay == OVER_HINT) {
        room->overlay = OVER_NOTHING;
    } else if (room->overlay == OVER_MENU) {
        choices_input(window, room, press);
    } else if (is_asked(&connection->mirror, room) && (input.key == 'y' || input.key == 'n')) {
        connection_request(connection, "vote %s", input.key == 'y' ? "yes" : "no");
        room->voted = true;
    } else if (input.type == INPUT_KEY) {
        press_key(window, room, press.control);
    } else if (input.type == INPUT_PRESS) {
        click(connection, room, input);
    }
}
