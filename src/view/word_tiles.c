/* Word tiles, always in the terminal's own letters. A noun is a ring, a property a solid block and
 * a joining word a diamond. One in a rule is lit, an idle one is dark, and a cancelled one is in
 * lower case and underlined. */
#include <stdio.h>
#include <string.h>

#include "util/text.h"
#include "view/joints.h"
#include "view/painter.h"

typedef struct {
    const Painter *painter;
    Rect cell;
    TileShape shape;
    bool lit;
    Style face;
    Colour rim, shadow, behind;
    BrokenWord text;
    int top; /* the row of the cell on which the text starts */
} WordTile;

static TileShape shape_of(const Scene *scene, Word word)
{
    WordClass class = word_class(&scene->lexicon, word);
    if (class == CLASS_NOUN || class == CLASS_LETTER || class == CLASS_INERT)
        return SHAPE_NOUN;
    return class == CLASS_PROPERTY ? SHAPE_PROPERTY : SHAPE_JOINER;
}

static void choose_colours(WordTile *tile, Hue hue)
{
    const Ui *ui = tile->painter->ui;
    Colour raised = palette_surface(ui, SURFACE_RAISED);
    tile->face = tile->lit ? palette_block(ui, hue) : palette_on(ui, hue, raised);
    if (tile->shape == SHAPE_JOINER && tile->cell.h == 1) { /* bare, to part its neighbours */
        tile->face = tile->lit ? palette_on(ui, HUE_PLAIN, tile->behind) : ui_style(ui, INK_DIM);
        tile->face.bg = tile->behind;
        tile->face.attributes |= tile->lit ? BOLD : 0;
        return;
    }
    if (!tile->painter->rich) {
        tile->rim = tile->face.fg;
        return;
    }
    tile->rim = tile->face.bg;
    tile->shadow = tile->lit ? palette_hue(ui, hue, SHADE_DARK) : colour_mix(raised, RGB(0), 25);
    if (tile->shape == SHAPE_NOUN && (tile->cell.h > 1 || !tile->lit)) {
        tile->face = palette_on(ui, hue, palette_surface(ui, SURFACE_PAGE));
        tile->rim = tile->lit ? tile->rim : palette_surface(ui, SURFACE_LINE);
    }
    tile->face.attributes = BOLD;
}

/* The text */

static int line_column(const WordTile *tile, int line)
{
    return (tile->cell.w - text_columns(tile->text.lines[line])) / 2;
}

/* Whether a line of the text would run straight into the next cell's, which is already drawn. */
static bool touches_next(const WordTile *tile, int line)
{
    Canvas *canvas = tile->painter->ui->canvas;
    int x = tile->cell.x + tile->cell.w, y = tile->cell.y + tile->top + line;
    return text_columns(tile->text.lines[line]) == tile->cell.w && canvas_at(canvas, x - 1, y) &&
           x < canvas->width && glyph_is_letter(&canvas->glyphs[y * canvas->width + x]);
}

static bool is_crowded(const WordTile *tile)
{
    for (int line = 0; line < tile->text.count; line++)
        if (touches_next(tile, line))
            return true;
    return false;
}

static bool set_text(WordTile *tile, const char *text, int columns)
{
    BrokenWord broken;
    if (!label_break(&broken, text, columns, word_tile_rows(tile->cell.h)))
        return false;
    tile->text = broken;
    tile->top = (tile->cell.h - broken.count) / 2;
    return true;
}

/* A word that would touch the next moves down a row, or breaks, or else loses its last letter. */
static void lay_out_text(WordTile *tile, const char *text)
{
    set_text(tile, text, tile->cell.w);
    if (!is_crowded(tile))
        return;
    if (tile->text.count == 1 && tile->cell.h > 1) {
        tile->top++;
        if (!is_crowded(tile))
            return;
        tile->top--;
    }
    if (set_text(tile, text, tile->cell.w - 1))
        return;
    for (int line = 0; line < tile->text.count; line++)
        if (touches_next(tile, line))
            tile->text.lines[line][text_fit(tile->text.lines[line], tile->cell.w - 1)] = '\0';
}

/* The shape in pixels, four to a character */

/* It keeps half a character from its neighbours, and is centred on the text. */
static Rect body_of(const WordTile *tile)
{
    Rect cell = tile->cell;
    int spare_rows = cell.h - tile->text.count, left = cell.w > 4;
    Rect body = {left, 0, 2 * cell.w - 1 - left, 2 * cell.h};
    if (spare_rows) {
        body.h -= 2;
        body.y = clamped(2 * tile->top + tile->text.count - body.h / 2, 0, 2);
    }
    if (tile->text.width > cell.w - 1 - left) { /* the text needs those margins */
        body.x = 0;
        body.w = greater(body.w + left, 2 * tile->text.width);
    }
    return body;
}

/* How many pixels each end of a row of the body lacks. */
static int indent(const WordTile *tile, Rect body, int y)
{
    int from_edge = lesser(y, body.h - 1 - y);
    if (tile->shape == SHAPE_PROPERTY || body.h <= 2)
        return 0;
    if (tile->shape == SHAPE_NOUN)
        return from_edge == 0 ? 1 + 2 * (body.h > 6) : from_edge == 1 && body.h > 6;
    int slope = body.h / 2 - tile->text.count;
    return slope > from_edge ? (slope - from_edge) * (body.w - 4) / (2 * slope + 1) : 0;
}

enum { TALLEST_BODY = 16 };

typedef struct {
    Rect box;
    int indents[TALLEST_BODY];
} Outline;

static Outline outline_of(const WordTile *tile)
{
    Outline outline = {.box = body_of(tile)};
    outline.box.h = lesser(outline.box.h, TALLEST_BODY);
    for (int y = 0; y < outline.box.h; y++)
        outline.indents[y] = indent(tile, outline.box, y);
    return outline;
}

static bool is_inside(const Outline *outline, int x, int y)
{
    x -= outline->box.x;
    y -= outline->box.y;
    return y >= 0 && y < outline->box.h && lesser(x, outline->box.w - 1 - x) >= outline->indents[y];
}

/* A spare row of pixels beneath the body is a property's shadow, or a low noun's underline. */
static Colour tile_pixel(const WordTile *tile, const Outline *outline, int x, int y)
{
    Rect body = outline->box;
    bool low = body.h <= 2;
    if (!is_inside(outline, x, y)) {
        bool beneath = body.y == 0 && y == body.h && is_inside(outline, x, y - 1);
        if (!beneath || tile->shape == SHAPE_JOINER || (tile->shape == SHAPE_NOUN && !low))
            return tile->behind;
        return tile->shape == SHAPE_NOUN ? tile->rim : low ? tile->face.bg : tile->shadow;
    }
    if (tile->shape != SHAPE_NOUN || low || body.h == 2 * tile->cell.h)
        return tile->face.bg;
    bool within = is_inside(outline, x - 1, y) && is_inside(outline, x + 1, y) &&
                  is_inside(outline, x, y - 1) && is_inside(outline, x, y + 1);
    return within ? tile->face.bg : tile->rim;
}

static void paint_in_pixels(const WordTile *tile)
{
    Rect cell = tile->cell;
    Outline outline = outline_of(tile);
    for (int y = 0; y < cell.h; y++) {
        for (int x = 0; x < cell.w; x++) {
            Colour pixels[4];
            bool any = false;
            for (int i = 0; i < 4; i++) {
                pixels[i] = tile_pixel(tile, &outline, 2 * x + i % 2, 2 * y + i / 2);
                any |= pixels[i] != tile->behind;
            }
            if (any)
                put_pixels(tile->painter->ui->canvas, cell.x + x, cell.y + y, pixels, tile->behind);
        }
    }
}

/* The shape in line-drawing characters or ASCII, where there are no pixels */

static void paint_edge(const WordTile *tile, int y, const wchar_t ends[2], wchar_t middle)
{
    Canvas *canvas = tile->painter->ui->canvas;
    Rect row = {tile->cell.x, tile->cell.y + y, tile->cell.w - (tile->cell.h == 2), 1};
    Style style = {tile->rim, tile->behind, tile->lit && !tile->painter->rich ? BOLD : 0};
    if (middle)
        canvas_fill(canvas, row, (uint32_t)middle, style);
    canvas_put(canvas, row.x, row.y, (uint32_t)ends[0], style);
    canvas_put(canvas, row.x + row.w - 1, row.y, (uint32_t)ends[1], style);
}

static void paint_in_lines(const WordTile *tile)
{
    /* The corners above, the corners below, the sides, and the lines between the corners. */
    static const wchar_t *const PARTS[][3] = {
        [SHAPE_NOUN] = {L"..''()-", L"┌┐└┘││─", L"╭╮╰╯││─"},
        [SHAPE_PROPERTY] = {L"====[]=", L"╔╗╚╝║║═", L"╔╗╚╝║║═"},
        [SHAPE_JOINER] = {L"    <> ", L"    <> ", L"    <> "},
    };
    const Canvas *canvas = tile->painter->ui->canvas;
    const wchar_t *parts = PARTS[tile->shape][canvas->unicode + canvas_has_blocks(canvas)];
    if (tile->shape == SHAPE_NOUN && tile->lit && canvas_has_blocks(canvas))
        parts = L"┏┓┗┛┃┃━";
    int below = tile->top + tile->text.count;
    int last = lesser(tile->cell.h - 1, below + tile->top - (tile->top > 0));
    canvas_fill(tile->painter->ui->canvas, tile->cell, ' ', (Style){tile->rim, tile->behind, 0});
    for (int y = 0; y <= last; y++) {
        bool beside_text = y >= tile->top && y < below;
        if (!beside_text && (y == 0 || y == last))
            paint_edge(tile, y, parts + (y ? 2 : 0), parts[6]);
        else if (tile->cell.h > 2 && tile->text.width <= tile->cell.w - 2 &&
                 (beside_text || tile->shape != SHAPE_JOINER))
            paint_edge(tile, y, parts + 4, 0);
    }
}

/* In three rows a ring of pixels would be thicker than the word. */
static bool is_small_ring(const WordTile *tile)
{
    return tile->shape == SHAPE_NOUN && tile->cell.h == 3;
}

void paint_tile(const Painter *painter, Rect cell, TileFace face, Colour behind)
{
    Canvas *canvas = painter->ui->canvas;
    WordTile tile = {painter, cell, face.shape, face.lit, .behind = behind};
    if (is_small_ring(&tile) && painter->rich)
        tile.behind = palette_surface(painter->ui, SURFACE_PAGE);
    choose_colours(&tile, face.hue);
    lay_out_text(&tile, face.text);
    if (face.cancelled)
        tile.face.attributes |= UNDERLINE;

    if (!painter->rich || !canvas_has_blocks(canvas) || is_small_ring(&tile))
        paint_in_lines(&tile);
    else if (cell.h > 1)
        paint_in_pixels(&tile);
    else
        canvas_fill(canvas, cell, ' ', (Style){tile.face.fg, behind, 0});
    for (int line = 0; line < tile.text.count; line++)
        canvas_text(canvas, cell.x + line_column(&tile, line), cell.y + tile.top + line, cell.w,
                    tile.text.lines[line], tile.face);
}

/* In one row a noun is capitalised, since its shape cannot show what it is. */
void paint_word_tile(const Painter *painter, Rect cell, const Piece *piece, Colour behind)
{
    Word word = kind_word(piece->kind);
    const char *label = painter->labels.of[word];
    char text[MAX_NAME + 1];
    snprintf(text, sizeof text, "%s", *label ? label : scene_word(painter->scene, word));
    bool cancelled = piece->look.flags & LOOK_CANCELLED;
    TileFace face = {text_upper(text), shape_of(painter->scene, word),
                     cancelled ? HUE_RED : piece_hue(painter->scene, piece),
                     piece->look.flags & LOOK_ACTIVE && !cancelled, cancelled};
    if (cancelled)
        text_lower(text);
    else if (*text && painter->size.h == 1 && face.shape == SHAPE_NOUN)
        text_lower(text + 1);
    paint_tile(painter, cell, face, behind);
}
