/* Bytes from the terminal, decoded by libtermkey into keys and mouse events. The decoder never
 * touches the terminal itself, so that only the display sets and restores its modes. */
#ifndef TERM_KEYBOARD_H
#define TERM_KEYBOARD_H

#include "term/term.h"

typedef struct {
    struct TermKey *decoder;
    Input queue[2]; /* one key can prove to be two */
    int queued;
    int64_t deadline; /* for the rest of a half-read sequence; 0 if there is none */
    bool ended;
} Keyboard;

bool keyboard_open(Keyboard *keyboard, const char *terminal);
void keyboard_close(Keyboard *keyboard);

/* Call when the descriptor is readable, and keyboard_ready has said no. */
void keyboard_read(Keyboard *keyboard, int descriptor);

bool keyboard_ready(Keyboard *keyboard);
Input keyboard_take(Keyboard *keyboard); /* only once it is ready */

#endif
