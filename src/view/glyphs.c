/* Objects and scenery as characters, for small cells and plain terminals. */
#include <stdio.h>
#include <string.h>

#include "util/text.h"
#include "util/utf8.h"
#include "view/painter.h"

typedef struct {
    uint32_t codes[2];
} Pair;

static Pair glyph_of(const Painter *painter, const Piece *piece)
{
    Word noun = kind_word(piece->kind);
    Art art = art_of(painter->scene, noun);
    char initials[MAX_NAME + 1];
    const char *text = ui_symbol(painter->ui, art.glyph, art.ascii);
    if (!text) {
        const char *label = painter->initials.of[noun];
        snprintf(initials, sizeof initials, "%s",
                 *label ? label : scene_word(painter->scene, noun));
        text = text_lower(initials);
    }
    if (noun == N_BELT) {
        uint32_t arrow = (uint32_t)(text == art.ascii ? L">^<v" : L"▸▴◂▾")[piece->facing & 3];
        return (Pair){{arrow, painter->size.w > 2 ? ' ' : arrow}};
    }
    uint32_t first = utf8_next(&text);
    return (Pair){{first, *text ? utf8_next(&text) : ' '}};
}

static Style scenery_style(const Painter *painter, const CellView *view)
{
    Hue hue = piece_hue(painter->scene, view->ground);
    Form form = piece_form(painter->scene, view->ground);
    Style style = palette_on(painter->ui, hue, painter_backdrop(painter, view));
    if (view->ground->look.flags & LOOK_PLAYER && !painter->size.sprite)
        style.attributes = REVERSE;
    else if (form == FORM_FLOOR && painter->rich)
        style.fg = colour_mix(style.bg, style.fg, 75);
    else if (form == FORM_FLOOR)
        style.attributes = DIM;
    else if ((form == FORM_LIQUID || form == FORM_SOLID) && painter->rich)
        style.fg = palette_hue(painter->ui, hue, SHADE_BASE);
    if (style.fg == style.bg && painter->rich)
        style.fg = palette_hue(painter->ui, hue, SHADE_DARK);
    return style;
}

static void paint_texture(const Painter *painter, Rect cell, const CellView *view)
{
    Pair pair = glyph_of(painter, view->ground);
    Style style = scenery_style(painter, view);
    /* A shading character only stands in for a background colour. */
    if (painter->rich && pair.codes[0] >= L'░' && pair.codes[0] <= L'▓')
        pair = (Pair){{' ', ' '}};
    bool sparse = pair.codes[1] == ' ';
    int drift = painter_stirs(painter, view->ground) ? painter->phase / 2 % 2 : 0;
    for (int y = 0; y < cell.h; y++) {
        for (int x = 0; x < cell.w; x++) {
            int phase = sparse && cell.w == 3 ? x != 1 - y % 2 : (x + y + drift) % 2;
            canvas_put(painter->ui->canvas, cell.x + x, cell.y + y, pair.codes[phase], style);
        }
    }
}

/* Pipes, fences and paths, by the Dirs in which they join. */
static void paint_line(const Painter *painter, Rect cell, const CellView *view, unsigned joins)
{
    Canvas *canvas = painter->ui->canvas;
    Word noun = kind_word(view->ground->kind);
    const wchar_t *shapes = noun == N_PIPE ? L"╬═║╚══╝╩║╔║╠╗╦╣╬"
                            : noun == N_LINE && canvas_has_blocks(canvas) ? L"╋━┃┗━━┛┻┃┏┃┣┓┳┫╋"
                                                                          : L"┼─│└──┘┴│┌│├┐┬┤┼";
    int hub_x = (cell.w - 1) / 2, hub_y = (cell.h - 1) / 2;
    Style style = scenery_style(painter, view);
    for (int x = 0; x < cell.w; x++)
        if (joins & 1 << (x < hub_x ? LEFT : RIGHT))
            canvas_put(canvas, cell.x + x, cell.y + hub_y, (uint32_t)shapes[1 << RIGHT], style);
    for (int y = 0; y < cell.h; y++)
        if (joins & 1 << (y < hub_y ? UP : DOWN))
            canvas_put(canvas, cell.x + hub_x, cell.y + y, (uint32_t)shapes[1 << UP], style);
    canvas_put(canvas, cell.x + hub_x, cell.y + hub_y, (uint32_t)shapes[joins], style);
}

/* Scenery needs a background colour to be a sprite, and a belt needs room for its arrow. A map's
 * path is clearest as a line of characters. */
bool scenery_has_sprite(const Painter *painter, const Piece *ground)
{
    return painter->rich && ground->kind != object_kind(N_LINE) &&
           painter->size.sprite > (piece_form(painter->scene, ground) == FORM_TRACK ? 4 : 0);
}

/* A kitchen floor tile. Its sides show beside whatever stands on it, with its badge. A bare one
 * bears its name. */
static void paint_pad(const Painter *painter, Rect cell, const CellView *view)
{
    const Ui *ui = painter->ui;
    Hue hue = piece_hue(painter->scene, view->ground);
    Style style = palette_on(ui, hue, painter_backdrop(painter, view));
    bool blocks = painter->rich && canvas_has_blocks(ui->canvas);
    Style side = style;
    if (blocks && !(view->ground->look.flags & LOOK_ACTIVE))
        side.fg = palette_hue(ui, hue, ui->theme == THEME_LIGHT ? SHADE_LIGHT : SHADE_DARK);
    canvas_fill(ui->canvas, (Rect){cell.x, cell.y, 1, cell.h}, blocks ? L'▌' : '[', side);
    canvas_fill(ui->canvas, (Rect){cell.x + cell.w - 1, cell.y, 1, cell.h}, blocks ? L'▐' : ']',
                side);

    char name[MAX_NAME + 1];
    snprintf(name, sizeof name, "%s",
             scene_word(painter->scene, kind_word(view->ground->kind)) + strlen("floor_"));
    int length = (int)strlen(text_upper(name));
    if (length > cell.w) { /* HVY, CLD */
        memmove(name + 1, name + length - 2, 3);
        length = 3;
    }
    style.attributes = BOLD;
    if (!view->top)
        canvas_text(ui->canvas, cell.x + (cell.w - length + 1) / 2, cell.y + cell.h / 2, cell.w,
                    name, style);
    else
        canvas_put(ui->canvas, cell.x, cell.y, glyph_of(painter, view->ground).codes[0],
                   palette_block(ui, hue));
}

void paint_scenery(const Painter *painter, int x, int y)
{
    const Ui *ui = painter->ui;
    const CellView *view = painter_cell(painter, x, y);
    Rect cell = painter_rect(painter, x, y);
    Style blank = painter->blank;
    blank.bg = painter_backdrop(painter, view);
    if (!painter->size.sprite)
        canvas_fill(ui->canvas, cell, ' ', blank);

    if (!view->count) {
        if (painter->rich && !painter->editing)
            paint_ground(painter, x, y);
        else
            canvas_put(ui->canvas, cell.x + (cell.w - 1) / 2, cell.y + (cell.h - 1) / 2,
                       ui->canvas->unicode ? L'·' : '.', blank);
    } else if (view->ground && piece_form(painter->scene, view->ground) == FORM_PAD) {
        paint_pad(painter, cell, view);
    } else if (view->ground && !view->top && !scenery_has_sprite(painter, view->ground)) {
        if (piece_form(painter->scene, view->ground) == FORM_LINE && ui->canvas->unicode)
            paint_line(painter, cell, view, painter_joins(painter, x, y));
        else if (!painter->rich || painter_is_textured(painter, x, y))
            paint_texture(painter, cell, view);
    }
}

void paint_glyph(const Painter *painter, Rect cell, const Piece *piece, Colour behind)
{
    Canvas *canvas = painter->ui->canvas;
    Pair pair = glyph_of(painter, piece);
    Style style = palette_on(painter->ui, piece_hue(painter->scene, piece), behind);
    if (piece->look.flags & LOOK_PLAYER)
        style.attributes = piece_is_mine(painter->scene, piece) ? REVERSE : BOLD;
    if (style.attributes == REVERSE && painter->rich) /* the same look, in fewer bytes */
        style = (Style){style.bg, style.fg, 0};
    int x = cell.x + (cell.w - 1) / 2, y = cell.y + (cell.h - 1) / 2;
    for (int i = 0; i < 2 && pair.codes[i] != ' '; i++)
        canvas_put(canvas, x + i, y, pair.codes[i], style);

    /* A tall cell has room to name it too. Of a food, the first few letters are enough. */
    enum { FEWEST_LETTERS = 4 };
    const char *name = scene_word(painter->scene, kind_word(piece->kind));
    bool kitchen = painter->scene->ruleset == RULES_KITCHEN;
    int room = cell.w - (kitchen ? 2 : 0), width = lesser(text_columns(name), room);
    if (cell.h > 1 && (width == text_columns(name) || (kitchen && width >= FEWEST_LETTERS)))
        canvas_span(canvas, cell.x + (cell.w - width) / 2, y + 1, name, text_fit(name, width),
                    style);
}

void paint_icon(const Painter *painter, int x, int y, Word noun)
{
    Piece piece = {.kind = object_kind(noun)};
    Rect cell = {x, y, 2, 1};
    Form form = piece_form(painter->scene, &piece);
    if (form == FORM_PAD) {
        Style style = palette_block(painter->ui, piece_hue(painter->scene, &piece));
        canvas_put(painter->ui->canvas, x, y, glyph_of(painter, &piece).codes[0], style);
    } else if (form < FORM_THING) {
        paint_texture(painter, cell,
                      &(CellView){.ground = &piece, .floor = ground_colour(painter, 0, 0)});
    } else {
        paint_glyph(painter, cell, &piece, palette_surface(painter->ui, SURFACE_PAGE));
    }
}
