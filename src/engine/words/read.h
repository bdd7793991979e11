/* From the tiles on the board to the rules in force: scan, grammar, expand, index. */
#ifndef ENGINE_WORDS_READ_H
#define ENGINE_WORDS_READ_H

#include "engine/words/word_engine.h"

typedef struct {
    Stamp stamp; /* of its line */
    uint64_t hash;
} SeenSentence;

/* The line of text being read. */
struct TextLine {
    Cell start, step;
    uint64_t order;             /* as in Sentence */
    int length;                 /* in cells */
    int first_at[MAX_SIDE + 3]; /* by position: the first token that starts there */
    bool reached[MAX_SIDE + 3]; /* by position: some token ends just before it */
    bool ambiguous;             /* it has more than one reading */
    bool plays;                 /* a PLAY has been met, so letters may be notes */
    bool met_means;             /* in any line of this scan */
    bool defining;              /* this scan is for definitions alone */
    int definition_count;       /* the first sentences of the text, which tokens now obey */
    int token_count, readings;
    const Token *reading[MAX_SIDE + 2];
    Token *tokens;
    int token_room;
    SeenSentence *seen; /* a hash set of those found so far, which other readings may find again */
    int seen_count, seen_size;
    Stamp stamp;
};

/* read.c: brings the rules up to date, if the text may have changed. */
void read_rules(WordEngine *engine);
void forget_text(WordEngine *engine); /* makes the next reading a whole one */
bool open_reader(WordEngine *engine); /* false if memory runs out */
void close_reader(WordEngine *engine);

/* scan.c: fills engine->text with the sentences on the board. */
void scan_board(WordEngine *engine);
/* The same, but reading only the lines that engine->text_edits touch, and copying the others from
 * engine->previous_text. It is for rules that have no WORD. */
void scan_edits(WordEngine *engine);

/* grammar.c: adds the sentences of one reading of the line to engine->text. */
void find_sentences(WordEngine *engine, int length);
/* Adds a sentence, and returns the place for its tokens; NULL if the turn has had to end. */
Token *append_sentence(WordEngine *engine, SentenceList *text, Sentence sentence);
/* Adds each A MEANS B among the line's tokens to engine->text. */
void find_definitions(WordEngine *engine);
/* Fills the rulebook with the statements of engine->text. */
void parse_sentences(WordEngine *engine);

/* expand.c: turns the statements into rules about single nouns. */
void expand_statements(WordEngine *engine);
void list_noun(WordEngine *engine, Word word);
Rule *add_rule(WordEngine *engine, Rule rule);
/* Takes from `rule` the units for which `when` holds. */
void cancel_rule(WordEngine *engine, Rule *rule, const When *when);

/* index.c: settles which rules cancel which, and files the rest. */
void clear_index(Rulebook *book);
void index_rules(WordEngine *engine);

#endif
