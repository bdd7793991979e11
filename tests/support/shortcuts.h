#ifndef SUPPORT_SHORTCUTS_H
#define SUPPORT_SHORTCUTS_H

#include "engine/game.h"

/* Makes the next move take the engine's general path, as if every costly word were in use. */
void bar_shortcuts(Game *game);

#endif
