/* Writes a draft by copying its base line by line, and mending only what has changed. */
#include <string.h>

#include "format/fields.h"
#include "format/glyphs.h"
#include "format/level_sections.h"
#include "format/thing.h"
#include "format/value.h"
#include "util/text.h"
#include "util/utf8.h"

typedef struct {
    const Draft *draft;
    const Document *document;
    Glyphs glyphs;
    Buffer text; /* with plain newlines */
} Writer;

static void put_indent(Writer *writer, const IniLine *like)
{
    buffer_add(&writer->text, like->text, (size_t)(text_skip_blanks(like->text) - like->text));
}

/* Keys */

static const char *base_value(const Writer *writer, const char *name)
{
    const IniLine *line = document_find(writer->document, SECTION_LEVEL, name);
    return line ? line->value : "";
}

/* Where the comment after a key's value starts, with the blanks before it; or the line's end. */
static const char *comment_after(const char *value)
{
    const char *at = value;
    while (*at == '"' && strchr(at + 1, '"'))
        at = strchr(at + 1, '"') + 1;
    while (*at && !(strchr(" \t", *at) && *text_skip_blanks(at) == ';'))
        at++;
    return at;
}

/* Keeps the line's spelling, alignment and comment. */
static void put_new_value(Writer *writer, const IniLine *line, const char *value)
{
    const char *old = line->text;
    for (int column = 1; column < line->value_column && *old; column++)
        utf8_next(&old);
    buffer_add(&writer->text, line->text, (size_t)(old - line->text));
    if (!strchr(" \t", old[-1]) && strchr(line->text, ' '))
        buffer_putc(&writer->text, ' ');

    Buffer entry = {0};
    value_write(&entry, "", value);
    const char *written = text_skip_blanks(strchr(entry.data, '=') + 1);
    buffer_add(&writer->text, written, strlen(written) - 1);
    buffer_free(&entry);
    buffer_printf(&writer->text, "%s%s\n", *old == ';' ? " " : "",
                  *old == ';' ? old : comment_after(old));
}

/* Marks the lines of each changed key. The last of them is to hold the new value, if any. */
static void find_changed_keys(const Writer *writer, const char **new_values)
{
    const LevelKeys *keys = &writer->draft->keys;
    for (int k = 0; k < keys->count; k++) {
        const LevelKey *key = &keys->items[k];
        if (strcmp(key->value, base_value(writer, key->name)) == 0)
            continue;
        int last = -1;
        bool within = false;
        for (int i = 0; i < writer->document->line_count; i++) {
            const IniLine *line = &writer->document->lines[i];
            if (line->role == LINE_KEY) {
                within = line->section == SECTION_LEVEL && strcmp(line->key, key->name) == 0;
                last = within ? i : last;
            }
            if (within && (line->role == LINE_KEY || line->role == LINE_CONTINUED))
                new_values[i] = "";
        }
        if (last >= 0)
            new_values[last] = key->value;
    }
}

static bool key_is_new(const Writer *writer, const LevelKey *key)
{
    return *key->value && !document_find(writer->document, SECTION_LEVEL, key->name);
}

static void put_new_keys(Writer *writer, const IniLine *like)
{
    const LevelKeys *keys = &writer->draft->keys;
    for (int i = 0; i < keys->count; i++) {
        if (key_is_new(writer, &keys->items[i])) {
            put_indent(writer, like);
            value_write(&writer->text, keys->items[i].name, keys->items[i].value);
        }
    }
}

/* The legend */

static void put_new_entries(Writer *writer, const IniLine *like)
{
    for (int i = 0; i < writer->glyphs.added_count; i++) {
        const NewEntry *entry = &writer->glyphs.added[i];
        Thing things[MAX_STACK] = {entry->top};
        stack_things(&writer->draft->stacks, entry->stack, things);
        put_indent(writer, like);
        buffer_put_rune(&writer->text, entry->glyph);
        for (int t = 0; t < entry->height; t++) {
            buffer_puts(&writer->text, t ? ", " : " = ");
            tagged_format(&writer->text, &writer->draft->lexicon, &writer->draft->tags, things[t]);
        }
        buffer_putc(&writer->text, '\n');
    }
}

/* The map */

/* An unchanged cell keeps its glyph, for two glyphs may mean the same. */
static void put_row(Writer *writer, int y, const IniLine *like)
{
    const Draft *draft = writer->draft;
    const char *old = text_skip_blanks(like->text);
    put_indent(writer, like);
    for (int x = 0; x < draft->grid.width; x++) {
        Stack stack = *grid_at(&draft->grid, x, y);
        const char *was = old;
        bool had = grid_holds(&draft->base_grid, x, y) && glyph_next(&old);
        if (had && stack == *grid_at(&draft->base_grid, x, y))
            buffer_add(&writer->text, was, (size_t)(old - was));
        else
            buffer_put_rune(&writer->text, writer->glyphs.of_stack[stack]);
    }
    buffer_printf(&writer->text, "%s\n", old + strcspn(old, " \t"));
}

/* The rows that take the place of the base's row `y`: the last makes way for any number. */
static void put_rows(Writer *writer, int y, const IniLine *line)
{
    int height = writer->draft->grid.height;
    int end = y == writer->draft->base_grid.height - 1 ? height : y + 1;
    for (; y < end && y < height; y++)
        put_row(writer, y, line);
}

/* The whole file */

typedef struct {
    const IniLine *after; /* the line that additions follow; NULL if there is no such section */
    const IniLine *like;  /* the one whose indentation they take */
} Place;

static Place end_of_section(const Document *document, int section)
{
    Place place = {0};
    for (const IniLine *line = document->lines; line < document->lines + document->line_count;
         line++) {
        if (line->section == section && line->role != LINE_OTHER) {
            place.after = line;
            place.like = line->role == LINE_CONTINUED ? place.like : line;
        }
    }
    return place;
}

/* A section that the base lacks goes before `next`, if there is anything to put in it. */
static void put_section(Writer *writer, const char *name, const IniLine *next,
                        void (*put_body)(Writer *, const IniLine *))
{
    size_t start = writer->text.length;
    put_indent(writer, next);
    buffer_printf(&writer->text, "[%s]\n", name);
    size_t body = writer->text.length;
    put_body(writer, next);
    if (writer->text.length == body)
        buffer_truncate(&writer->text, start);
    else
        buffer_putc(&writer->text, '\n');
}

static void put_lines(Writer *writer)
{
    const Document *document = writer->document;
    /* For each line: NULL to keep it, "" to drop it, or its key's new value. */
    const char **new_values = xcalloc((size_t)document->line_count, sizeof *new_values);
    find_changed_keys(writer, new_values);
    for (int i = 0; i < writer->draft->base->legend_count; i++)
        if (writer->glyphs.dropped[i])
            new_values[writer->draft->base->legend[i].line - 1] = "";
    Place keys = end_of_section(document, SECTION_LEVEL);
    Place legend = end_of_section(document, SECTION_LEGEND);
    bool started = false;

    for (int i = 0, y = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        /* Only a known header is sure to end a legend: "[= x]" would be read as an entry. */
        if (line->role == LINE_HEADER && line->section >= 0 && !started) {
            started = true;
            if (!keys.after)
                put_section(writer, "level", line, put_new_keys);
            if (!legend.after)
                put_section(writer, "legend", line, put_new_entries);
        }
        if (y < writer->draft->base_grid.height && writer->draft->base->row_lines[y] == i + 1)
            put_rows(writer, y++, line);
        else if (!new_values[i])
            buffer_printf(&writer->text, "%s\n", line->text);
        else if (*new_values[i])
            put_new_value(writer, line, new_values[i]);

        if (line == keys.after)
            put_new_keys(writer, keys.like);
        if (line == legend.after)
            put_new_entries(writer, legend.like);
    }
    free(new_values);
}

/* With the byte order mark, line endings and last newline that `source` has. */
static void put_in_style(Buffer *out, const Buffer *text, const Buffer *source)
{
    static const char BOM[] = "\xEF\xBB\xBF";
    if (text_starts_with(source->data, BOM))
        buffer_puts(out, BOM);
    const char *first = source->data + strcspn(source->data, "\r\n");
    const char *ending = *first != '\r' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
    for (const char *line = buffer_text(text); *line;) {
        size_t length = strcspn(line, "\n");
        buffer_add(out, line, length);
        line += length + 1;
        if (*line || strchr("\r\n", source->data[source->length - 1]))
            buffer_puts(out, ending);
    }
}

static bool spawn_is_intact(const Draft *draft, const Spawn *spawn)
{
    for (int i = 0, x, y; i < SPAWN_BLOCKS; i++) {
        spawn_cell(spawn, i, &x, &y);
        if (!grid_holds(&draft->grid, x, y) ||
            *grid_at(&draft->grid, x, y) != *grid_at(&draft->base_grid, x, y))
            return false;
    }
    return true;
}

/* An intact spawn point is hidden from both grids, so that its glyph is kept. The cells of any
 * other are made to look changed, so that each is written out. */
static void fold_spawns(Draft *draft)
{
    enum { NO_STACK = -1 };
    for (int s = 0; s < draft->base->spawn_count; s++) {
        const Spawn *spawn = &draft->base->spawns[s];
        bool intact = spawn_is_intact(draft, spawn);
        for (int i = 0, x, y; i < SPAWN_BLOCKS; i++) {
            spawn_cell(spawn, i, &x, &y);
            *grid_at(&draft->base_grid, x, y) = intact ? EMPTY_STACK : NO_STACK;
            if (intact)
                *grid_at(&draft->grid, x, y) = EMPTY_STACK;
        }
    }
}

void draft_write(Buffer *out, const Draft *draft)
{
    Draft folded = *draft;
    folded.grid = grid_copy(&draft->grid);
    folded.base_grid = grid_copy(&draft->base_grid);
    fold_spawns(&folded);

    Writer writer = {&folded, &draft->base->document, glyphs_choose(&folded), {0}};
    put_lines(&writer);
    put_in_style(out, &writer.text, &draft->source);
    buffer_free(&writer.text);
    glyphs_free(&writer.glyphs);
    grid_free(&folded.grid);
    grid_free(&folded.base_grid);
}
