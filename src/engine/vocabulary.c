#include "engine/vocabulary.h"

#include <string.h>

#define IMPLY(traits, any, implied) ((traits) & (any) ? (implied) : 0)

/* A row's traits, with all that they imply. */
#define COMPLETE(traits)                                                                           \
    ((traits) & (2 * SEES_ANY_FACING - 1)                                                          \
         ? (traits) | SEES_CELLS |                                                                 \
               IMPLY(traits, SEES_OWN_FACING | SEES_ANY_FACING, SEES_ORDER | SEES_OWN_FACING) |    \
               IMPLY(traits, TRAIT_WALKS, TRAIT_RESTLESS)                                          \
         : (traits) | UNKNOWN_WORD_TRAITS)

const WordInfo VOCABULARY[FIRST_OWN_WORD] = {
    [W_NONE] = {"", NULL, CLASS_INERT, 0},
#define WORD(id, name, class, wakes, traits, meaning)                                              \
    [W_##id] = {name, meaning, CLASS_##class, COMPLETE(traits)},
#include "engine/words.def"
#undef WORD
#define NOUN(id, name) [N_##id] = {name, NULL, CLASS_NOUN, NOUN_TRAITS},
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
    return word < FIRST_OWN_WORD && VOCABULARY[word].class != to &&
           (to == CLASS_LETTER || word_traits(word) & TRAIT_YIELDS_NAME);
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
