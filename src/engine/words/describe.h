/* The rules and their tiles, as a player is to see them. */
#ifndef ENGINE_WORDS_DESCRIBE_H
#define ENGINE_WORDS_DESCRIBE_H

#include "engine/words/world.h"

int describe_rules(World *world, const Unit *unit, RuleLine *lines, int max);
Look describe_unit(World *world, const Unit *unit);

#endif
