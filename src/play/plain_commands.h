/* The typed commands that work the same alone and in co-op. */
#ifndef PLAY_PLAIN_COMMANDS_H
#define PLAY_PLAIN_COMMANDS_H

#include "play/printer.h"
#include "store/controls.h"
#include "view/scene.h"

typedef struct {
    Printer *printer;
    PlayMode mode;
    bool brief; /* the board is not printed after moves */
    bool quit;
} PlainState;

/* False if the command is not one of these, or needs a scene and that is NULL. */
bool plain_command(PlainState *state, const Scene *scene, Control control, const char *arguments);

void plain_show_position(Printer *printer, const Scene *scene); /* the board, rules and players */

/* Reads a column and a row, which count from 1, into `x` and `y`, which count from 0. False after
 * saying what is wrong. */
bool plain_read_cell(MessageSink sink, const Scene *scene, const char *arguments, int *x, int *y);

/* Copies the line as a move string: "up", or an arrow key typed into it, becomes "U". */
void plain_spell_moves(Buffer *out, const char *line);

#endif
