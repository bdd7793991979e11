/* What the rules in force can do, summed up so that a turn can skip the tests that none of them
 * needs. Each is true if any rule, for any noun, uses such a word (see `wakes` in words.def).
 * Answering true is always safe, which tests/unit/soup_test.c checks. */
#ifndef ENGINE_WORDS_FEATURES_H
#define ENGINE_WORDS_FEATURES_H

#include "engine/words/word_engine.h"

#define FEATURE(name, bits)                                                                        \
    static inline bool name(const WordEngine *engine)                                              \
    {                                                                                              \
        return engine->book.wakes & (bits);                                                        \
    }

FEATURE(has_collision_rules, CHECK_COLLISION)
FEATURE(has_restraints, CHECK_RESTRAINT)
FEATURE(has_entry_rules, CHECK_ENTRY)
FEATURE(has_pulling, CHECK_PULL)
FEATURE(has_bent_steps, CHECK_BEND)
FEATURE(has_lumps, CHECK_LUMP)
FEATURE(has_followers, CHECK_FOLLOWERS)
FEATURE(has_momentum, CHECK_MOMENTUM)
FEATURE(has_chance, USES_CHANCE)
FEATURE(has_empty_rules, AT(EMPTY))
FEATURE(has_level_rules, AT(LEVEL))
FEATURE(has_slipping, AT(SLIP))
FEATURE(has_goals, AT(GOAL))
FEATURE(has_verbs_on_level, AIMS_AT_LEVEL)

#undef FEATURE

#endif
