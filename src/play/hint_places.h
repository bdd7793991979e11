/* Where a hint is to be carried out: which things to move, and to which cells. */
#ifndef PLAY_HINT_PLACES_H
#define PLAY_HINT_PLACES_H

#include "solver/hint.h"
#include "util/buffer.h"
#include "view/board.h"

enum { MAX_HINT_PLACES = 9, MAX_HINT_MARKS = 2 * MAX_HINT_PLACES };

typedef struct {
    Piece now;  /* its serial is 0 if it does not exist yet */
    Piece then; /* once the step is done; its serial is 0 if its cell does not matter */
} HintPlace;

typedef struct {
    HintPlace list[MAX_HINT_PLACES];
    int count;
} HintPlaces;

/* For a hint that was found in `game`. Adds to `text` a sentence that says the same. */
void hint_places_find(HintPlaces *places, Buffer *text, const Game *game, const Hint *hint);

/* The marks follow the things as the player moves them. Returns how many there are. */
int hint_places_mark(const HintPlaces *places, const Scene *scene, HintMark marks[MAX_HINT_MARKS]);

#endif
