/* Sprites are laid in a bitmap with two pixels to a character, which then becomes half blocks. */
#include <string.h>

#include "util/alloc.h"
#include "view/sheet.h"

/* The terminal's own foreground, which unlike COLOUR_DEFAULT shows against its background. */
enum { INK = 1 };

typedef struct {
    const Sheet *sheet;
    int width, height;
    Colour *pixels;
} Bitmap;

Colour sprite_colour(const Sheet *sheet, char pixel, Hue hue, bool scenery, Colour behind)
{
    static const char ACCENTS[] = "roygcnsw";
    static const Hue ACCENT_HUES[] = {HUE_RED,  HUE_ORANGE, HUE_YELLOW, HUE_GREEN,
                                      HUE_CYAN, HUE_BROWN,  HUE_SILVER, HUE_WHITE};
    const Ui *ui = sheet->ui;
    if (pixel == '.')
        return behind;
    if (pixel == 'k')
        return palette_surface(ui, SURFACE_GROUND);
    Shade shade = pixel == '-' ? SHADE_DARK : pixel == '+' ? SHADE_LIGHT : SHADE_BASE;
    if (scenery && ui->theme == THEME_LIGHT) /* scenery recedes, which here means paler */
        shade = SHADE_LIGHT - shade;
    const char *accent = pixel > '-' ? strchr(ACCENTS, pixel) : NULL;
    Colour colour = palette_hue(ui, accent ? ACCENT_HUES[accent - ACCENTS] : hue, shade);
    return colour ? colour : INK;
}

static Colour *pixel_at(const Bitmap *bitmap, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height;
    return inside ? &bitmap->pixels[y * bitmap->width + x] : NULL;
}

static Rect cell_pixels(const Sheet *sheet, int x, int y)
{
    Rect cell = sheet_rect(sheet, x, y);
    return (Rect){cell.x - sheet->x, 2 * (cell.y - sheet->y), cell.w, 2 * cell.h};
}

/* The pixel at (x, y) of a sprite that is turned to `facing` and fitted to `box`. */
static char sample(const Art *art, int side, Rect box, int x, int y, Dir facing)
{
    int u = (2 * x + 1) * side / (2 * box.w), v = (2 * y + 1) * side / (2 * box.h);
    bool turns = art->form == FORM_POINTER || art->form == FORM_TRACK;
    if (turns && facing == UP)
        return art_pixel(art, side, side - 1 - v, u);
    if (turns && facing == DOWN)
        return art_pixel(art, side, v, u);
    if ((turns || art->form == FORM_CREATURE) && facing == LEFT)
        u = side - 1 - u;
    return art_pixel(art, side, u, v);
}

/* A bit for each Dir in which (x, y) is within `depth` of the box's edge. */
static unsigned edges(Rect box, int x, int y, int depth)
{
    return (unsigned)((x >= box.w - depth) << RIGHT | (y < depth) << UP | (x < depth) << LEFT |
                      (y >= box.h - depth) << DOWN);
}

/* The texture runs on from cell to cell, and is finished off where the scenery ends. */
static char expanse_pixel(const Art *art, int side, Rect box, int x, int y, unsigned joins)
{
    unsigned open = edges(box, x, y, 1) & ~joins;
    char pixel = art_pixel(art, side, (box.x + x) % side, (box.y + y) % side);
    bool corner = open & (open - 1), dark = art_pixel(art, side, 0, 0) == '-';
    if (corner && (side > 4 || art->form == FORM_LIQUID))
        return '.';
    if (open & 1 << UP && (side > 4 || art->form == FORM_SOLID))
        return dark ? '#' : '+';
    return open & 1 << DOWN && side > 4 ? '-' : pixel;
}

static char scenery_pixel(const Art *art, int side, Rect box, int x, int y, Dir facing,
                          unsigned joins)
{
    if (art->form == FORM_SOLID || art->form == FORM_LIQUID)
        return expanse_pixel(art, lesser(side, SPRITE_ROWS), box, x, y, joins);
    if (art->form == FORM_LINE && edges(box, x, y, box.h / 4) & ~joins)
        return '.';
    return sample(art, side > SPRITE_ROWS ? side / 2 : side, box, x, y, facing);
}

static void lay_ground(Bitmap *bitmap, int cell_x, int cell_y)
{
    const Sheet *sheet = bitmap->sheet;
    const Spot *spot = sheet_spot(sheet, cell_x, cell_y);
    const Piece *piece = sheet->rich ? spot->ground : NULL;
    if (!piece)
        return;
    Art art = art_of(sheet->scene, kind_word(piece->kind));
    Hue hue = piece_hue(sheet->scene, piece);
    Rect box = cell_pixels(sheet, cell_x, cell_y);
    unsigned joins = sheet_joins(sheet, cell_x, cell_y);
    Colour backdrop = sheet_backdrop(sheet, spot);
    /* A texture behind a thing would only muddle it. */
    bool plain =
        art.form == FORM_PAD || (spot->top && art.form != FORM_LINE && art.form != FORM_TRACK);
    for (int y = 0; y < box.h; y++) {
        for (int x = 0; x < box.w; x++) {
            Colour *to = pixel_at(bitmap, box.x + x, box.y + y);
            char pixel = scenery_pixel(&art, sheet->size.sprite, box, x, y, piece->facing, joins);
            *to = plain ? backdrop : sprite_colour(sheet, pixel, hue, true, *to);
        }
    }
}

/* Cutting leaves a gap across a thing, and cooking leaves the lines of the grill. */
static char prepared(char pixel, int marks, Rect box, int x, int y)
{
    if (marks & MARK_CUT && x == box.w * 3 / 4 - 1 - y * box.w / (2 * box.h) + box.w / 8)
        return '.';
    return marks & MARK_COOKED && pixel != '.' && (x + y) % 3 == 0 ? 'n' : pixel;
}

static void lay_shadow(Bitmap *bitmap, Rect box)
{
    const Ui *ui = bitmap->sheet->ui;
    Hue hue = ui->theme == THEME_LIGHT ? HUE_SILVER : HUE_BLACK;
    Colour colour = palette_hue(ui, hue, ui->theme == THEME_LIGHT ? SHADE_LIGHT : SHADE_BASE);
    for (int x = box.w / 4; x < box.w - box.w / 4; x++)
        *pixel_at(bitmap, box.x + x, box.y + box.h - 1) = colour;
}

static void lay_thing(Bitmap *bitmap, const Piece *piece, Rect cell)
{
    const Sheet *sheet = bitmap->sheet;
    if (!piece || kind_is_text(piece->kind))
        return;
    int side = sheet->size.sprite;
    Art art = art_of(sheet->scene, kind_word(piece->kind));
    Hue hue = piece_hue(sheet->scene, piece);
    Rect box = rect_centred(cell, side, side);
    if (piece->look.flags & LOOK_FLOATING && side > 4 && sheet->rich) {
        lay_shadow(bitmap, box);
        box.y -= 2;
    }
    for (int y = 0; y < box.h; y++) {
        for (int x = 0; x < box.w; x++) {
            Colour *to = pixel_at(bitmap, box.x + x, box.y + y);
            char pixel =
                prepared(sample(&art, side, box, x, y, piece->facing), piece->marks, box, x, y);
            if (pixel == 'k' && piece->look.flags & LOOK_ASLEEP)
                pixel = '-';
            if (to)
                *to = sprite_colour(sheet, pixel, hue, false, *to);
        }
    }
}

/* Keeps the backdrop as the background wherever it can: a run in one style costs few bytes. */
static Glyph half_blocks(Colour upper, Colour lower, Colour backdrop)
{
    Glyph glyph = {L'▀', {upper, lower, 0}};
    if (upper == lower)
        glyph = (Glyph){upper == backdrop ? ' ' : L'█', {upper, backdrop, 0}};
    else if (upper == backdrop || lower == INK ||
             (lower != backdrop && upper != INK && lower > upper))
        glyph = (Glyph){L'▄', {lower, upper, 0}};
    if (glyph.style.fg == INK)
        glyph.style.fg = COLOUR_DEFAULT;
    return glyph;
}

static void emit_cell(const Bitmap *bitmap, int cell_x, int cell_y)
{
    const Sheet *sheet = bitmap->sheet;
    Rect box = cell_pixels(sheet, cell_x, cell_y);
    Colour backdrop = sheet_backdrop(sheet, sheet_spot(sheet, cell_x, cell_y));
    for (int y = box.y; y < box.y + box.h; y += 2) {
        const Colour *upper = &bitmap->pixels[y * bitmap->width], *lower = upper + bitmap->width;
        for (int x = box.x; x < box.x + box.w; x++) {
            Glyph *glyph = canvas_at(sheet->ui->canvas, sheet->x + x, sheet->y + y / 2);
            if (glyph)
                *glyph = half_blocks(upper[x], lower[x], backdrop);
        }
    }
}

static void lay_things(Bitmap *bitmap, int x, int y)
{
    const Spot *spot = sheet_spot(bitmap->sheet, x, y);
    Rect cell = cell_pixels(bitmap->sheet, x, y);
    if (bitmap->sheet->rich && bitmap->sheet->size.sprite > 4)
        lay_thing(bitmap, spot->under, cell);
    lay_thing(bitmap, spot->top, cell);
}

void paint_sprites(const Sheet *sheet)
{
    Rect cells = sheet->cells;
    Bitmap bitmap = {sheet, cells.w * sheet->size.w, cells.h * sheet->size.h * 2, NULL};
    size_t count = (size_t)bitmap.width * (size_t)bitmap.height;
    bitmap.pixels = xmalloc(count * sizeof(Colour));
    Colour ground = palette_surface(sheet->ui, SURFACE_GROUND);
    for (size_t i = 0; i < count; i++)
        bitmap.pixels[i] = ground;

    /* Row by row, so that what floats overlaps the cell above it. */
    for (int y = cells.y; y < cells.y + cells.h; y++) {
        for (int x = cells.x; x < cells.x + cells.w; x++) {
            lay_ground(&bitmap, x, y);
            lay_things(&bitmap, x, y);
        }
    }
    for (int y = cells.y; y < cells.y + cells.h; y++)
        for (int x = cells.x; x < cells.x + cells.w; x++)
            emit_cell(&bitmap, x, y);
    free(bitmap.pixels);
}
