/* Boards as scenes write them: rows of cells such as `BABA`, `keke<`, `tile+rock` and `.`. */
#ifndef SCENES_GRID_H
#define SCENES_GRID_H

#include "engine/game.h"
#include "util/buffer.h"

typedef struct {
    char **items;
    int count;
} Strings;

Strings strings_split(const char *text, const char *separators); /* trimmed; none is empty */
void strings_free(Strings *strings);

/* All zeros is an empty one. */
typedef struct {
    Strings *rows;
    int height;
} Grid;

void grid_add_row(Grid *grid, const char *text);
void grid_free(Grid *grid);

/* Adds a level file's [legend] and [map]. */
void grid_write_level(Buffer *out, const Grid *grid);

Grid grid_of_game(const Game *game);
void grid_print(const Grid *grid, const char *margin);

/* `expected` gives the bottom rows; those above, and any written `"`, must be as `before`. */
bool grid_matches(const Grid *expected, const Grid *before, const Grid *actual);

#endif
