/* What is drawn over the finished cells: effects, hints, the selection and the cursor. */
#include "util/alloc.h"
#include "view/painter.h"

enum { ANGLES = 16 };

/* In hundredths. */
static const int SINES[ANGLES] = {0, 38,  71,  92,  100,  92,  71,  38,
                                  0, -38, -71, -92, -100, -92, -71, -38};

/* Shifts a rectangle's colours towards a hue, or inverts it where colours cannot be mixed. */
void paint_tint(const Painter *painter, Rect rect, Hue hue, int percent)
{
    Colour towards = palette_hue(painter->ui, hue, SHADE_BASE);
    rect = rect_overlap(rect, painter->ui->canvas->clip);
    for (int y = rect.y; y < rect.y + rect.h; y++) {
        for (int x = rect.x; x < rect.x + rect.w; x++) {
            Glyph *glyph = canvas_at(painter->ui->canvas, x, y);
            Style *style = &glyph->style;
            if (!painter->rich) {
                style->attributes ^= REVERSE;
                continue;
            }
            style->bg = colour_mix(style->bg, towards, percent);
            if (glyph->code >= L'▀' && glyph->code <= L'▟' && percent < 100)
                style->fg = colour_mix(style->fg, towards, percent);
            else /* letters, and anything under the cursor, must stay legible */
                style->fg = palette_legible(style->fg, style->bg);
        }
    }
}

void put_spark(const Painter *painter, int x, int y, const char *symbol, Hue hue)
{
    const Glyph *glyph = canvas_at(painter->ui->canvas, x, y);
    if (!glyph || glyph_is_letter(glyph))
        return;
    Colour behind = glyph->code == L'█' && painter->rich ? glyph->style.fg : glyph->style.bg;
    canvas_text(painter->ui->canvas, x, y, 1, symbol, palette_on(painter->ui, hue, behind));
}

/* A ring of sparks spreads from a cell and dies. `progress` is in hundredths. */
static void burst(const Painter *painter, Rect cell, int progress, Hue hue)
{
    const Ui *ui = painter->ui;
    const char *symbol = progress < 35   ? ui_symbol(ui, "✶", "*")
                         : progress < 70 ? ui_symbol(ui, "✦", "+")
                                         : ui_symbol(ui, "·", ".");
    int radius = 25 + progress * 5 / 4;
    for (int angle = 0; angle < ANGLES; angle += 2) {
        int dx = SINES[(angle + ANGLES / 4) % ANGLES] * radius * cell.w / 10000;
        int dy = SINES[angle] * radius * cell.h / 10000;
        put_spark(painter, cell.x + (cell.w - (dx < 0)) / 2 + dx,
                  cell.y + (cell.h - (dy < 0)) / 2 + dy, symbol, hue);
    }
}

void paint_effects(const Painter *painter, const Effects *effects)
{
    for (const Effect *effect = effects->list; effect < effects->list + effects->count; effect++) {
        if (effect->type == EFFECT_STEP || effects->age < effect->from ||
            effects->age >= effect->until)
            continue;
        int progress = 100 * (effects->age - effect->from) / (effect->until - effect->from);
        Rect cell = board_cell_rect(painter, effect->x, effect->y);
        if (effect->type == EFFECT_BURST)
            burst(painter, cell, progress, word_hue(painter->scene, kind_word(effect->kind)));
        else if (painter->rich || progress < 50)
            paint_tint(painter, cell, effect->type == EFFECT_BROKEN ? HUE_RED : HUE_WHITE,
                       progress < 50 ? 70 : 35);
    }
    if (effects->won)
        paint_celebration(painter, effects->age);
}

static void draw_frame(const Painter *painter, Rect rect, Hue hue)
{
    static const char *const PARTS[3][3][2] = {{{"┏", "+"}, {"━", "-"}, {"┓", "+"}},
                                               {{"┃", "|"}, {"", ""}, {"┃", "|"}},
                                               {{"┗", "+"}, {"━", "-"}, {"┛", "+"}}};
    for (int y = 0; y < rect.h; y++) {
        for (int x = 0; x < rect.w; x++) {
            const char *const *part =
                PARTS[(y > 0) + (y == rect.h - 1)][(x > 0) + (x == rect.w - 1)];
            put_spark(painter, rect.x + x, rect.y + y, ui_symbol(painter->ui, part[0], part[1]),
                      hue);
        }
    }
}

/* A small cell's brackets stand in the neighbouring cells, so they spare what is drawn there. */
static void put_bracket(const Painter *painter, int x, int y, uint32_t code, Hue hue)
{
    const Glyph *glyph = canvas_at(painter->ui->canvas, x, y);
    bool is_line = glyph && glyph->code >= L'─' && glyph->code <= L'▟';
    if (glyph && (is_line || glyph->code == ' ' || glyph->code == '.' || glyph->code == '-' ||
                  glyph->code == L'·')) {
        Style style = palette_on(painter->ui, hue, glyph->style.bg);
        style.attributes = BOLD;
        canvas_put(painter->ui->canvas, x, y, code, style);
    }
}

static void draw_surround(const Painter *painter, Rect cell, Hue hue)
{
    if (cell.h > 2)
        draw_frame(painter, rect_inset(cell, -1, -1), hue);
    for (int y = cell.y; cell.h <= 2 && y < cell.y + cell.h; y++) {
        put_bracket(painter, cell.x - 1, y, '[', hue);
        put_bracket(painter, cell.x + cell.w, y, ']', hue);
    }
}

/* An inverted cell alone could be taken for a word, so the terminal's cursor stands there too. */
static void place_caret(const Painter *painter, Rect cell)
{
    if (!painter->rich && cell.h <= 2) {
        painter->ui->canvas->caret_x = cell.x;
        painter->ui->canvas->caret_y = cell.y;
    }
}

/* On a path it is a dot within its frame, so that the ways on from there still show. */
void paint_map_cursor(const Painter *painter, int x, int y)
{
    const CellView *view = painter_cell(painter, x, y);
    Rect cell = painter_rect(painter, x, y);
    Hue hue = piece_hue(painter->scene, view->cursor);
    if (view->ground && !view->top)
        put_spark(painter, cell.x + (cell.w - 1) / 2, cell.y + (cell.h - 1) / 2,
                  ui_symbol(painter->ui, "●", "@"), hue);
    else if (cell.h <= 2 && painter->rich)
        paint_tint(painter, cell, hue, 45);
    draw_surround(painter, cell, hue);
    place_caret(painter, cell);
}

static void draw_dashes(const Painter *painter, Rect cell)
{
    const Ui *ui = painter->ui;
    for (int y = 0; y < cell.h; y++) {
        for (int x = 0; x < cell.w; x++) {
            bool side = x == 0 || x == cell.w - 1, end = cell.h > 2 && (y == 0 || y == cell.h - 1);
            const char *corner = (const char *[]){"╭", "╮", "╰", "╯"}[(x > 0) + 2 * (y > 0)];
            if (side || end)
                put_spark(painter, cell.x + x, cell.y + y,
                          side && end ? ui_symbol(ui, corner, "+")
                          : side      ? ui_symbol(ui, "┆", ":")
                                      : ui_symbol(ui, "╌", "-"),
                          HUE_CYAN);
        }
    }
}

/* The name of what belongs in a cell, if the cell is bare enough to bear it. */
static void name_target(const Painter *painter, Rect cell, const HintMark *mark)
{
    const Scene *scene = painter->scene;
    int x = (mark->x + scene->scroll_x) % scene->width,
        y = (mark->y + scene->scroll_y) % scene->height;
    if (!rect_holds(painter->cells, x, y) || painter_cell(painter, x, y)->top)
        return;
    const char *name = scene_word(scene, kind_word(mark->kind));
    const CellView *view = painter_cell(painter, x, y);
    int width = lesser(text_columns(name), cell.w);
    canvas_span(painter->ui->canvas, cell.x + (cell.w - width) / 2, cell.y + cell.h / 2, name,
                text_fit(name, width),
                palette_on(painter->ui, HUE_CYAN, painter_backdrop(painter, view)));
}

/* In the first corner that has no letter of a word: from the top for a tile, and from the bottom
 * for its place, since one cell may be both. Failing that the cell is underlined. */
static void number_cell(const Painter *painter, Rect cell, const HintMark *mark, bool bare)
{
    Canvas *canvas = painter->ui->canvas;
    for (int i = 0; i < 4; i++) {
        int corner = mark->kind ? i ^ 2 : i;
        int x = cell.x + (corner & 1 ? cell.w - 1 : 0), y = cell.y + (corner & 2 ? cell.h - 1 : 0);
        const Glyph *glyph = canvas_at(canvas, x, y);
        if (glyph && ((bare && y == cell.y) || !glyph_is_letter(glyph))) {
            canvas_put(canvas, x, y, (uint32_t)mark->number, palette_block(painter->ui, HUE_CYAN));
            return;
        }
    }
    for (int x = cell.x; x < cell.x + cell.w; x++)
        if (canvas_at(canvas, x, cell.y))
            canvas_at(canvas, x, cell.y)->style.attributes |= UNDERLINE;
}

void paint_hint_marks(const Painter *painter, const Camera *camera)
{
    for (int i = 0; i < camera->mark_count; i++) {
        const HintMark *mark = &camera->marks[i];
        Rect cell = board_cell_rect(painter, mark->x, mark->y);
        const Glyph *first = canvas_at(painter->ui->canvas, cell.x, cell.y);
        bool bare = first && !glyph_is_letter(first);
        if (mark->kind && cell.h > 1)
            draw_dashes(painter, cell);
        else if (painter->rich && cell.h <= 2)
            paint_tint(painter, cell, HUE_CYAN, 50);
        if (mark->kind)
            name_target(painter, cell, mark);
        if (mark->number)
            number_cell(painter, cell, mark, bare);
    }
}

void paint_cursor(const Painter *painter, const Camera *camera)
{
    Rect chosen = painter_rect(painter, camera->selection.x, camera->selection.y);
    chosen.w *= camera->selection.w;
    chosen.h *= camera->selection.h;
    paint_tint(painter, chosen, HUE_BLUE, 45);
    if (!camera->has_cursor)
        return;
    Rect cell = board_cell_rect(painter, camera->cursor_x, camera->cursor_y);
    draw_surround(painter, cell, HUE_YELLOW);
    bool selected = rect_holds(camera->selection, camera->cursor_x, camera->cursor_y);
    if (cell.h <= 2 && (painter->rich || !selected))
        paint_tint(painter, cell, HUE_YELLOW, 100);
    place_caret(painter, cell);
}
