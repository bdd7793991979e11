/* A level in a form that can be changed, and then written as a level file. */
#ifndef FORMAT_DRAFT_H
#define FORMAT_DRAFT_H

#include "format/level_file.h"
#include "format/stacks.h"

typedef struct {
    char *name, *value;
} LevelKey;

/* The keys of [level], known or not. All zeros is none. */
typedef struct {
    LevelKey *items;
    int count;
} LevelKeys;

const char *keys_get(const LevelKeys *keys, const char *name);           /* "" if it is not set */
void keys_set(LevelKeys *keys, const char *name, const char *value);     /* "" unsets it */
void keys_set_text(LevelKeys *keys, const char *name, const char *text); /* cleans it first */
LevelKeys keys_copy(const LevelKeys *keys);
bool keys_equal(const LevelKeys *a, const LevelKeys *b);
void keys_free(LevelKeys *keys);

typedef struct {
    Grid grid;
    LevelKeys keys;
    Stacks stacks;
    Lexicon lexicon;
    Tags tags;
    bool pruned; /* legend entries that the grid does not use are left out */

    /* The file that it came from, which writing disturbs as little as it can. */
    Buffer source;
    LevelFile *base;
    Grid base_grid;
    Stack *base_legend; /* what each entry of the base's legend stands for */
} Draft;

Draft *draft_new(int width, int height);
Draft *draft_parse(const void *bytes, size_t length, Diagnostics *diagnostics); /* NULL on errors */
void draft_free(Draft *draft);

/* Adds the level file. Every line that still holds is kept as it was written, and new stacks get
 * mnemonic glyphs. The text may break a limit: level_file_parse is the judge of that. */
void draft_write(Buffer *out, const Draft *draft);

#endif
