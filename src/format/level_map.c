/* The [map] section: one glyph for each cell. */
#include <string.h>

#include "format/level_sections.h"
#include "util/text.h"
#include "util/utf8.h"

typedef struct {
    LevelFile *file;
    const GlyphIndex *glyphs;
    Diagnostics *diagnostics;
    uint32_t unknown[MAX_DIAGNOSTICS]; /* glyphs that have had their error */
    int unknown_count;
    GlyphIndex cells[MAX_SIDE][MAX_SIDE]; /* by x, then y */
    Thing spawned[MAX_SIDE][MAX_SIDE];    /* of kind 0 where no spawn point lays a block */
} Reader;

#define REJECT(reader, x, y, ...)                                                                  \
    diagnose((reader)->diagnostics, SEVERITY_ERROR, level_file_position((reader)->file, x, y),     \
             __VA_ARGS__)

bool map_claims(const char *text)
{
    return *text != '\0';
}

static const IniLine *row_line(const LevelFile *file, int y)
{
    return &file->document.lines[file->row_lines[y] - 1];
}

static const char *row_text(const LevelFile *file, int y)
{
    return text_skip_blanks(row_line(file, y)->text);
}

Position level_file_position(const LevelFile *file, int x, int y)
{
    const char *text = row_text(file, y);
    while (x-- > 0)
        glyph_next(&text);
    return document_position(&file->document, row_line(file, y), text);
}

static int row_width(const char *text)
{
    int width = 0;
    for (int x = 1; *text; x++) {
        bool blank = strchr(" \t\v\f", *text) != NULL;
        glyph_next(&text);
        width = blank ? width : x;
    }
    return width;
}

/* Finds the rows; false if there are none, too many, or two maps. */
static bool find_rows(LevelFile *file, Diagnostics *diagnostics)
{
    const Document *document = &file->document;
    Position header = {0};
    for (int i = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        if (line->section != SECTION_MAP || line->role == LINE_OTHER)
            continue;
        Position at = document_key_position(document, line);
        if (line->role == LINE_HEADER && file->level.height) {
            diagnose(diagnostics, SEVERITY_ERROR, at, "a second [map]; expected one level a file");
            return false;
        }
        if (file->level.height == MAX_SIDE) {
            diagnose(diagnostics, SEVERITY_ERROR, at, "the map is too tall; the limit is %d rows",
                     MAX_SIDE);
            return false;
        }
        if (line->role == LINE_HEADER)
            header = at;
        else
            *APPEND(file->row_lines, file->level.height) = at.line;
    }
    if (!header.line)
        diagnose(diagnostics, SEVERITY_ERROR, (Position){1, 1},
                 "there is no [map]; expected a level, with a [legend] and a [map]");
    else if (!file->level.height)
        diagnose(diagnostics, SEVERITY_ERROR, header, "the map is empty; expected rows of glyphs");
    return file->level.height > 0;
}

/* The width of most rows, so that the odd one out gets the blame even if it is the first. */
static int usual_width(const int *widths, int height)
{
    int usual = 0, most = 0;
    for (int y = 0; y < height; y++) {
        int equals = 0;
        for (int other = y; other < height; other++)
            equals += widths[other] == widths[y];
        if (equals > most) {
            most = equals;
            usual = widths[y];
        }
    }
    return usual;
}

static void reject_glyph(Reader *reader, uint32_t glyph, int x, int y)
{
    for (int i = 0; i < reader->unknown_count; i++)
        if (reader->unknown[i] == glyph)
            return;
    if (reader->unknown_count == COUNT_OF(reader->unknown))
        return;
    reader->unknown[reader->unknown_count++] = glyph;

    char bytes[UTF8_SIZE];
    utf8_encode(glyph, bytes);
    if (glyph == ' ' || glyph == '\t')
        REJECT(reader, x, y, "a blank inside a row; expected '.' for an empty cell");
    else if (glyph_is_valid(glyph))
        REJECT(reader, x, y, "'%s' is not in the legend; expected a line '%s = THING' there", bytes,
               bytes);
    else
        REJECT(reader, x, y, "U+%04X is not printable; expected a glyph or '.'", glyph);
}

static void read_row(Reader *reader, int y, int width)
{
    LevelFile *file = reader->file;
    const char *text = row_text(file, y);
    int usual = file->level.width;
    if (width != usual && strchr(";#", text[0]) && text[1] == ' ') {
        REJECT(reader, 0, y, "the map has no comments; expected a row of %d cells", usual);
        return;
    }
    if (width > MAX_SIDE) {
        REJECT(reader, MAX_SIDE, y, "this row is %d cells wide; the limit is %d", width, MAX_SIDE);
        return;
    }
    if (width != usual)
        REJECT(reader, width < usual ? width : usual, y,
               "this row is %d cell%s wide; expected %d, as rows must be of equal length", width,
               width == 1 ? "" : "s", usual);

    for (int x = 0; x < width; x++) {
        uint32_t glyph = glyph_next(&text);
        GlyphIndex entry = reader->glyphs[glyph];
        reader->cells[x][y] = entry;
        if (entry)
            file->legend[entry - 1].uses++;
        else if (glyph != '.')
            reject_glyph(reader, glyph, x, y);
    }
}

static bool lay_spawn(Reader *reader, const Spawn *spawn)
{
    const Level *level = &reader->file->level;
    for (int i = 0, x, y; i < SPAWN_BLOCKS; i++) {
        spawn_cell(spawn, i, &x, &y);
        if (x >= level->width || y >= level->height || (i > 0 && reader->cells[x][y]) ||
            reader->spawned[x][y].kind)
            return false;
        reader->spawned[x][y] = spawn_block(spawn, i);
    }
    return true;
}

static void lay_spawns(Reader *reader)
{
    LevelFile *file = reader->file;
    for (int x = 0; x < file->level.width; x++) {
        for (int y = 0; y < file->level.height; y++) {
            GlyphIndex glyph = reader->cells[x][y];
            if (!glyph || !file->legend[glyph - 1].spawn.player)
                continue;
            Spawn *spawn = APPEND(file->spawns, file->spawn_count);
            *spawn = file->legend[glyph - 1].spawn;
            spawn->x = x;
            spawn->y = y;
            if (!lay_spawn(reader, spawn))
                REJECT(reader, x, y, "a spawn point is four blocks long; expected three '.' %s it",
                       spawn->down ? "below" : "after");
        }
    }
}

static void place_things(const Reader *reader)
{
    LevelFile *file = reader->file;
    for (int x = 0; x < file->level.width; x++) {
        for (int y = 0; y < file->level.height; y++) {
            Thing block = reader->spawned[x][y];
            if (!block.kind && !reader->cells[x][y])
                continue;
            const LegendEntry *entry = block.kind ? &(LegendEntry){.count = 1, .things = &block}
                                                  : &file->legend[reader->cells[x][y] - 1];
            if (file->drawn_count + entry->count > MAX_THINGS) {
                REJECT(reader, x, y, "too many things on the map; the limit is %d", MAX_THINGS);
                return;
            }
            for (int i = 0; i < entry->count; i++) {
                Thing *thing = APPEND(file->drawn, file->drawn_count);
                *thing = entry->things[i];
                thing->x = (uint8_t)x;
                thing->y = (uint8_t)y;
            }
        }
    }
}

void map_read(LevelFile *file, const GlyphIndex *glyphs, Diagnostics *diagnostics)
{
    if (!find_rows(file, diagnostics))
        return;
    int widths[MAX_SIDE] = {0}, height = file->level.height;
    for (int y = 0; y < height; y++)
        widths[y] = row_width(row_text(file, y));
    file->level.width = usual_width(widths, height);

    Reader *reader = xcalloc(1, sizeof *reader);
    reader->file = file;
    reader->glyphs = glyphs;
    reader->diagnostics = diagnostics;
    for (int y = 0; y < height; y++)
        read_row(reader, y, widths[y]);
    if (file->level.width <= MAX_SIDE) {
        lay_spawns(reader);
        place_things(reader);
    }
    free(reader);
}
