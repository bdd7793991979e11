/* Bytes from the terminal, turned into keys, pastes and mouse events. This file finds where each
 * sequence ends, and libtermkey says what it means. Neither touches the terminal's modes. */
#ifndef TERM_KEYBOARD_H
#define TERM_KEYBOARD_H

#include "term/term.h"
#include "util/buffer.h"

typedef struct {
    struct TermKey *decoder;
    Buffer bytes;     /* read, and not yet decoded */
    int64_t deadline; /* for the rest of a half-read sequence or paste; 0 if there is none */
    bool ended;

    int escape_ms;       /* how long a lone Escape waits for the rest of a sequence */
    bool escape_alone;   /* `bytes` starts with an Escape that came before what follows it */
    int64_t escape_time; /* of the last key, if it was an Escape that stopped waiting; or 0 */

    bool pasting;
    Buffer paste;
    int cursor_column; /* from the latest position report, from 1; 0 if there was none */

    Input next; /* INPUT_TIMEOUT until one is decoded */
} Keyboard;

bool keyboard_open(Keyboard *keyboard, const char *terminal);
void keyboard_close(Keyboard *keyboard);

/* Call when the descriptor is readable, and keyboard_ready has returned false. */
void keyboard_read(Keyboard *keyboard, int descriptor);

bool keyboard_ready(Keyboard *keyboard);
Input keyboard_take(Keyboard *keyboard); /* only once it is ready */

#endif
