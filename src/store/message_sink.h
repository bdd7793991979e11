/* Where messages for the player go: the message log, or a line of plain text. */
#ifndef STORE_MESSAGE_SINK_H
#define STORE_MESSAGE_SINK_H

#include "util/message.h"
#include "view/log.h"

typedef struct {
    void (*hear)(void *listener, Ink ink, const char *sentence);
    void *listener;
} MessageSink;

MessageSink log_sink(Log *log);

/* The listener gets text that is safe to show. */
void say(MessageSink sink, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
