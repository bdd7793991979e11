/* Spells out ALL, NOT X, MIMIC, GROUP and ITSELF, until each rule is about one plain noun. */
#include <string.h>

#include "engine/words/read.h"

void list_noun(WordEngine *engine, Word word)
{
    Rulebook *book = &engine->book;
    if (word < FIRST_NOUN || book->listed[word] ||
        word_class(&engine->game->level.lexicon, word) != CLASS_NOUN)
        return;
    book->listed[word] = true;
    book->nouns[book->noun_count++] = word;
}

/* Rules and whens are pointed to as they are made, so their arrays grow only between attempts. */
static bool has_place(WordEngine *engine, int count, int room)
{
    if (count < room)
        return true;
    engine->book.cramped |= fits(engine, count, MAX_RULES);
    return false;
}

Rule *add_rule(WordEngine *engine, Rule rule)
{
    Rulebook *book = &engine->book;
    if (!spend(engine, 2) || !has_place(engine, book->rule_count, book->rule_room))
        return NULL;
    book->rules[book->rule_count] = rule;
    return &book->rules[book->rule_count++];
}

static const When *add_when(WordEngine *engine, When when)
{
    Rulebook *book = &engine->book;
    if (!has_place(engine, book->when_count, book->when_room))
        return NULL;
    book->whens[book->when_count] = when;
    return &book->whens[book->when_count++];
}

static const When *when_both(WordEngine *engine, const When *a, const When *b)
{
    for (; b && a; b = b->also)
        a = add_when(engine, (When){b->conditions, b->count, a, b->unless});
    return a ? a : b;
}

void cancel_rule(WordEngine *engine, Rule *rule, const When *when)
{
    if (when)
        rule->when = add_when(engine, (When){.also = rule->when, .unless = when});
    else
        rule->cancelled = true;
}

/* Applies to one rule every X verb NOT Y among the first `count`, ahead of index_rules. */
static void cancel_early(WordEngine *engine, Rule *rule, int count)
{
    spend(engine, count / 4);
    for (const Rule *no = engine->book.rules; no < engine->book.rules + count; no++)
        if (no->negated && no->subject == rule->subject && no->verb == rule->verb &&
            no->object == rule->object)
            cancel_rule(engine, rule, no->when);
}

static bool takes_words(Word verb)
{
    return verb != W_IS && VOCABULARY[verb].class == CLASS_VERB_ANY;
}

static void expand_object(WordEngine *engine, Rule rule)
{
    const Rulebook *book = &engine->book;
    bool each = rule.object == W_ALL && rule.verb != W_IS && rule.verb != W_BECOME;
    if (!each || takes_words(rule.verb))
        add_rule(engine, rule);
    for (int i = 0; each && i < book->noun_count; i++) {
        rule.object = book->nouns[i];
        add_rule(engine, rule);
    }
}

static void expand_statement(WordEngine *engine, Statement *statement)
{
    const Rulebook *book = &engine->book;
    Literal subject = statement->subject;
    Rule rule = {.subject = subject.word,
                 .verb = statement->verb,
                 .object = statement->object.word,
                 .negated = statement->object.negated,
                 .seats = statement->seats,
                 .when = statement->when,
                 .source = statement};
    if (rule.verb == W_MEANS) {
        /* It has had its effect in the scan. What it is about is a word, and so TEXT. */
        rule.subject = W_TEXT;
        add_rule(engine, rule);
    } else if (subject.word == W_ALL && subject.negated) {
        rule.subject = W_TEXT;
        expand_object(engine, rule);
        rule.subject = W_EMPTY;
        expand_object(engine, rule);
    } else if (subject.word == W_ALL || (subject.negated && !is_group(subject.word))) {
        for (int i = 0; i < book->noun_count; i++) {
            rule.subject = book->nouns[i];
            if (rule.subject != subject.word)
                expand_object(engine, rule);
        }
    } else {
        expand_object(engine, rule);
    }
}

static void expand_mimicry(WordEngine *engine)
{
    Rule *rules = engine->book.rules;
    int count = engine->book.rule_count;
    for (Rule *mimic = rules; mimic < rules + count && engine->budget; mimic++) {
        if (mimic->verb != W_MIMIC || mimic->negated || is_group(mimic->object))
            continue;
        cancel_early(engine, mimic, count);
        for (int i = 0; i < count && !mimic->cancelled; i++) {
            Rule rule = rules[i];
            if (rule.subject != mimic->object || rule.verb == W_MIMIC)
                continue;
            rule.subject = mimic->subject;
            rule.when = when_both(engine, rule.when, mimic->when);
            rule.seats |= mimic->seats;
            add_rule(engine, rule);
        }
    }
}

static bool joins(const Rule *rule, Word group)
{
    return rule->verb == W_IS && rule->object == group && !rule->negated && !rule->cancelled &&
           !is_group(rule->subject);
}

static bool about_non_members(const Rule *rule)
{
    return is_group(rule->subject) && rule->source->subject.negated;
}

static void expand_non_members(WordEngine *engine, Rule rule, int count)
{
    const Rulebook *book = &engine->book;
    for (int i = 0; i < book->noun_count && spend(engine, count / 4); i++) {
        Rule copy = rule;
        copy.subject = book->nouns[i];
        for (const Rule *member = book->rules; member < book->rules + count; member++)
            if (member->subject == copy.subject && joins(member, rule.subject))
                cancel_rule(engine, &copy, member->when);
        if (!copy.cancelled)
            add_rule(engine, copy);
    }
}

/* Copies `rule` once for each membership among the first `count` rules, with the member in place
 * of the group that is its subject or else its object. */
static void expand_group(WordEngine *engine, Rule rule, int count)
{
    if (about_non_members(&rule)) {
        expand_non_members(engine, rule, count);
        return;
    }
    bool as_subject = is_group(rule.subject);
    spend(engine, count / 4);
    for (const Rule *member = engine->book.rules; member < engine->book.rules + count; member++) {
        if (!joins(member, as_subject ? rule.subject : rule.object))
            continue;
        Rule copy = rule;
        *(as_subject ? &copy.subject : &copy.object) = member->subject;
        copy.when = when_both(engine, rule.when, member->when);
        add_rule(engine, copy);
    }
}

static bool is_membership(const Rule *rule)
{
    return rule->verb == W_IS && is_group(rule->object);
}

/* GROUP IS NOT GROUP and NOT GROUP IS GROUP have no meaning once they cover any object. */
static void check_paradox(WordEngine *engine, const Rule *rule, int first_copy)
{
    if (rule->subject != rule->object || rule->negated == about_non_members(rule))
        return;
    for (int i = first_copy; i < engine->book.rule_count; i++)
        if (engine->board->by_noun[engine->book.rules[i].subject].count)
            abort_turn(engine, OUTCOME_LOOP);
}

/* Makes final the memberships of one group, after those of the groups that feed it. */
static void settle_group(WordEngine *engine, Word group, unsigned *visited)
{
    Rulebook *book = &engine->book;
    if (*visited >> (group - W_GROUP) & 1)
        return;
    *visited |= 1U << (group - W_GROUP);
    for (int i = 0, count = book->rule_count; i < count; i++) {
        const Rule *rule = &book->rules[i];
        if (!is_membership(rule) || rule->object != group || !is_group(rule->subject))
            continue;
        settle_group(engine, rule->subject, visited);
        int first_copy = book->rule_count;
        if (rule->subject != group || rule->negated || about_non_members(rule))
            expand_group(engine, *rule, first_copy);
        check_paradox(engine, rule, first_copy);
    }
    for (int i = 0; i < book->rule_count && engine->budget; i++)
        if (joins(&book->rules[i], group))
            cancel_early(engine, &book->rules[i], book->rule_count);
}

static void settle_groups(WordEngine *engine)
{
    unsigned visited = 0;
    for (Word group = W_GROUP; group <= W_GROUP3; group++)
        settle_group(engine, group, &visited);
}

static bool mimics_group(const Rule *rule)
{
    return rule->verb == W_MIMIC && is_group(rule->object);
}

/* Adds X MIMIC Y for each Y that is in X's group without mimicry. Mimicry can add members, so the
 * memberships worked out here are dropped again. */
static void expand_mimicked_groups(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    int kept = book->rule_count;
    settle_groups(engine);
    int count = book->rule_count;
    for (int i = 0; i < book->rule_count && engine->budget; i++)
        if (mimics_group(&book->rules[i]))
            expand_group(engine, book->rules[i], count);
    memmove(&book->rules[kept], &book->rules[count],
            (size_t)(book->rule_count - count) * sizeof *book->rules);
    book->rule_count -= count - kept;
}

static void expand_groups(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    settle_groups(engine);
    /* A copy that still names a group is at the end of the list, and is expanded in its turn. */
    for (int i = 0, count = book->rule_count; i < book->rule_count && engine->budget; i++) {
        Rule *rule = &book->rules[i];
        bool of_members = is_group(rule->object) && rule->verb != W_IS && !takes_words(rule->verb);
        if (!is_membership(rule) && (is_group(rule->subject) || of_members))
            expand_group(engine, *rule, count);
    }
}

void expand_statements(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    bool mimics = false, groups = false, reflexive = false;
    for (int i = 0; i < book->statement_count; i++) {
        Statement *statement = &book->statements[i];
        expand_statement(engine, statement);
        mimics |= statement->verb == W_MIMIC;
        groups |= is_group(statement->subject.word) || is_group(statement->object.word);
        reflexive |= statement->object.word == W_ITSELF;
    }
    if (mimics && groups)
        expand_mimicked_groups(engine);
    if (mimics)
        expand_mimicry(engine);
    if (groups)
        expand_groups(engine);
    for (int i = 0; reflexive && i < book->rule_count; i++)
        if (book->rules[i].object == W_ITSELF && !is_group(book->rules[i].subject))
            book->rules[i].object = book->rules[i].subject;
}
