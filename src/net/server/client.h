/* One connected client. */
#ifndef NET_SERVER_CLIENT_H
#define NET_SERVER_CLIENT_H

#include "net/wire/channel.h"

typedef struct Room Room;

typedef struct {
    Channel channel;
    size_t *total_backlog; /* of all clients */
    bool dismissed;        /* it is sent nothing more, and is closed after this round */
    bool lagging; /* it has skipped turns, and gets the whole room once its output has gone */
    int strikes;
    int64_t deadline;           /* when its silence has lasted too long */
    int64_t rate_used_until_us; /* its requests so far have used up its rate until then */

    PlayerName name; /* as asked for; "" before `hello` */
    char password[MAX_PASSWORD + 1];
    Room *room; /* NULL in the lobby */
    int seat;   /* from 0, or WATCHING */
} Client;

enum { WATCHING = -1 };

/* These only queue, so they are safe in the middle of any change to a room. */
void client_post(Client *client, const Buffer *lines);
void client_send(Client *client, const char *format, ...) PRINTF_LIKE(2, 3);
void client_refuse(Client *client, const char *code, const char *why);
void client_disconnect(Client *client, const char *code, const char *why);

/* Refuses, and dismisses a client who has had too many such refusals. */
void client_strike(Client *client, const char *code, const char *why);

void client_flush(Client *client);
void client_free(Client *client);

#endif
