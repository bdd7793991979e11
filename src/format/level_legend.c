/* The [legend] section: GLYPH = THING, THING, ... */
#include <string.h>

#include "format/level_sections.h"
#include "format/thing.h"
#include "util/text.h"
#include "util/utf8.h"

typedef struct {
    LevelFile *file;
    Diagnostics *diagnostics;
    const IniLine *line;
} Reader;

#define REJECT(reader, within, ...)                                                                \
    diagnose((reader)->diagnostics, SEVERITY_ERROR,                                                \
             document_position(&(reader)->file->document, (reader)->line, within), __VA_ARGS__)

static bool is_variation_selector(uint32_t rune)
{
    return rune == 0xFE0E || rune == 0xFE0F;
}

bool glyph_is_valid(uint32_t glyph)
{
    return glyph != ' ' && glyph != '.' && glyph != 0xA0 && glyph != 0xFEFF &&
           !is_variation_selector(glyph) && rune_is_printable(glyph);
}

uint32_t glyph_next(const char **text)
{
    uint32_t glyph = utf8_next(text);
    const char *after = *text;
    if (is_variation_selector(utf8_next(&after)))
        *text = after;
    return glyph;
}

/* Where an entry has its '='. */
static const char *after_glyph(const char *text)
{
    glyph_next(&text);
    return text_skip_blanks(text);
}

bool legend_claims(const char *text)
{
    return *after_glyph(text) == '=' || *after_glyph(text) == ':';
}

/* Steps to the next thing of an entry, and returns it as a new string; NULL after the last. */
static char *next_thing(const char **text, const char **start)
{
    *start = *text + strspn(*text, " \t,\"");
    size_t length = tagged_span(*start, ",\";#");
    *text = *start + length;
    return length ? text_trim(xstrndup(*start, length)) : NULL;
}

static bool is_inert_word(const char *name)
{
    return text_starts_with(name, "text_") && strstr(name, "inert");
}

static bool is_object_or_letters(const char *name)
{
    return !text_starts_with(name, "text_") || strstr(name, "letters");
}

static void learn_line(const IniLine *line, Lexicon *lexicon, bool (*wanted)(const char *name))
{
    const char *text = after_glyph(text_skip_blanks(line->text)) + 1, *start;
    char *name;
    for (int i = 0; i < MAX_STACK && (name = next_thing(&text, &start)); i++) {
        Thing thing;
        Tags tags = {0};
        Buffer ignored = {0};
        if (wanted(text_lower(name)) && !spawn_parse(name, &(Spawn){0}))
            tagged_parse(name, lexicon, &tags, &thing, &ignored);
        tags_free(&tags);
        buffer_free(&ignored);
        free(name);
    }
}

static void learn_names(LevelFile *file, bool (*wanted)(const char *name))
{
    const IniLine *lines = file->document.lines;
    for (int i = 0; i < file->document.line_count; i++)
        if (lines[i].section == SECTION_LEGEND && lines[i].role == LINE_RAW)
            learn_line(&lines[i], &file->level.lexicon, wanted);
}

static const char *kitchen_clash(const LegendEntry *entry, Thing thing)
{
    for (int i = 0; i < entry->count && !tagged_is_fixed_sign(thing); i++)
        if (kind_is_floor(entry->things[i].kind) == kind_is_floor(thing.kind) &&
            !tagged_is_fixed_sign(entry->things[i]))
            return kind_is_floor(thing.kind) ? "a kitchen cell has one floor at most"
                                             : "a kitchen cell holds one object or wall at most";
    return NULL;
}

static void add_thing(const Reader *reader, LegendEntry *entry, const char *name, const char *start)
{
    Level *level = &reader->file->level;
    Buffer error = {0};
    Thing thing;
    if (!tagged_parse(name, &level->lexicon, &reader->file->tags, &thing, &error)) {
        REJECT(reader, start, "%s", buffer_text(&error));
        buffer_free(&error);
        return;
    }
    const char *misfit = tagged_misfit(thing, &reader->file->tags, level->rules);
    if (!misfit && level->rules == RULES_KITCHEN)
        misfit = kitchen_clash(entry, thing);
    if (misfit)
        REJECT(reader, start, "'%.60s': %s", name, misfit);
    else
        *APPEND(entry->things, entry->count) = thing;
}

static void read_things(const Reader *reader, LegendEntry *entry, const char *text)
{
    const char *start;
    int count = 0;
    for (char *name; count <= MAX_STACK && (name = next_thing(&text, &start)); free(name)) {
        if (++count > MAX_STACK)
            REJECT(reader, start, "too many things in one cell; the limit is %d", MAX_STACK);
        else if (spawn_parse(name, &entry->spawn))
            *APPEND(entry->things, entry->count) = spawn_block(&entry->spawn, 0);
        else if (reader->diagnostics->errors <= MAX_DIAGNOSTICS)
            add_thing(reader, entry, name, start);
    }
    if (entry->spawn.player && (count > 1 || reader->file->level.rules != RULES_WORDS))
        REJECT(reader, text_skip_blanks(reader->line->text),
               "a spawn point is four blocks of the word game; expected it alone in its entry");
    if (count == 0)
        REJECT(reader, start, "this glyph stands for nothing; expected a name such as 'rock'");
}

static void read_entry(const Reader *reader, GlyphIndex *glyphs)
{
    LevelFile *file = reader->file;
    const char *start = text_skip_blanks(reader->line->text), *end = start;
    uint32_t glyph = glyph_next(&end);
    if (glyph == '.') {
        REJECT(reader, start, "'.' is always an empty cell; expected another glyph");
    } else if (!glyph_is_valid(glyph)) {
        REJECT(reader, start, "U+%04X cannot be a glyph; expected a printable character", glyph);
    } else if (glyphs[glyph]) {
        REJECT(reader, start, "'%.*s' is already defined on line %d; expected another glyph",
               (int)(end - start), start, file->legend[glyphs[glyph] - 1].line);
    } else if (file->legend_count == MAX_GLYPHS) {
        REJECT(reader, start, "too many glyphs; the limit is %d", MAX_GLYPHS);
    } else {
        LegendEntry *entry = APPEND(file->legend, file->legend_count);
        entry->glyph = glyph;
        entry->line = (int)(reader->line - file->document.lines) + 1;
        glyphs[glyph] = (GlyphIndex)file->legend_count;
        read_things(reader, entry, after_glyph(start) + 1);
    }
}

void legend_read(LevelFile *file, GlyphIndex *glyphs, Diagnostics *diagnostics)
{
    /* Names first, so that the order of the entries does not matter. An object makes a noun of an
     * inert word of its name, and so comes second. */
    learn_names(file, is_inert_word);
    learn_names(file, is_object_or_letters);

    const IniLine *lines = file->document.lines;
    for (int i = 0; i < file->document.line_count; i++) {
        Reader reader = {file, diagnostics, &lines[i]};
        const char *text = text_skip_blanks(lines[i].text);
        if (lines[i].section == SECTION_LEGEND && lines[i].role == LINE_RAW)
            read_entry(&reader, glyphs);
        else if (lines[i].section == SECTION_LEGEND && lines[i].role == LINE_KEY)
            REJECT(&reader, text, "a glyph is one character; expected GLYPH = THING, not '%.60s'",
                   text);
    }
}
