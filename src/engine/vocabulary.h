/* Words, and the kinds of unit that they name. */
#ifndef ENGINE_VOCABULARY_H
#define ENGINE_VOCABULARY_H

#include <stdbool.h>
#include <stdint.h>

/* The vocabulary, then the built-in nouns, then a level's own names. */
typedef uint16_t Word;

enum {
    W_NONE,
#define WORD(id, name, class, wakes, meaning) W_##id,
#include "engine/words.def"
#undef WORD
    FIRST_NOUN,
    LAST_VOCABULARY_WORD = FIRST_NOUN - 1,
#define NOUN(id, name) N_##id,
#include "engine/nouns.def"
#undef NOUN
    FIRST_OWN_WORD
};

enum { MAX_OWN_WORDS = 256, MAX_WORDS = FIRST_OWN_WORD + MAX_OWN_WORDS, MAX_NAME = 40 };

typedef enum {
    CLASS_INERT, /* a tile that no sentence can use */
    CLASS_NOUN,
    CLASS_PROPERTY,
    CLASS_VERB,     /* takes nouns */
    CLASS_VERB_ANY, /* takes nouns or properties */
    CLASS_PREFIX,
    CLASS_INFIX,
    CLASS_NOT,
    CLASS_AND,
    CLASS_LETTER
} WordClass;

typedef struct {
    const char *name;
    const char *meaning; /* NULL for an object's name */
    WordClass class;
} WordInfo;

extern const WordInfo VOCABULARY[FIRST_OWN_WORD];

/* The names that one level adds. All zeros is an empty one. */
typedef struct {
    int count;
    struct {
        char name[MAX_NAME + 1];
        bool inert;
    } own[MAX_OWN_WORDS];
} Lexicon;

/* Names are lower case, without "text_". `lexicon` may be NULL for the built-in words alone. */
Word word_find(const Lexicon *lexicon, const char *name); /* W_NONE if unknown */
const char *word_name(const Lexicon *lexicon, Word word);
WordClass word_class(const Lexicon *lexicon, Word word);

/* Adds a name that word_find does not know. W_NONE if it is too long or there is no room. */
Word lexicon_add(Lexicon *lexicon, const char *name, bool inert);

/* What a unit is: the object that a noun names, or the tile that bears a word. */
typedef uint16_t Kind;

enum { MAX_KINDS = 2 * MAX_WORDS };

static inline Kind object_kind(Word noun)
{
    return (Kind)(noun * 2);
}

static inline Kind text_kind(Word word)
{
    return (Kind)(word * 2 + 1);
}

static inline Word kind_word(Kind kind)
{
    return kind / 2;
}

static inline bool kind_is_text(Kind kind)
{
    return kind & 1;
}

/* The noun by which rules know a kind. */
static inline Word kind_noun(Kind kind)
{
    return kind_is_text(kind) ? W_TEXT : kind_word(kind);
}

#endif
