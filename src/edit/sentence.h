/* Typed words, as a strip of tiles. */
#ifndef EDIT_SENTENCE_H
#define EDIT_SENTENCE_H

#include "format/draft.h"

typedef struct {
    const char *text; /* words between blanks; "." is a gap and "*rock" is the object itself */
    RulesetId rules;  /* a kitchen has no words, so there each is an object */
    bool downwards;
    bool coins; /* an unknown name becomes a new noun */
} Sentence;

typedef struct {
    Buffer reason; /* empty if all is well */
    bool unknown;  /* `coins` would get past it */
} Snag;

/* A grid of one row or column, which may have no cells. A word that cannot be laid leaves a gap,
 * and the first such is described in `snag`. */
Grid sentence_tiles(Draft *draft, Sentence sentence, Snag *snag);

#endif
