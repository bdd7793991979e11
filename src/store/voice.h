/* Somewhere to say things to the player: the message log, or a line of plain text. */
#ifndef STORE_VOICE_H
#define STORE_VOICE_H

#include "util/message.h"
#include "view/log.h"

typedef struct {
    void (*hear)(void *listener, Ink ink, const char *sentence);
    void *listener;
} Voice;

Voice voice_into_log(Log *log);

/* The listener gets text that is safe to show. */
void say(Voice voice, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
