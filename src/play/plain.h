/* The game line by line, for a dumb terminal or a screen reader. */
#ifndef PLAY_PLAIN_H
#define PLAY_PLAIN_H

#include "play/printer.h"
#include "play/shelf.h"

/* Runs until the player quits or the input ends. `at_once` is as for client_run. */
void plain_run(Printer *printer, const Shelf *shelf, Place place, bool at_once);

/* Tells what each move does, up to a win. */
void plain_watch(Printer *printer, const LevelFile *file, const MoveList *moves);

#endif
