/* Sprites are laid in a bitmap with four pixels to a character, which then becomes block
 * elements. All but the smallest sprites fill two pixels at a time, and so need only half blocks.
 */
#include <string.h>

#include "util/alloc.h"
#include "view/sheet.h"

/* The terminal's own foreground, which unlike COLOUR_DEFAULT shows against its background. */
enum { INK = 1 };

/* A pixel that no sprite has until it is cooked. */
enum { TOASTED = 't' };

typedef struct {
    const Sheet *sheet;
    int width, height;
    Colour *pixels;
} Bitmap;

Colour sprite_colour(const Sheet *sheet, char pixel, Hue hue, bool scenery, Colour behind)
{
    static const char ACCENTS[] = "roygcnswt";
    static const Hue ACCENT_HUES[] = {HUE_RED,   HUE_ORANGE, HUE_YELLOW, HUE_GREEN, HUE_CYAN,
                                      HUE_BROWN, HUE_SILVER, HUE_WHITE,  HUE_BROWN};
    const Ui *ui = sheet->ui;
    if (pixel == '.')
        return behind;
    if (pixel == 'k')
        return palette_surface(ui, SURFACE_GROUND);
    Shade shade = pixel == '-' || pixel == TOASTED ? SHADE_DARK
                  : pixel == '+'                   ? SHADE_LIGHT
                                                   : SHADE_BASE;
    if (scenery && ui->theme == THEME_LIGHT) /* scenery recedes, which here means paler */
        shade = SHADE_LIGHT - shade;
    const char *accent = pixel > '-' ? strchr(ACCENTS, pixel) : NULL;
    Colour colour = palette_hue(ui, accent ? ACCENT_HUES[accent - ACCENTS] : hue, shade);
    return colour ? colour : INK;
}

/* sprite_colour, remembered for one sprite. */
typedef struct {
    const Sheet *sheet;
    Hue hue;
    bool scenery;
    Colour known[128];
} Inks;

static Colour ink_for(Inks *inks, char pixel, Colour behind)
{
    Colour *known = &inks->known[pixel & 127];
    if (!*known && pixel != '.')
        *known = sprite_colour(inks->sheet, pixel, inks->hue, inks->scenery, behind);
    return pixel == '.' ? behind : *known;
}

static Colour *pixel_at(const Bitmap *bitmap, int x, int y)
{
    return &bitmap->pixels[y * bitmap->width + x];
}

static Rect cell_pixels(const Sheet *sheet, int x, int y)
{
    Rect cell = sheet_rect(sheet, x, y);
    return (Rect){2 * (cell.x - sheet->x), 2 * (cell.y - sheet->y), 2 * cell.w, 2 * cell.h};
}

/* Which of `count` equal parts of `length` holds `at`. */
static int part(int at, int length, int count)
{
    return (2 * at + 1) * count / (2 * length);
}

/* The pixel at (x, y) of a sprite that is turned to `facing` and fitted to `box`. */
static char sample(const Art *art, int side, Rect box, int x, int y, Dir facing)
{
    int width = sprite_width(side);
    bool turns = art->form == FORM_POINTER || art->form == FORM_TRACK;
    if (side > 4) { /* whole columns only */
        box.w /= 2;
        x /= 2;
    }
    if (turns && (facing == UP || facing == DOWN))
        return art_pixel(art, side, part(facing == UP ? box.h - 1 - y : y, box.h, width),
                         part(x, box.w, side));
    if ((turns || art->form == FORM_CREATURE) && facing == LEFT)
        x = box.w - 1 - x;
    return art_pixel(art, side, part(x, box.w, width), part(y, box.h, side));
}

/* A bit for each Dir in which (x, y) is within `depth` rows, or their width, of the box's edge. */
static unsigned edges(Rect box, int x, int y, int depth)
{
    return (unsigned)((x >= box.w - 2 * depth) << RIGHT | (y < depth) << UP |
                      (x < 2 * depth) << LEFT | (y >= box.h - depth) << DOWN);
}

typedef struct {
    Art art;
    int side;
    Rect box;
    Dir facing;
    unsigned joins;
    bool textured;
} Patch;

/* A wall or a lake is finished off where it ends: lit above, shaded below, round at the corners. */
static char expanse_pixel(const Patch *patch, int x, int y)
{
    unsigned open = edges(patch->box, x, y, 1) & ~patch->joins;
    char plain = art_pixel(&patch->art, patch->side, 0, 0);
    bool small = patch->side == 4, corner = open & (open - 1);
    if (corner && (!small || x == 0 || x == patch->box.w - 1))
        return '.';
    if (open & 1 << UP && (!small || plain != '-'))
        return plain == '-' ? '#' : '+';
    if (open & 1 << DOWN && !small)
        return '-';
    if (!patch->textured)
        return plain;
    int u = (patch->box.x + x) / (small ? 1 : 2), v = patch->box.y + y;
    return art_pixel(&patch->art, patch->side, u % sprite_width(patch->side), v % patch->side);
}

static char scenery_pixel(const Patch *patch, int x, int y)
{
    Form form = patch->art.form;
    if (form == FORM_SOLID || form == FORM_LIQUID)
        return expanse_pixel(patch, x, y);
    if (form == FORM_LINE && edges(patch->box, x, y, patch->box.h / 4) & ~patch->joins)
        return '.';
    return sample(&patch->art, patch->side, patch->box, x, y, patch->facing);
}

static void lay_ground(Bitmap *bitmap, int cell_x, int cell_y)
{
    const Sheet *sheet = bitmap->sheet;
    const Spot *spot = sheet_spot(sheet, cell_x, cell_y);
    const Piece *piece = sheet->rich ? spot->ground : NULL;
    if (!piece)
        return;
    Patch patch = {
        art_of(sheet->scene, kind_word(piece->kind)), lesser(sheet->size.sprite, SPRITE_ROWS),
        cell_pixels(sheet, cell_x, cell_y),           piece->facing,
        sheet_joins(sheet, cell_x, cell_y),           sheet_is_textured(sheet, cell_x, cell_y)};
    Hue hue = piece_hue(sheet->scene, piece);
    Colour backdrop = sheet_backdrop(sheet, spot),
           ground = palette_surface(sheet->ui, SURFACE_GROUND);
    /* A texture behind a thing would only muddle it. */
    bool plain =
        patch.art.form == FORM_PAD || (spot->top && (backdrop != ground || patch.side == 4));
    Inks inks = {sheet, hue, true, {0}};
    for (int y = 0; y < patch.box.h; y++) {
        for (int x = 0; x < patch.box.w; x++) {
            Colour *to = pixel_at(bitmap, patch.box.x + x, patch.box.y + y);
            *to = plain ? backdrop : ink_for(&inks, scenery_pixel(&patch, x, y), ground);
        }
    }
}

/* Cutting leaves a gap across a thing, and cooking browns its lower half. */
static char prepared(char pixel, int marks, int side, int x, int y)
{
    int gap = (side * 3 / 2 - 1 - y) / 2;
    x /= 2;
    if (marks & MARK_CUT && x >= gap && x <= gap + side / 12)
        return '.';
    return marks & MARK_COOKED && pixel != '.' && y + x % 2 > side / 2 ? TOASTED : pixel;
}

static void lay_shadow(Bitmap *bitmap, Rect box)
{
    const Ui *ui = bitmap->sheet->ui;
    Hue hue = ui->theme == THEME_LIGHT ? HUE_SILVER : HUE_BLACK;
    Colour colour = palette_hue(ui, hue, ui->theme == THEME_LIGHT ? SHADE_LIGHT : SHADE_BASE);
    for (int x = box.w / 8 * 2; x < box.w - box.w / 8 * 2; x++)
        *pixel_at(bitmap, box.x + x, box.y + box.h - 1) = colour;
}

static void lay_thing(Bitmap *bitmap, const Piece *piece, Rect cell, bool shaded)
{
    const Sheet *sheet = bitmap->sheet;
    if (!piece || kind_is_text(piece->kind))
        return;
    int side = sheet->size.sprite;
    Art art = art_of(sheet->scene, kind_word(piece->kind));
    Inks inks = {sheet, piece_hue(sheet->scene, piece), false, {0}};
    Rect box = {cell.x + cell.w / 2 - side, cell.y + (cell.h - side) / 2, 2 * side, side};
    int crop = greater(0, cell.x - box.x);
    if (piece->look.flags & LOOK_FLOATING && side > 4 && sheet->rich) {
        lay_shadow(bitmap, box);
        box.y -= 2;
    }
    for (int y = greater(0, -box.y); y < box.h; y++) {
        for (int x = crop; x < box.w - crop; x++) {
            Colour *to = pixel_at(bitmap, box.x + x, box.y + y);
            char pixel =
                prepared(sample(&art, side, box, x, y, piece->facing), piece->marks, side, x, y);
            if (shaded ? pixel != '.' : pixel == 'k' && piece->look.flags & LOOK_ASLEEP)
                pixel = '-';
            *to = ink_for(&inks, pixel, *to);
        }
    }
}

/* The commonest of four pixels that is not `other`, or `other` if all are. */
static Colour commonest(const Colour pixels[4], Colour other)
{
    Colour best = other;
    for (int i = 0, most = 0; i < 4; i++) {
        int count = 0;
        for (int j = 0; j < 4; j++)
            count += pixels[j] == pixels[i];
        if (pixels[i] != other && count > most) {
            best = pixels[i];
            most = count;
        }
    }
    return best;
}

/* A character has two colours. The backdrop stays its background wherever it can, which keeps
 * outlines true and lets a run of characters share one style, and so cost few bytes. */
static Glyph block_element(const Colour pixels[4], Colour backdrop)
{
    Colour fg = commonest(pixels, backdrop), bg = backdrop;
    bool covered = true;
    for (int i = 0; i < 4; i++)
        covered &= pixels[i] != backdrop;
    if (covered && commonest(pixels, fg) != fg) {
        bg = commonest(pixels, fg);
        if (bg == INK || (fg != INK && bg > fg)) {
            Colour swapped = fg;
            fg = bg;
            bg = swapped;
        }
    }
    unsigned shape = 0;
    for (int i = 0; i < 4; i++)
        shape |= (unsigned)(pixels[i] != bg) << i;
    return (Glyph){quarter_blocks(shape), {fg == INK ? COLOUR_DEFAULT : fg, bg, 0}};
}

static void emit_cell(const Bitmap *bitmap, int cell_x, int cell_y)
{
    const Sheet *sheet = bitmap->sheet;
    Rect box = cell_pixels(sheet, cell_x, cell_y);
    Colour backdrop = sheet_backdrop(sheet, sheet_spot(sheet, cell_x, cell_y));
    Colour ink = palette_hue(sheet->ui, HUE_PLAIN, SHADE_BASE); /* as most players are */
    for (int y = box.y; y < box.y + box.h; y += 2) {
        const Colour *upper = &bitmap->pixels[y * bitmap->width], *lower = upper + bitmap->width;
        for (int x = box.x; x < box.x + box.w; x += 2) {
            Glyph *glyph = canvas_at(sheet->ui->canvas, sheet->x + x / 2, sheet->y + y / 2);
            Colour pixels[] = {upper[x], upper[x + 1], lower[x], lower[x + 1]};
            bool bare = pixels[0] == backdrop && pixels[1] == backdrop && pixels[2] == backdrop &&
                        pixels[3] == backdrop;
            if (glyph)
                *glyph = bare ? (Glyph){' ', {ink, backdrop, 0}} : block_element(pixels, backdrop);
        }
    }
}

static void lay_things(Bitmap *bitmap, int x, int y)
{
    const Spot *spot = sheet_spot(bitmap->sheet, x, y);
    Rect cell = cell_pixels(bitmap->sheet, x, y);
    if (bitmap->sheet->rich && bitmap->sheet->size.sprite > 4)
        lay_thing(bitmap, spot->under, cell, true);
    lay_thing(bitmap, spot->top, cell, false);
}

void paint_sprites(const Sheet *sheet)
{
    Rect cells = sheet->cells;
    Bitmap bitmap = {sheet, cells.w * sheet->size.w * 2, cells.h * sheet->size.h * 2, NULL};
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
