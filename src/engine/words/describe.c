#include "engine/words/describe.h"

#include "engine/words/query.h"
#include "engine/words/turn.h"

static void put_literal(RuleInfo *rule, Literal literal)
{
    if (literal.negated)
        rule_add_word(rule, W_NOT);
    rule_add_word(rule, literal.word);
}

static void put_conditions(RuleInfo *rule, const When *when, WordClass class)
{
    bool any = false;
    for (int i = 0; when && i < when->count; i++) {
        const Condition *condition = &when->conditions[i];
        if (VOCABULARY[condition->test.word].class != class)
            continue;
        if (any)
            rule_add_word(rule, W_AND);
        any = true;
        put_literal(rule, condition->test);
        for (int j = 0; j < condition->argument_count; j++) {
            if (j)
                rule_add_word(rule, W_AND);
            put_literal(rule, condition->arguments[j]);
        }
    }
}

static bool is_cancelled(const Statement *statement)
{
    return statement->expanded && !statement->in_force;
}

/* Adds the statement's rule unless it is there already, and returns the new count. */
static int add_info(const Statement *statement, RuleInfo *rules, int count)
{
    RuleInfo *rule = &rules[count];
    *rule = (RuleInfo){.subject = statement->subject,
                       .verb = statement->verb,
                       .object = statement->object,
                       .conditional = statement->when != NULL,
                       .cancelled = is_cancelled(statement),
                       .base = statement->sentence < 0,
                       .seats = statement->seats};
    put_conditions(rule, statement->when, CLASS_PREFIX);
    put_literal(rule, statement->subject);
    put_conditions(rule, statement->when, CLASS_INFIX);
    rule_add_word(rule, statement->verb);
    put_literal(rule, statement->object);
    if (statement->accidental)
        rule_add_word(rule, statement->accidental);
    if (statement->octave)
        rule_add_word(rule, statement->octave);

    for (int i = 0; i < count; i++) {
        if (rules_read_alike(&rules[i], rule)) {
            rules[i].base &= rule->base;
            return count;
        }
    }
    return count + 1;
}

int describe_rules(WordEngine *engine, const Unit *unit, RuleInfo *rules, int max)
{
    const Rulebook *book = &engine->book;
    int count = 0;
    for (int i = 0; !unit && i < book->statement_count && count < max; i++)
        count = add_info(&book->statements[i], rules, count);
    for (int i = 0; unit && i < book->rule_count && count < max; i++) {
        Rule *rule = &book->rules[i];
        if (rule->subject == unit->noun && !rule->cancelled && applies(engine, rule, unit))
            count = add_info(rule->source, rules, count);
    }
    return count;
}

static void mark_token(WordEngine *engine, const Sentence *sentence, int index, unsigned look)
{
    const Token *token = &sentence->tokens[index];
    for (int i = 0; i < token->length; i++) {
        EACH_IN_CELL (unit, engine->board, token->cell + i * sentence->step) {
            Word word = kind_word(unit->kind);
            if (token->tile ? unit != token->tile
                            : word_class(&engine->game->level.lexicon, word) != CLASS_LETTER)
                continue;
            if (unit->tile_look != LOOK_ACTIVE)
                unit->tile_look = (uint8_t)look;
        }
    }
}

/* A subject or object is as its own statements are, and the other words as the whole sentence. */
static void mark_sentence(WordEngine *engine, const Statement *first, const Statement *end)
{
    const Sentence *sentence = &engine->text.sentences[first->sentence];
    bool own[MAX_SIDE + 2] = {false};
    unsigned whole = LOOK_CANCELLED;
    for (const Statement *statement = first; statement < end; statement++) {
        unsigned look = is_cancelled(statement) ? LOOK_CANCELLED : LOOK_ACTIVE;
        mark_token(engine, sentence, statement->subject_at, look);
        mark_token(engine, sentence, statement->object_at, look);
        own[statement->subject_at] = own[statement->object_at] = true;
        whole = look == LOOK_ACTIVE ? look : whole;
    }
    for (int i = 0; i < sentence->length; i++)
        if (!own[i])
            mark_token(engine, sentence, i, whole);
}

static void mark_tiles(WordEngine *engine)
{
    const Statement *end = engine->book.statements + engine->book.statement_count;
    engine->tiles_marked = true;
    EACH_OF_KIND (tile, engine->board, object_kind(W_TEXT))
        tile->tile_look = 0;
    for (int i = 0; i < engine->readable.count; i++)
        engine->readable.at[i]->tile_look = 0;
    for (const Statement *first = engine->book.statements, *next; first < end; first = next) {
        for (next = first; next < end && next->sentence == first->sentence;)
            next++;
        if (first->sentence >= 0)
            mark_sentence(engine, first, next);
    }
}

/* Whether some condition asks which way units of a noun are looking. */
static bool is_watcher(const Rulebook *book, Word noun)
{
    for (const Condition *c = book->conditions; c < book->conditions + book->condition_count; c++)
        for (int i = 0; i < c->argument_count; i++)
            if ((c->test.word == W_FACEDBY || c->test.word == W_SEENBY) &&
                (c->arguments[i].word == noun) != c->arguments[i].negated)
                return true;
    return false;
}

static bool is_directed(WordEngine *engine, const Unit *unit)
{
    return noun_rules_of(engine, unit)->traits & TRAIT_DIRECTED ||
           is_watcher(&engine->book, unit->noun);
}

static bool obeys_keys(WordEngine *engine, const Unit *unit)
{
    return is(engine, unit, W_YOU) || is(engine, unit, W_YOU2) || is(engine, unit, W_SELECT) ||
           (is(engine, unit, W_3D) && unit == controlled_3d_unit(engine));
}

Look describe_unit(WordEngine *engine, const Unit *unit)
{
    if (!engine->tiles_marked)
        mark_tiles(engine);
    unsigned flags = kind_is_text(unit->kind) || unit->is_word ? unit->tile_look : 0;
    flags |= obeys_keys(engine, unit) ? LOOK_PLAYER : 0;
    flags |= is(engine, unit, W_FLOAT) ? LOOK_FLOATING : 0;
    flags |= is(engine, unit, W_HIDE) ? LOOK_HIDDEN : 0;
    flags |= is(engine, unit, W_BEST) ? LOOK_BEST : 0;
    flags |= is(engine, unit, W_SLEEP) ? LOOK_ASLEEP : 0;
    flags |= is_directed(engine, unit) ? LOOK_DIRECTED : 0;
    Look look = {(uint16_t)flags, W_NONE};
    for (Word colour = W_RED; colour <= W_BLACK; colour++)
        if (is(engine, unit, colour))
            look.colour = colour;
    return look;
}
