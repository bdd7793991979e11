/* The lobby: rooms to join or watch, and levels to open a room on. */
#include <stdio.h>

#include "net/client/window.h"
#include "util/text.h"

enum { LOG_ROWS = 2 };

static void clear_items(Lobby *lobby)
{
    for (int i = 0; i < lobby->menu.count; i++) {
        free(lobby->rows[i].label);
        free(lobby->rows[i].detail);
    }
    lobby->menu.count = 0;
}

void lobby_free(Lobby *lobby)
{
    clear_items(lobby);
    free(lobby->rows);
    free(lobby->items);
}

static LobbyRow *add_row(Lobby *lobby, const char *label, const char *detail)
{
    int index = lobby->menu.count++;
    LobbyRow *row = &lobby->rows[index];
    *row = (LobbyRow){.label = xstrdup(label), .detail = detail ? xstrdup(detail) : NULL};
    lobby->items[index] =
        (MenuItem){.label = row->label, .detail = row->detail, .heading = !detail};
    return row;
}

static void add_entries(Lobby *lobby, const Directory *directory, bool rooms, const char *heading)
{
    for (int i = 0, added = 0; i < directory->count; i++) {
        const DirectoryEntry *offer = &directory->entries[i];
        if (offer->is_room != rooms)
            continue;
        if (added++ == 0)
            add_row(lobby, heading, NULL);
        char label[MAX_PACKET];
        snprintf(label, sizeof label, "%3u  %s", offer->number, offer->title);
        LobbyRow *row = add_row(lobby, label, offer->detail);
        row->verb = !rooms ? "create" : offer->vacancies ? "join" : "watch";
        row->number = offer->number;
        row->is_room = rooms;
        row->locked = offer->locked;
    }
}

void lobby_fill(Lobby *lobby, const Directory *directory)
{
    Menu *menu = &lobby->menu;
    LobbyRow chosen =
        menu->count && menu->selected >= 0 ? lobby->rows[menu->selected] : (LobbyRow){0};
    size_t most = (size_t)directory->count + 3;
    clear_items(lobby);
    lobby->rows = xrealloc(lobby->rows, most * sizeof *lobby->rows);
    menu->items = lobby->items = xrealloc(lobby->items, most * sizeof *lobby->items);

    add_row(lobby, "Take any free seat", "")->verb = "join";
    add_entries(lobby, directory, true, "Rooms");
    add_entries(lobby, directory, false, "Open a new room");
    menu->selected = 0;
    for (int i = 0; i < menu->count; i++)
        if (chosen.number && lobby->rows[i].number == chosen.number &&
            lobby->rows[i].is_room == chosen.is_room)
            menu->selected = i;
}

void lobby_draw(const Window *window, Lobby *lobby)
{
    const Connection *connection = window->connection;
    const Ui *ui = &window->screen->ui;
    KeyHint hints[] = {{"Enter", "go in"},
                       {"v", "watch"},
                       {"p", "with a password"},
                       {screen_key(window->screen, DO_QUIT), "quit"},
                       {0}};
    Rect area = ui_page(
        ui, "Lobby",
        connection->state == CONNECTION_ONLINE ? connection->options.name : "connecting...", hints);
    area = rect_inset(area, 1, 0);
    if (lobby->menu.count)
        menu_draw(ui, (Rect){area.x, area.y + 1, area.w, area.h - LOG_ROWS - 1}, &lobby->menu);
    log_draw(ui, (Rect){area.x, area.y + area.h - LOG_ROWS, area.w, LOG_ROWS},
             &window->screen->log);
    if (lobby->pending[0])
        dialog_draw(ui, (Dialog){.title = "The room's password",
                                 .line = &lobby->password,
                                 .hints = (KeyHint[]){{"Enter", "go in"}, {"Esc", "back"}, {0}}});
}

static void send_pending(Connection *connection, Lobby *lobby, const char *password)
{
    connection_request(connection, "password %s", password);
    connection_request(connection, "%s", lobby->pending);
    lobby->pending[0] = '\0';
}

static void choose(Connection *connection, Lobby *lobby, bool to_watch, bool with_password)
{
    const LobbyRow *row = &lobby->rows[lobby->menu.selected];
    if (!row->verb || (to_watch && row->number && !row->is_room))
        return;
    snprintf(lobby->pending, sizeof lobby->pending, "%s %u", to_watch ? "watch" : row->verb,
             row->number);
    lobby->password = (LineInput){.limit = MAX_PASSWORD};
    if (!with_password && !row->locked)
        send_pending(connection, lobby, connection->options.password);
}

void lobby_input(Window *window, Lobby *lobby, Press press)
{
    Input input = press.input;
    if (lobby->pending[0]) {
        WidgetResult result = line_input(&lobby->password, input);
        if (result == WIDGET_ACCEPTED)
            send_pending(window->connection, lobby, text_clean(lobby->password.text));
        else if (result == WIDGET_CANCELLED)
            lobby->pending[0] = '\0';
    } else if (press.control == DO_QUIT) {
        window->quitting = true;
    } else if (lobby->menu.count && (input.key == 'v' || input.key == 'p' ||
                                     press_menu(&lobby->menu, press) == WIDGET_ACCEPTED)) {
        log_age(&window->screen->log);
        choose(window->connection, lobby, input.key == 'v', input.key == 'p');
    }
}
