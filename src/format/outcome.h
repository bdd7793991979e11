/* How a game stands, in words. */
#ifndef FORMAT_OUTCOME_H
#define FORMAT_OUTCOME_H

#include "engine/game.h"
#include "util/buffer.h"

/* Single words, for programs. Each array is indexed by its enum. */
extern const char *const STATUS_NAMES[];
extern const char *const OUTCOME_NAMES[];
extern const char *const RESULT_NAMES[]; /* PlayResult */

/* For people: why a game is over or stuck, such as "nothing is YOU"; nothing after a plain win.
 * `became` is the name of facts->became. */
void outcome_reason(Buffer *out, const Facts *facts, RulesetId rules, const char *became);

/* The same of a game, and nothing while it is being played. */
void outcome_explain(Buffer *out, Game *game);

#endif
