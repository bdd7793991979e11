/* Second copies of a game, on which moves can be tried without disturbing the first. */
#ifndef ENGINE_CLONE_H
#define ENGINE_CLONE_H

#include "engine/game.h"

/* NULL if memory runs out. The clone can undo as far as half of its ring reaches. */
Game *game_clone(const Game *game, GameOptions options);

/* Puts a clone where `game` now stands, at a cost in proportion to what has changed. */
void game_copy(Game *clone, const Game *game);

#endif
