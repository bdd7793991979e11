/* A client's connection: greeting, keeping alive, and coming back after a drop. The screen and the
 * line-by-line front ends both sit on it. */
#ifndef NET_CLIENT_CONNECTION_H
#define NET_CLIENT_CONNECTION_H

#include <poll.h>

#include "net/client/directory.h"
#include "net/client/mirror.h"
#include "net/client/seat_token.h"
#include "net/wire/address.h"
#include "net/wire/channel.h"
#include "store/message_sink.h"

/* What the command line asked for. */
typedef struct {
    Address address;
    PlayerName name;
    char password[MAX_PASSWORD + 1];
    char request[32];     /* the first, such as "join" or "watch 3" */
    const char *log_path; /* for the log of each game that is won or left; may be NULL */
    bool stores_token;    /* in a file */
    bool resumes;         /* prefers a seat that the file holds to `request` */
    bool exit_if_refused; /* for a script, which cannot choose again */
    bool kiosk;           /* the user is a visitor to this account: saves nothing, cannot suspend */
} JoinOptions;

typedef enum {
    CONNECTION_OFFLINE, /* until the next attempt */
    CONNECTION_GREETING,
    CONNECTION_ONLINE,
    CONNECTION_OVER /* see `end_reason` */
} ConnectionState;

typedef struct {
    JoinOptions options;
    ConnectionState state;
    char end_reason[MAX_PACKET + 64];
    Mirror mirror;
    Directory directory;
    int unanswered; /* pings: 0 when the server has dealt with all that came before the last */

    /* The front end's. `observe` is told of each reply after the mirror, and may be NULL. */
    MessageSink sink;
    void (*observe)(void *observer, const Packet *reply);
    void *observer;

    Channel channel;
    SeatToken seat_token;
    bool was_welcomed, resuming, entering, syncing;
    int timeout_ms; /* after which the server drops a silent client */
    int pause_ms;   /* before the next attempt to connect */
    int64_t heard, pinged, lost, retry_at;
    Buffer moves; /* the log, as it arrives */
    Buffer about; /* the answer to connection_inspect, as prose; whole at TELL_INSPECTED */
    bool inspect_pending, inspect_unknown; /* the second: this server has no such request */
    bool saving;                           /* the player asked for it */
} Connection;

/* NULL, after complaining, if no server is there. Set `sink` before the first connection_work. */
Connection *connection_open(const JoinOptions *options);

/* With `leave` the seat is given up at once; without, the server holds it. Waits briefly. */
void connection_finish(Connection *connection, bool leave);

/* Frees the connection and returns an exit status, having complained if the server ended it. */
int connection_close(Connection *connection);

/* Fills in what to wait for, and returns for how many milliseconds. */
int connection_prepare(Connection *connection, struct pollfd *polled);

/* Call after each wait, whatever ended it. */
void connection_work(Connection *connection);

/* Waits, for a few seconds at most, until the greeting and every ping are answered. */
void connection_catch_up(Connection *connection);

/* Sends a request, or says why it cannot. */
void connection_request(Connection *connection, const char *format, ...) PRINTF_LIKE(2, 3);
void connection_play(Connection *connection, Action action);
void connection_ping(Connection *connection);
void connection_inspect(Connection *connection, int x, int y);
void connection_save(Connection *connection);
void connection_leave(Connection *connection);

#endif
