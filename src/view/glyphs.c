/* Objects and scenery as characters, for small cells and plain terminals. */
#include <stdio.h>
#include <string.h>

#include "util/text.h"
#include "util/utf8.h"
#include "view/sheet.h"

typedef struct {
    uint32_t codes[2];
} Pair;

static Pair glyph_of(const Sheet *sheet, const Piece *piece)
{
    Word noun = kind_word(piece->kind);
    Art art = art_of(sheet->scene, noun);
    char initials[MAX_NAME + 1];
    const char *text = ui_symbol(sheet->ui, art.glyph, art.ascii);
    if (!text) {
        const char *label = sheet->initials.of[noun];
        snprintf(initials, sizeof initials, "%s", *label ? label : scene_word(sheet->scene, noun));
        text = text_lower(initials);
    }
    if (art.form == FORM_TRACK) {
        uint32_t arrow = (uint32_t)(text == art.ascii ? L">^<v" : L"▸▴◂▾")[piece->facing & 3];
        return (Pair){{arrow, sheet->size.w > 2 ? ' ' : arrow}};
    }
    uint32_t first = utf8_next(&text);
    return (Pair){{first, *text ? utf8_next(&text) : ' '}};
}

static Style scenery_style(const Sheet *sheet, const Spot *spot)
{
    Hue hue = piece_hue(sheet->scene, spot->ground);
    Form form = piece_form(spot->ground);
    Style style = palette_on(sheet->ui, hue, sheet_backdrop(sheet, spot));
    if (form == FORM_FLOOR && sheet->rich)
        style.fg = colour_mix(style.bg, style.fg, 75);
    else if (form == FORM_FLOOR)
        style.attributes = DIM;
    else if ((form == FORM_LIQUID || form == FORM_SOLID) && sheet->rich)
        style.fg = palette_hue(sheet->ui, hue, SHADE_BASE);
    if (style.fg == style.bg && sheet->rich)
        style.fg = palette_hue(sheet->ui, hue, SHADE_DARK);
    return style;
}

static void paint_texture(const Sheet *sheet, Rect cell, const Spot *spot)
{
    Pair pair = glyph_of(sheet, spot->ground);
    Style style = scenery_style(sheet, spot);
    /* A shading character only stands in for a background colour. */
    if (sheet->rich && pair.codes[0] >= L'░' && pair.codes[0] <= L'▓')
        pair = (Pair){{' ', ' '}};
    bool sparse = pair.codes[1] == ' ';
    for (int y = 0; y < cell.h; y++) {
        for (int x = 0; x < cell.w; x++) {
            int phase = sparse && cell.w == 3 ? x != 1 - y % 2 : (x + y) % 2;
            canvas_put(sheet->ui->canvas, cell.x + x, cell.y + y, pair.codes[phase], style);
        }
    }
}

/* Pipes and fences, by the Dirs in which they join. */
static void paint_line(const Sheet *sheet, Rect cell, const Spot *spot, unsigned joins)
{
    Canvas *canvas = sheet->ui->canvas;
    const wchar_t *shapes =
        spot->ground->kind == object_kind(N_PIPE) ? L"╬═║╚══╝╩║╔║╠╗╦╣╬" : L"┼─│└──┘┴│┌│├┐┬┤┼";
    int hub_x = (cell.w - 1) / 2, hub_y = (cell.h - 1) / 2;
    Style style = scenery_style(sheet, spot);
    for (int x = 0; x < cell.w; x++)
        if (joins & 1 << (x < hub_x ? LEFT : RIGHT))
            canvas_put(canvas, cell.x + x, cell.y + hub_y, (uint32_t)shapes[1 << RIGHT], style);
    for (int y = 0; y < cell.h; y++)
        if (joins & 1 << (y < hub_y ? UP : DOWN))
            canvas_put(canvas, cell.x + hub_x, cell.y + y, (uint32_t)shapes[1 << UP], style);
    canvas_put(canvas, cell.x + hub_x, cell.y + hub_y, (uint32_t)shapes[joins], style);
}

/* Scenery needs a background colour to be a sprite, and a belt needs room for its arrow. */
static bool has_sprite(const Sheet *sheet, const Piece *ground)
{
    return sheet->rich && sheet->size.sprite > (piece_form(ground) == FORM_TRACK ? 4 : 0);
}

/* The sides of the tile show beside whatever stands on it, with its badge. A bare one bears its
 * name. */
static void paint_pad(const Sheet *sheet, Rect cell, const Spot *spot)
{
    const Ui *ui = sheet->ui;
    Hue hue = piece_hue(sheet->scene, spot->ground);
    Style style = palette_on(ui, hue, sheet_backdrop(sheet, spot));
    bool blocks = sheet->rich && ui->canvas->unicode;
    Style side = style;
    if (blocks && !(spot->ground->look.flags & LOOK_ACTIVE))
        side.fg = palette_hue(ui, hue, ui->theme == THEME_LIGHT ? SHADE_LIGHT : SHADE_DARK);
    canvas_fill(ui->canvas, (Rect){cell.x, cell.y, 1, cell.h}, blocks ? L'▌' : '[', side);
    canvas_fill(ui->canvas, (Rect){cell.x + cell.w - 1, cell.y, 1, cell.h}, blocks ? L'▐' : ']',
                side);

    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s",
             scene_word(sheet->scene, kind_word(spot->ground->kind)) + strlen("floor_"));
    int length = (int)strlen(text_upper(name));
    if (length > cell.w) { /* HVY, CLD */
        memmove(name + 1, name + length - 2, 3);
        length = 3;
    }
    style.attributes = BOLD;
    if (!spot->top)
        canvas_text(ui->canvas, cell.x + (cell.w - length + 1) / 2, cell.y + cell.h / 2, cell.w,
                    name, style);
    else
        canvas_put(ui->canvas, cell.x, cell.y, glyph_of(sheet, spot->ground).codes[0],
                   palette_block(ui, hue));
}

void paint_scenery(const Sheet *sheet, int x, int y)
{
    const Ui *ui = sheet->ui;
    const Spot *spot = sheet_spot(sheet, x, y);
    Rect cell = sheet_rect(sheet, x, y);
    Style blank = ui_style(ui, INK_FRAME);
    blank.bg = sheet_backdrop(sheet, spot);
    if (!sheet->size.sprite)
        canvas_fill(ui->canvas, cell, ' ', blank);

    if (!spot->count) {
        if (!sheet->rich || sheet->editing)
            canvas_put(ui->canvas, cell.x + (cell.w - 1) / 2, cell.y + (cell.h - 1) / 2,
                       ui->canvas->unicode ? L'·' : '.', blank);
    } else if (spot->ground && piece_form(spot->ground) == FORM_PAD) {
        paint_pad(sheet, cell, spot);
    } else if (spot->ground && !spot->top && !has_sprite(sheet, spot->ground)) {
        if (piece_form(spot->ground) == FORM_LINE && ui->canvas->unicode)
            paint_line(sheet, cell, spot, sheet_joins(sheet, x, y));
        else if (!sheet->rich || sheet_is_textured(sheet, x, y))
            paint_texture(sheet, cell, spot);
    }
}

void paint_glyph(const Sheet *sheet, Rect cell, const Piece *piece, Colour behind)
{
    Canvas *canvas = sheet->ui->canvas;
    Pair pair = glyph_of(sheet, piece);
    Style style = palette_on(sheet->ui, piece_hue(sheet->scene, piece), behind);
    style.attributes = piece->look.flags & LOOK_PLAYER ? BOLD : 0;
    int x = cell.x + (cell.w - 1) / 2, y = cell.y + (cell.h - 1) / 2;
    for (int i = 0; i < 2; i++)
        canvas_put(canvas, x + i, y, pair.codes[i], style);

    /* A tall cell has room to name it too. Of a food, the first few letters are enough. */
    enum { FEWEST_LETTERS = 4 };
    const char *name = scene_word(sheet->scene, kind_word(piece->kind));
    bool kitchen = sheet->scene->ruleset == RULES_KITCHEN;
    int room = cell.w - (kitchen ? 2 : 0), width = lesser(text_columns(name), room);
    if (cell.h > 1 && (width == text_columns(name) || (kitchen && width >= FEWEST_LETTERS)))
        canvas_span(canvas, cell.x + (cell.w - width) / 2, y + 1, name, text_fit(name, width),
                    style);
}

void paint_icon(const Sheet *sheet, int x, int y, Word noun)
{
    Piece piece = {.kind = object_kind(noun)};
    Rect cell = {x, y, 2, 1};
    Form form = piece_form(&piece);
    if (form == FORM_PAD) {
        Style style = palette_block(sheet->ui, piece_hue(sheet->scene, &piece));
        canvas_put(sheet->ui->canvas, x, y, glyph_of(sheet, &piece).codes[0], style);
    } else if (form < FORM_THING) {
        paint_texture(sheet, cell, &(Spot){.ground = &piece});
    } else {
        paint_glyph(sheet, cell, &piece, palette_surface(sheet->ui, SURFACE_PAGE));
    }
}
