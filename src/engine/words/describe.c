#include "engine/words/describe.h"

#include <string.h>

#include "engine/words/query.h"

typedef struct {
    const Lexicon *lexicon;
    char *text;
    size_t length;
} RuleWriter;

static void put_word(RuleWriter *writer, Word word)
{
    static const char MORE[] = " ...";
    const char *name = word_name(writer->lexicon, word);
    if (writer->length + 1 + strlen(name) + sizeof MORE > RULE_TEXT) {
        if (writer->length < RULE_TEXT)
            memcpy(writer->text + writer->length, MORE, sizeof MORE);
        writer->length = RULE_TEXT;
        return;
    }
    if (writer->length)
        writer->text[writer->length++] = ' ';
    for (; *name; name++)
        writer->text[writer->length++] = (char)(*name >= 'a' && *name <= 'z' ? *name - 32 : *name);
    writer->text[writer->length] = '\0';
}

static void put_literal(RuleWriter *writer, Literal literal)
{
    if (literal.negated)
        put_word(writer, W_NOT);
    put_word(writer, literal.word);
}

static void put_conditions(RuleWriter *writer, const When *when, WordClass class)
{
    bool any = false;
    for (int i = 0; when && i < when->count; i++) {
        const Condition *condition = &when->conditions[i];
        if (VOCABULARY[condition->test.word].class != class)
            continue;
        if (any)
            put_word(writer, W_AND);
        any = true;
        put_literal(writer, condition->test);
        for (int j = 0; j < condition->argument_count; j++) {
            if (j)
                put_word(writer, W_AND);
            put_literal(writer, condition->arguments[j]);
        }
    }
}

static bool is_cancelled(const Statement *statement)
{
    return statement->expanded && !statement->in_force;
}

/* Adds the statement's line unless it is there already, and returns the new count. */
static int add_line(const WordEngine *engine, const Statement *statement, RuleLine *lines,
                    int count)
{
    RuleLine *line = &lines[count];
    RuleWriter writer = {&engine->game->level.lexicon, line->text, 0};
    put_conditions(&writer, statement->when, CLASS_PREFIX);
    put_literal(&writer, statement->subject);
    put_conditions(&writer, statement->when, CLASS_INFIX);
    put_word(&writer, statement->verb);
    put_literal(&writer, statement->object);
    if (statement->accidental)
        put_word(&writer, statement->accidental);
    if (statement->octave)
        put_word(&writer, statement->octave);
    line->cancelled = is_cancelled(statement);
    line->base = statement->sentence < 0;
    for (int i = 0; i < count; i++) {
        if (lines[i].text[0] == line->text[0] && strcmp(lines[i].text, line->text) == 0) {
            lines[i].base &= line->base;
            return count;
        }
    }
    return count + 1;
}

int describe_rules(WordEngine *engine, const Unit *unit, RuleLine *lines, int max)
{
    const Rulebook *book = &engine->book;
    int count = 0;
    for (int i = 0; !unit && i < book->statement_count && count < max; i++)
        count = add_line(engine, &book->statements[i], lines, count);
    for (int i = 0; unit && i < book->rule_count && count < max; i++) {
        Rule *rule = &book->rules[i];
        if (rule->subject == unit->noun && !rule->cancelled && applies(engine, rule, unit))
            count = add_line(engine, rule->source, lines, count);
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

Look describe_unit(WordEngine *engine, const Unit *unit)
{
    if (!engine->tiles_marked)
        mark_tiles(engine);
    unsigned flags = kind_is_text(unit->kind) || unit->is_word ? unit->tile_look : 0;
    flags |= is_player(engine, unit) || is(engine, unit, W_SELECT) ? LOOK_PLAYER : 0;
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
