/* Decides when the rules need reading, and reads until the WORD objects settle. */
#include "engine/words/read.h"

#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

enum { MAX_REREADS = 200, FIRST_RULE_ROOM = 8 };

static inline int texts_beyond(const Board *board, Cell cell, Cell step)
{
    return !board->squares[cell + step].texts ? 0 : 1 + !!board->squares[cell + 2 * step].texts;
}

/* A sentence takes three tiles in a line, though two letters can put a noun on the list. */
static inline bool in_a_line(const WordEngine *engine, Cell cell, Cell step)
{
    return texts_beyond(engine->board, cell, -step) + texts_beyond(engine->board, cell, step) >=
           (engine->spells ? 1 : 2);
}

void forget_text(WordEngine *engine)
{
    engine->text_edit_count = MAX_TEXT_EDITS + 1;
    engine->stale = true;
    engine->due |= READS;
}

static void note_edit(WordEngine *engine, Cell cell, Cell step)
{
    /* In a pushed row, each word enters the cell that the one before has just left. */
    for (int i = engine->text_edit_count - 1; i >= 0 && i < MAX_TEXT_EDITS; i--)
        if (engine->text_edits[i].cell == cell && engine->text_edits[i].step == step)
            return;
    if (engine->text_edit_count >= MAX_TEXT_EDITS) {
        forget_text(engine);
        return;
    }
    engine->text_edits[engine->text_edit_count++] = (TextEdit){cell, step};
    engine->stale = true;
    engine->due |= READS;
}

static void on_watched(Board *board, const Unit *unit)
{
    WordEngine *engine = ((Game *)board)->rules;
    if (in_use(engine, W_WORD)) {
        forget_text(engine);
        return;
    }
    if (in_a_line(engine, unit->cell, 1))
        note_edit(engine, unit->cell, 1);
    if (in_a_line(engine, unit->cell, board->stride))
        note_edit(engine, unit->cell, board->stride);
}

bool open_reader(WordEngine *engine)
{
    static const KeyTable BLANK;
    Board *board = engine->board;
    Rulebook *book = &engine->book;
    int words = board->word_count;
    book->noun_rules = malloc((size_t)words * sizeof *book->noun_rules);
    if (!book->noun_rules)
        return false;
    for (int word = 0; word < words; word++)
        book->noun_rules[word] = (NounRules){.has = BLANK.has, .rules = BLANK.rules};
    board->on_watched = on_watched;
    for (Word word = 0; word < MAX_WORDS; word++)
        board->watched[text_kind(word)] = true;
    EACH_UNIT (unit, board) {
        Word word = kind_word(unit->kind);
        list_noun(engine, word);
        engine->spells |= word_class(&engine->game->level.lexicon, word) == CLASS_LETTER;
        engine->may_use_back |= word == W_BACK || word == W_K;
    }
    forget_text(engine);
    return RESERVE(engine, book->rules, book->rule_room, FIRST_RULE_ROOM, MAX_RULES);
}

void close_reader(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    for (int word = 0; book->noun_rules && word < engine->board->word_count; word++)
        free(own_table(&book->noun_rules[word]));
    free(book->noun_rules);
    free(book->statements);
    free(book->conditions);
    free(book->arguments);
    free(book->whens);
    free(book->rules);
    free(engine->text.sentences);
    free(engine->text.tokens);
    free(engine->previous_text.sentences);
    free(engine->previous_text.tokens);
    free(engine->readable.at);
}

static bool same_words(const SentenceList *a, const SentenceList *b)
{
    if (a->sentence_count != b->sentence_count || a->token_count != b->token_count)
        return false;
    for (int i = 0; i < a->sentence_count; i++)
        if (a->sentences[i].length != b->sentences[i].length)
            return false;
    for (int i = 0; i < a->token_count; i++)
        if (a->tokens[i].word != b->tokens[i].word)
            return false;
    return true;
}

/* Makes the rules of the sentences, starting again with more room for as long as that runs out. */
static void compile_rules(WordEngine *engine)
{
    Rulebook *book = &engine->book;
    int budget = engine->budget;
    Outcome outcome = engine->pending_outcome;
    for (;;) {
        clear_index(book);
        book->cramped = false;
        parse_sentences(engine);
        expand_statements(engine);
        index_rules(engine);
        if (!book->cramped)
            return;
        int rules = book->rule_room, whens = book->when_room;
        clear_index(book);
        book->statement_count = book->condition_count = 0;
        engine->budget = budget;
        engine->pending_outcome = outcome;
        if (!RESERVE(engine, book->rules, book->rule_room, rules + (rules < MAX_RULES),
                     MAX_RULES) ||
            !RESERVE(engine, book->whens, book->when_room, whens + (whens < MAX_RULES), MAX_RULES))
            return;
    }
}

static void read_once(WordEngine *engine)
{
    SentenceList spare = engine->previous_text;
    engine->previous_text = engine->text;
    engine->text = spare;
    engine->text.sentence_count = engine->text.token_count = 0;
    int listed = engine->book.noun_count;
    if (engine->text_edit_count <= MAX_TEXT_EDITS && !in_use(engine, W_WORD) &&
        !in_use(engine, W_MEANS))
        scan_edits(engine);
    else
        scan_board(engine);
    engine->text_edit_count = MAX_TEXT_EDITS + 1;
    engine->tiles_marked = false;
    if (engine->book.rule_count && listed == engine->book.noun_count &&
        same_words(&engine->text, &engine->previous_text))
        return;

    compile_rules(engine);
    engine->status_stale = true;
    engine->game->survives_undo = in_use(engine, W_NOUNDO) ? survives_undo : NULL;
    game_unsettle(engine->game);
}

/* Makes `units` the objects that read as words. Returns whether they were already. */
static bool set_readable(WordEngine *engine, Units units)
{
    UnitBuffer *readable = &engine->readable;
    int kept = 0, before = readable->count;
    for (int i = 0; i < units.count; i++)
        kept += !kind_is_text(unit_at(units, i)->kind) && unit_at(units, i)->is_word;
    while (readable->count)
        readable->at[--readable->count]->is_word = false;
    for (int i = 0; i < units.count; i++) {
        Unit *unit = unit_at(units, i);
        unit->is_word = !kind_is_text(unit->kind) && add_unit(engine, readable, unit);
    }
    return kept == before && kept == readable->count;
}

/* Watches the objects that are WORD. Returns whether that is enough to know when to read again. */
static bool watch_objects(WordEngine *engine)
{
    bool enough = !in_use(engine, W_WORD) || !in_use(engine, W_BROKEN);
    EACH_RULE (rule, engine, W_WORD) {
        engine->board->watched[object_kind(rule->subject)] = true;
        enough = enough && !rule->when;
    }
    return enough;
}

/* Starting with no WORD objects prevents a rule from being its own only support. */
static void read_until_stable(WordEngine *engine)
{
    set_readable(engine, (Units){0});
    read_once(engine);
    engine->conditional_word = false;
    for (int round = 0; in_use(engine, W_WORD) || engine->readable.count; round++) {
        engine->conditional_word |= !watch_objects(engine);
        if (set_readable(engine, gather(engine, W_WORD)))
            break;
        if (round == MAX_REREADS || !engine->budget) {
            abort_turn(engine, OUTCOME_LOOP);
            break;
        }
        read_once(engine);
    }
    engine->stale = !engine->budget;
    if (!engine->stale && !engine->readable.count)
        engine->text_edit_count = 0;
    engine->edits_seen = engine->board->edits;
    engine->due = (engine->due & ~READS) | engine->book.wakes |
                  (engine->status_stale ? STATUS : 0) | (engine->conditional_word ? READS : 0);
}

/* Whether an object is part of a sentence about WORD, which might then be its only support. */
static bool objects_support_word(const SentenceList *text)
{
    for (const Sentence *s = text->sentences; s < text->sentences + text->sentence_count; s++) {
        bool object = false, word = false;
        for (const Token *token = s->tokens; token < s->tokens + s->length; token++) {
            object |= token->tile && !kind_is_text(token->tile->kind);
            word |= token->word == W_WORD;
        }
        if (object && word)
            return true;
    }
    return false;
}

/* A conditional WORD rule can start or stop applying although no word has moved. */
static bool conditions_changed(WordEngine *engine)
{
    bool looked = engine->phase > PHASE_READ_MOVED && engine->phase <= PHASE_READ_LAST &&
                  engine->edits_seen == engine->board->edits;
    engine->edits_seen = engine->board->edits;
    if (looked)
        return false;
    return objects_support_word(&engine->text) || !set_readable(engine, gather(engine, W_WORD));
}

void read_rules(WordEngine *engine)
{
    if (engine->stale || (engine->conditional_word && conditions_changed(engine)))
        read_until_stable(engine);
}
