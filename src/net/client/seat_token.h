/* The token that takes a seat back, kept in a file so that it outlives the process: an SSH
 * connection that drops takes the client with it. */
#ifndef NET_CLIENT_SEAT_TOKEN_H
#define NET_CLIENT_SEAT_TOKEN_H

#include "net/wire/protocol.h"

typedef struct {
    char token[TOKEN_LENGTH + 1]; /* "" for none */
    char *path;                   /* NULL if it is kept only in memory */
    int fd;
} SeatToken;

/* Takes a file that no running client has, so that two under one name get a seat each. */
void seat_token_open(SeatToken *seat_token, const char *server, const char *name);
void seat_token_set(SeatToken *seat_token, const char *token);
void seat_token_close(SeatToken *seat_token);

#endif
