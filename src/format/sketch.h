/* A position as plain text, in its level file's own glyphs. */
#ifndef FORMAT_SKETCH_H
#define FORMAT_SKETCH_H

#include "engine/game.h"
#include "format/level_file.h"

/* Adds the map, a key to its glyphs, the cells that hold more than the map shows, and the rules. */
void sketch_game(Buffer *out, Game *game, const LevelFile *file);

#endif
