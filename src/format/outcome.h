/* How a game stands, in words. */
#ifndef FORMAT_OUTCOME_H
#define FORMAT_OUTCOME_H

#include "engine/game.h"
#include "util/buffer.h"

/* Single words, for programs. Each array is indexed by its enum. */
extern const char *const STATUS_NAMES[];
extern const char *const OUTCOME_NAMES[];
extern const char *const RESULT_NAMES[]; /* PlayResult */

/* For people: why the game is over or stuck, such as "nothing is YOU". Adds nothing while it is
 * being played or after a plain win. */
void outcome_explain(Buffer *out, Game *game);

#endif
