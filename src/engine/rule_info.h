/* A rule as the engine reports it. format/rule_text.h turns one into text. */
#ifndef ENGINE_RULE_INFO_H
#define ENGINE_RULE_INFO_H

#include <string.h>

#include "engine/vocabulary.h"

/* A word with the NOTs before it counted up. */
typedef struct {
    Word word;
    bool negated;
} Literal;

enum { MAX_RULE_WORDS = 56 };

/* One subject, verb and object of a sentence, with that sentence's conditions. */
typedef struct {
    Literal subject, object;
    Word verb;
    bool conditional;
    bool cancelled;
    bool base;       /* it holds without being written, as TEXT IS PUSH does */
    bool from_floor; /* it is the kitchen's, where N_FLOOR_COLD stands for being cold */
    uint8_t seats;   /* a bit for each co-op player that its sentence names */

    /* All of it in reading order, conditions included: BABA ON ROCK IS WIN. */
    bool truncated; /* there were more words than this */
    uint8_t word_count;
    Word words[MAX_RULE_WORDS];
} RuleInfo;

static inline void rule_add_word(RuleInfo *rule, Word word)
{
    if (rule->word_count < MAX_RULE_WORDS)
        rule->words[rule->word_count++] = word;
    else
        rule->truncated = true;
}

static inline bool rules_read_alike(const RuleInfo *a, const RuleInfo *b)
{
    return a->word_count == b->word_count &&
           memcmp(a->words, b->words, a->word_count * sizeof(Word)) == 0;
}

#endif
