/* A room: its seats and watchers, and the level that they share. */
#ifndef NET_SERVER_ROOM_H
#define NET_SERVER_ROOM_H

#include "format/level_file.h"
#include "net/server/client.h"
#include "net/server/feed.h"
#include "net/server/limits.h"
#include "net/server/match.h"
#include "net/server/names.h"

/* The levels on offer, all read before the first client comes. */
typedef struct {
    LevelFile **files;
    int count;
} LevelSet;

typedef struct {
    SeatState state;
    Client *client;     /* while it is taken */
    int64_t held_until; /* while it is held */
    char token[TOKEN_LENGTH + 1];
} Seat;

typedef struct {
    bool open;
    Motion motion;
    int proposer;
    unsigned yes_votes, no_votes; /* a bit for each seat */
    int64_t closes;
} Ballot;

struct Room {
    unsigned id;
    char password[MAX_PASSWORD + 1];
    const LevelSet *level_set;
    int level;

    int seat_count;
    Seat seats[MAX_SEATS];
    PlayerName names[MAX_SEATS]; /* "" for a seat that is open or free */
    Client *watchers[MAX_WATCHERS];
    int watcher_count;

    Match match;
    Feed feed;
    unsigned sequence; /* of the latest `turn` line */
    Ballot ballot;
    Outlook outlook;
    unsigned changes, loads; /* rise with each turn or change of seat, and each level started */
    unsigned outlook_serial; /* rises whenever the outlook must be worked out afresh */
};

/* A level without spawn points has one seat. */
int level_set_seats(const LevelSet *level_set, int level);

/* The most bytes of a title or hint that fit in a line, in whole characters. */
int prose_length(const char *text);

Room *room_new(unsigned id, const LevelSet *level_set, int level); /* NULL if memory runs out */
void room_free(Room *room); /* watchers return to the lobby */

/* A bit for each seat in that state. */
unsigned room_seats(const Room *room, SeatState state);
int seats_count(unsigned seats);

static inline unsigned room_players(const Room *room)
{
    return room_seats(room, SEAT_TAKEN) | room_seats(room, SEAT_HELD);
}

int room_vacancy(const Room *room); /* a seat that a newcomer may take, or -1 */

/* room_seat on a seat that has a player resumes it, and disconnects any earlier client. */
void room_seat(Room *room, Client *client, int seat);
void room_watch(Room *room, Client *client);
void room_leave(Room *room, Client *client);
void room_hold(Room *room, Client *client, int64_t until);
void room_vacate(Room *room, int seat);

/* The next level with enough seats for the players; after the last comes the first. */
int room_next_level(const Room *room);

/* Starts a level afresh with the same players. False if memory runs out. */
bool room_load(Room *room, int level);

/* For a room that nobody has entered: replays the moves that were made in it before. */
void room_replay(Room *room, const MoveList *moves);

/* Sends everyone the turn that `seat` made with `action`. */
void room_publish(Room *room, int seat, char action, bool with_events);
void room_play(Room *room, Move move);
void room_set_outlook(Room *room, Outlook outlook);

void room_broadcast(Room *room, const char *format, ...) PRINTF_LIKE(2, 3);
void room_show(const Room *room, Client *client); /* sends a snapshot */

#endif
