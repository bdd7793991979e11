/* Word tiles. One in a rule is lit; an idle one is dark, or only an outline; a cancelled one is
 * lit but in lower case. */
#include <stdio.h>

#include "util/text.h"
#include "view/sheet.h"

int plate_room(CellSize size)
{
    return size.w * lesser(size.h, 3);
}

static Style plate_style(const Sheet *sheet, const Piece *piece)
{
    const Ui *ui = sheet->ui;
    Hue hue = piece_hue(sheet->scene, piece);
    if (piece->look.flags & LOOK_CANCELLED) {
        if (!sheet->rich)
            return palette_block(ui, HUE_RED);
        return palette_on(ui, HUE_SILVER, sprite_colour(sheet, '-', HUE_RED, true, 0));
    }
    if (piece->look.flags & LOOK_ACTIVE)
        return palette_block(ui, hue);
    Style style = palette_on(ui, hue, palette_surface(ui, SURFACE_RAISED));
    style.attributes = BOLD;
    return style;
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

/* The plate's own colour against what is behind it, and the same in shadow. */
static Style rim_style(Style style, Colour behind, bool shaded)
{
    if (style.attributes & REVERSE)
        return (Style){style.fg, style.bg, 0};
    return (Style){shaded ? colour_mix(style.bg, RGB(0), 40) : style.bg, behind, 0};
}

/* A rounded plate, half a character short of each side of the cell. A cell with an even number of
 * rows spends its last on the plate's thickness, so that the word stays in the middle. */
static void paint_rounded(Canvas *canvas, Rect cell, Style style, Colour behind)
{
    for (int y = 0; y < cell.h; y++) {
        bool last = y == cell.h - 1;
        const wchar_t *row = last ? L"▝▀▘" : y == 0 && cell.h % 2 ? L"▗▄▖" : L"▐ ▌";
        Style rim = rim_style(style, behind, last && cell.h % 2 == 0);
        canvas_fill(canvas, (Rect){cell.x, cell.y + y, cell.w, 1}, (uint32_t)row[1],
                    row[1] == ' ' ? style : rim);
        canvas_put(canvas, cell.x, cell.y + y, (uint32_t)row[0], rim);
        canvas_put(canvas, cell.x + cell.w - 1, cell.y + y, (uint32_t)row[2], rim);
    }
}

static void paint_face(const Sheet *sheet, Rect cell, int lines, Style style, Colour behind)
{
    Canvas *canvas = sheet->ui->canvas;
    bool solid =
        (sheet->rich || style.attributes & REVERSE) && canvas->unicode && !canvas->console_font;
    if (lines <= cell.h - 2 && solid) {
        paint_rounded(canvas, cell, style, behind);
    } else if (lines <= cell.h - 2) {
        cell.h -= (cell.h - lines) % 2;
        canvas_fill(canvas, cell, ' ', style);
        ui_frame(sheet->ui, cell, style);
    } else {
        canvas_fill(canvas, cell, ' ', style);
        if (cell.h == 2 && lines == 1 && solid)
            canvas_fill(
                canvas, (Rect){cell.x, cell.y + 1, cell.w, 1}, L'▀',
                rim_style(style, sheet->rich ? rim_style(style, behind, true).fg : behind, false));
    }
}

void paint_plate(const Sheet *sheet, Rect cell, const Piece *piece, Colour behind)
{
    char text[MAX_NAME + 1];
    spell(sheet, piece, text);
    Style style = plate_style(sheet, piece);
    int columns = text_columns(text), lines = greater(1, (columns + cell.w - 1) / cell.w);
    paint_face(sheet, cell, lines, style, behind);

    const char *rest = text;
    int y = cell.y + (cell.h - lines) / 2;
    for (; lines && *rest; lines--, y++) {
        size_t length = text_fit(rest, (text_columns(rest) + lines - 1) / lines);
        int width = text_columns(rest) - text_columns(rest + length);
        canvas_span(sheet->ui->canvas, cell.x + (cell.w - width) / 2, y, rest, length, style);
        rest += length;
    }
}
