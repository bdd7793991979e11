/* All the clients and rooms of a server. It is handed lines and the time, and queues lines in
 * return; it opens no file and reads no socket. */
#ifndef NET_SERVER_SERVER_H
#define NET_SERVER_SERVER_H

#include "net/server/forecast.h"

/* Fill in the first three fields, and zero the rest. */
typedef struct {
    LevelSet level_set;
    Limits limits;
    const char *password; /* that every client needs; NULL for none */

    int64_t now; /* in milliseconds; the caller keeps it up to date */
    Client **clients;
    int client_count;
    Room **rooms; /* oldest first */
    int room_count;
    unsigned last_room_id;
    size_t backlog;
    Forecast forecast;
} Server;

/* The client owns `fd`. One too many is told so and dismissed. */
Client *server_accept(Server *server, int fd);

/* When the client may next make a request: as its rate allows, and NEVER while it has yet to read
 * the answers to earlier ones. */
int64_t server_ready_at(const Client *client);

/* Acts on one line, which may hold any bytes. */
void server_receive(Server *server, Client *client, const char *line, size_t length);

/* Drops dismissed and silent clients, updates lagging ones, frees seats, ends ballots and closes
 * rooms. Returns when it next has something to do. */
int64_t server_expire(Server *server);

/* A slice of work that can wait until nothing else does. False if there was none. */
bool server_search(Server *server);

void server_close(Server *server);

#endif
