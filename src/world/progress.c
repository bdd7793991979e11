#include "world/progress.h"

#include <string.h>

#include "format/fields.h"
#include "format/value.h"
#include "util/text.h"

enum { SECTION_PROGRESS, SECTION_VISITED };

static const Section SECTIONS[] = {{"progress", NULL}, {"level", NULL}, {NULL, NULL}};

/* Reading */

static bool has_key(const IniLine *line, int section, const char *key)
{
    return line->role == LINE_KEY && line->section == section && strcmp(line->key, key) == 0;
}

static void read_inside(World *world, const char *id)
{
    int level = world_find(world, id);
    for (int i = 0; i < world->depth; i++)
        if (world->trail[i] == level)
            return;
    if (level != NO_LEVEL)
        world->trail[world->depth++] = level;
}

static void read_beside(World *world, const char *text)
{
    char *end;
    long dx = strtol(text, &end, 10), dy = strtol(end, &end, 10);
    if (dx < -1 || dx > 1 || dy < -1 || dy > 1 || world->neighbour_count == MAX_OUTSIDE)
        return;
    IconNeighbour *neighbour = &world->neighbours[world->neighbour_count++];
    *neighbour = (IconNeighbour){.dx = (int)dx, .dy = (int)dy};
    snprintf(neighbour->noun, sizeof neighbour->noun, "%s", text_skip_blanks(end));
}

/* The trail always begins at the pack's start, even if that has changed. */
static void read_place(World *world, const Document *document)
{
    if (!document_find(document, SECTION_PROGRESS, "inside"))
        return;
    world_jump(world, world_find(world, world->pack->start));
    for (int i = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        if (has_key(line, SECTION_PROGRESS, "inside"))
            read_inside(world, line->value);
        else if (has_key(line, SECTION_PROGRESS, "from"))
            world->from = world_find(world, line->value);
        else if (has_key(line, SECTION_PROGRESS, "beside"))
            read_beside(world, line->value);
    }
}

static const char *value_in(const IniLine *first, const IniLine *end, const char *key)
{
    for (const IniLine *line = first; line < end; line++)
        if (has_key(line, SECTION_VISITED, key))
            return line->value;
    return "";
}

static bool flag_in(const IniLine *first, const IniLine *end, const char *key)
{
    bool flag = false;
    text_to_bool(value_in(first, end, key), &flag);
    return flag;
}

static void write_level(Buffer *out, const char *id, bool won, bool bonus, const char *became)
{
    buffer_puts(out, "\n[level]\n");
    value_write(out, "id", id);
    buffer_printf(out, "%s%s", won ? "won = true\n" : "", bonus ? "bonus = true\n" : "");
    if (became && *became)
        value_write(out, "became", became);
}

/* One [level], which is the lines from `first` up to `end`. */
static void read_level(World *world, const IniLine *first, const IniLine *end)
{
    const char *id = value_in(first, end, "id"), *became = value_in(first, end, "became");
    bool won = flag_in(first, end, "won"), bonus = flag_in(first, end, "bonus");
    int index = world_find(world, id);
    if (index == NO_LEVEL) {
        if (*id)
            write_level(&world->unknown, id, won, bonus, became);
        return;
    }
    WorldLevel *level = &world->levels[index];
    level->visited = true;
    level->won |= won;
    level->bonus |= bonus;
    if (!level->became_changed) {
        free(level->became);
        level->became = *became ? text_clean(xstrdup(became)) : NULL;
    }
}

static void read_levels(World *world, const Document *document)
{
    const IniLine *last = document->lines + document->line_count;
    buffer_truncate(&world->unknown, 0);
    for (const IniLine *first = document->lines, *end; first < last; first = end) {
        for (end = first + 1; end < last && end->role != LINE_HEADER;)
            end++;
        if (first->section == SECTION_VISITED)
            read_level(world, first, end);
    }
}

ProgressHealth progress_read(World *world, const void *bytes, size_t length, bool resume)
{
    Document document;
    Diagnostics diagnostics = {0};
    document_parse(&document, bytes, length, SECTIONS, &diagnostics);
    const IniLine *line = document_find(&document, SECTION_PROGRESS, "format");
    long long format = 0;
    if (line)
        text_to_integer(line->value, 1, INT32_MAX, &format);
    ProgressHealth health = format > PROGRESS_FORMAT        ? PROGRESS_NEWER
                            : !format || diagnostics.errors ? PROGRESS_DAMAGED
                                                            : PROGRESS_GOOD;
    if (health != PROGRESS_NEWER && document.lines) {
        read_levels(world, &document);
        if (resume)
            read_place(world, &document);
    }
    document_free(&document);
    diagnostics_free(&diagnostics);
    return health;
}

/* Writing */

void progress_write(Buffer *out, const World *world)
{
    buffer_printf(out, "[progress]\nformat = %d\n", PROGRESS_FORMAT);
    for (int i = 0; i < world->depth; i++)
        value_write(out, "inside", world->levels[world->trail[i]].entry->id);
    if (world->from != NO_LEVEL)
        value_write(out, "from", world->levels[world->from].entry->id);
    for (int i = 0; i < world->neighbour_count; i++) {
        const IconNeighbour *neighbour = &world->neighbours[i];
        char *text = xprintf("%d %d %s", neighbour->dx, neighbour->dy, neighbour->noun);
        value_write(out, "beside", text);
        free(text);
    }
    for (const WorldLevel *level = world->levels; level < world->levels + world->count; level++)
        if (level->visited || level->won)
            write_level(out, level->entry->id, level->won, level->bonus, level->became);
    buffer_puts(out, buffer_text(&world->unknown));
}
