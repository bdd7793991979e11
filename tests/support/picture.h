/* Boards as scenes write them: rows of cells such as `BABA`, `keke<`, `tile+rock` and `.`. */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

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
} Picture;

void picture_add_row(Picture *picture, const char *text);
void picture_free(Picture *picture);

/* Adds a level file's [legend] and [map]. */
void picture_write_level(Buffer *out, const Picture *picture);

Picture picture_of_game(const Game *game);
void picture_print(const Picture *picture, const char *margin);

/* `expected` gives the bottom rows; those above, and any written `"`, must be as `before`. */
bool picture_matches(const Picture *expected, const Picture *before, const Picture *actual);

#endif
