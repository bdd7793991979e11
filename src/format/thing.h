/* The names of things: rock, text_rock:left, tomato:cut:cooked. */
#ifndef FORMAT_THING_H
#define FORMAT_THING_H

#include "engine/game.h"
#include "util/buffer.h"

extern const char *const DIR_NAMES[4];

/* Reads a name and its marks, ignoring case; x and y are left at 0. A new object, or a new word
 * marked :inert, joins `lexicon`. On failure the reason is added to `error`. */
bool thing_parse(const char *text, Lexicon *lexicon, Thing *thing, Buffer *error);

/* Whether a name (lower case, without "text_") can be one of a level's own. */
bool name_is_valid(const char *name);
bool name_suits_object(const char *name); /* and it would not be read as a word's tile */

/* Why this ruleset has no such thing, or NULL if it has. */
const char *thing_misfit(Thing thing, RulesetId rules);

bool kind_is_floor(Kind kind); /* the kitchen's: a cell holds one floor and one other thing */

/* Where a cell shows one thing of a stack, it is the most prominent. The player must never be lost
 * from sight, and after that words matter most. */
int thing_prominence(Kind kind, Look look);

/* As a trace names it: the kind, and the kitchen's marks. */
void thing_format_name(Buffer *out, const Lexicon *lexicon, Kind kind, unsigned marks);

/* As a legend names it, so that thing_parse reads it back: with its facing, and :inert. */
void thing_format(Buffer *out, const Lexicon *lexicon, Thing thing);

#endif
