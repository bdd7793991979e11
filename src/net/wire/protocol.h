/* The lines of isyou-protocol(7), and what both ends must agree on. No I/O happens here. */
#ifndef NET_WIRE_PROTOCOL_H
#define NET_WIRE_PROTOCOL_H

#include <stdbool.h>

#include "util/alloc.h"

enum {
    PROTOCOL_VERSION = 1,
    MAX_PACKET = 512, /* bytes in a line, with its newline */
    MAX_FIELDS = 10,
    MAX_PLAYER_NAME = 12,
    MAX_CHAT = 240, /* bytes */
    MAX_PASSWORD = 64,
    TOKEN_LENGTH = 32
};

/* Each verb with its fields: n is a number, w a word, and t the rest of the line. A capital is
 * optional. */
#define REQUESTS(X)                                                                                \
    X(PASSWORD, "password", "T")                                                                   \
    X(HELLO, "hello", "nT")                                                                        \
    X(PING, "ping", "")                                                                            \
    X(LIST, "list", "")                                                                            \
    X(JOIN, "join", "N")                                                                           \
    X(CREATE, "create", "n")                                                                       \
    X(WATCH, "watch", "N")                                                                         \
    X(RESUME, "resume", "w")                                                                       \
    X(LEAVE, "leave", "")                                                                          \
    X(SAY, "say", "t")                                                                             \
    X(SYNC, "sync", "")                                                                            \
    X(LOG, "log", "")                                                                              \
    X(INSPECT, "inspect", "nn")                                                                    \
    X(MOVE, "move", "w")                                                                           \
    X(PROPOSE, "propose", "w")                                                                     \
    X(VOTE, "vote", "w")

#define REPLIES(X)                                                                                 \
    X(WELCOME, "welcome", "nn")                                                                    \
    X(ERROR, "error", "wt")                                                                        \
    X(BYE, "bye", "wt")                                                                            \
    X(PONG, "pong", "")                                                                            \
    X(LEVEL, "level", "nnT")                                                                       \
    X(ROOM, "room", "nnnwT")                                                                       \
    X(LISTED, "listed", "")                                                                        \
    X(ENTERED, "entered", "nnw")                                                                   \
    X(LEFT, "left", "T")                                                                           \
    X(BOARD, "board", "nnnwwT")                                                                    \
    X(HINT, "hint", "T")                                                                           \
    X(GROUND, "ground", "wT")                                                                      \
    X(PALETTE, "palette", "t")                                                                     \
    X(WORD, "word", "wT")                                                                          \
    X(SEAT, "seat", "nww")                                                                         \
    X(UNIT, "unit", "nnnwwww")                                                                     \
    X(DRAWN, "drawn", "nnT")                                                                       \
    X(GONE, "gone", "n")                                                                           \
    X(RULES, "rules", "")                                                                          \
    X(RULE, "rule", "wt")                                                                          \
    X(GOAL, "goal", "nnnw")                                                                        \
    X(SCROLL, "scroll", "nn")                                                                      \
    X(EVENT, "event", "wnnwnnnnww")                                                                \
    X(CHANGE, "change", "wt")                                                                      \
    X(TURN, "turn", "nnwnnwww")                                                                    \
    X(BALLOT, "ballot", "wwnnn")                                                                   \
    X(OUTLOOK, "outlook", "w")                                                                     \
    X(CHAT, "chat", "nwt")                                                                         \
    X(ABOUT, "about", "wt")                                                                        \
    X(INSPECTED, "inspected", "")                                                                  \
    X(MOVES, "moves", "t")                                                                         \
    X(LOGGED, "logged", "")

#define X(id, name, fields) ASK_##id,
typedef enum { REQUESTS(X) REQUEST_COUNT } Request;
#undef X
#define X(id, name, fields) TELL_##id,
typedef enum { REPLIES(X) REPLY_COUNT } Reply;
#undef X

typedef struct {
    const char *text; /* never NULL, and safe to show */
    long long number; /* from -2 to UINT32_MAX; 0 if it was left out */
} WireField;

typedef struct {
    int verb; /* a Request or a Reply */
    WireField fields[MAX_FIELDS];
    char storage[MAX_PACKET];
} Packet;

typedef enum { PACKET_OK, PACKET_BLANK, PACKET_UNKNOWN, PACKET_MALFORMED } PacketStatus;

/* Each takes any bytes, without the newline. A reply may have more fields than we know of, so
 * that a later server can add some. */
PacketStatus request_parse(Packet *packet, const char *line, size_t length);
PacketStatus reply_parse(Packet *packet, const char *line, size_t length);

typedef enum {
    SEAT_OPEN, /* never taken on this level: the room waits for it */
    SEAT_TAKEN,
    SEAT_HELD, /* for a player who dropped */
    SEAT_FREE  /* given up: the level goes on without it */
} SeatState;

typedef enum { MOTION_UNDO, MOTION_RESTART, MOTION_NEXT, MOTION_START } Motion;
typedef enum { BALLOT_OPEN, BALLOT_PASSED, BALLOT_FAILED } BallotState;

/* Whether a level can be won by those who are left. */
typedef enum {
    OUTLOOK_NONE, /* no seat is free */
    OUTLOOK_SEARCHING,
    OUTLOOK_WINNABLE,
    OUTLOOK_RESTART, /* from its start, at least */
    OUTLOOK_LOST,
    OUTLOOK_UNKNOWN
} Outlook;

/* Each is indexed by its enum. */
extern const char *const WIRE_SEATS[SEAT_FREE + 1];
extern const char *const WIRE_MOTIONS[MOTION_START + 1];
extern const char *const WIRE_BALLOTS[BALLOT_FAILED + 1];
extern const char *const WIRE_OUTLOOKS[OUTLOOK_UNKNOWN + 1];

int wire_find(const char *const *names, int count, const char *name); /* -1 if it is not there */
#define WIRE_FIND(names, name) wire_find(names, COUNT_OF(names), name)

typedef char PlayerName[MAX_PLAYER_NAME + 1];

extern const char PLAYER_NAME_RULE[];
bool player_name_is_valid(const char *name);

#endif
