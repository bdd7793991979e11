#include "format/sketch.h"

#include <string.h>

#include "format/rule_text.h"
#include "format/thing.h"
#include "util/text.h"
#include "util/utf8.h"

enum { LINE_WIDTH = 78, MARK_SETS = (MARK_CUT | MARK_COOKED) + 1 };

typedef struct {
    Game *game;
    const LevelFile *file;
    uint32_t glyphs[MAX_KINDS][MARK_SETS]; /* 0 until it is first drawn */
    bool taken[RUNE_INVALID];
    uint32_t spare;
    Buffer key, stacks; /* items, each ending in '\n' */
} Sketch;

/* Adds the items under a heading, as many to a line as fit. */
static void add_list(Buffer *out, const char *heading, const Buffer *items)
{
    if (!items->length)
        return;
    buffer_printf(out, "\n%s:", heading);
    size_t column = LINE_WIDTH;
    for (const char *item = buffer_text(items); *item;) {
        size_t length = strcspn(item, "\n");
        bool fits = column + 3 + length <= LINE_WIDTH;
        buffer_puts(out, fits ? "   " : "\n  ");
        buffer_add(out, item, length);
        column = (fits ? column + 3 : 2) + length;
        item += length + 1;
    }
    buffer_putc(out, '\n');
}

/* The glyph of the smallest legend entry that has such a thing on top; 0 if none has. */
static uint32_t legend_glyph(const LevelFile *file, Kind kind, unsigned marks)
{
    const LegendEntry *best = NULL;
    for (int i = 0; i < file->legend_count; i++) {
        const LegendEntry *entry = &file->legend[i];
        Thing top = entry->things[entry->count - 1];
        if (top.kind == kind && top.marks == marks && (!best || entry->count < best->count))
            best = entry;
    }
    return best ? best->glyph : 0;
}

static uint32_t new_glyph(Sketch *sketch, Kind kind)
{
    char initial[] = {word_name(&sketch->game->level.lexicon, kind_word(kind))[0], '\0'};
    uint32_t glyph = (unsigned char)*(kind_is_text(kind) ? text_upper(initial) : initial);
    while (sketch->taken[glyph] || !glyph_is_valid(glyph))
        glyph = sketch->spare++;
    sketch->taken[glyph] = true;
    return glyph;
}

static uint32_t glyph_for(Sketch *sketch, const Unit *unit)
{
    unsigned marks = unit->marks % MARK_SETS;
    uint32_t *glyph = &sketch->glyphs[unit->kind][marks];
    if (*glyph)
        return *glyph;
    *glyph = legend_glyph(sketch->file, unit->kind, marks);
    if (!*glyph)
        *glyph = new_glyph(sketch, unit->kind);
    buffer_put_rune(&sketch->key, *glyph);
    buffer_putc(&sketch->key, ' ');
    thing_format_name(&sketch->key, &sketch->game->level.lexicon, unit->kind, marks);
    buffer_putc(&sketch->key, '\n');
    return *glyph;
}

static uint32_t sketch_cell(Sketch *sketch, int x, int y)
{
    Game *game = sketch->game;
    Cell cell = board_cell(&game->board, x, y);
    const Unit *top = game->board.squares[cell].first;
    if (!top)
        return '.';
    if (top->above) {
        int best = 0;
        buffer_printf(&sketch->stacks, "%d,%d ", x, y);
        EACH_IN_CELL (unit, &game->board, cell) {
            thing_format_name(&sketch->stacks, &game->level.lexicon, unit->kind, unit->marks);
            buffer_putc(&sketch->stacks, unit->above ? '+' : '\n');
            int rank = thing_prominence(unit->kind, game_look(game, unit));
            if (rank >= best) {
                best = rank;
                top = unit;
            }
        }
    }
    return glyph_for(sketch, top);
}

static void add_rules(Buffer *out, Game *game)
{
    RuleLine *rules = xmalloc(MAX_RULE_LINES * sizeof *rules);
    int count = rule_lines(game, NULL, rules, MAX_RULE_LINES), written = 0;
    buffer_puts(out, "\nRules:\n");
    for (int i = 0; i < count; i++) {
        if (!rules[i].info.base) {
            buffer_printf(out, "  %s%s\n", rules[i].text,
                          rules[i].info.cancelled ? " (cancelled)" : "");
            written++;
        }
    }
    if (!written)
        buffer_puts(out, "  (none)\n");
    free(rules);
}

void sketch_game(Buffer *out, Game *game, const LevelFile *file)
{
    Sketch *sketch = xcalloc(1, sizeof *sketch);
    sketch->game = game;
    sketch->file = file;
    sketch->spare = '!';
    for (int i = 0; i < file->legend_count; i++)
        sketch->taken[file->legend[i].glyph] = true;

    for (int y = 0; y < game->board.height; y++) {
        for (int x = 0; x < game->board.width; x++)
            buffer_put_rune(out, sketch_cell(sketch, x, y));
        buffer_putc(out, '\n');
    }
    add_list(out, "Key", &sketch->key);
    add_list(out, "Stacks", &sketch->stacks);
    add_rules(out, game);

    buffer_free(&sketch->key);
    buffer_free(&sketch->stacks);
    free(sketch);
}
