/* Lines in and out over a non-blocking socket. Nothing here ever waits. */
#ifndef NET_WIRE_CHANNEL_H
#define NET_WIRE_CHANNEL_H

#include "net/wire/protocol.h"
#include "util/buffer.h"

typedef struct {
    int fd;     /* -1 if there is none */
    bool ended; /* nothing more will arrive, though lines may still be waiting */
    Buffer out;
    size_t start, end; /* of what is unread in `in` */
    char in[8 * MAX_PACKET];
} Channel;

typedef enum { CHANNEL_EMPTY, CHANNEL_LINE, CHANNEL_OVERLONG } ChannelInput;

void channel_receive(Channel *channel); /* reads once */

ChannelInput channel_peek(const Channel *channel);

/* After CHANNEL_LINE, the line without its newline; it lasts until the next channel_receive. */
const char *channel_take(Channel *channel, size_t *length);

/* Sends as much of `out` as the socket takes. False if the other end has gone. */
bool channel_flush(Channel *channel);

void channel_close(Channel *channel);

#endif
