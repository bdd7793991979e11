#include "net/client/window.h"

#include <string.h>

#include "format/moves.h"
#include "net/client/announce.h"
#include "play/narrate.h"
#include "play/turn_sound.h"
#include "util/clock.h"

enum { RELIST_MS = 2000 };

typedef struct {
    Window window;
    Lobby lobby;
    RoomScreen room;
    Scene before;   /* the last turn's, from which effects learn which rules changed */
    uint32_t turns; /* and its count */
    bool won;       /* as of the last turn */
} WindowLoop;

static void remember_scene(Scene *copy, const Scene *scene)
{
    scene_free(copy);
    *copy = *scene;
    copy->pieces = NULL;
    copy->piece_count = copy->piece_capacity = 0;
    for (int i = 0; i < scene->piece_count; i++)
        scene_add(copy, scene->pieces[i]);
}

static void observe_turn(WindowLoop *client, const WireField *fields)
{
    const Connection *connection = client->window.connection;
    const Mirror *mirror = &connection->mirror;
    if (mirror->seat && fields[1].number == mirror->seat) {
        log_age(&client->window.screen->log);
        if (mirror->facts.turns == client->turns)
            announce_no_effect(connection->sink, mirror, fields[2].text);
    }
    if (mirror->status == STATUS_WON && fields[1].number == mirror->seat)
        screen_hold(client->window.screen);
    if (mirror->status == STATUS_WON && !client->won)
        screen_ring(client->window.screen);
    client->won = mirror->status == STATUS_WON;
    client->turns = mirror->facts.turns;
    narrate_events(connection->sink, &mirror->scene, mirror->events, mirror->event_count);
    const char *letter = strchr(ACTION_LETTERS, fields[2].text[0]);
    if (letter)
        sound_play(turn_sound((Action)(letter - ACTION_LETTERS), mirror->events,
                              mirror->event_count, mirror->status == STATUS_WON));
    if (!client->window.screen->config.animation)
        return;
    if (strcmp(fields[2].text, "-") != 0)
        effects_start(&client->room.effects, &client->before, &mirror->scene, mirror->events,
                      mirror->event_count, mirror->status == STATUS_WON, clock_ms());
    remember_scene(&client->before, &mirror->scene);
}

static void observe(void *context, const Packet *reply)
{
    WindowLoop *client = context;
    RoomScreen *room = &client->room;
    Connection *connection = client->window.connection;
    if (reply->verb == TELL_TURN && connection->mirror.room) {
        observe_turn(client, reply->fields);
        room_screen_inspect(connection, room);
    } else if (reply->verb == TELL_INSPECTED && room->card_stale) {
        room_screen_inspect(connection, room);
    } else if (reply->verb == TELL_INSPECTED) {
        buffer_truncate(&room->card.text, 0);
        buffer_puts(&room->card.text, buffer_text(&connection->about));
    } else if (reply->verb == TELL_ENTERED) {
        card_close(&room->card, &room->camera);
        room->camera = (Camera){0};
        (client->won ? log_hide : log_age)(&client->window.screen->log);
        effects_stop(&room->effects);
    } else if (reply->verb == TELL_LEFT) {
        room->overlay = OVER_NOTHING;
        client->lobby.listed_at = 0;
    } else if (reply->verb == TELL_LISTED) {
        lobby_fill(&client->lobby, &connection->directory);
    }
    if (!mirror_voting(&connection->mirror))
        room->voted = false;
}

/* Every wait of every page comes through here. */
static Input wait_connected(void *context, int timeout)
{
    const Window *window = context;
    Connection *connection = window->connection;
    struct pollfd polled;
    int due = connection_prepare(connection, &polled);
    Input input = term_wait(window->screen->term, timeout == FOREVER ? due : lesser(timeout, due),
                            polled.fd < 0 ? NULL : &polled);
    connection_work(connection);
    return connection->state == CONNECTION_OVER ? (Input){.type = INPUT_QUIT} : input;
}

/* Returns how long until the list is next due. */
static int keep_list_fresh(Connection *connection, Lobby *lobby)
{
    if (connection->state != CONNECTION_ONLINE || connection->unanswered)
        return FOREVER;
    if (clock_ms() - lobby->listed_at >= RELIST_MS) {
        lobby->listed_at = clock_ms();
        connection_request(connection, "list");
    }
    return timeout_until(FOREVER, lobby->listed_at + RELIST_MS);
}

/* Returns how long until the next frame is due. */
static int draw(WindowLoop *client)
{
    Window *window = &client->window;
    const Mirror *mirror = &window->connection->mirror;
    if (!mirror->room) {
        lobby_draw(window, &client->lobby);
        return keep_list_fresh(window->connection, &client->lobby);
    }
    int timeout = effects_advance(&client->room.effects, clock_ms());
    if (!mirror->mid_turn && !term_keys_waiting(window->screen->term))
        room_screen_draw(window, &client->room);
    return timeout;
}

bool window_run(Connection *connection, Screen *screen)
{
    WindowLoop *client = xcalloc(1, sizeof *client);
    Window *window = &client->window;
    *window = (Window){.connection = connection, .screen = screen};
    screen->wait = wait_connected;
    screen->waiter = window;
    connection->sink = log_sink(&screen->log);
    connection->observe = observe;
    connection->observer = client;
    connection_catch_up(connection); /* keys typed ahead belong to the room, not the lobby */

    while (!window->quitting && !screen->quit && connection->state != CONNECTION_OVER) {
        Press press = screen_wait(screen, draw(client));
        InputType type = press.input.type;
        if (type != INPUT_KEY && type != INPUT_PRESS && type != INPUT_WHEEL && type != INPUT_PASTE)
            continue;
        if (connection->mirror.room)
            room_screen_input(window, &client->room, press);
        else
            lobby_input(window, &client->lobby, press);
    }

    bool chose = window->quitting;
    screen->wait = NULL;
    connection->observe = NULL;
    card_close(&client->room.card, &client->room.camera);
    lobby_free(&client->lobby);
    scene_free(&client->before);
    free(client);
    return chose;
}
