#include "format/level_file.h"

#include <strings.h>

#include "format/fields.h"
#include "format/level_sections.h"
#include "util/text.h"
#include "util/utf8.h"

static const Section SECTIONS[] = {
    [SECTION_LEVEL] = {"level", NULL},
    [SECTION_LEGEND] = {"legend", legend_claims},
    [SECTION_MAP] = {"map", map_claims},
    {NULL, NULL},
};

static const char *const KEYS[] = {
    "name",  "author", "hint",       "solution",    "format",
    "rules", "seed",   "very_drunk", "very_sticky", "float_breaks_sticky",
    "clear", "parent", "palette",    "ground",      NULL,
};

static bool read_switch(const Document *document, const char *key, bool usual,
                        Diagnostics *diagnostics)
{
    const IniLine *line = document_find(document, SECTION_LEVEL, key);
    bool on = usual;
    if (line && *line->value && !text_to_bool(line->value, &on))
        diagnose(diagnostics, SEVERITY_ERROR, document_value_position(document, line),
                 "%s is '%.60s'; expected true or false", key, line->value);
    return on;
}

static RulesetId read_rules(const Document *document, Diagnostics *diagnostics)
{
    const IniLine *line = document_find(document, SECTION_LEVEL, "rules");
    if (!line || !*line->value || strcasecmp(line->value, "words") == 0)
        return RULES_WORDS;
    if (strcasecmp(line->value, "kitchen") == 0)
        return RULES_KITCHEN;
    diagnose(diagnostics, SEVERITY_ERROR, document_value_position(document, line),
             "rules is '%.60s'; expected words or kitchen", line->value);

    /* Read on under the likelier rules, or the whole legend would seem wrong too. */
    Suggestion suggestion = {.typed = line->value};
    suggestion_offer(&suggestion, "kitchen");
    return suggestion.best ? RULES_KITCHEN : RULES_WORDS;
}

static void read_keys(LevelFile *file, Diagnostics *diagnostics)
{
    const Document *document = &file->document;
    document_check_keys(document, SECTION_LEVEL, KEYS, diagnostics);
    document_check_repeats(document, SECTION_LEVEL, KEYS, diagnostics);

    file->name = document_text(document, SECTION_LEVEL, "name");
    file->author = document_text(document, SECTION_LEVEL, "author");
    file->hint = document_text(document, SECTION_LEVEL, "hint");
    const IniLine *solution = document_find(document, SECTION_LEVEL, "solution");
    file->solution = xstrdup(solution ? solution->value : "");

    long long clear = 0;
    document_integer(document, document_find(document, SECTION_LEVEL, "clear"), 0, MAX_GATE_COUNT,
                     &clear, diagnostics);
    file->clear = (int)clear;
    file->parent = document_text(document, SECTION_LEVEL, "parent");

    appearance_read(&file->appearance, document, document_find(document, SECTION_LEVEL, "palette"),
                    diagnostics);
    appearance_read(&file->appearance, document, document_find(document, SECTION_LEVEL, "ground"),
                    diagnostics);

    long long seed = 0;
    document_integer(document, document_find(document, SECTION_LEVEL, "seed"), 0, UINT32_MAX, &seed,
                     diagnostics);
    Level *level = &file->level;
    level->seed = (uint32_t)seed;
    level->rules = read_rules(document, diagnostics);
    level->very_drunk = read_switch(document, "very_drunk", true, diagnostics);
    level->very_sticky = read_switch(document, "very_sticky", false, diagnostics);
    level->float_breaks_sticky = read_switch(document, "float_breaks_sticky", true, diagnostics);
}

static void lay_out_new_game(LevelFile *file)
{
    Level *level = &file->level;
    for (int i = 0; i < file->drawn_count; i++) {
        Thing thing = file->drawn[i];
        const Tag *tag = tags_get(&file->tags, thing.tag);
        if (tagged_lay_out(&thing, tag, tag->state))
            *APPEND(level->things, level->thing_count) = thing;
    }
}

/* Takes over the document. */
static LevelFile *read_level(const Document *document, Diagnostics *diagnostics)
{
    LevelFile *file = xcalloc(1, sizeof *file);
    file->document = *document;
    if (document_check_format(document, SECTION_LEVEL, LEVEL_FORMAT, diagnostics)) {
        GlyphIndex *glyphs = xcalloc(RUNE_INVALID + 1, sizeof *glyphs);
        read_keys(file, diagnostics);
        legend_read(file, glyphs, diagnostics);
        map_read(file, glyphs, diagnostics);
        lay_out_new_game(file);
        free(glyphs);
    }
    if (diagnostics->errors) {
        level_file_free(file);
        return NULL;
    }
    return file;
}

LevelFile *level_file_parse(const void *bytes, size_t length, Diagnostics *diagnostics)
{
    Document document;
    if (!document_parse(&document, bytes, length, SECTIONS, diagnostics))
        return NULL;
    return read_level(&document, diagnostics);
}

LevelFile *level_file_load(const char *path, Diagnostics *diagnostics)
{
    Document document;
    if (!document_load(&document, path, SECTIONS, diagnostics))
        return NULL;
    return read_level(&document, diagnostics);
}

void level_file_free(LevelFile *file)
{
    if (!file)
        return;
    for (int i = 0; i < file->legend_count; i++)
        free(file->legend[i].things);
    free(file->legend);
    free(file->row_lines);
    free(file->spawns);
    free(file->level.things);
    free(file->drawn);
    tags_free(&file->tags);
    free(file->parent);
    free(file->name);
    free(file->author);
    free(file->hint);
    free(file->solution);
    document_free(&file->document);
    free(file);
}
