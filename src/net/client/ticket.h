/* The token that takes a seat back, kept in a file so that it outlives the process: an SSH
 * connection that drops takes the client with it. */
#ifndef NET_CLIENT_TICKET_H
#define NET_CLIENT_TICKET_H

#include "net/wire/protocol.h"

typedef struct {
    char token[TOKEN_LENGTH + 1]; /* "" for none */
    char *path;                   /* NULL if it is kept only in memory */
    int fd;
} Ticket;

/* Takes a file that no running client has, so that two under one name get a seat each. */
void ticket_open(Ticket *ticket, const char *server, const char *name);
void ticket_set(Ticket *ticket, const char *token);
void ticket_close(Ticket *ticket);

#endif
