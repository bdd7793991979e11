/* The grammar, as a machine that is fed one word at a time. It needs no game. */
#ifndef ENGINE_WORDS_GRAMMAR_H
#define ENGINE_WORDS_GRAMMAR_H

#include "engine/vocabulary.h"

/* The part that a word plays in a sentence. */
typedef enum {
    ROLE_START,
    ROLE_PREFIX,
    ROLE_PREFIX_AND,
    ROLE_SUBJECT,
    ROLE_SUBJECT_AND,
    ROLE_INFIX,
    ROLE_ARGUMENT,
    ROLE_ARGUMENT_AND,
    ROLE_VERB,
    ROLE_OBJECT, /* the words so far are a whole sentence */
    ROLE_OBJECT_AND,
    ROLE_NOT,
    ROLE_MISFIT /* the word cannot come here, nor any word after it */
} WordRole;

/* All zeros is the start of a sentence. */
typedef struct {
    WordRole role; /* of the last word that was not NOT */
    Word governor; /* the last verb or infix condition */
    Word last;     /* the latest letter of a note */
    int nots;      /* since the last word */
} Parser;

WordRole parser_advance(Parser *parser, Word word, WordClass class);

/* A bit for each class of word that can come directly after one of this class, in some sentence. */
unsigned grammar_followers(WordClass class);

#endif
