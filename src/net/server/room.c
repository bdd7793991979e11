#include "net/server/room.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/random.h>
#endif

#include "format/outcome.h"

static const Level *room_level(const Room *room)
{
    return &room->level_set->files[room->level]->level;
}

int level_set_seats(const LevelSet *level_set, int level)
{
    int seats = level_seats(&level_set->files[level]->level);
    return seats ? seats : 1;
}

unsigned room_seats(const Room *room, SeatState state)
{
    unsigned seats = 0;
    for (int seat = 0; seat < room->seat_count; seat++)
        seats |= (unsigned)(room->seats[seat].state == state) << seat;
    return seats;
}

int seats_count(unsigned seats)
{
    return __builtin_popcount(seats);
}

int room_vacancy(const Room *room)
{
    unsigned vacant = room_seats(room, SEAT_OPEN) | room_seats(room, SEAT_FREE);
    return vacant ? __builtin_ctz(vacant) : -1;
}

/* Sending */

/* A client that reads too slowly skips turns, so that it neither holds up the room nor is lost. */
static void post(Client *client, const Buffer *lines, bool is_turn)
{
    client->lagging |= is_turn && client->channel.out.length > SKIP_BACKLOG;
    if (!is_turn || !client->lagging)
        client_post(client, lines);
}

static void broadcast(Room *room, Buffer *lines, bool is_turn)
{
    for (int seat = 0; seat < room->seat_count; seat++)
        if (room->seats[seat].client)
            post(room->seats[seat].client, lines, is_turn);
    for (int i = 0; i < room->watcher_count; i++)
        post(room->watchers[i], lines, is_turn);
    buffer_free(lines);
}

void room_broadcast(Room *room, const char *format, ...)
{
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    broadcast(room, &line, false);
}

static void write_seat(const Room *room, int seat, Buffer *out)
{
    buffer_printf(out, "seat %d %s %s\n", seat + 1, WIRE_SEATS[room->seats[seat].state],
                  room->names[seat][0] ? room->names[seat] : "-");
}

static void write_turn(const Room *room, int seat, char action, Buffer *out)
{
    Game *game = room->match.game;
    const Facts *facts = &game->facts;
    buffer_printf(out, "turn %u %d %c %u %u %s %s %s\n", room->sequence, seat + 1, action,
                  facts->turns, room->feed.hash, STATUS_NAMES[game_status(game)],
                  OUTCOME_NAMES[facts->outcome],
                  facts->became ? word_name(&game->level.lexicon, facts->became) : "-");
}

int prose_length(const char *text)
{
    size_t length = strnlen(text, MAX_PACKET - 112);
    while (((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    return (int)length;
}

void room_show(const Room *room, Client *client)
{
    const LevelFile *file = room->level_set->files[room->level];
    const Level *level = &file->level;
    Buffer out = {0};
    buffer_printf(&out, "entered %u %d %s\n", room->id, client->seat + 1,
                  client->seat == WATCHING ? "-" : room->seats[client->seat].token);
    buffer_printf(&out, "board %d %d %d %s %s %.*s\n", room->level + 1, level->width, level->height,
                  level->rules == RULES_KITCHEN ? "kitchen" : "words",
                  room->match.game->seats ? "coop" : "solo", prose_length(file->name), file->name);
    buffer_printf(&out, "hint %.*s\n", prose_length(file->hint), file->hint);
    appearance_write(&out, &file->appearance);
    for (int seat = 0; seat < room->seat_count; seat++)
        write_seat(room, seat, &out);
    feed_snapshot(&room->feed, &level->lexicon, &out);
    write_turn(room, WATCHING, '-', &out);
    if (room->outlook)
        buffer_printf(&out, "outlook %s\n", WIRE_OUTLOOKS[room->outlook]);
    client_post(client, &out);
    client->lagging = false;
    buffer_free(&out);
}

/* Playing */

void room_set_outlook(Room *room, Outlook outlook)
{
    if (outlook != room->outlook)
        room_broadcast(room, "outlook %s\n", WIRE_OUTLOOKS[outlook]);
    room->outlook = outlook;
}

static void reset_outlook(Room *room)
{
    const Game *game = room->match.game;
    room->outlook_serial++;
    room_set_outlook(room,
                     game->facts.absent && !game_won(game) ? OUTLOOK_SEARCHING : OUTLOOK_NONE);
}

void room_publish(Room *room, int seat, char action, bool with_events)
{
    Game *game = room->match.game;
    Buffer out = {0};
    feed_update(&room->feed, game, &out);
    if (with_events)
        feed_events(game, &out);
    room->sequence++;
    room->changes++;
    write_turn(room, seat, action, &out);
    broadcast(room, &out, true);
    if (game_won(game))
        reset_outlook(room);
}

void room_play(Room *room, Move move)
{
    match_play(&room->match, move);
    room_publish(room, move.seat, ACTION_LETTERS[move.action], true);
}

/* Entering and leaving */

static void set_state(Room *room, int seat, SeatState state)
{
    bool was_free = room->seats[seat].state == SEAT_FREE;
    room->seats[seat].state = state;
    room->changes++;
    Buffer line = {0};
    write_seat(room, seat, &line);
    broadcast(room, &line, false);

    /* The last player's leaving is not played: it would win the level, and the room is closing. */
    if (was_free != (state == SEAT_FREE) && room_players(room) && !game_won(room->match.game)) {
        room_play(room, (Move){was_free ? ACT_JOIN : ACT_LEAVE, (uint8_t)seat});
        reset_outlook(room);
    }
}

static void make_token(char token[TOKEN_LENGTH + 1])
{
    unsigned char bytes[TOKEN_LENGTH / 2];
    if (getentropy(bytes, sizeof bytes))
        fatal("cannot get random bytes: %s", strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(token + 2 * i, 3, "%02x", bytes[i]);
}

static void detach(Room *room, Client *client)
{
    if (client->seat != WATCHING)
        room->seats[client->seat].client = NULL;
    for (int i = 0; i < room->watcher_count; i++)
        if (room->watchers[i] == client)
            room->watchers[i] = room->watchers[--room->watcher_count];
    client->room = NULL;
    client->lagging = false;
}

static void admit(Room *room, Client *client, int seat)
{
    client->room = room;
    client->seat = seat;
    room_show(room, client);
}

void room_seat(Room *room, Client *client, int seat)
{
    Seat *place = &room->seats[seat];
    if (place->client) {
        client_disconnect(place->client, "replaced", "your seat was taken back from elsewhere");
        detach(room, place->client);
    }
    if (!place->token[0]) {
        make_token(place->token);
        name_make_distinct(room->names, seat, client->name, room_level(room));
    }
    set_state(room, seat, SEAT_TAKEN);
    place->client = client;
    admit(room, client, seat);
}

void room_watch(Room *room, Client *client)
{
    room->watchers[room->watcher_count++] = client;
    admit(room, client, WATCHING);
}

void room_vacate(Room *room, int seat)
{
    room->seats[seat].token[0] = room->names[seat][0] = '\0';
    set_state(room, seat, SEAT_FREE);
}

void room_leave(Room *room, Client *client)
{
    detach(room, client);
    if (client->seat != WATCHING)
        room_vacate(room, client->seat);
}

void room_hold(Room *room, Client *client, int64_t until)
{
    detach(room, client);
    if (client->seat != WATCHING) {
        room->seats[client->seat].held_until = until;
        set_state(room, client->seat, SEAT_HELD);
    }
}

/* Changing level */

int room_next_level(const Room *room)
{
    int level = room->level;
    do
        level = (level + 1) % room->level_set->count;
    while (level_set_seats(room->level_set, level) < seats_count(room_players(room)));
    return level;
}

/* Players keep their seats where they can, and the rest move to the first that are open. */
static void reassign_seats(Room *room, int seat_count)
{
    unsigned players = room_players(room);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (!(players >> seat & 1))
            room->seats[seat] = (Seat){.state = SEAT_OPEN};
    room->seat_count = seat_count;
    for (int seat = seat_count; seat < MAX_SEATS; seat++) {
        if (!(players >> seat & 1))
            continue;
        int vacancy = room_vacancy(room);
        room->seats[vacancy] = room->seats[seat];
        memcpy(room->names[vacancy], room->names[seat], sizeof(PlayerName));
        room->seats[seat] = (Seat){.state = SEAT_OPEN};
        room->names[seat][0] = '\0';
    }
    for (int seat = 0; seat < seat_count; seat++)
        if (room->names[seat][0])
            name_make_distinct(room->names, seat, room->names[seat], room_level(room));
}

/* Under a memory limit, a new game must leave room for output queues and the other rooms, whose
 * allocations are fatal if they fail. */
static bool open_with_headroom(Match *match, const Level *level)
{
    void *volatile headroom = malloc(HEADROOM);
    bool opened = headroom && match_open(match, level);
    free(headroom);
    return opened;
}

static void reset_feed(Room *room)
{
    Buffer unsent = {0};
    reset_outlook(room);
    feed_free(&room->feed);
    feed_update(&room->feed, room->match.game, &unsent);
    buffer_free(&unsent);
}

void room_replay(Room *room, const MoveList *moves)
{
    for (int i = 0; i < moves->count; i++)
        match_play(&room->match, moves->moves[i]);
    reset_feed(room);
}

bool room_load(Room *room, int level)
{
    Match match;
    if (!open_with_headroom(&match, &room->level_set->files[level]->level))
        return false;
    match_close(&room->match);
    room->match = match;
    room->level = level;
    reassign_seats(room, level_set_seats(room->level_set, level));
    room->loads++;
    reset_feed(room);
    for (int seat = 0; seat < room->seat_count; seat++)
        if (room->seats[seat].client)
            admit(room, room->seats[seat].client, seat);
    for (int i = 0; i < room->watcher_count; i++)
        room_show(room, room->watchers[i]);
    return true;
}

Room *room_new(unsigned id, const LevelSet *level_set, int level)
{
    Room *room = calloc(1, sizeof *room);
    if (!room)
        return NULL;
    room->id = id;
    room->level_set = level_set;
    if (room_load(room, level))
        return room;
    free(room);
    return NULL;
}

void room_free(Room *room)
{
    room_broadcast(room, "left the last player has gone\n");
    while (room->watcher_count > 0)
        detach(room, room->watchers[0]);
    match_close(&room->match);
    feed_free(&room->feed);
    free(room);
}
