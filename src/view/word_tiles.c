/* Word tiles. One in a rule is lit; an idle one is dark, or only an outline; a cancelled one is
 * lit but in lower case. */
#include <stdio.h>

#include "util/text.h"
#include "view/sheet.h"

int word_tile_room(CellSize size)
{
    return size.w * lesser(size.h, 3);
}

typedef struct {
    Style face;
    Style rim, foot; /* the plate's colour and its shadow's, on what is behind it */
} WordTile;

static WordTile word_tile_for(const Sheet *sheet, const Piece *piece, Colour behind)
{
    const Ui *ui = sheet->ui;
    bool cancelled = piece->look.flags & LOOK_CANCELLED, lit = piece->look.flags & LOOK_ACTIVE;
    Hue hue = cancelled ? HUE_RED : piece_hue(sheet->scene, piece);
    Style face = palette_block(ui, hue);
    if (cancelled && sheet->rich) {
        face = palette_on(ui, HUE_PLAIN, sprite_colour(sheet, '-', hue, true, behind));
    } else if (!cancelled && !lit) {
        face = palette_on(ui, hue, palette_surface(ui, SURFACE_RAISED));
        face.attributes = BOLD;
    }
    if (!sheet->rich)
        return (WordTile){face, {face.fg, behind, 0}, {face.fg, behind, 0}};
    Colour shadow =
        lit && !cancelled ? palette_hue(ui, hue, SHADE_DARK) : colour_mix(face.bg, RGB(0), 30);
    return (WordTile){face, {face.bg, behind, 0}, {shadow, behind, 0}};
}

/* In one row, a capital shows where each word starts if nothing else does. */
static void spell(const Sheet *sheet, const Piece *piece, char text[MAX_NAME + 1])
{
    Word word = kind_word(piece->kind);
    const char *label = sheet->labels.of[word];
    snprintf(text, MAX_NAME + 1, "%s", *label ? label : scene_word(sheet->scene, word));
    text_upper(text);
    if (piece->look.flags & LOOK_CANCELLED)
        text_lower(text);
    else if (*text && (sheet->size.w == 2 || (sheet->size.h == 1 && !sheet->rich)))
        text_lower(text + 1);
}

/* A rounded plate, half a character short of each side of the cell unless its word is `wide`. A
 * cell with an even number of rows spends its last on the plate's thickness, so that the word stays
 * in the middle. */
static void paint_rounded(Canvas *canvas, Rect cell, WordTile tile, bool wide)
{
    for (int y = 0; y < cell.h; y++) {
        bool last = y == cell.h - 1;
        const wchar_t *row = last ? L"▝▀▘" : y == 0 && cell.h % 2 ? L"▗▄▖" : L"▐ ▌";
        Style rim = last && cell.h % 2 == 0 ? tile.foot : tile.rim;
        canvas_fill(canvas, (Rect){cell.x, cell.y + y, cell.w, 1}, (uint32_t)row[1],
                    row[1] == ' ' ? tile.face : rim);
        if (!wide) {
            canvas_put(canvas, cell.x, cell.y + y, (uint32_t)row[0], rim);
            canvas_put(canvas, cell.x + cell.w - 1, cell.y + y, (uint32_t)row[2], rim);
        }
    }
}

/* Two rows leave no room for a rim. Half a column, where the word can spare it, still parts the
 * plate from its neighbour. */
static void paint_low(const Sheet *sheet, Rect cell, int lines, int columns, WordTile tile)
{
    Canvas *canvas = sheet->ui->canvas;
    int last = cell.x + cell.w - 1;
    if (lines == 1) {
        canvas_fill(canvas, (Rect){cell.x, cell.y + 1, cell.w, 1}, L'▀',
                    (Style){tile.rim.fg, sheet->rich ? tile.foot.fg : tile.rim.bg, 0});
        canvas_put(canvas, last, cell.y + 1, L'▘', tile.rim);
    }
    if (columns <= lines * (cell.w - 1))
        canvas_fill(canvas, (Rect){last, cell.y, 1, lines}, L'▌', tile.rim);
}

static void paint_face(const Sheet *sheet, Rect cell, int lines, int columns, WordTile tile)
{
    Style style = tile.face;
    Canvas *canvas = sheet->ui->canvas;
    bool solid =
        (sheet->rich || style.attributes & REVERSE) && canvas->unicode && !canvas->console_font;
    if (lines <= cell.h - 2 && solid) {
        paint_rounded(canvas, cell, tile, columns > lines * (cell.w - 2));
    } else if (lines <= cell.h - 2) {
        cell.h -= (cell.h - lines) % 2;
        canvas_fill(canvas, cell, ' ', style);
        ui_frame(sheet->ui, cell, style);
    } else {
        canvas_fill(canvas, cell, ' ', style);
        if (cell.h == 2 && solid)
            paint_low(sheet, cell, lines, columns, tile);
    }
}

/* In heavy strokes if the plate has room for them, and else in light ones. False if neither fits.
 */
static bool paint_lettered(const Sheet *sheet, Rect cell, const char *text, WordTile tile)
{
    enum { FEWEST_ROWS = 6 }; /* in fewer, ordinary text is the easier to read */
    Canvas *canvas = sheet->ui->canvas;
    if (cell.h < FEWEST_ROWS || !sheet->rich || !canvas->unicode || canvas->console_font)
        return false;
    Lettering lettering;
    int within_rim = 2 * (cell.w - 2);
    if (!lettering_set(&lettering, text, 2, within_rim) &&
        !lettering_set(&lettering, text, 1, within_rim + 2))
        return false;
    paint_rounded(canvas, cell, tile, lettering.width > within_rim);
    cell.h -= cell.h % 2 == 0; /* the plate's thickness */
    lettering_paint(canvas, cell, &lettering, (Style){tile.face.fg, tile.face.bg, 0});
    return true;
}

void paint_word_tile(const Sheet *sheet, Rect cell, const Piece *piece, Colour behind)
{
    char text[MAX_NAME + 1];
    spell(sheet, piece, text);
    WordTile tile = word_tile_for(sheet, piece, behind);
    if (paint_lettered(sheet, cell, text, tile))
        return;
    int columns = text_columns(text), lines = greater(1, (columns + cell.w - 1) / cell.w);
    paint_face(sheet, cell, lines, columns, tile);

    const char *rest = text;
    int y = cell.y + (cell.h - lines) / 2;
    for (; lines && *rest; lines--, y++) {
        size_t length = text_fit(rest, (text_columns(rest) + lines - 1) / lines);
        int width = text_columns(rest) - text_columns(rest + length);
        canvas_span(sheet->ui->canvas, cell.x + (cell.w - width) / 2, y, rest, length, tile.face);
        rest += length;
    }
}
