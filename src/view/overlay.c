/* What is drawn over the finished cells: effects, the selection and the cursor. */
#include <ctype.h>

#include "util/alloc.h"
#include "view/sheet.h"

/* Shifts a rectangle's colours towards a hue, or inverts it where colours cannot be mixed. */
static void tint(const Sheet *sheet, Rect rect, Hue hue, int percent, bool spare_ground)
{
    Colour towards = palette_hue(sheet->ui, hue, SHADE_BASE);
    Colour ground = palette_surface(sheet->ui, SURFACE_GROUND);
    rect = rect_overlap(rect, sheet->ui->canvas->clip);
    for (int y = rect.y; y < rect.y + rect.h; y++) {
        for (int x = rect.x; x < rect.x + rect.w; x++) {
            Glyph *glyph = canvas_at(sheet->ui->canvas, x, y);
            Style *style = &glyph->style;
            if (!sheet->rich) {
                style->attributes ^= REVERSE;
                continue;
            }
            if (glyph->code >= L'▀' && glyph->code <= L'▟')
                style->fg = colour_mix(style->fg, towards, spare_ground ? percent : percent / 2);
            if (!spare_ground || style->bg != ground)
                style->bg = colour_mix(style->bg, towards, percent);
        }
    }
}

/* Sparks leave words legible. */
static void spark(const Sheet *sheet, int x, int y, const char *symbol, Hue hue)
{
    const Glyph *glyph = canvas_at(sheet->ui->canvas, x, y);
    if (!glyph || (glyph->code < 0x80 && isalnum((int)glyph->code)))
        return;
    Colour behind = glyph->code == L'█' && sheet->rich ? glyph->style.fg : glyph->style.bg;
    canvas_text(sheet->ui->canvas, x, y, 1, symbol, palette_on(sheet->ui, hue, behind));
}

/* `radius` is in hundredths of a cell, and `progress` in hundredths of the effect. A ring of
 * HUE_COUNT has every colour. */
static void ring(const Sheet *sheet, Rect cell, int radius, int progress, int stride, Hue hue)
{
    static const int SINES[] = {0, 38,  71,  92,  100,  92,  71,  38,
                                0, -38, -71, -92, -100, -92, -71, -38};
    const Ui *ui = sheet->ui;
    const char *symbol = progress < 35   ? ui_symbol(ui, "✶", "*")
                         : progress < 70 ? ui_symbol(ui, "✦", "+")
                                         : ui_symbol(ui, "·", ".");
    for (int i = 0; i < COUNT_OF(SINES); i += stride) {
        int dx = SINES[(i + 4) % COUNT_OF(SINES)] * radius * cell.w / 10000;
        int dy = SINES[i] * radius * cell.h / 10000;
        spark(sheet, cell.x + (cell.w - (dx < 0)) / 2 + dx, cell.y + (cell.h - (dy < 0)) / 2 + dy,
              symbol, hue == HUE_COUNT ? (Hue)(i % HUE_BROWN) : hue);
    }
}

static Rect board_cell_rect(const Sheet *sheet, int x, int y)
{
    const Scene *scene = sheet->scene;
    return sheet_rect(sheet, (x + scene->scroll_x) % scene->width,
                      (y + scene->scroll_y) % scene->height);
}

static void celebrate(const Sheet *sheet, int age)
{
    enum { MOST_PLAYERS = 4, REACH = 450 };
    int progress = 100 * age / CELEBRATION, eased = 100 - (100 - progress) * (100 - progress) / 100;
    for (int i = 0, shown = 0; i < sheet->scene->piece_count && shown < MOST_PLAYERS; i++) {
        const Piece *piece = &sheet->scene->pieces[i];
        if (!(piece->look.flags & LOOK_PLAYER))
            continue;
        Rect cell = board_cell_rect(sheet, piece->x, piece->y);
        ring(sheet, cell, 100 + REACH * eased / 100, progress, 1, HUE_COUNT);
        ring(sheet, cell, 100 + REACH * eased / 250, progress, 2, HUE_YELLOW);
        shown++;
    }
}

void paint_effects(const Sheet *sheet, const Effects *effects)
{
    for (const Effect *effect = effects->list; effect < effects->list + effects->count; effect++) {
        if (effect->type == EFFECT_STEP || effects->age < effect->from ||
            effects->age >= effect->until)
            continue;
        int progress = 100 * (effects->age - effect->from) / (effect->until - effect->from);
        Rect cell = board_cell_rect(sheet, effect->x, effect->y);
        if (effect->type == EFFECT_BURST)
            ring(sheet, cell, 20 + progress * 5 / 4, progress, 2,
                 word_hue(sheet->scene, kind_word(effect->kind)));
        else if (sheet->rich || progress < 50)
            tint(sheet, cell, effect->type == EFFECT_BROKEN ? HUE_RED : HUE_WHITE,
                 progress < 50 ? 70 : 35, true);
    }
    if (effects->won)
        celebrate(sheet, effects->age);
}

/* A cursor for editing, which leaves the words round it legible. */
static void mark_corners(const Sheet *sheet, Rect cell)
{
    static const char *const CORNERS[] = {"┏", "┓", "┗", "┛"};
    for (int i = 0; i < (cell.h > 1 ? 4 : 2); i++) {
        int x = i & 1 ? cell.x + cell.w : cell.x - 1;
        if (cell.h > 1)
            spark(sheet, x, i & 2 ? cell.y + cell.h : cell.y - 1,
                  ui_symbol(sheet->ui, CORNERS[i], "+"), HUE_YELLOW);
        else
            spark(sheet, x, cell.y, i ? "]" : "[", HUE_YELLOW);
    }
    if (canvas_at(sheet->ui->canvas, cell.x, cell.y + cell.h - 1)) {
        sheet->ui->canvas->caret_x = cell.x;
        sheet->ui->canvas->caret_y = cell.y + cell.h - 1;
    }
}

void paint_cursor(const Sheet *sheet, const Camera *camera)
{
    Canvas *canvas = sheet->ui->canvas;
    Rect chosen = sheet_rect(sheet, camera->selection.x, camera->selection.y);
    chosen.w *= camera->selection.w;
    chosen.h *= camera->selection.h;
    tint(sheet, chosen, HUE_BLUE, 45, false);
    if (!camera->has_cursor)
        return;
    Rect cell = board_cell_rect(sheet, camera->cursor_x, camera->cursor_y);
    if (sheet->rich || !rect_holds(camera->selection, camera->cursor_x, camera->cursor_y))
        tint(sheet, cell, HUE_YELLOW, 35, false);
    if (camera->grid) {
        mark_corners(sheet, cell);
        return;
    }

    /* Brackets stand just outside the cell, so that they hide nothing in it. */
    Style style = ui_style(sheet->ui, INK_KEY);
    if (cell.h > 1) {
        ui_frame(sheet->ui, rect_inset(cell, -1, -1), style);
    } else {
        canvas_put(canvas, cell.x - 1, cell.y, '[', style);
        canvas_put(canvas, cell.x + cell.w, cell.y, ']', style);
    }
}
