/* A server's server and its clients' mirrors, joined by memory instead of sockets, on a clock that
 * the caller winds. */
#ifndef SUPPORT_PARTY_H
#define SUPPORT_PARTY_H

#include "net/client/mirror.h"
#include "net/server/server.h"

enum { PARTY_SIZE = 6 };

typedef struct {
    Server server;
    Client *clients[PARTY_SIZE]; /* NULL while one is not connected */
    Mirror mirrors[PARTY_SIZE];
    Buffer heard[PARTY_SIZE]; /* since the latest party_send or party_wait */
} Party;

Party *party_new(const char *const *levels); /* the text of each, and then NULL */
void party_free(Party *party);

/* Connects that client if need be, and sends one line. Aborts unless every reply is well formed
 * and clean, and every mirror matches its hash. */
void party_send_bytes(Party *party, int who, const char *line, size_t length);
void party_send(Party *party, int who, const char *format, ...) PRINTF_LIKE(3, 4);

void party_drop(Party *party, int who);
void party_wait(Party *party, int milliseconds);

#endif
