#include "net/server/requests.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "net/server/ballot.h"

/* Takes as long however much of a guess is right. */
static bool secret_matches(const char *secret, const char *guess)
{
    size_t length = strlen(secret), guessed = strlen(guess);
    unsigned difference = length != guessed;
    for (size_t i = 0; i < guessed; i++)
        difference |= (unsigned char)(guess[i] ^ secret[i < length ? i : length]);
    return difference == 0;
}

/* The guest's password for rooms. The server's own, which everyone has, locks nothing. */
static const char *room_key(const Hall *hall, const Guest *guest)
{
    return hall->password && secret_matches(hall->password, guest->password) ? "" : guest->password;
}

/* Greeting */

static void serve_password(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall;
    if (strlen(fields[0].text) > MAX_PASSWORD)
        guest_strike(guest, "password", "a password has at most 64 bytes");
    else
        snprintf(guest->password, sizeof guest->password, "%s", fields[0].text);
}

static void serve_hello(Hall *hall, Guest *guest, const Field *fields)
{
    if (guest->name[0]) {
        guest_strike(guest, "syntax", "you have said hello already");
    } else if (fields[0].number != PROTOCOL_VERSION) {
        char *why = xprintf("this server speaks version %d of the protocol, not %lld",
                            PROTOCOL_VERSION, fields[0].number);
        guest_dismiss(guest, "version", why);
        free(why);
    } else if (!player_name_is_valid(fields[1].text)) {
        guest_dismiss(guest, "name", PLAYER_NAME_RULE);
    } else if (hall->password && !secret_matches(hall->password, guest->password)) {
        guest_dismiss(guest, "password",
                      guest->password[0] ? "that is not this server's password"
                                         : "this server needs a password");
    } else {
        snprintf(guest->name, sizeof guest->name, "%s", fields[1].text);
        guest_tell(guest, "welcome %d %d\n", PROTOCOL_VERSION, hall->limits.timeout);
    }
}

static void serve_ping(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall, (void)fields;
    guest_tell(guest, "pong\n");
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

static void serve_list(Hall *hall, Guest *guest, const Field *fields)
{
    (void)fields;
    Buffer out = {0};
    for (int level = 0; level < hall->stock.count; level++) {
        const char *name = hall->stock.files[level]->name;
        buffer_printf(&out, "level %d %d %.*s\n", level + 1, stock_seats(&hall->stock, level),
                      prose_length(name), name);
    }
    for (int i = 0; i < hall->room_count; i++)
        if (room_players(hall->rooms[i]))
            write_room(hall->rooms[i], &out);
    buffer_puts(&out, "listed\n");
    guest_post(guest, &out);
    buffer_free(&out);
}

static void seat_guest(Room *room, Guest *guest, int seat)
{
    room_seat(room, guest, seat);
    ballot_show(room, guest);
}

static void open_room(Hall *hall, Guest *guest, int level)
{
    Room *room = hall->room_count < hall->limits.rooms
                     ? room_new(hall->last_room_id + 1, &hall->stock, level)
                     : NULL;
    if (!room) {
        guest_refuse(guest, "full", "the server cannot open another room, but you may watch one");
        return;
    }
    hall->last_room_id++;
    snprintf(room->password, sizeof room->password, "%s", room_key(hall, guest));
    *APPEND(hall->rooms, hall->room_count) = room;
    seat_guest(room, guest, 0);
}

static void serve_create(Hall *hall, Guest *guest, const Field *fields)
{
    if (fields[0].number < 1 || fields[0].number > hall->stock.count)
        guest_refuse(guest, "missing", "there is no such level");
    else
        open_room(hall, guest, (int)fields[0].number - 1);
}

/* The oldest room that suits, among those with just the guest's password or lack of one: so
 * friends who share a password find each other. */
static Room *any_room(const Hall *hall, const Guest *guest, bool (*suits)(const Room *))
{
    for (int i = 0; i < hall->room_count; i++) {
        Room *room = hall->rooms[i];
        if (room_players(room) && suits(room) &&
            secret_matches(room->password, room_key(hall, guest)))
            return room;
    }
    return NULL;
}

/* NULL, having told the guest why, unless the room exists and lets the guest in. */
static Room *named_room(const Hall *hall, Guest *guest, long long id)
{
    for (int i = 0; i < hall->room_count; i++) {
        Room *room = hall->rooms[i];
        if (room->id != id || !room_players(room))
            continue;
        if (!room->password[0] || secret_matches(room->password, guest->password))
            return room;
        guest_strike(guest, "password",
                     *room_key(hall, guest) ? "that is not the room's password"
                                            : "that room needs a password");
        return NULL;
    }
    guest_refuse(guest, "missing", "there is no such room");
    return NULL;
}

static bool wants_players(const Room *room)
{
    return room_vacancy(room) >= 0 && !game_won(room->match.game);
}

static void serve_join(Hall *hall, Guest *guest, const Field *fields)
{
    long long id = fields[0].number;
    Room *room = id ? named_room(hall, guest, id) : any_room(hall, guest, wants_players);
    if (room && room_vacancy(room) >= 0)
        seat_guest(room, guest, room_vacancy(room));
    else if (room)
        guest_refuse(guest, "full", "every seat in that room is taken, but you may watch");
    else if (!id)
        open_room(hall, guest, 0);
}

static bool takes_watchers(const Room *room)
{
    return room->watcher_count < MAX_WATCHERS;
}

static void serve_watch(Hall *hall, Guest *guest, const Field *fields)
{
    long long id = fields[0].number;
    Room *room = id ? named_room(hall, guest, id) : any_room(hall, guest, takes_watchers);
    if (room && takes_watchers(room)) {
        room_watch(room, guest);
        ballot_show(room, guest);
    } else if (room) {
        guest_refuse(guest, "full", "that room has all the watchers that it can take");
    } else if (!id) {
        guest_refuse(guest, "missing", "there is no room to watch");
    }
}

static void serve_resume(Hall *hall, Guest *guest, const Field *fields)
{
    for (int i = 0; i < hall->room_count; i++)
        for (int seat = 0; seat < hall->rooms[i]->seat_count; seat++)
            if (secret_matches(hall->rooms[i]->seats[seat].token, fields[0].text)) {
                seat_guest(hall->rooms[i], guest, seat);
                return;
            }
    guest_strike(guest, "expired", "that seat is no longer held");
}

/* In a room */

static void serve_leave(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall, (void)fields;
    room_leave(guest->room, guest);
    guest_tell(guest, "left\n");
}

static void serve_say(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall;
    Room *room = guest->room;
    if (strlen(fields[0].text) > MAX_CHAT)
        guest_refuse(guest, "refused", "a message has at most 240 bytes");
    else
        room_tell(room, "chat %d %s %s\n", guest->seat + 1,
                  guest->seat == WATCHING ? guest->name : room->names[guest->seat], fields[0].text);
}

static void serve_sync(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall, (void)fields;
    room_show(guest->room, guest);
    ballot_show(guest->room, guest);
}

static void serve_log(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall, (void)fields;
    enum { PIECE = 400 };
    const Match *match = &guest->room->match;
    if (match->log_overflowed) {
        guest_refuse(guest, "refused", "the game has passed 100000 moves, and its log has ended");
        return;
    }
    Buffer moves = {0}, out = {0};
    moves_format(&moves, match->log.moves, match->log.count);
    for (size_t at = 0; at < moves.length; at += PIECE)
        buffer_printf(&out, "moves %.*s\n", PIECE, moves.data + at);
    buffer_puts(&out, "logged\n");
    guest_post(guest, &out);
    buffer_free(&moves);
    buffer_free(&out);
}

/* In a seat. The seat is the connection's own: no request names one. */

static void serve_move(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall;
    const char *letter = fields[0].text;
    int action = 0;
    while (action <= ACT_WAIT && toupper(ACTION_LETTERS[action]) != toupper((unsigned char)*letter))
        action++;
    if (action > ACT_WAIT || letter[1])
        guest_strike(guest, "syntax", "a move is one of U D L R W ^ v < >");
    else if (game_won(guest->room->match.game))
        guest_refuse(guest, "over", "the level is won");
    else
        room_play(guest->room, (Move){(uint8_t)action, (uint8_t)guest->seat});
}

static void serve_propose(Hall *hall, Guest *guest, const Field *fields)
{
    int motion = WIRE_FIND(WIRE_MOTIONS, fields[0].text);
    if (motion < 0)
        guest_strike(guest, "syntax", "you can propose undo, restart, next or start");
    else
        ballot_propose(guest, (Motion)motion, hall->now);
}

static void serve_vote(Hall *hall, Guest *guest, const Field *fields)
{
    (void)hall;
    int aye = wire_find((const char *const[]){"no", "yes"}, 2, fields[0].text);
    if (aye < 0)
        guest_strike(guest, "syntax", "a vote is yes or no");
    else
        ballot_vote(guest, aye);
}

typedef enum { ANYWHERE, IN_LOBBY, IN_ROOM, IN_SEAT } Place;

static const struct {
    void (*serve)(Hall *hall, Guest *guest, const Field *fields);
    Place place;
    int cost;
} SERVICES[REQUEST_COUNT] = {
    [ASK_PASSWORD] = {serve_password, ANYWHERE, 1}, [ASK_HELLO] = {serve_hello, ANYWHERE, 1},
    [ASK_PING] = {serve_ping, ANYWHERE, 1},         [ASK_LIST] = {serve_list, ANYWHERE, 15},
    [ASK_JOIN] = {serve_join, IN_LOBBY, 15},        [ASK_CREATE] = {serve_create, IN_LOBBY, 15},
    [ASK_WATCH] = {serve_watch, IN_LOBBY, 15},      [ASK_RESUME] = {serve_resume, IN_LOBBY, 15},
    [ASK_LEAVE] = {serve_leave, IN_ROOM, 1},        [ASK_SAY] = {serve_say, IN_ROOM, 15},
    [ASK_SYNC] = {serve_sync, IN_ROOM, 30},         [ASK_LOG] = {serve_log, IN_ROOM, 30},
    [ASK_MOVE] = {serve_move, IN_SEAT, 1},          [ASK_PROPOSE] = {serve_propose, IN_SEAT, 3},
    [ASK_VOTE] = {serve_vote, IN_SEAT, 2},
};

int request_cost(Request request)
{
    return SERVICES[request].cost;
}

void request_serve(Hall *hall, Guest *guest, const Packet *packet)
{
    Place place = SERVICES[packet->verb].place;
    if (place == IN_LOBBY && guest->room)
        guest_refuse(guest, "place", "leave this room first");
    else if (place >= IN_ROOM && !guest->room)
        guest_refuse(guest, "place", "you are not in a room");
    else if (place == IN_SEAT && guest->seat == WATCHING)
        guest_refuse(guest, "place", "you are only watching");
    else
        SERVICES[packet->verb].serve(hall, guest, packet->fields);
}
