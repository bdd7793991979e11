/* The level reader, and the writer on whatever it accepts. */
#include <string.h>

#include "format/draft.h"
#include "format/thing.h"
#include "support/fuzz.h"

static void require_sound(const LevelFile *file)
{
    const Level *level = &file->level;
    REQUIRE(level->width >= 1 && level->width <= MAX_SIDE);
    REQUIRE(level->height >= 1 && level->height <= MAX_SIDE);
    for (int i = 0; i < level->thing_count; i++) {
        Thing thing = level->things[i];
        REQUIRE(thing.x < level->width && thing.y < level->height);
        REQUIRE(kind_word(thing.kind) < FIRST_OWN_WORD + level->lexicon.count);
        thing.marks &= MARK_CUT | MARK_COOKED;
        REQUIRE(!thing_misfit(thing, level->rules));
    }
    for (int i = 0; i < file->tags.count; i++)
        require_clean(file->tags.items[i].label);
    require_clean(file->parent);
    require_clean(file->name);
    require_clean(file->author);
    require_clean(file->hint);
}

static void require_writable(const LevelFile *file, const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    Buffer text = {0};
    Draft *draft = draft_parse(data, size, &diagnostics);
    REQUIRE(draft);
    draft_write(&text, draft);
    LevelFile *again = level_file_parse(text.data, text.length, &diagnostics);
    REQUIRE(again && again->level.thing_count == file->level.thing_count);
    REQUIRE(strcmp(again->name, file->name) == 0);
    level_file_free(again);
    draft_free(draft);
    buffer_free(&text);
    diagnostics_free(&diagnostics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(data, size, &diagnostics);
    require_explained(file != NULL, &diagnostics);
    if (file) {
        require_sound(file);
        require_writable(file, data, size);
    }
    level_file_free(file);
    return 0;
}
