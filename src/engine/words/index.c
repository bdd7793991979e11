/* Files the rules by noun and by key, once NOT and X IS X have cancelled what they cancel. */
#include <stdlib.h>

#include "engine/words/read.h"

static const Phases WAKES[FIRST_NOUN] = {
#define WORD(constant, id, name, class, wakes, traits, meaning) [W_##constant] = (wakes),
#include "engine/words.def"
#undef WORD
};

/* X IS X and X verb NOT Y give nothing, and are filed under NOT. X IS Y is filed under IS. */
static Word key_of(const Rule *rule)
{
    if (rule->negated || (rule->verb == W_IS && rule->object == rule->subject))
        return W_NOT;
    bool gives = rule->verb == W_IS ? is_property(rule->object) || is_group(rule->object)
                                    : rule->verb == W_FEEL;
    return gives ? rule->object : rule->verb;
}

void clear_index(Rulebook *book)
{
    for (int i = 0; i < book->rule_count; i++) {
        const Rule *rule = &book->rules[i];
        KeyTable *table = own_table(&book->noun_rules[rule->subject]);
        if (table) {
            table->has[rule->key] = NEVER;
            table->rules[rule->key] = NULL;
        }
        NounRules *noun_rules = &book->noun_rules[rule->subject];
        noun_rules->wakes = noun_rules->traits = noun_rules->reach = 0;
        book->by_key[rule->key] = NULL;
    }
    book->rule_count = 0;
}

/* X FEELING P IS NOT P would take away the very thing that it depends on. */
static bool cancels_own_condition(const Rule *no)
{
    for (const When *when = no->when; when; when = when->also)
        for (const Condition *c = when->conditions; c && c < when->conditions + when->count; c++)
            for (int i = 0; c->test.word == W_FEELING && i < c->argument_count; i++)
                if (c->arguments[i].word == no->object && !c->arguments[i].negated &&
                    !c->test.negated)
                    return true;
    return false;
}

static bool denies(const Rule *no, const Rule *rule)
{
    bool writing = no->verb == W_IS && no->object == W_TEXT && rule->verb == W_WRITE;
    return !rule->negated && (writing || (no->verb == rule->verb && no->object == rule->object));
}

static bool transforms(const Rule *rule)
{
    return rule->key == W_IS || rule->key == W_REVERT || rule->key == W_WRITE;
}

static void cancel_by(WordEngine *engine, const Rule *by)
{
    Rulebook *book = &engine->book;
    spend(engine, book->rule_count / 4);
    for (Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        if (rule->subject != by->subject || rule->cancelled ||
            !(by->negated ? denies(by, rule) : transforms(rule)))
            continue;
        /* expand.c has already dealt with memberships. */
        if (!is_group(rule->key))
            cancel_rule(engine, rule, by->when);
        if (cancels_own_condition(by) && engine->board->by_noun[rule->subject].count)
            abort_turn(engine, OUTCOME_LOOP);
    }
}

static void cancel_rules(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    Rule *end = book->rules + book->rule_count;
    for (const Rule *rule = book->rules; rule < end && engine->budget; rule++)
        if (rule->negated)
            cancel_by(engine, rule);
    for (const Rule *rule = book->rules; rule < end && engine->budget; rule++)
        if (rule->key == W_NOT && !rule->negated && !rule->cancelled)
            cancel_by(engine, rule);
    /* X IS NOT X acts as X IS EMPTY, which X IS X cannot cancel. */
    for (const Rule *rule = book->rules; rule < end; rule++)
        if (rule->negated && rule->verb == W_IS && rule->object == rule->subject &&
            rule->subject != W_EMPTY)
            add_rule(engine, (Rule){rule->subject, W_IS, W_EMPTY, W_IS, .when = rule->when,
                                    .source = rule->source});
}

static inline Phases wakes_of(const Rule *rule)
{
    Phases wakes = rule->key == W_IS ? AT(TRANSFORM) : WAKES[rule->key];
    /* Without a condition, a status changes only with the rules, which refreshes it anyway. */
    if (!rule->when && (rule->key == W_FLOAT || rule->key == W_BROKEN))
        wakes = 0;
    for (const When *when = rule->when; when; when = when->also)
        for (int i = 0; i < when->count; i++)
            wakes |= WAKES[when->conditions[i].test.word];
    if (rule->subject == W_EMPTY)
        wakes |= AT(EMPTY) | AT(WIDE_GOAL) | CHECK_COLLISION;
    if (rule->key != W_STOP && (rule->subject == W_LEVEL || rule->object == W_LEVEL))
        wakes |= AT(LEVEL) | AT(WIDE_GOAL) | AT(LEVEL_FATE) | CHECK_COLLISION;
    if (rule->object == W_LEVEL && rule->verb != W_IS)
        wakes |= AIMS_AT_LEVEL;
    return wakes;
}

static bool is_local(const Condition *condition)
{
    /* Membership of a group may have conditions of its own, and an empty cell's facing too. */
    for (int i = 0; i < condition->argument_count; i++)
        if (is_group(condition->arguments[i].word) ||
            (condition->test.word == W_FACEDBY && condition->arguments[i].word < FIRST_NOUN))
            return false;
    return word_traits(condition->test.word) & TRAIT_LOCAL;
}

static void note_conditions(WordEngine *engine, NounRules *noun_rules, const When *when)
{
    Rulebook *book = &engine->book;
    book->conditional = true;
    for (; when && spend(engine, 1); when = when->also) {
        for (int i = 0; i < when->count; i++) {
            bool local = is_local(&when->conditions[i]);
            noun_rules->traits |= word_traits(when->conditions[i].test.word);
            if (noun_rules->reach != REACH_ANYWHERE)
                noun_rules->reach = local ? REACH_LOCAL : REACH_ANYWHERE;
            book->far_conditions |= !local;
        }
        note_conditions(engine, noun_rules, when->unless);
    }
}

static bool makes_empty_collide(const Rule *rule)
{
    if (rule->subject != W_EMPTY)
        return rule->object == W_EMPTY && rule->verb != W_IS;
    return rule->key != W_IS && !(word_traits(rule->key) & (TRAIT_PLAYER | TRAIT_WINS));
}

NOINLINE static KeyTable *add_table(WordEngine *engine, Word noun)
{
    KeyTable *table = calloc(1, sizeof *table);
    if (!table) {
        run_out_of_memory(engine);
        return NULL;
    }
    engine->book.noun_rules[noun].owns_table = true;
    engine->book.noun_rules[noun].has = table->has;
    engine->book.noun_rules[noun].rules = table->rules;
    return table;
}

static void file_rule(WordEngine *engine, Rule *rule)
{
    Rulebook *book = &engine->book;
    KeyTable *table = own_table(&book->noun_rules[rule->subject]);
    if (!table && !(table = add_table(engine, rule->subject)))
        return;
    NounRules *noun_rules = &book->noun_rules[rule->subject];
    uint8_t has = rule->when ? SOMETIMES : ALWAYS;
    if (table->has[rule->key] < has)
        table->has[rule->key] = has;
    rule->next_of_noun = table->rules[rule->key];
    table->rules[rule->key] = rule;
    rule->next_of_key = book->by_key[rule->key];
    book->by_key[rule->key] = rule;

    Phases wakes = wakes_of(rule);
    noun_rules->wakes |= wakes;
    noun_rules->traits |= VOCABULARY[rule->key].traits;
    book->wakes |= wakes;
    if (rule->when)
        note_conditions(engine, noun_rules, rule->when);
    if (book->names_empty)
        book->empty_collides |= makes_empty_collide(rule);
    rule->source->in_force = true;
}

static bool has_empty_argument(const Rulebook *book)
{
    for (int i = 0; i < book->argument_count; i++)
        if (book->arguments[i].word == W_EMPTY ||
            (book->arguments[i].word == W_ALL && book->arguments[i].negated))
            return true;
    return false;
}

/* Stand-ins for the empty cells are made only once some rule could ask for one. */
static void provide_empty_cells(WordEngine *engine, bool named)
{
    const Board *board = engine->board;
    named = named || has_empty_argument(&engine->book);
    if (named && !workspace_reserve(engine->work, 0, board->stride * (board->height + 4)))
        named = run_out_of_memory(engine);
    engine->book.names_empty = named;
}

void index_rules(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    bool cancels = false, names_empty = false;
    for (Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        rule->key = key_of(rule);
        cancels |= rule->key == W_NOT;
        names_empty |= rule->subject == W_EMPTY || rule->object == W_EMPTY;
    }
    provide_empty_cells(engine, names_empty);
    if (cancels)
        cancel_rules(engine);

    book->wakes = AT(LIST_OVERLAPS);
    book->conditional = book->far_conditions = book->empty_collides = false;
    for (int i = book->rule_count - 1; i >= 0; i--) {
        Rule *rule = &book->rules[i];
        bool spelled_out = !is_group(rule->subject) &&
                           (!is_group(rule->object) || VOCABULARY[rule->verb].class != CLASS_VERB);
        rule->source->expanded |= spelled_out;
        /* FEEL differs from IS only in what cancels it, which is now settled. */
        if (rule->verb == W_FEEL && !rule->negated)
            rule->verb = W_IS;
        if (spelled_out && !rule->cancelled)
            file_rule(engine, rule);
    }
}
