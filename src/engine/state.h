/* Snapshots and hashes of the state that fields.def lists. Each costs in proportion to the units
 * that differ from the level's start.
 *
 * Where a function takes `seen`, that is the union of the traits of the words that could ever be in
 * a rule. SEES_EVERYTHING is always safe.
 *
 * Loading reads the rules and statuses afresh, as undo does. That can differ from the saved game
 * where they depend on their own earlier values: see game_state_is_complete. */
#ifndef ENGINE_STATE_H
#define ENGINE_STATE_H

#include "engine/game.h"

/* A snapshot holds no undo history, except the latest turn if that is seen. So it does not suit a
 * level with a word that SEES_HISTORY: use clone.h for that. It is for this process alone, and is
 * not checked on loading. */
size_t game_snapshot_limit(const Game *game); /* the most bytes that game_save would now write */
size_t game_save(Game *game, WordTraits seen, uint8_t *snapshot); /* returns how many it wrote */

/* Into any game of the same level. False, with the game as it was, if memory runs out. */
bool game_load(Game *game, const uint8_t *snapshot);

/* Which parts of the state go into a key. */
typedef struct {
    WordTraits seen;
    UnitState unit_masks[2]; /* for objects, and for text */
    Facts fact_mask;
} KeyFilter;

KeyFilter key_filter(WordTraits seen);

/* Positions of one level that have the same key play alike for ever, as far as `seen` can tell,
 * unless a word SEES_HISTORY. */
uint64_t game_key(Game *game, const KeyFilter *filter);
uint64_t unit_key(const UnitState *unit, const KeyFilter *filter); /* one unit's share of that */

/* Whether loads, copies and keys are exact in a level that can use the words marked in `has`. */
bool game_state_is_complete(const bool has[MAX_WORDS]);

/* Of the whole state but the undo history. */
uint64_t game_state_hash(const Game *game);

#endif
