/* The terminal: the only code that knows of ncurses, libtermkey and signals. A program has at
 * most one open. Its loop is: draw in term_canvas, term_show, term_wait. */
#ifndef TERM_TERM_H
#define TERM_TERM_H

#include <poll.h>

#include "term/canvas.h"
#include "term/key.h"

typedef struct Terminal Terminal;

typedef struct {
    bool ascii;      /* even in a UTF-8 locale */
    bool no_suspend; /* Ctrl-Z does nothing */
    bool no_mouse;
} TermOptions;

typedef enum {
    TERM_OK,
    TERM_DUMB,  /* TERM is unset, or cannot place the cursor: play line by line */
    TERM_ABSENT /* there is no terminal to draw on */
} TermStatus;

/* NULL, with the reason in `status`, if full-screen play is impossible. Calls setlocale. */
Terminal *term_open(TermOptions options, TermStatus *status);

/* Gives the terminal back as it was found. So do exit() and a crash. NULL is allowed. */
void term_close(Terminal *term);

/* Always the size of the window, and always the same pointer. */
Canvas *term_canvas(Terminal *term);

/* Sends whatever differs from the last frame. */
void term_show(Terminal *term);

/* Makes the next term_show send everything, for Ctrl-L. */
void term_repaint(Terminal *term);

typedef enum {
    INPUT_TIMEOUT,
    INPUT_KEY,
    INPUT_PASTE, /* text for whatever field is open; never keys */
    INPUT_PRESS, /* a mouse button */
    INPUT_DRAG,
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_RESIZE, /* also after a suspend, which term_wait handles itself: draw again */
    INPUT_READY,  /* the other descriptor: see its revents */
    INPUT_QUIT    /* hang-up, Ctrl-C or a signal to end. Every later wait returns it too */
} InputType;

enum { BUTTON_LEFT = 1, BUTTON_MIDDLE, BUTTON_RIGHT };

typedef struct {
    InputType type;
    Key key;    /* K_NONE unless INPUT_KEY */
    int x, y;   /* of the mouse, from 0 */
    int button; /* for a press or a drag */
    int wheel;  /* -1 up, 1 down */
    Key typed;  /* the character, if `key` has been replaced by its key_in_latin; else K_NONE */
    const char *text; /* of a paste: any bytes, valid until the next wait */
} Input;

/* The key as a text field should take it. */
static inline Key input_typed(Input input)
{
    return input.typed ? input.typed : input.key;
}

enum { FOREVER = -1 };

/* Sleeps until something happens, or for `timeout` milliseconds. `other` may be NULL. */
Input term_wait(Terminal *term, int timeout, struct pollfd *other);

/* Whether term_wait has something to return at once; if so, a frame can be skipped. */
bool term_keys_waiting(Terminal *term);

#endif
