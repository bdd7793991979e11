/* Rules as the player reads them. */
#ifndef FORMAT_RULE_TEXT_H
#define FORMAT_RULE_TEXT_H

#include "engine/game.h"

enum { RULE_TEXT = 160 };

typedef struct {
    RuleInfo info;
    char text[RULE_TEXT];
} RuleLine;

/* Upper case with single spaces, as in "BABA ON ROCK IS WIN". A very long one ends in " ...". */
void rule_format(char text[RULE_TEXT], const Lexicon *lexicon, const RuleInfo *rule);

/* The reverse, for a rule that has come as text. Unknown names are added to the lexicon as nouns.
 */
RuleInfo rule_parse(const char *text, Lexicon *lexicon);

/* As game_rules, with the text of each. */
int rule_lines(Game *game, const Unit *unit, RuleLine *lines, int max);

#endif
