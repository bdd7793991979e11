/* Chooses a draft's legend as a person would: r for a rock, R for its name, = for IS. */
#ifndef FORMAT_GLYPHS_H
#define FORMAT_GLYPHS_H

#include "format/draft.h"

typedef struct {
    Stack stack; /* EMPTY_STACK for an entry that is only there to declare the noun in `top` */
    Thing top;
    int height;
    uint32_t glyph;
} NewEntry;

typedef struct {
    uint32_t *of_stack; /* a glyph for each stack on the grid */
    bool *dropped;      /* for each entry of the base's legend */
    NewEntry *added;    /* what the base's legend lacks: objects, words, then stacks */
    int added_count;
} Glyphs;

Glyphs glyphs_choose(const Draft *draft);
void glyphs_free(Glyphs *glyphs);

#endif
