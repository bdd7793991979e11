/* What is drawn over the finished cells: effects, the selection and the cursor. */
#include <ctype.h>

#include "util/alloc.h"
#include "view/sheet.h"

enum { ANGLES = 16 };

/* In hundredths. */
static const int SINES[ANGLES] = {0, 38,  71,  92,  100,  92,  71,  38,
                                  0, -38, -71, -92, -100, -92, -71, -38};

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
            if (!spare_ground || style->bg != ground)
                style->bg = colour_mix(style->bg, towards, percent);
            if (glyph->code >= L'▀' && glyph->code <= L'▟' && percent < 100)
                style->fg = colour_mix(style->fg, towards, percent);
            else /* letters, and anything under the cursor, must stay legible */
                style->fg = palette_legible(style->fg, style->bg);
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

/* A ring of sparks spreads from a cell and dies. `progress` is in hundredths. */
static void burst(const Sheet *sheet, Rect cell, int progress, Hue hue)
{
    const Ui *ui = sheet->ui;
    const char *symbol = progress < 35   ? ui_symbol(ui, "✶", "*")
                         : progress < 70 ? ui_symbol(ui, "✦", "+")
                                         : ui_symbol(ui, "·", ".");
    int radius = 25 + progress * 5 / 4;
    for (int angle = 0; angle < ANGLES; angle += 2) {
        int dx = SINES[(angle + ANGLES / 4) % ANGLES] * radius * cell.w / 10000;
        int dy = SINES[angle] * radius * cell.h / 10000;
        spark(sheet, cell.x + (cell.w - (dx < 0)) / 2 + dx, cell.y + (cell.h - (dy < 0)) / 2 + dy,
              symbol, hue);
    }
}

static Rect board_cell_rect(const Sheet *sheet, int x, int y)
{
    const Scene *scene = sheet->scene;
    return sheet_rect(sheet, (x + scene->scroll_x) % scene->width,
                      (y + scene->scroll_y) % scene->height);
}

/* Confetti flies out from a cell, slows, and falls. */
static void confetti(const Sheet *sheet, Rect cell, int progress)
{
    enum { FLECKS = 48, REACH = 9 };
    static const char *const SHAPES[][2] = {
        {"✦", "*"}, {"▘", "o"}, {"▗", "+"}, {"◆", "*"}, {"▝", "'"}};
    int eased = 100 - (100 - progress) * (100 - progress) / 100, reach = REACH + 2 * cell.h;
    for (int i = 0; i < FLECKS; i++) {
        int speed = 35 + i * 37 % 66, angle = i % ANGLES, drift = i * 7 % 5 - 2;
        if (progress > 60 + i * 13 % 40)
            continue;
        int dx = 2 * reach * speed * eased * SINES[(angle + ANGLES / 4) % ANGLES] / 1000000 + drift;
        int dy = reach * speed * eased * SINES[angle] / 1000000 + progress * progress / 3000;
        const char *const *shape = SHAPES[i % COUNT_OF(SHAPES)];
        spark(sheet, cell.x + cell.w / 2 + dx, cell.y + cell.h / 2 + dy,
              ui_symbol(sheet->ui, shape[0], shape[1]), (Hue)(i % HUE_PINK));
    }
}

static void celebrate(const Sheet *sheet, int age)
{
    enum { MOST_PLAYERS = 4 };
    for (int i = 0, shown = 0; i < sheet->scene->piece_count && shown < MOST_PLAYERS; i++) {
        const Piece *piece = &sheet->scene->pieces[i];
        if (piece->look.flags & LOOK_PLAYER) {
            confetti(sheet, board_cell_rect(sheet, piece->x, piece->y),
                     10 + 90 * age / CELEBRATION);
            shown++;
        }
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
            burst(sheet, cell, progress, word_hue(sheet->scene, kind_word(effect->kind)));
        else if (sheet->rich || progress < 50)
            tint(sheet, cell, effect->type == EFFECT_BROKEN ? HUE_RED : HUE_WHITE,
                 progress < 50 ? 70 : 35, true);
    }
    if (effects->won)
        celebrate(sheet, effects->age);
}

static void outline(const Sheet *sheet, Rect rect)
{
    static const char *const PARTS[3][3][2] = {{{"┏", "+"}, {"━", "-"}, {"┓", "+"}},
                                               {{"┃", "|"}, {"", ""}, {"┃", "|"}},
                                               {{"┗", "+"}, {"━", "-"}, {"┛", "+"}}};
    for (int y = 0; y < rect.h; y++) {
        for (int x = 0; x < rect.w; x++) {
            const char *const *part =
                PARTS[(y > 0) + (y == rect.h - 1)][(x > 0) + (x == rect.w - 1)];
            spark(sheet, rect.x + x, rect.y + y, ui_symbol(sheet->ui, part[0], part[1]),
                  HUE_YELLOW);
        }
    }
}

/* A small cursor's brackets stand in the neighbouring cells, so only where those are blank. */
static void bracket(const Sheet *sheet, int x, int y, uint32_t code)
{
    const Glyph *glyph = canvas_at(sheet->ui->canvas, x, y);
    if (glyph && (glyph->code == ' ' || glyph->code == '.' || glyph->code == L'·'))
        canvas_put(sheet->ui->canvas, x, y, code,
                   palette_on(sheet->ui, HUE_YELLOW, glyph->style.bg));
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
    if (cell.h > 2) {
        outline(sheet, rect_inset(cell, -1, -1));
        return;
    }
    for (int y = cell.y; y < cell.y + cell.h; y++) {
        bracket(sheet, cell.x - 1, y, '[');
        bracket(sheet, cell.x + cell.w, y, ']');
    }
    if (sheet->rich || !rect_holds(camera->selection, camera->cursor_x, camera->cursor_y))
        tint(sheet, cell, HUE_YELLOW, 100, false);
    if (!sheet->rich) { /* an inverted cell alone could be taken for a word */
        canvas->caret_x = cell.x;
        canvas->caret_y = cell.y;
    }
}
