/* The game line by line, for a dumb terminal or a screen reader. */
#ifndef PLAY_PLAIN_H
#define PLAY_PLAIN_H

#include "play/catalog.h"
#include "play/printer.h"

/* Runs until the player quits or the input ends. `at_once` is as for app_run. */
void plain_run(Printer *printer, const Catalog *catalog, CatalogPlace place, bool at_once);

/* Tells what each move does, up to a win. */
void plain_watch(Printer *printer, const LevelFile *file, const MoveList *moves);

#endif
