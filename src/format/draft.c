#include "format/draft.h"

#include <string.h>

#include "format/encoding.h"
#include "util/text.h"

enum { MAX_DRAFT_KEYS = 256 }; /* further ones stay in the file, but cannot be changed */

static LevelKey *find_key(const LevelKeys *keys, const char *name)
{
    for (int i = 0; i < keys->count; i++)
        if (strcmp(keys->items[i].name, name) == 0)
            return &keys->items[i];
    return NULL;
}

const char *keys_get(const LevelKeys *keys, const char *name)
{
    const LevelKey *key = find_key(keys, name);
    return key ? key->value : "";
}

void keys_set(LevelKeys *keys, const char *name, const char *value)
{
    char *copy = xstrdup(value);
    LevelKey *key = find_key(keys, name);
    if (!key) {
        key = APPEND(keys->items, keys->count);
        key->name = xstrdup(name);
    }
    free(key->value);
    key->value = copy;
}

void keys_set_text(LevelKeys *keys, const char *name, const char *text)
{
    char *uniform = encoding_normalise(text, strlen(text)); /* as the reader would make it */
    keys_set(keys, name, uniform ? text_trim(text_clean(uniform)) : "");
    free(uniform);
}

LevelKeys keys_copy(const LevelKeys *keys)
{
    LevelKeys copy = {0};
    for (int i = 0; i < keys->count; i++)
        *APPEND(copy.items, copy.count) =
            (LevelKey){xstrdup(keys->items[i].name), xstrdup(keys->items[i].value)};
    return copy;
}

static bool keys_within(const LevelKeys *some, const LevelKeys *all)
{
    for (int i = 0; i < some->count; i++)
        if (strcmp(some->items[i].value, keys_get(all, some->items[i].name)) != 0)
            return false;
    return true;
}

bool keys_equal(const LevelKeys *a, const LevelKeys *b)
{
    return keys_within(a, b) && keys_within(b, a);
}

void keys_free(LevelKeys *keys)
{
    for (int i = 0; i < keys->count; i++) {
        free(keys->items[i].name);
        free(keys->items[i].value);
    }
    free(keys->items);
    *keys = (LevelKeys){0};
}

Draft *draft_parse(const void *bytes, size_t length, Diagnostics *diagnostics)
{
    LevelFile *base = level_file_parse(bytes, length, diagnostics);
    if (!base)
        return NULL;
    Draft *draft = xcalloc(1, sizeof *draft);
    buffer_add(&draft->source, bytes, length);
    draft->base = base;
    draft->lexicon = base->level.lexicon;
    draft->tags = tags_copy(&base->tags);
    stacks_init(&draft->stacks);

    draft->base_legend = xcalloc((size_t)base->legend_count + 1, sizeof(Stack));
    for (int i = 0; i < base->legend_count; i++)
        if (!base->legend[i].spawn.player) /* which stands for no one stack */
            draft->base_legend[i] =
                stack_of(&draft->stacks, base->legend[i].things, base->legend[i].count);

    draft->base_grid = grid_new(base->level.width, base->level.height);
    for (int i = 0; i < base->drawn_count; i++) {
        Thing thing = base->drawn[i];
        Stack *cell = grid_at(&draft->base_grid, thing.x, thing.y);
        *cell = stack_push(&draft->stacks, *cell, thing);
    }
    draft->grid = grid_copy(&draft->base_grid);

    for (int i = 0; i < base->document.line_count; i++) {
        const IniLine *line = &base->document.lines[i];
        if (line->section != SECTION_LEVEL || line->role != LINE_KEY)
            continue;
        if (draft->keys.count < MAX_DRAFT_KEYS || find_key(&draft->keys, line->key))
            keys_set(&draft->keys, line->key, line->value);
    }
    return draft;
}

Draft *draft_new(int width, int height)
{
    static const char BLANK[] = "[level]\n\n[legend]\n\n[map]\n.\n";
    Diagnostics none = {0};
    Draft *draft = xcheck(draft_parse(BLANK, strlen(BLANK), &none));
    diagnostics_free(&none);
    grid_free(&draft->grid);
    draft->grid = grid_new(width, height);
    return draft;
}

void draft_free(Draft *draft)
{
    if (!draft)
        return;
    grid_free(&draft->grid);
    keys_free(&draft->keys);
    tags_free(&draft->tags);
    stacks_free(&draft->stacks);
    buffer_free(&draft->source);
    level_file_free(draft->base);
    grid_free(&draft->base_grid);
    free(draft->base_legend);
    free(draft);
}
