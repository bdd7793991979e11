/* Games for the engine's tests, drawn as in a scene: "BABA IS YOU | baba . rock". */
#ifndef SUPPORT_FIXTURE_H
#define SUPPORT_FIXTURE_H

#include "format/level_file.h"
#include "support/picture.h"

/* `keys` are lines of [level]. Any fault fails the test. */
LevelFile *fixture_level(const char *keys, const char *rows);
Game *fixture_game(const char *keys, const char *rows, GameOptions options);

/* Plays a move string, and returns the result of its last move. */
PlayResult fixture_play(Game *game, const char *moves);

/* The newest unit in a cell, which must hold one. */
const Unit *fixture_unit(const Game *game, int x, int y);

/* Fails the test unless the bottom rows of the board are these. */
void assert_rows(const Game *game, const char *rows);

#endif
