#include "net/server/requests.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "net/server/ballot.h"
#include "play/describe.h"
#include "util/text.h"

/* Compares in constant time. */
static bool secret_matches(const char *secret, const char *guess)
{
    size_t length = strlen(secret), guessed = strlen(guess);
    unsigned difference = length != guessed;
    for (size_t i = 0; i < guessed; i++)
        difference |= (unsigned char)(guess[i] ^ secret[i < length ? i : length]);
    return difference == 0;
}

/* The client's password for rooms. The server's own does not count, since every client has it. */
static const char *room_password(const Server *server, const Client *client)
{
    return server->password && secret_matches(server->password, client->password)
               ? ""
               : client->password;
}

/* Greeting */

static void serve_password(Server *server, Client *client, const WireField *fields)
{
    (void)server;
    if (strlen(fields[0].text) > MAX_PASSWORD)
        client_strike(client, "password", "a password has at most 64 bytes");
    else
        snprintf(client->password, sizeof client->password, "%s", fields[0].text);
}

static void serve_hello(Server *server, Client *client, const WireField *fields)
{
    if (client->name[0]) {
        client_strike(client, "syntax", "you have said hello already");
    } else if (fields[0].number != PROTOCOL_VERSION) {
        char *why = xprintf("this server speaks version %d of the protocol, not %lld",
                            PROTOCOL_VERSION, fields[0].number);
        client_disconnect(client, "version", why);
        free(why);
    } else if (!player_name_is_valid(fields[1].text)) {
        client_disconnect(client, "name", PLAYER_NAME_RULE);
    } else if (server->password && !secret_matches(server->password, client->password)) {
        client_disconnect(client, "password",
                          client->password[0] ? "that is not this server's password"
                                              : "this server needs a password");
    } else {
        snprintf(client->name, sizeof client->name, "%s", fields[1].text);
        client_send(client, "welcome %d %d\n", PROTOCOL_VERSION, server->limits.timeout);
    }
}

static void serve_ping(Server *server, Client *client, const WireField *fields)
{
    (void)server, (void)fields;
    client_send(client, "pong\n");
}

/* The lobby */

static void write_room(const Room *room, Buffer *out)
{
    buffer_printf(out, "room %u %d %d %s", room->id, room->level + 1,
                  room->seat_count - seats_count(room_players(room)),
                  room->password[0] ? "locked" : "public");
    for (int seat = 0; seat < room->seat_count; seat++)
        if (room->names[seat][0])
            buffer_printf(out, " %s", room->names[seat]);
    buffer_putc(out, '\n');
}

static void serve_list(Server *server, Client *client, const WireField *fields)
{
    (void)fields;
    Buffer out = {0};
    for (int level = 0; level < server->level_set.count; level++) {
        const char *name = server->level_set.files[level]->name;
        buffer_printf(&out, "level %d %d %.*s\n", level + 1,
                      level_set_seats(&server->level_set, level), prose_length(name), name);
    }
    for (int i = 0; i < server->room_count; i++)
        if (room_players(server->rooms[i]))
            write_room(server->rooms[i], &out);
    buffer_puts(&out, "listed\n");
    client_post(client, &out);
    buffer_free(&out);
}

static void seat_client(Room *room, Client *client, int seat)
{
    room_seat(room, client, seat);
    ballot_show(room, client);
}

static void open_room(Server *server, Client *client, int level)
{
    Room *room = server->room_count < server->limits.rooms
                     ? room_new(server->last_room_id + 1, &server->level_set, level)
                     : NULL;
    if (!room) {
        client_refuse(client, "full", "the server cannot open another room, but you may watch one");
        return;
    }
    server->last_room_id++;
    snprintf(room->password, sizeof room->password, "%s", room_password(server, client));
    *APPEND(server->rooms, server->room_count) = room;
    seat_client(room, client, 0);
}

static void serve_create(Server *server, Client *client, const WireField *fields)
{
    if (fields[0].number < 1 || fields[0].number > server->level_set.count)
        client_refuse(client, "missing", "there is no such level");
    else
        open_room(server, client, (int)fields[0].number - 1);
}

/* The oldest room that suits, among those with just the client's password or lack of one: so
 * friends who share a password find each other. */
static Room *any_room(const Server *server, const Client *client, bool (*suits)(const Room *))
{
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room_players(room) && suits(room) &&
            secret_matches(room->password, room_password(server, client)))
            return room;
    }
    return NULL;
}

/* NULL, having told the client why, unless the room exists and lets the client in. */
static Room *named_room(const Server *server, Client *client, long long id)
{
    for (int i = 0; i < server->room_count; i++) {
        Room *room = server->rooms[i];
        if (room->id != id || !room_players(room))
            continue;
        if (!room->password[0] || secret_matches(room->password, client->password))
            return room;
        client_strike(client, "password",
                      *room_password(server, client) ? "that is not the room's password"
                                                     : "that room needs a password");
        return NULL;
    }
    client_refuse(client, "missing", "there is no such room");
    return NULL;
}

static bool has_vacancy(const Room *room)
{
    return room_vacancy(room) >= 0 && !game_won(room->match.game);
}

static void serve_join(Server *server, Client *client, const WireField *fields)
{
    long long id = fields[0].number;
    Room *room = id ? named_room(server, client, id) : any_room(server, client, has_vacancy);
    if (room && room_vacancy(room) >= 0)
        seat_client(room, client, room_vacancy(room));
    else if (room)
        client_refuse(client, "full", "every seat in that room is taken, but you may watch");
    else if (!id)
        open_room(server, client, 0);
}

static bool takes_watchers(const Room *room)
{
    return room->watcher_count < MAX_WATCHERS;
}

static void serve_watch(Server *server, Client *client, const WireField *fields)
{
    long long id = fields[0].number;
    Room *room = id ? named_room(server, client, id) : any_room(server, client, takes_watchers);
    if (room && takes_watchers(room)) {
        room_watch(room, client);
        ballot_show(room, client);
    } else if (room) {
        client_refuse(client, "full", "that room has all the watchers that it can take");
    } else if (!id) {
        client_refuse(client, "missing", "there is no room to watch");
    }
}

static void serve_resume(Server *server, Client *client, const WireField *fields)
{
    for (int i = 0; i < server->room_count; i++)
        for (int seat = 0; seat < server->rooms[i]->seat_count; seat++)
            if (secret_matches(server->rooms[i]->seats[seat].token, fields[0].text)) {
                seat_client(server->rooms[i], client, seat);
                return;
            }
    client_strike(client, "expired", "that seat is no longer held");
}

/* In a room */

static void serve_leave(Server *server, Client *client, const WireField *fields)
{
    (void)server, (void)fields;
    room_leave(client->room, client);
    client_send(client, "left\n");
}

static void serve_say(Server *server, Client *client, const WireField *fields)
{
    (void)server;
    Room *room = client->room;
    if (strlen(fields[0].text) > MAX_CHAT)
        client_refuse(client, "refused", "a message has at most 240 bytes");
    else
        room_broadcast(room, "chat %d %s %s\n", client->seat + 1,
                       client->seat == WATCHING ? client->name : room->names[client->seat],
                       fields[0].text);
}

static void serve_sync(Server *server, Client *client, const WireField *fields)
{
    (void)server, (void)fields;
    room_show(client->room, client);
    ballot_show(client->room, client);
}

static void serve_log(Server *server, Client *client, const WireField *fields)
{
    (void)server, (void)fields;
    enum { PIECE = 400 };
    const Match *match = &client->room->match;
    if (match->log_overflowed) {
        client_refuse(client, "refused", "the game has passed 100000 moves, and its log has ended");
        return;
    }
    Buffer moves = {0}, out = {0};
    moves_format(&moves, match->log.moves, match->log.count);
    for (size_t at = 0; at < moves.length; at += PIECE)
        buffer_printf(&out, "moves %.*s\n", PIECE, moves.data + at);
    buffer_puts(&out, "logged\n");
    client_post(client, &out);
    buffer_free(&moves);
    buffer_free(&out);
}

/* Sends a paragraph of describe_cell's prose, over several lines if need be. */
static void send_about(Client *client, char *paragraph)
{
    const char *term = "-", *text = paragraph;
    char *tab = strchr(paragraph, '\t');
    if (tab) {
        *tab = '\0';
        term = paragraph;
        text = tab + 1;
    } else if (text_starts_with(text, "# ")) {
        term = "#";
        text += 2;
    }
    for (; *text; text += prose_length(text), term = "-")
        client_send(client, "about %s %.*s\n", term, prose_length(text), text);
}

static void serve_inspect(Server *server, Client *client, const WireField *fields)
{
    (void)server;
    const Room *room = client->room;
    const Level *level = &room->level_set->files[room->level]->level;
    long long x = fields[0].number, y = fields[1].number;
    if (x < 0 || x >= level->width || y < 0 || y >= level->height) {
        client_refuse(client, "missing", "there is no such cell");
        return;
    }
    Scene *scene = xcalloc(1, sizeof *scene);
    Buffer text = {0};
    scene_capture(scene, room->match.game);
    describe_cell(&text, room->match.game, scene, (int)x, (int)y);
    char *rest;
    for (char *line = strtok_r(text.data, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        send_about(client, line);
    client_send(client, "inspected\n");
    buffer_free(&text);
    scene_free(scene);
    free(scene);
}

/* In a seat. The seat is the connection's own: no request names one. */

static void serve_move(Server *server, Client *client, const WireField *fields)
{
    (void)server;
    const char *letter = fields[0].text;
    int action = 0;
    while (action <= ACT_WAIT && toupper(ACTION_LETTERS[action]) != toupper((unsigned char)*letter))
        action++;
    if (action > ACT_WAIT || letter[1])
        client_strike(client, "syntax", "a move is one of U D L R W ^ v < >");
    else if (game_won(client->room->match.game))
        client_refuse(client, "over", "the level is won");
    else
        room_play(client->room, (Move){(uint8_t)action, (uint8_t)client->seat});
}

static void serve_propose(Server *server, Client *client, const WireField *fields)
{
    int motion = WIRE_FIND(WIRE_MOTIONS, fields[0].text);
    if (motion < 0)
        client_strike(client, "syntax", "you can propose undo, restart, next or start");
    else
        ballot_propose(client, (Motion)motion, server->now);
}

static void serve_vote(Server *server, Client *client, const WireField *fields)
{
    (void)server;
    int yes = wire_find((const char *const[]){"no", "yes"}, 2, fields[0].text);
    if (yes < 0)
        client_strike(client, "syntax", "a vote is yes or no");
    else
        ballot_vote(client, yes);
}

typedef enum { ANYWHERE, IN_LOBBY, IN_ROOM, IN_SEAT } RequestScope;

static const struct {
    void (*serve)(Server *server, Client *client, const WireField *fields);
    RequestScope place;
    int cost;
} HANDLERS[REQUEST_COUNT] = {
    [ASK_PASSWORD] = {serve_password, ANYWHERE, 1}, [ASK_HELLO] = {serve_hello, ANYWHERE, 1},
    [ASK_PING] = {serve_ping, ANYWHERE, 1},         [ASK_LIST] = {serve_list, ANYWHERE, 15},
    [ASK_JOIN] = {serve_join, IN_LOBBY, 15},        [ASK_CREATE] = {serve_create, IN_LOBBY, 15},
    [ASK_WATCH] = {serve_watch, IN_LOBBY, 15},      [ASK_RESUME] = {serve_resume, IN_LOBBY, 15},
    [ASK_LEAVE] = {serve_leave, IN_ROOM, 1},        [ASK_SAY] = {serve_say, IN_ROOM, 15},
    [ASK_SYNC] = {serve_sync, IN_ROOM, 30},         [ASK_LOG] = {serve_log, IN_ROOM, 30},
    [ASK_INSPECT] = {serve_inspect, IN_ROOM, 3},    [ASK_MOVE] = {serve_move, IN_SEAT, 1},
    [ASK_PROPOSE] = {serve_propose, IN_SEAT, 3},    [ASK_VOTE] = {serve_vote, IN_SEAT, 2},
};

int request_cost(Request request)
{
    return HANDLERS[request].cost;
}

void request_serve(Server *server, Client *client, const Packet *packet)
{
    RequestScope place = HANDLERS[packet->verb].place;
    if (place == IN_LOBBY && client->room)
        client_refuse(client, "place", "leave this room first");
    else if (place >= IN_ROOM && !client->room)
        client_refuse(client, "place", "you are not in a room");
    else if (place == IN_SEAT && client->seat == WATCHING)
        client_refuse(client, "place", "you are only watching");
    else
        HANDLERS[packet->verb].serve(server, client, packet->fields);
}
