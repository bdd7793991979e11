/* Second copies of a game, on which moves can be tried without disturbing the first. */
#ifndef ENGINE_CLONE_H
#define ENGINE_CLONE_H

#include "engine/game.h"

/* NULL if memory runs out. The clone can undo as far as half of its ring reaches. */
Game *game_clone(const Game *game, GameOptions options);

/* Puts a game of the same level where `game` now stands, at a cost in proportion to what has
 * changed. False, with the clone as it was, if memory runs out. */
bool game_copy(Game *clone, const Game *game);

#endif
