/* The grammar: one table, walked once to find sentences and again to take them apart. */
#include "engine/scramble.h"
#include "engine/words/read.h"

/* The part that a word plays in a sentence. */
typedef enum {
    MISFIT,
    START,
    PREFIX,
    PREFIX_AND,
    SUBJECT,
    SUBJECT_AND,
    INFIX,
    ARGUMENT,
    ARGUMENT_AND,
    VERB,
    OBJECT,
    OBJECT_AND,
    ROLE_COUNT
} Role;

#define VERBS [CLASS_VERB] = VERB, [CLASS_VERB_ANY] = VERB
#define THINGS(role) [CLASS_NOUN] = (role), [CLASS_PROPERTY] = (role)

/* The role of a word, by the role of the one before and its own class. NOT is passed over. */
static const uint8_t FOLLOWS[ROLE_COUNT][CLASS_LETTER + 1] = {
    [START] = {[CLASS_PREFIX] = PREFIX, [CLASS_NOUN] = SUBJECT},
    [PREFIX] = {[CLASS_AND] = PREFIX_AND, [CLASS_NOUN] = SUBJECT},
    [PREFIX_AND] = {[CLASS_PREFIX] = PREFIX},
    [SUBJECT] = {[CLASS_AND] = SUBJECT_AND, [CLASS_INFIX] = INFIX, VERBS},
    [SUBJECT_AND] = {[CLASS_NOUN] = SUBJECT, [CLASS_INFIX] = INFIX}, /* only after a NOT */
    [INFIX] = {THINGS(ARGUMENT)},
    [ARGUMENT] = {[CLASS_AND] = ARGUMENT_AND, VERBS},
    [ARGUMENT_AND] = {THINGS(ARGUMENT), [CLASS_INFIX] = INFIX},
    [VERB] = {THINGS(OBJECT)},
    [OBJECT] = {[CLASS_AND] = OBJECT_AND},
    [OBJECT_AND] = {THINGS(OBJECT), VERBS},
};

typedef struct {
    Role role;             /* of the last word */
    const Token *governor; /* the last verb or infix condition */
    int nots;              /* since the last word */
} Parser;

static bool accepts(const Token *governor, const Token *token)
{
    if (token->class == CLASS_NOUN)
        return governor->word != W_FEELING;
    if (governor->word == W_FACING)
        return token->word >= W_RIGHT && token->word <= W_DOWN;
    return governor->class == CLASS_VERB_ANY || governor->word == W_FEELING;
}

static Role advance(Parser *parser, const Token *token)
{
    Role role = FOLLOWS[parser->role][token->class];
    if (parser->nots ? role == VERB || token->class == CLASS_AND
                     : role == INFIX && parser->role == SUBJECT_AND)
        role = MISFIT;
    else if (role == VERB || role == INFIX)
        parser->governor = token;
    else if (role == OBJECT || role == ARGUMENT)
        role = parser->governor && accepts(parser->governor, token) ? role : MISFIT;
    parser->role = role;
    parser->nots = 0;
    return role;
}

/* Whether another reading of the line has already given a sentence of the very same tokens. */
static bool seen_before(TextLine *line, int from, int to)
{
    uint64_t hash = 0;
    for (int i = from; i < to; i++)
        hash = scramble(hash + (uint64_t)(line->reading[i] - line->tokens));
    size_t at = hash % SEEN_SIZE;
    for (; line->seen[at].stamp == line->stamp; at = (at + 1) % SEEN_SIZE)
        if (line->seen[at].hash == hash)
            return true;
    line->seen[at].stamp = line->stamp;
    line->seen[at].hash = hash;
    return false;
}

static void add_sentence(WordEngine *engine, int from, int to)
{
    TextLine *line = engine->line;
    SentenceList *text = &engine->text;
    if (!fits(engine, text->sentence_count, MAX_SENTENCES) ||
        !fits(engine, text->token_count + to - from, MAX_TOKENS) ||
        (line->ambiguous && seen_before(line, from, to)))
        return;
    text->sentences[text->sentence_count++] =
        (Sentence){&text->tokens[text->token_count], to - from, line->step};
    for (int i = from; i < to; i++)
        text->tokens[text->token_count++] = *line->reading[i];
}

/* Reads as far as the words fit, and returns where the next sentence may start. */
static int find_sentence(WordEngine *engine, int from, int length)
{
    const Token *const *reading = engine->line->reading;
    Parser parser = {.role = START};
    int complete = from, noun = -1, resume = length;
    for (int i = from; i < length; i++) {
        const Token *token = reading[i];
        if (token->class == CLASS_NOT) {
            parser.nots++;
            continue;
        }
        int literal = i - parser.nots;
        bool needs_subject =
            token->class == CLASS_INFIX || (literal == i && FOLLOWS[SUBJECT][token->class] == VERB);
        Role role = advance(&parser, token);
        if (role == MISFIT) {
            resume = needs_subject && noun > from ? noun : literal > from ? literal : i + 1;
            break;
        }
        noun = token->class == CLASS_NOUN ? literal : -1;
        if (role == OBJECT)
            complete = i + 1;
    }
    if (complete > from)
        add_sentence(engine, from, complete);
    return resume;
}

void find_sentences(WordEngine *engine, int length)
{
    for (int from = 0; from + 3 <= length;)
        from = find_sentence(engine, from, length);
}

static void add_statement(WordEngine *engine, Statement statement)
{
    Rulebook *book = &engine->book;
    if (fits(engine, book->statement_count, MAX_STATEMENTS))
        book->statements[book->statement_count++] = statement;
}

static uint8_t seats_named(const Sentence *sentence)
{
    unsigned seats = 0;
    for (int i = 0; i < sentence->length; i++)
        if (sentence->tokens[i].word >= N_PLAYER1 && sentence->tokens[i].word <= N_PLAYER8)
            seats |= 1U << (sentence->tokens[i].word - N_PLAYER1);
    return (uint8_t)seats;
}

/* A sentence's subjects and conditions, which its every verb and object share. */
typedef struct {
    Literal literals[MAX_SIDE / 2 + 1];
    int at[MAX_SIDE / 2 + 1];
    int count;
    When *when;
} Subjects;

/* Conditions, arguments and their When number no more than tokens, so they always have room. */
static void add_condition(Rulebook *book, Subjects *subjects, Literal test)
{
    if (!subjects->when) {
        subjects->when = &book->whens[book->when_count++];
        *subjects->when = (When){.conditions = &book->conditions[book->condition_count]};
    }
    book->conditions[book->condition_count++] =
        (Condition){test, &book->arguments[book->argument_count], 0};
    subjects->when->count++;
}

static void parse_sentence(WordEngine *engine, int index)
{
    Rulebook *book = &engine->book;
    const Sentence *sentence = &engine->text.sentences[index];
    Statement statement = {.sentence = index,
                           .seats = engine->game->seats ? seats_named(sentence) : 0};
    Parser parser = {.role = START};
    Subjects subjects;
    subjects.count = 0;
    subjects.when = NULL;
    for (int i = 0; i < sentence->length; i++) {
        const Token *token = &sentence->tokens[i];
        if (token->class == CLASS_NOT) {
            parser.nots++;
            continue;
        }
        Literal literal = {token->word, parser.nots % 2};
        Role role = advance(&parser, token);
        if (role == SUBJECT) {
            subjects.at[subjects.count] = i;
            subjects.literals[subjects.count++] = literal;
        } else if (role == PREFIX || role == INFIX) {
            add_condition(book, &subjects, literal);
        } else if (role == ARGUMENT) {
            book->arguments[book->argument_count++] = literal;
            book->conditions[book->condition_count - 1].argument_count++;
        } else if (role == VERB) {
            statement.verb = literal.word;
            statement.when = subjects.when;
        }
        for (int s = 0; role == OBJECT && s < subjects.count; s++) {
            statement.subject = subjects.literals[s];
            statement.subject_at = subjects.at[s];
            statement.object = literal;
            statement.object_at = i;
            add_statement(engine, statement);
        }
    }
}

void parse_sentences(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    book->statement_count = book->condition_count = book->argument_count = book->when_count = 0;
    add_statement(engine, (Statement){{W_TEXT, false}, {W_PUSH, false}, W_IS, .sentence = -1});
    add_statement(engine, (Statement){{W_LEVEL, false}, {W_STOP, false}, W_IS, .sentence = -1});
    for (int i = 0; i < engine->text.sentence_count; i++)
        parse_sentence(engine, i);
    spend(engine, engine->text.token_count + book->statement_count);
}
