/* Words, and the kinds of unit that they name. */
#ifndef ENGINE_VOCABULARY_H
#define ENGINE_VOCABULARY_H

#include <stdbool.h>
#include <stdint.h>

/* The vocabulary, then the built-in nouns, then a level's own names. */
typedef uint16_t Word;

enum {
    W_NONE,
#define WORD(constant, id, name, class, wakes, traits, meaning) W_##constant,
#include "engine/words.def"
#undef WORD
    FIRST_NOUN,
    LAST_VOCABULARY_WORD = FIRST_NOUN - 1,
#define NOUN(constant, id, name) N_##constant,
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

/* What may be assumed of a word without playing it. */
typedef uint32_t WordTraits;

enum {
    /* What of a position it can tell apart. Each of the first four implies those before it, and a
     * word that names none of them is given all of UNKNOWN_WORD_TRAITS. */
    SEES_CELLS = 1 << 0,      /* which kinds are where */
    SEES_ORDER = 1 << 1,      /* which of two units is older */
    SEES_OWN_FACING = 1 << 2, /* the facing of the units that its rule names */
    SEES_ANY_FACING = 1 << 3,
    SEES_ORIGIN = 1 << 4,    /* what a unit was before it transformed */
    SEES_IDLE = 1 << 5,      /* whether the latest input was a wait */
    SEES_IDENTITY = 1 << 6,  /* a unit's serial or lineage */
    SEES_LAST_TURN = 1 << 7, /* what the latest recorded turn changed */
    SEES_HISTORY = 1 << 8,   /* what any turn changed */
    SEES_DISPLAY = 1 << 9,   /* what is only shown, such as the count of bonuses */
    TRAIT_CHANCE = 1 << 10,  /* it draws random numbers */

    /* How far its effect can spread. With none of these, it may change any cell. */
    TRAIT_INERT = 1 << 11,    /* it changes nothing but a player */
    TRAIT_REACTIVE = 1 << 12, /* it acts only when something comes onto or beside its subject */
    TRAIT_MOBILE = 1 << 13,   /* it acts a cell at a time, or between cells of one kind */

    TRAIT_PLAYER = 1 << 14,       /* its subject obeys the keys */
    TRAIT_WINS = 1 << 15,         /* it can win the level, given a player */
    TRAIT_WINS_UNAIDED = 1 << 16, /* it can win the level without one */
    TRAIT_RESTLESS = 1 << 17,     /* it may act on a turn in which nothing touches its subject */
    TRAIT_WALKS = 1 << 18,        /* its subject moves by itself every turn; implies RESTLESS */
    TRAIT_CARRIES = 1 << 19,      /* it moves what shares its subject's cell */
    TRAIT_REVIVES = 1 << 20,      /* it can bring back a unit that is gone */
    TRAIT_DIRECTED = 1 << 21,     /* a player needs to see which way its subject faces */
    TRAIT_LOCAL = 1 << 22, /* a condition that looks no further than the eight cells around */

    /* It is newer than level format 1, so a level may use its name for a word of its own. */
    TRAIT_YIELDS_NAME = 1 << 30,

    SEES_EVERYTHING = 2 * TRAIT_CHANCE - 1,
    UNKNOWN_WORD_TRAITS = SEES_EVERYTHING | TRAIT_PLAYER | TRAIT_WINS | TRAIT_WINS_UNAIDED |
                          TRAIT_RESTLESS | TRAIT_CARRIES | TRAIT_REVIVES | TRAIT_DIRECTED,
    NOUN_TRAITS = SEES_CELLS | TRAIT_MOBILE
};

typedef struct {
    const char *name;
    const char *meaning; /* NULL for an object's name */
    WordClass class;
    WordTraits traits;
    uint16_t id; /* in libisyou */
} WordInfo;

extern const WordInfo VOCABULARY[FIRST_OWN_WORD];

static inline WordTraits word_traits(Word word)
{
    return word < FIRST_NOUN ? VOCABULARY[word].traits : NOUN_TRAITS;
}

/* Whether it is built in, but was not when level format 1 and protocol 1 were released. */
static inline bool word_is_newer(Word word)
{
    return word < FIRST_OWN_WORD && (word >= N_CURSOR || word_traits(word) & TRAIT_YIELDS_NAME);
}

/* The names that one level adds. All zeros is an empty one. */
typedef struct {
    int count;
    struct {
        char name[MAX_NAME + 1];
        bool inert;   /* it is no noun */
        bool letters; /* ...but spells, as a letter does */
    } own[MAX_OWN_WORDS];
} Lexicon;

/* Names are lower case, without "text_". `lexicon` may be NULL for the built-in words alone. */
Word word_find(const Lexicon *lexicon, const char *name); /* W_NONE if unknown */
const char *word_name(const Lexicon *lexicon, Word word);
WordClass word_class(const Lexicon *lexicon, Word word);

/* Whether the level has taken the name of a built-in word for one of its own. */
bool word_is_hidden(const Lexicon *lexicon, Word word);

/* Adds a name that word_find does not know. W_NONE if it is too long or there is no room. */
Word lexicon_add(Lexicon *lexicon, const char *name, bool inert);

/* The word for a name that is wanted as CLASS_NOUN, CLASS_INERT or CLASS_LETTER. It is added if it
 * is unknown, or if the built-in word of that name cannot serve and gives way: any does to letters,
 * and a newer one to all three. W_NONE if it cannot be added. */
Word lexicon_intern(Lexicon *lexicon, const char *name, WordClass class);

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
