/* What the page does for the program. host.js binds these to page/program.ts. */
#ifndef WEB_HOST_H
#define WEB_HOST_H

#include <stdbool.h>
#include <stddef.h>

#include "term/term.h"

/* Gives the browser its thread back until there is news, or for `timeout` milliseconds. */
void host_sleep(int timeout);
_Noreturn void host_exit(int status);

/* The screen */

typedef struct {
    int type; /* 'k' key, 'p' press, 'd' drag, 'r' release, 'w' wheel, 's' new size, 'q' quit */
    int x, y;
    int value;          /* the button, or the wheel's direction */
    char key[KEY_NAME]; /* as key_parse reads it */
} HostInput;

void host_open_screen(void);
int host_columns(void);
int host_rows(void);
void host_show(const Glyph *glyphs, int width, int height, int caret_x, int caret_y,
               const Cluster *clusters, int cluster_count);
void host_repaint(void);
bool host_has_input(void);
void host_take_input(HostInput *input);
void host_sound(const char *name);
void host_note(int note);
void host_copy(const char *text);

/* Streams: standard input, and the one WebSocket */

enum { SOCKET_DESCRIPTOR = 1 << 16 }; /* above any that the file system gives out */

bool host_can_read(int descriptor);
int host_read(int descriptor, void *bytes, size_t room); /* 0 at the end; -1 if it would block */
bool host_connect(const char *url);
void host_send(const void *bytes, size_t length);
void host_disconnect(void);

#endif
