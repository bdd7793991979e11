/* Sprites are laid in a bitmap with four pixels to a character, which then becomes block
 * elements. All but the smallest sprites fill two pixels at a time, and so need only half blocks.
 */
#include <string.h>

#include "util/alloc.h"
#include "view/painter.h"

/* The terminal's own foreground, which unlike COLOUR_DEFAULT shows against its background. */
enum { INK = 1 };

/* Pixels that no sprite has until it is cooked, or deadly. */
enum { CHARRED = 't', DANGER = 'r' };

typedef struct {
    const Painter *painter;
    int width, height;
    Colour *pixels;
} Bitmap;

Colour sprite_colour(const Painter *painter, char pixel, Hue hue, bool scenery, Colour behind)
{
    static const char ACCENTS[] = "roygcnswt";
    static const Hue ACCENT_HUES[] = {HUE_RED,   HUE_ORANGE, HUE_YELLOW, HUE_GREEN, HUE_CYAN,
                                      HUE_BROWN, HUE_SILVER, HUE_WHITE,  HUE_BROWN};
    const Ui *ui = painter->ui;
    if (pixel == '.')
        return behind;
    if (pixel == 'k')
        return palette_surface(ui, SURFACE_GROUND);
    Shade shade = pixel == '-' || pixel == CHARRED ? SHADE_DARK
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
    const Painter *painter;
    Hue hue;
    bool scenery;
    Colour known[128];
} Inks;

static Colour ink_for(Inks *inks, char pixel, Colour behind)
{
    Colour *known = &inks->known[pixel & 127];
    if (!*known && pixel != '.')
        *known = sprite_colour(inks->painter, pixel, inks->hue, inks->scenery, behind);
    return pixel == '.' ? behind : *known;
}

static Colour *pixel_at(const Bitmap *bitmap, int x, int y)
{
    return &bitmap->pixels[y * bitmap->width + x];
}

static Rect cell_pixels(const Painter *painter, int x, int y)
{
    Rect cell = painter_rect(painter, x, y);
    return (Rect){2 * (cell.x - painter->x), 2 * (cell.y - painter->y), 2 * cell.w, 2 * cell.h};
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
    bool textured, deadly;
    int drift; /* of its texture, in pixels */
} Patch;

/* A wall or a lake is finished off where it ends: lit above, shaded below, round at the corners.
 * A deadly one has a dashed red edge. */
static char area_pixel(const Patch *patch, int x, int y)
{
    unsigned open = edges(patch->box, x, y, 1) & ~patch->joins;
    char plain = art_pixel(&patch->art, patch->side, 0, 0);
    bool small = patch->side == 4, corner = open & (open - 1);
    if (corner && (!small || x == 0 || x == patch->box.w - 1))
        return '.';
    if (open && patch->deadly && (x / 2 + y) % 2 == 0)
        return DANGER;
    if (open & 1 << UP && (!small || plain != '-'))
        return plain == '-' ? '#' : '+';
    if (open & 1 << DOWN && !small)
        return '-';
    if (!patch->textured)
        return plain;
    int u = (patch->box.x + x) / (small ? 1 : 2) + patch->drift, v = patch->box.y + y;
    return art_pixel(&patch->art, patch->side, u % sprite_width(patch->side), v % patch->side);
}

static char scenery_pixel(const Patch *patch, int x, int y)
{
    Form form = patch->art.form;
    if (form == FORM_SOLID || form == FORM_LIQUID)
        return area_pixel(patch, x, y);
    if (form == FORM_LINE && edges(patch->box, x, y, patch->box.h / 4) & ~patch->joins)
        return '.';
    return sample(&patch->art, patch->side, patch->box, x, y, patch->facing);
}

static void fill(Bitmap *bitmap, Rect box, Colour colour)
{
    for (int y = box.y; y < box.y + box.h; y++)
        for (int x = box.x; x < box.x + box.w; x++)
            *pixel_at(bitmap, x, y) = colour;
}

enum { ALL_SIDES = 15 };

static void lay_ground(Bitmap *bitmap, int cell_x, int cell_y)
{
    const Painter *painter = bitmap->painter;
    const CellView *view = painter_cell(painter, cell_x, cell_y);
    const Piece *piece = painter->rich ? view->ground : NULL;
    if (!piece) {
        fill(bitmap, cell_pixels(painter, cell_x, cell_y), view->floor);
        return;
    }
    static const int SWAY[] = {0, 1, 2, 1};
    Patch patch = {.art = art_of(painter->scene, kind_word(piece->kind)),
                   .side = lesser(painter->size.sprite, SPRITE_ROWS),
                   .box = cell_pixels(painter, cell_x, cell_y),
                   .facing = piece->facing,
                   .joins = painter_joins(painter, cell_x, cell_y),
                   .textured = painter_is_textured(painter, cell_x, cell_y),
                   .deadly = piece_is_deadly(&painter->stakes, piece),
                   .drift = painter_stirs(painter, piece) ? SWAY[painter->phase % 4] : 0};
    Hue hue = piece_hue(painter->scene, piece);
    Colour backdrop = painter_backdrop(painter, view), ground = view->floor;
    /* A texture behind a thing would only muddle it. */
    bool plain =
        patch.art.form == FORM_PAD ||
        (view->top && (backdrop != ground || (patch.side == 4 && patch.art.form != FORM_LINE)));
    if (plain || !scenery_has_sprite(painter, piece) ||
        (!patch.textured && patch.joins == ALL_SIDES)) {
        fill(bitmap, patch.box, backdrop);
        return;
    }
    Inks inks = {painter, hue, true, {0}};
    for (int y = 0; y < patch.box.h; y++) {
        for (int x = 0; x < patch.box.w; x++) {
            Colour *to = pixel_at(bitmap, patch.box.x + x, patch.box.y + y);
            *to = ink_for(&inks, scenery_pixel(&patch, x, y), ground);
        }
    }
}

/* A thing as it is drawn this frame. */
typedef struct {
    const Piece *piece;
    Art art;
    int side;
    Rect box;
    bool mirrored, stepping, eyes_shut;
} Pose;

/* A creature has its back to us when it faces up, and lowers its eyes when it faces down. Its
 * feet are together on every other cell. */
static char creature_pixel(const Pose *pose, int x, int y)
{
    Dir facing = pose->piece->facing;
    int dot = greater(1, pose->side / 6), across = pose->side == 4 ? 1 : 2 * dot;
    if (pose->stepping && y >= pose->side - dot)
        x += x < pose->box.w / 2 ? -across : across;
    if (x < 0 || x >= pose->box.w)
        return '.';
    char pixel = sample(&pose->art, pose->side, pose->box, x, y, facing);
    if (facing == DOWN && pixel != '.') {
        bool below_eye =
            y > 0 && sample(&pose->art, pose->side, pose->box, x, y - 1, facing) == 'k';
        return (char)(below_eye ? 'k' : pixel == 'k' ? '#' : pixel);
    }
    return pixel == 'k' && facing == UP ? '#' : pixel;
}

/* Cut food is in two halves that have slid apart, with pale cut faces. */
static char cut_pixel(const Pose *pose, int x, int y)
{
    int slide = 2 * greater(1, pose->side / 8), middle = pose->box.w / 2;
    int from = x < middle ? x : x - slide;
    y -= x < middle || pose->side == 4 ? 0 : slide / 2;
    if ((from < middle) != (x < middle) || from < 0 || from >= pose->box.w || y < 0)
        return '.';
    char pixel = sample(&pose->art, pose->side, pose->box, from, y, RIGHT);
    return pixel != '.' && pose->side > 4 && from >= middle - 2 && from < middle + 2 ? 'w' : pixel;
}

/* Cooked food has the diagonal stripes of a grill. */
static char pose_pixel(const Pose *pose, int x, int y)
{
    int marks = pose->piece->marks;
    char pixel;
    if (marks & MARK_CUT)
        pixel = cut_pixel(pose, x, y);
    else if (x < 0 || x >= pose->box.w)
        pixel = '.';
    else if (pose->art.form == FORM_CREATURE)
        pixel = creature_pixel(pose, x, y);
    else
        pixel = sample(&pose->art, pose->side, pose->box, pose->mirrored ? pose->box.w - 1 - x : x,
                       y, pose->piece->facing);
    if (marks & MARK_COOKED && pixel != '.' &&
        (x / 2 + y + 3) / greater(1, pose->side / 8) % (pose->side > 8 ? 5 : 4) == 0)
        return CHARRED;
    return pixel == 'k' && pose->eyes_shut ? '-' : pixel;
}

static Pose pose_for(const Painter *painter, const Piece *piece, Rect cell)
{
    enum { BLINK_EVERY = 9 };
    int side = painter->size.sprite, phase = painter->phase;
    Pose pose = {piece, art_of(painter->scene, kind_word(piece->kind)), side,
                 .box = {cell.x + (cell.w / 2 - side) / 2 * 2, cell.y + (cell.h - side) / 2,
                         2 * side, side}};
    if (side == 4)
        pose.box.x = cell.x + cell.w / 2 - side;
    bool walks = piece->look.flags & (LOOK_PLAYER | LOOK_DIRECTED);
    pose.stepping = walks && (piece->x + piece->y) % 2 && painter->scene->ruleset == RULES_WORDS;
    pose.eyes_shut =
        piece_is(piece, W_PET) || piece->look.flags & LOOK_ASLEEP ||
        (pose.art.form == FORM_CREATURE && phase && (phase + piece->serial) % BLINK_EVERY == 0);
    pose.mirrored = pose.art.form == FORM_FLAME && phase % 2;
    return pose;
}

static void lay_shadow(Bitmap *bitmap, Rect box)
{
    const Ui *ui = bitmap->painter->ui;
    Hue hue = ui->theme == THEME_LIGHT ? HUE_SILVER : HUE_BLACK;
    Colour colour = palette_hue(ui, hue, ui->theme == THEME_LIGHT ? SHADE_LIGHT : SHADE_BASE);
    for (int x = box.w / 8 * 2; x < box.w - box.w / 8 * 2; x++)
        *pixel_at(bitmap, box.x + x, box.y + box.h - 1) = colour;
}

int sprite_lift(const Painter *painter, const Piece *piece)
{
    if (painter->size.sprite <= 4 || !painter->rich || kind_is_text(piece->kind))
        return 0;
    if (painter->cheering && piece->look.flags & LOOK_PLAYER)
        return 2;
    if (piece->look.flags & LOOK_FLOATING)
        return 2 - painter->phase / 2 % 2;
    return piece_is(piece, W_PARTY) ? painter->phase % 2 : 0;
}

/* A streak of light lies across a goal, and sweeps over it while the board is in motion. */
static bool is_glinting(const Pose *pose, int phase, int x, int y)
{
    int streak = pose->side * ((phase + 2) % 6 + 1) / 4, along = x / 2 + y;
    return pose->side > 4 && along >= streak && along <= streak + pose->side / 12;
}

static void lay_thing(Bitmap *bitmap, const Piece *piece, Rect cell, bool shaded)
{
    const Painter *painter = bitmap->painter;
    if (!piece || kind_is_text(piece->kind) || piece_is_level_icon(piece))
        return;
    Pose pose = pose_for(painter, piece, cell);
    Inks inks = {painter, piece_hue(painter->scene, piece), false, {0}};
    int height = sprite_lift(painter, piece), top = pose.box.y - height;
    bool goal = painter->rich && !shaded && piece_is_goal(&painter->stakes, piece);
    bool tearful = painter->rich && piece_is(piece, W_SAD);
    if (height)
        lay_shadow(bitmap, pose.box);
    for (int y = greater(0, -top); y < pose.box.h; y++) {
        for (int x = cell.x; x < cell.x + cell.w; x++) {
            char pixel = pose_pixel(&pose, x - pose.box.x, y);
            if (pixel == '.')
                continue;
            Colour *to = pixel_at(bitmap, x, top + y);
            *to = ink_for(&inks, shaded ? '-' : pixel, *to);
            if (tearful &&
                pose_pixel(&pose, x - pose.box.x, greater(0, y - 1 - painter->phase % 2)) == 'k' &&
                pixel != 'k')
                *to = palette_hue(painter->ui, HUE_BLUE, SHADE_BASE);
            if (goal && is_glinting(&pose, painter->phase, x - pose.box.x, y))
                *to = RGB(0xffffff);
            if (piece->marks & MARK_COOKED && painter->rich)
                *to = pixel == CHARRED ? RGB(0x5c1e08) : colour_mix(*to, RGB(0xc06a10), 22);
        }
    }
}

/* A deadly thing stands in a red glow, which has its corners cut off. */
static void lay_glow(Bitmap *bitmap, Rect cell)
{
    Colour red = bitmap->painter->ui->theme == THEME_LIGHT ? RGB(0xffafaf) : RGB(0x5a0a0a);
    fill(bitmap, rect_inset(cell, 2, 0), red);
    fill(bitmap, rect_inset(cell, 0, 1), red);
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
    static const wchar_t BLOCKS[] = L" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"; /* by a bit for each quarter */
    unsigned shape = 0;
    for (int i = 0; i < 4; i++)
        shape |= (unsigned)(pixels[i] != bg) << i;
    return (Glyph){(uint32_t)BLOCKS[shape], {fg == INK ? COLOUR_DEFAULT : fg, bg, 0}};
}

void put_pixels(Canvas *canvas, int x, int y, const Colour pixels[4], Colour backdrop)
{
    /* One colour is drawn as a background, which leaves no seams between rows in any font. */
    bool solid = pixels[0] == pixels[1] && pixels[0] == pixels[2] && pixels[0] == pixels[3];
    Glyph glyph = solid ? (Glyph){' ', {pixels[0], pixels[0], 0}} : block_element(pixels, backdrop);
    canvas_put(canvas, x, y, glyph.code, glyph.style);
}

static void emit_cell(const Bitmap *bitmap, int cell_x, int cell_y)
{
    const Painter *painter = bitmap->painter;
    Rect box = cell_pixels(painter, cell_x, cell_y);
    Colour backdrop = painter_backdrop(painter, painter_cell(painter, cell_x, cell_y));
    Colour ink = palette_hue(painter->ui, HUE_PLAIN, SHADE_BASE); /* as most players are */
    for (int y = box.y; y < box.y + box.h; y += 2) {
        const Colour *upper = &bitmap->pixels[y * bitmap->width], *lower = upper + bitmap->width;
        for (int x = box.x; x < box.x + box.w; x += 2) {
            Glyph *glyph = canvas_at(painter->ui->canvas, painter->x + x / 2, painter->y + y / 2);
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
    const CellView *view = painter_cell(bitmap->painter, x, y);
    Rect cell = cell_pixels(bitmap->painter, x, y);
    if (bitmap->painter->rich && view->top && !kind_is_text(view->top->kind) &&
        piece_is_deadly(&bitmap->painter->stakes, view->top))
        lay_glow(bitmap, cell);
    if (bitmap->painter->rich && bitmap->painter->size.sprite > 4)
        lay_thing(bitmap, view->under, cell, true);
    lay_thing(bitmap, view->top, cell, false);
}

void paint_sprites(const Painter *painter)
{
    Rect cells = painter->cells;
    Bitmap bitmap = {painter, cells.w * painter->size.w * 2, cells.h * painter->size.h * 2, NULL};
    size_t count = (size_t)bitmap.width * (size_t)bitmap.height;
    bitmap.pixels = xmalloc(count * sizeof(Colour));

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
