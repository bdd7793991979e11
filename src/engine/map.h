/* What a world needs to ask of a game. words/select.c and words/level_rules.c answer. */
#ifndef ENGINE_MAP_H
#define ENGINE_MAP_H

#include "engine/game.h"

/* The open link on which something that is SELECT stands, and which a wait would enter; or NULL. */
const Unit *game_selected_link(Game *game);

/* Straight after the turn that transformed the level: all that it became, at most MAX_BECAME kinds.
 * There are none after LEVEL IS REVERT or LEVEL IS DONE. */
const Kind *game_became(const Game *game, int *count);

#endif
