#include "format/rule_text.h"

#include <stdio.h>

#include "engine/words/grammar.h"
#include "format/thing.h"
#include "util/text.h"

void rule_format(char text[RULE_TEXT], const Lexicon *lexicon, const RuleInfo *rule)
{
    static const char MORE[] = " ...";
    size_t length = 0;
    int shown = 0;
    for (; shown < rule->word_count; shown++) {
        Word word = rule->words[shown];
        bool cold = rule->from_floor && word == N_FLOOR_COLD;
        const char *name = cold ? "cold" : word_name(lexicon, word);
        size_t size = strlen(name);
        if (length + 1 + size + sizeof MORE > RULE_TEXT)
            break;
        if (length)
            text[length++] = ' ';
        memcpy(text + length, name, size + 1);
        length += size;
    }
    text[length] = '\0';
    if (shown < rule->word_count || rule->truncated)
        memcpy(text + length, MORE, sizeof MORE);
    text_upper(text);
}

static void note_role(RuleInfo *rule, WordRole role, Literal literal)
{
    if (role == ROLE_SUBJECT)
        rule->subject = literal;
    else if (role == ROLE_VERB)
        rule->verb = literal.word;
    else if (role == ROLE_OBJECT && !rule->object.word)
        rule->object = literal;
    rule->conditional |= role == ROLE_PREFIX || role == ROLE_INFIX;
}

RuleInfo rule_parse(const char *text, Lexicon *lexicon)
{
    RuleInfo rule = {0};
    Parser parser = {0};
    char names[RULE_TEXT], *rest;
    snprintf(names, sizeof names, "%s", text);
    for (char *name = strtok_r(text_lower(names), " ", &rest); name && !rule.truncated;
         name = strtok_r(NULL, " ", &rest)) {
        Word word = word_find(lexicon, name);
        if (!word && name_is_valid(name))
            word = lexicon_add(lexicon, name, false);
        rule.truncated = !word;
        if (word) {
            Literal literal = {word, parser.nots % 2};
            note_role(&rule, parser_advance(&parser, word, word_class(lexicon, word)), literal);
            rule_add_word(&rule, word);
        }
    }
    return rule;
}

int rule_lines(Game *game, const Unit *unit, RuleLine *lines, int max)
{
    RuleInfo *rules = xmalloc((size_t)max * sizeof *rules);
    int count = game_rules(game, unit, rules, max);
    for (int i = 0; i < count; i++) {
        lines[i].info = rules[i];
        rule_format(lines[i].text, &game->level.lexicon, &rules[i]);
    }
    free(rules);
    return count;
}
