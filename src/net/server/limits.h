/* Limits that stop one client from slowing the others. isyou-protocol(7) states each of these. */
#ifndef NET_SERVER_LIMITS_H
#define NET_SERVER_LIMITS_H

#include <stdint.h>

/* Those that a host may change. */
typedef struct {
    int clients, rooms;
    int rate;    /* of requests from one client, a second */
    int timeout; /* seconds of silence before a client is dropped */
    int hold;    /* seconds for which its seat is then kept */
} Limits;

#define USUAL_LIMITS                                                                               \
    ((Limits){.clients = 1000, .rooms = 250, .rate = 60, .timeout = 60, .hold = 120})

enum {
    MAX_SERVED_LEVELS = 1000,
    MAX_SERVED_THINGS = 10000, /* at a level's start */
    MAX_WATCHERS = 32,         /* of one room */
    MAX_STRIKES = 5,           /* malformed lines and wrong passwords, on one connection */
    MAX_LOGGED_MOVES = 100000,
    ROOM_UNDO_BYTES = 256 << 10,

    PAUSE_BACKLOG = 128 << 10,    /* unsent bytes past which a client's requests wait */
    SKIP_BACKLOG = 512 << 10,     /* and past which it skips turns */
    MAX_BACKLOG = 1 << 20,        /* unsent bytes for one client */
    MAX_TOTAL_BACKLOG = 32 << 20, /* for all; past it, each may have only: */
    FAIR_BACKLOG = 16 << 10,
    HEADROOM = 2 * MAX_TOTAL_BACKLOG, /* address space that no game may take */

    BURST_MS = 2000,             /* how much unused rate a client can save up */
    MIN_RESTART_HOLD_MS = 10000, /* for clients to reconnect to a server that has restarted */
    GREETING_MS = 10000,
    BALLOT_MS = 30000
};

#define NEVER INT64_MAX

static inline int64_t sooner(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

#endif
