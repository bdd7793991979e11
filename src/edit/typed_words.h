/* Typed words, as a strip of tiles. */
#ifndef EDIT_TYPED_WORDS_H
#define EDIT_TYPED_WORDS_H

#include "format/draft.h"

typedef struct {
    const char *text; /* words between blanks; "." is a gap and "*rock" is the object itself */
    RulesetId rules;  /* a kitchen has no words, so there each is an object */
    bool downwards;
    bool adds_nouns; /* an unknown name becomes a new noun */
} TypedWords;

typedef struct {
    Buffer reason; /* empty if all is well */
    bool unknown;  /* `adds_nouns` would avoid the error */
} TypingError;

/* A grid of one row or column, which may have no cells. A word that cannot be laid leaves a gap,
 * and the first such is described in `error`. */
Grid sentence_tiles(Draft *draft, TypedWords sentence, TypingError *error);

#endif
