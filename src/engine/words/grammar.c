/* The grammar: one table, walked once to find sentences and again to take them apart. */
#include "engine/words/grammar.h"

#include <stdlib.h>

#include "engine/scramble.h"
#include "engine/words/read.h"

#define VERBS [CLASS_VERB] = ROLE_VERB, [CLASS_VERB_ANY] = ROLE_VERB
#define THINGS(role) [CLASS_NOUN] = (role), [CLASS_PROPERTY] = (role)

/* The role of a word, by the role of the one before and its own class. NOT is passed over.
 * Nothing leads back to ROLE_START, so the gaps stand for misfits. */
static const uint8_t FOLLOWS[ROLE_MISFIT + 1][CLASS_LETTER + 1] = {
    [ROLE_START] = {[CLASS_PREFIX] = ROLE_PREFIX, [CLASS_NOUN] = ROLE_SUBJECT},
    [ROLE_PREFIX] = {[CLASS_AND] = ROLE_PREFIX_AND, [CLASS_NOUN] = ROLE_SUBJECT},
    [ROLE_PREFIX_AND] = {[CLASS_PREFIX] = ROLE_PREFIX},
    [ROLE_SUBJECT] = {[CLASS_AND] = ROLE_SUBJECT_AND, [CLASS_INFIX] = ROLE_INFIX, VERBS},
    [ROLE_SUBJECT_AND] =
        {[CLASS_NOUN] = ROLE_SUBJECT, [CLASS_INFIX] = ROLE_INFIX}, /* only after a NOT */
    [ROLE_INFIX] = {THINGS(ROLE_ARGUMENT)},
    [ROLE_ARGUMENT] = {[CLASS_AND] = ROLE_ARGUMENT_AND, VERBS},
    [ROLE_ARGUMENT_AND] = {THINGS(ROLE_ARGUMENT), [CLASS_INFIX] = ROLE_INFIX},
    [ROLE_VERB] = {THINGS(ROLE_OBJECT), [CLASS_LETTER] = ROLE_OBJECT},
    [ROLE_OBJECT] = {[CLASS_AND] = ROLE_OBJECT_AND, [CLASS_LETTER] = ROLE_OBJECT},
    [ROLE_OBJECT_AND] = {THINGS(ROLE_OBJECT), VERBS, [CLASS_LETTER] = ROLE_OBJECT},
};

/* A note is a letter from A to G, then perhaps SHARP or FLAT, then perhaps a digit. */
static bool accepts_in_note(Parser *parser, Word letter)
{
    Word last = parser->last;
    parser->last = letter;
    if (parser->role != ROLE_OBJECT)
        return is_note_name(letter);
    if (parser->nots || is_digit(last))
        return false;
    return is_digit(letter) || (is_note_name(last) && (letter == W_SHARP || letter == W_FLAT));
}

/* MEANS takes nothing here: its sentences are found by find_definitions. */
static bool accepts(Parser *parser, Word word, WordClass class)
{
    Word governor = parser->governor;
    if (governor == W_PLAY || governor == W_MEANS || class == CLASS_LETTER)
        return governor == W_PLAY && class == CLASS_LETTER && accepts_in_note(parser, word);
    if (class == CLASS_NOUN)
        return governor != W_FEELING && governor != W_FEEL;
    if (governor == W_FACING)
        return word >= W_RIGHT && word <= W_DOWN;
    return VOCABULARY[governor].class == CLASS_VERB_ANY || governor == W_FEELING;
}

static inline WordRole advance(Parser *parser, Word word, WordClass class)
{
    WordRole role = FOLLOWS[parser->role][class];
    if (!role || (parser->nots ? role == ROLE_VERB || class == CLASS_AND
                               : role == ROLE_INFIX && parser->role == ROLE_SUBJECT_AND))
        role = ROLE_MISFIT;
    else if (role == ROLE_VERB || role == ROLE_INFIX)
        parser->governor = word;
    else if (role == ROLE_OBJECT || role == ROLE_ARGUMENT)
        role = accepts(parser, word, class) ? role : ROLE_MISFIT;
    else
        role = word == W_ITSELF ? ROLE_MISFIT : role;
    parser->role = role;
    parser->nots = 0;
    return role;
}

WordRole parser_advance(Parser *parser, Word word, WordClass class)
{
    if (class != CLASS_NOT)
        return advance(parser, word, class);
    /* A NOT fits if some word could follow it. */
    const uint8_t *next = FOLLOWS[parser->role];
    parser->nots++;
    if (!next[CLASS_NOUN] && !next[CLASS_PREFIX] && !next[CLASS_INFIX])
        return parser->role = ROLE_MISFIT;
    return ROLE_NOT;
}

/* Tries each class of word after `parser`, and so on for `depth` words. Returns the classes that
 * were seen to come directly after one of `class`. */
static unsigned followers_within(Parser parser, WordClass last, WordClass class, int depth)
{
    static const Word SAMPLES[] = {N_BABA, W_UP,  W_HAS, W_IS,     W_LONELY,
                                   W_ON,   W_NOT, W_AND, W_FEELING};
    unsigned followers = 0;
    for (size_t i = 0; depth > 0 && i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        Parser next = parser;
        WordClass own = VOCABULARY[SAMPLES[i]].class;
        if (parser_advance(&next, SAMPLES[i], own) != ROLE_MISFIT)
            followers |=
                (unsigned)(last == class) << own | followers_within(next, own, class, depth - 1);
    }
    return followers;
}

unsigned grammar_followers(WordClass class)
{
    enum { ENOUGH_WORDS = 5 }; /* to reach every role, and go one word further */
    return class == CLASS_INERT ? 0
                                : followers_within((Parser){0}, CLASS_INERT, class, ENOUGH_WORDS);
}

/* Returns whether the hash is new to the set, which must have a free place. */
static bool add_seen(TextLine *line, uint64_t hash)
{
    size_t mask = (size_t)line->seen_size - 1, at = hash & mask;
    for (; line->seen[at].stamp == line->stamp; at = (at + 1) & mask)
        if (line->seen[at].hash == hash)
            return false;
    line->seen[at] = (SeenSentence){line->stamp, hash};
    line->seen_count++;
    return true;
}

static bool grow_seen(WordEngine *engine, TextLine *line)
{
    SeenSentence *old = line->seen;
    int old_size = line->seen_size, size = old_size ? 2 * old_size : 16;
    SeenSentence *seen = calloc((size_t)size, sizeof *seen);
    if (!seen)
        return run_out_of_memory(engine);
    line->seen = seen;
    line->seen_size = size;
    line->seen_count = 0;
    for (int i = 0; i < old_size; i++)
        if (old[i].stamp == line->stamp)
            add_seen(line, old[i].hash);
    free(old);
    return true;
}

/* False if another reading of the line has already given a sentence of the very same tokens. */
static bool is_first_reading(WordEngine *engine, TextLine *line, int from, int to)
{
    uint64_t hash = 0;
    for (int i = from; i < to; i++)
        hash = scramble(hash + (uint64_t)(line->reading[i] - line->tokens));
    return (2 * line->seen_count < line->seen_size || grow_seen(engine, line)) &&
           add_seen(line, hash);
}

NOINLINE static bool grow_text(WordEngine *engine, SentenceList *text, int length)
{
    bool grown =
        RESERVE(engine, text->sentences, text->sentence_room, text->sentence_count + 1,
                MAX_SENTENCES) &&
        RESERVE(engine, text->tokens, text->token_room, text->token_count + length, MAX_TOKENS);
    for (int i = 0, at = 0; i < text->sentence_count; at += text->sentences[i++].length)
        text->sentences[i].tokens = &text->tokens[at];
    return grown;
}

Token *append_sentence(WordEngine *engine, SentenceList *text, Sentence sentence)
{
    if ((text->sentence_count == text->sentence_room ||
         text->token_count + sentence.length > text->token_room) &&
        !grow_text(engine, text, sentence.length))
        return NULL;
    Token *tokens = &text->tokens[text->token_count];
    sentence.tokens = tokens;
    text->sentences[text->sentence_count++] = sentence;
    text->token_count += sentence.length;
    return tokens;
}

static void add_sentence(WordEngine *engine, int from, int to)
{
    TextLine *line = engine->work->line;
    if (line->ambiguous && !is_first_reading(engine, line, from, to))
        return;
    Token *tokens = append_sentence(engine, &engine->text,
                                    (Sentence){.length = to - from,
                                               .step = line->step,
                                               .line_start = line->start - line->step,
                                               .line_end = line->start + line->length * line->step,
                                               .line_order = line->order});
    for (int i = from; tokens && i < to; i++)
        *tokens++ = *line->reading[i];
}

/* Reads as far as the words fit, and returns where the next sentence may start. */
static int find_sentence(WordEngine *engine, int from, int length)
{
    const Token *const *reading = engine->work->line->reading;
    Parser parser = {.role = ROLE_START};
    int complete = from, noun = -1, resume = length;
    for (int i = from; i < length; i++) {
        const Token *token = reading[i];
        if (token->class == CLASS_NOT) {
            parser.nots++;
            continue;
        }
        int literal = i - parser.nots;
        bool needs_subject = token->class == CLASS_INFIX ||
                             (literal == i && FOLLOWS[ROLE_SUBJECT][token->class] == ROLE_VERB);
        WordRole role = advance(&parser, token->word, token->class);
        if (role == ROLE_MISFIT) {
            resume = needs_subject && noun > from ? noun : literal > from ? literal : i + 1;
            break;
        }
        noun = token->class == CLASS_NOUN ? literal : -1;
        if (role == ROLE_OBJECT)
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

static bool is_definable(const Token *token)
{
    return token->word != W_MEANS && token->class != CLASS_LETTER;
}

static void find_definitions_at(WordEngine *engine, const Token *means)
{
    TextLine *line = engine->work->line;
    const Token *end = line->tokens + line->token_count;
    for (const Token *word = line->tokens; word < means && spend(engine, 1); word++) {
        if (word->cell + word->length * line->step != means->cell || !is_definable(word))
            continue;
        for (const Token *meaning = means; meaning < end && spend(engine, 1); meaning++) {
            if (means->cell + means->length * line->step != meaning->cell || !is_definable(meaning))
                continue;
            line->reading[0] = word;
            line->reading[1] = means;
            line->reading[2] = meaning;
            add_sentence(engine, 0, 3);
        }
    }
}

void find_definitions(WordEngine *engine)
{
    const TextLine *line = engine->work->line;
    for (int i = 0; i < line->token_count; i++)
        if (line->tokens[i].word == W_MEANS)
            find_definitions_at(engine, &line->tokens[i]);
}

static inline void add_statement(WordEngine *engine, Statement statement)
{
    Rulebook *book = &engine->book;
    if (RESERVE(engine, book->statements, book->statement_room, book->statement_count + 1,
                MAX_STATEMENTS))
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

/* parse_sentences has made room for these. */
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

/* Adds a SHARP, a FLAT or a digit to the note of the last `count` statements. */
static void extend_note(Rulebook *book, int count, Word letter)
{
    for (int i = book->statement_count - count; i >= 0 && i < book->statement_count; i++)
        *(is_digit(letter) ? &book->statements[i].octave : &book->statements[i].accidental) =
            letter;
}

/* Most sentences are three words, which can only be a subject, a verb and an object. */
static void parse_three_words(WordEngine *engine, int index)
{
    const Sentence *sentence = &engine->text.sentences[index];
    const Token *tokens = sentence->tokens;
    bool names_seats = engine->game->seats && tokens[1].word != W_MEANS;
    add_statement(engine, (Statement){{tokens[0].word, false},
                                      {tokens[2].word, false},
                                      tokens[1].word,
                                      .seats = names_seats ? seats_named(sentence) : 0,
                                      .sentence = index,
                                      .object_at = 2});
}

static void parse_sentence(WordEngine *engine, int index)
{
    Rulebook *book = &engine->book;
    const Sentence *sentence = &engine->text.sentences[index];
    Statement statement = {.sentence = index,
                           .seats = engine->game->seats ? seats_named(sentence) : 0};
    Parser parser = {.role = ROLE_START};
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
        WordRole role = advance(&parser, token->word, token->class);
        if (role == ROLE_SUBJECT) {
            subjects.at[subjects.count] = i;
            subjects.literals[subjects.count++] = literal;
        } else if (role == ROLE_PREFIX || role == ROLE_INFIX) {
            add_condition(book, &subjects, literal);
        } else if (role == ROLE_ARGUMENT) {
            book->arguments[book->argument_count++] = literal;
            book->conditions[book->condition_count - 1].argument_count++;
        } else if (role == ROLE_VERB) {
            statement.verb = literal.word;
            statement.when = subjects.when;
        } else if (token->class == CLASS_LETTER && !is_note_name(token->word)) {
            extend_note(book, subjects.count, token->word);
            continue;
        }
        for (int s = 0; role == ROLE_OBJECT && s < subjects.count; s++) {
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
    /* These are pointed to as they are filled, so they cannot grow meanwhile. */
    int halves = engine->text.token_count / 2 + 1;
    if (!RESERVE(engine, book->conditions, book->condition_room, halves, MAX_TOKENS) ||
        !RESERVE(engine, book->arguments, book->argument_room, halves, MAX_TOKENS) ||
        !RESERVE(engine, book->whens, book->when_room, engine->text.sentence_count + 1, MAX_RULES))
        return;
    add_statement(engine, (Statement){{W_TEXT, false}, {W_PUSH, false}, W_IS, .sentence = -1});
    add_statement(engine, (Statement){{W_LEVEL, false}, {W_STOP, false}, W_IS, .sentence = -1});
    if (book->listed[N_CURSOR] && engine->is_map)
        add_statement(engine,
                      (Statement){{N_CURSOR, false}, {W_SELECT, false}, W_IS, .sentence = -1});
    for (int i = 0; i < engine->text.sentence_count; i++) {
        if (engine->text.sentences[i].length == 3)
            parse_three_words(engine, i);
        else
            parse_sentence(engine, i);
    }
    spend(engine, engine->text.token_count + book->statement_count);
}
