#include "engine/vocabulary.h"

#include <string.h>

/* The code counts on these runs of rows, in this order. */
#define FOUR_IN_A_ROW(a, b, c, d) ((b) == (a) + 1 && (c) == (a) + 2 && (d) == (a) + 3)
#define THREE_IN_A_ROW(a, b, c) ((b) == (a) + 1 && (c) == (a) + 2)
_Static_assert(FOUR_IN_A_ROW(W_RIGHT, W_UP, W_LEFT, W_DOWN), "as in Dir");
_Static_assert(THREE_IN_A_ROW(W_DOWN, W_TURN, W_DETURN), "gathered with the directions");
_Static_assert(FOUR_IN_A_ROW(W_FALLRIGHT, W_FALLUP, W_FALLLEFT, W_FALL), "as in Dir");
_Static_assert(FOUR_IN_A_ROW(W_NUDGERIGHT, W_NUDGEUP, W_NUDGELEFT, W_NUDGEDOWN), "as in Dir");
_Static_assert(FOUR_IN_A_ROW(W_LOCKEDRIGHT, W_LOCKEDUP, W_LOCKEDLEFT, W_LOCKEDDOWN), "as in Dir");
_Static_assert(FOUR_IN_A_ROW(W_BESIDELEFT, W_BELOW, W_BESIDERIGHT, W_ABOVE), "by the Dir searched");
_Static_assert(THREE_IN_A_ROW(W_POWER, W_POWER2, W_POWER3), "by circuit");
_Static_assert(THREE_IN_A_ROW(W_POWERED, W_POWERED2, W_POWERED3), "by circuit");
_Static_assert(THREE_IN_A_ROW(W_GROUP, W_GROUP2, W_GROUP3), "by group");
_Static_assert(W_YOU2 == W_YOU + 1 && W_3D == W_YOU + 2, "the players are looped over");
_Static_assert(W_BLACK - W_RED == 14, "only colours lie between these");
_Static_assert(W_G - W_A == 6 && W_Z - W_A == 25 && W_9 - W_0 == 9,
               "letters and digits are ranges");
_Static_assert(N_PLAYER8 - N_PLAYER1 == 7, "by seat");
_Static_assert(N_FLOOR_COLD - N_FLOOR_YOU == 4, "only floors lie between these");
_Static_assert(2 * MAX_WORDS <= UINT16_MAX, "a Kind holds a word and one bit");

#define IMPLY(traits, any, implied) ((traits) & (any) ? (implied) : 0)

/* A row's traits, with all that they imply. */
#define COMPLETE(traits)                                                                           \
    ((traits) & (2 * SEES_ANY_FACING - 1)                                                          \
         ? (traits) | SEES_CELLS |                                                                 \
               IMPLY(traits, SEES_OWN_FACING | SEES_ANY_FACING, SEES_ORDER | SEES_OWN_FACING) |    \
               IMPLY(traits, TRAIT_WALKS, TRAIT_RESTLESS)                                          \
         : (traits) | UNKNOWN_WORD_TRAITS)

const WordInfo VOCABULARY[FIRST_OWN_WORD] = {
    [W_NONE] = {"", NULL, CLASS_INERT, 0, 0},
#define WORD(constant, id, name, class, wakes, traits, meaning)                                    \
    [W_##constant] = {name, meaning, CLASS_##class, COMPLETE(traits), id},
#include "engine/words.def"
#undef WORD
#define NOUN(constant, id, name) [N_##constant] = {name, NULL, CLASS_NOUN, NOUN_TRAITS, id},
#include "engine/nouns.def"
#undef NOUN
};

Word word_find(const Lexicon *lexicon, const char *name)
{
    int count = FIRST_OWN_WORD + (lexicon ? lexicon->count : 0);
    for (int word = count - 1; word > W_NONE; word--) {
        const char *known = word_name(lexicon, (Word)word);
        if (known[0] == name[0] && strcmp(known, name) == 0)
            return (Word)word;
    }
    return W_NONE;
}

const char *word_name(const Lexicon *lexicon, Word word)
{
    if (word < FIRST_OWN_WORD)
        return VOCABULARY[word].name;
    return lexicon ? lexicon->own[word - FIRST_OWN_WORD].name : "";
}

WordClass word_class(const Lexicon *lexicon, Word word)
{
    if (word < FIRST_OWN_WORD)
        return VOCABULARY[word].class;
    if (lexicon && lexicon->own[word - FIRST_OWN_WORD].letters)
        return CLASS_LETTER;
    return lexicon && !lexicon->own[word - FIRST_OWN_WORD].inert ? CLASS_NOUN : CLASS_INERT;
}

bool word_is_hidden(const Lexicon *lexicon, Word word)
{
    for (int i = 0; lexicon && word < FIRST_OWN_WORD && i < lexicon->count; i++)
        if (strcmp(lexicon->own[i].name, VOCABULARY[word].name) == 0)
            return true;
    return false;
}

Word lexicon_add(Lexicon *lexicon, const char *name, bool inert)
{
    size_t length = strlen(name);
    if (length == 0 || length > MAX_NAME || lexicon->count == MAX_OWN_WORDS)
        return W_NONE;
    memcpy(lexicon->own[lexicon->count].name, name, length + 1);
    lexicon->own[lexicon->count].inert = inert;
    lexicon->own[lexicon->count].letters = false;
    return (Word)(FIRST_OWN_WORD + lexicon->count++);
}

static bool gives_way(Word word, WordClass to)
{
    if (to == CLASS_LETTER)
        return word < FIRST_OWN_WORD && VOCABULARY[word].class != CLASS_LETTER;
    return word_is_newer(word) && (to == CLASS_INERT || word < FIRST_NOUN);
}

Word lexicon_intern(Lexicon *lexicon, const char *name, WordClass class)
{
    Word word = word_find(lexicon, name);
    if (word >= FIRST_OWN_WORD && class == CLASS_NOUN) {
        /* Letters that hide a built-in noun's tile leave its object alone. */
        if (lexicon->own[word - FIRST_OWN_WORD].letters)
            return word_find(NULL, name);
        lexicon->own[word - FIRST_OWN_WORD].inert = false;
    }
    if (word && !gives_way(word, class))
        return word;
    word = lexicon_add(lexicon, name, class != CLASS_NOUN);
    if (word)
        lexicon->own[word - FIRST_OWN_WORD].letters = class == CLASS_LETTER;
    return word;
}
