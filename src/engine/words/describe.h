/* The rules and their tiles, as a player is to see them. */
#ifndef ENGINE_WORDS_DESCRIBE_H
#define ENGINE_WORDS_DESCRIBE_H

#include "engine/words/word_engine.h"

int describe_rules(WordEngine *engine, const Unit *unit, RuleInfo *rules, int max);
Look describe_unit(WordEngine *engine, const Unit *unit);

#endif
