/* A canvas, sent to the terminal by ncurses. */
#ifndef TERM_DISPLAY_H
#define TERM_DISPLAY_H

#include <stdio.h>
#include <termios.h>

#include "term/term.h"

typedef struct {
    Canvas canvas;
    Glyph *shown; /* the canvas as ncurses last had it */
    int pairs;    /* colour pairs allocated */

    FILE *tty;
    int descriptor;
    const char *name; /* of the terminfo entry in use */
    struct screen *screen;
    bool mouse;
    bool ansi;               /* it takes or ignores the private modes of xterm */
    bool measuring;          /* it has been asked how wide a block is */
    struct termios modes;    /* as found */
    char restore_codes[256]; /* the codes that undo ours */
} Display;

/* Takes over the terminal, unless it is unfit. */
TermStatus display_open(Display *display, TermOptions options);
void display_close(Display *display);

/* Restore the terminal's modes for a suspend, and set ours again after it. */
void display_leave(Display *display);
void display_enter(Display *display);

/* As much of display_leave as is safe in a signal handler. */
void display_abandon(const Display *display);

/* Takes the window's present size, and makes the next frame a whole one. */
void display_fit(Display *display);
void display_repaint(Display *display);

/* Takes the column of the latest position report. True if that has changed how to draw. */
bool display_note_width(Display *display, int column);

void display_show(Display *display);

#endif
