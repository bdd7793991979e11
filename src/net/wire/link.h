/* Lines in and out over a non-blocking socket. Nothing here ever waits. */
#ifndef NET_WIRE_LINK_H
#define NET_WIRE_LINK_H

#include "net/wire/protocol.h"
#include "util/buffer.h"

typedef struct {
    int fd;     /* -1 if there is none */
    bool ended; /* nothing more will arrive, though lines may still be waiting */
    Buffer out;
    size_t start, end; /* of what is unread in `in` */
    char in[8 * MAX_PACKET];
} Link;

typedef enum { LINK_EMPTY, LINK_LINE, LINK_OVERLONG } LinkInput;

void link_receive(Link *link); /* reads once */

LinkInput link_peek(const Link *link);

/* After LINK_LINE, the line without its newline; it lasts until the next link_receive. */
const char *link_take(Link *link, size_t *length);

/* Sends as much of `out` as the socket takes. False if the other end has gone. */
bool link_flush(Link *link);

void link_close(Link *link);

#endif
