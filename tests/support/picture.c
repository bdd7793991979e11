#include "support/picture.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "format/thing.h"
#include "util/text.h"

enum { FIRST_GLYPH = 0x4E00 };

static const char *const ARROWS[4] = {">", "^", "<", ":v"};

Strings strings_split(const char *text, const char *separators)
{
    Strings strings = {0};
    while (*text) {
        size_t length = strcspn(text, separators);
        char *item = text_trim(xstrndup(text, length));
        if (*item)
            *APPEND(strings.items, strings.count) = item;
        else
            free(item);
        text += length + (text[length] != '\0');
    }
    return strings;
}

void strings_free(Strings *strings)
{
    for (int i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (Strings){0};
}

void picture_add_row(Picture *picture, const char *text)
{
    Strings tokens = strings_split(text, " \t"), *row = APPEND(picture->rows, picture->height);
    for (int i = 0; i < tokens.count; i++) {
        long long times = 1;
        char *star = strchr(tokens.items[i], '*');
        if (star && text_to_integer(star + 1, 1, MAX_SIDE, &times))
            *star = '\0';
        while (times-- > 0)
            *APPEND(row->items, row->count) = xstrdup(tokens.items[i]);
    }
    strings_free(&tokens);
}

void picture_free(Picture *picture)
{
    for (int y = 0; y < picture->height; y++)
        strings_free(&picture->rows[y]);
    free(picture->rows);
    *picture = (Picture){0};
}

static int picture_width(const Picture *picture)
{
    int width = 0;
    for (int y = 0; y < picture->height; y++)
        if (picture->rows[y].count > width)
            width = picture->rows[y].count;
    return width;
}

static const char *cell_at(const Strings *row, int x)
{
    return x < row->count ? row->items[x] : ".";
}

/* A thing, as a legend names it but with its facing apart. */
typedef struct {
    char name[128];
    int facing; /* -1 if it is not given */
} Piece;

static Piece read_piece(const char *token)
{
    Piece piece = {.facing = -1};
    size_t length = strlen(token);
    for (int dir = 0; dir < 4; dir++) {
        if (text_ends_with(token, ARROWS[dir])) {
            piece.facing = dir;
            length -= strlen(ARROWS[dir]);
        }
    }
    const char *prefix =
        isupper((unsigned char)token[0]) || isdigit((unsigned char)token[0]) ? "text_" : "";
    snprintf(piece.name, sizeof piece.name, "%s%.*s", token[0] == '_' ? "floor" : prefix,
             (int)length, token);
    text_lower(piece.name);
    return piece;
}

static void write_entry(Buffer *out, uint32_t glyph, const char *cell)
{
    Strings tokens = strings_split(cell, "+");
    buffer_put_rune(out, glyph);
    for (int i = 0; i < tokens.count; i++) {
        Piece piece = read_piece(tokens.items[i]);
        buffer_printf(out, "%s %s", i ? "," : " =", piece.name);
        if (piece.facing >= 0)
            buffer_printf(out, ":%s", DIR_NAMES[piece.facing]);
    }
    buffer_putc(out, '\n');
    strings_free(&tokens);
}

void picture_write_level(Buffer *out, const Picture *picture)
{
    Buffer map = {0};
    uint32_t glyph = FIRST_GLYPH;
    buffer_puts(out, "[legend]\n");
    for (int y = 0, width = picture_width(picture); y < picture->height; y++) {
        for (int x = 0; x < width; x++) {
            const char *cell = cell_at(&picture->rows[y], x);
            bool empty = strcmp(cell, ".") == 0;
            if (!empty)
                write_entry(out, ++glyph, cell);
            buffer_put_rune(&map, empty ? '.' : glyph);
        }
        buffer_putc(&map, '\n');
    }
    buffer_printf(out, "[map]\n%s", buffer_text(&map));
    buffer_free(&map);
}

static void write_unit(Buffer *out, const Game *game, const Unit *unit)
{
    Buffer name = {0};
    thing_format_name(&name, &game->level.lexicon, unit->kind, unit->marks);
    char *text = buffer_take(&name);
    if (kind_is_text(unit->kind))
        buffer_puts(out, text_upper(text) + strlen("text_"));
    else
        buffer_puts(out, text + (kind_is_floor(unit->kind) ? strlen("floor") : 0));
    buffer_puts(out, unit->facing == RIGHT ? "" : ARROWS[unit->facing]);
    free(text);
}

Picture picture_of_game(const Game *game)
{
    Picture picture = {0};
    const Board *board = &game->board;
    for (int y = 0; y < board->height; y++) {
        Strings *row = APPEND(picture.rows, picture.height);
        for (int x = 0; x < board->width; x++) {
            Buffer cell = {0};
            EACH_IN_CELL (unit, board, board_cell(board, x, y)) {
                write_unit(&cell, game, unit);
                buffer_puts(&cell, unit->above ? "+" : "");
            }
            buffer_puts(&cell, cell.length ? "" : ".");
            *APPEND(row->items, row->count) = buffer_take(&cell);
        }
    }
    return picture;
}

static int column_width(const Picture *picture, int x)
{
    size_t width = 0;
    for (int y = 0; y < picture->height; y++)
        if (strlen(cell_at(&picture->rows[y], x)) > width)
            width = strlen(cell_at(&picture->rows[y], x));
    return (int)width;
}

void picture_print(const Picture *picture, const char *margin)
{
    for (int y = 0; y < picture->height; y++) {
        const Strings *row = &picture->rows[y];
        fputs(margin, stdout);
        for (int x = 0; x < row->count; x++)
            printf("%-*s", x + 1 < row->count ? column_width(picture, x) + 1 : 0, row->items[x]);
        putchar('\n');
    }
}

/* Crosses the piece off the list of those present. */
static bool cross_off(Strings *present, Piece wanted)
{
    for (int i = 0; i < present->count; i++) {
        Piece piece = read_piece(present->items[i]);
        int facing = piece.facing < 0 ? RIGHT : piece.facing;
        if (strcmp(piece.name, wanted.name) == 0 &&
            (wanted.facing < 0 || wanted.facing == facing)) {
            present->items[i][0] = '\0';
            return true;
        }
    }
    return false;
}

static bool cell_matches(const char *expected, const char *actual)
{
    Strings wanted = strings_split(expected, "+"), present = strings_split(actual, "+");
    bool matches = wanted.count == present.count;
    for (int any_facing = 0; any_facing < 2; any_facing++) { /* the particular ones choose first */
        for (int i = 0; matches && i < wanted.count; i++) {
            Piece piece = read_piece(wanted.items[i]);
            if ((piece.facing < 0) == any_facing)
                matches = cross_off(&present, piece);
        }
    }
    strings_free(&wanted);
    strings_free(&present);
    return matches || strcmp(expected, "?") == 0;
}

/* A row that is left out says nothing of facing, so its arrows are dropped. */
static bool cell_is_unchanged(const char *before, const char *actual)
{
    Buffer bare = {0};
    for (const char *at = before; *at; at++) {
        if (text_starts_with(at, ARROWS[DOWN]))
            at++;
        else if (!strchr("^<", *at))
            buffer_putc(&bare, *at);
    }
    bool matches = cell_matches(buffer_text(&bare), actual);
    buffer_free(&bare);
    return matches;
}

bool picture_matches(const Picture *expected, const Picture *before, const Picture *actual)
{
    int omitted = actual->height - expected->height, width = picture_width(actual);
    if (omitted < 0 || picture_width(expected) > width)
        return false;
    for (int y = 0; y < actual->height; y++) {
        bool ditto = y < omitted || strcmp(cell_at(&expected->rows[y - omitted], 0), "\"") == 0;
        for (int x = 0; x < width; x++) {
            const char *cell = cell_at(&actual->rows[y], x);
            if (ditto ? !cell_is_unchanged(cell_at(&before->rows[y], x), cell)
                      : !cell_matches(cell_at(&expected->rows[y - omitted], x), cell))
                return false;
        }
    }
    return true;
}
