#include "view/painter.h"

#include <wctype.h>

#include "format/thing.h"
#include "util/alloc.h"

/* The smallest sprites need colour to tell them apart. Food needs it at any size, since most of it
 * is round. */
bool sprites_are_legible(const Canvas *canvas, const Scene *scene, CellSize size)
{
    bool small = size.sprite < 6;
    if (!size.sprite || !canvas_has_blocks(canvas))
        return false;
    return canvas->depth != DEPTH_NONE || (!small && scene->ruleset != RULES_KITCHEN);
}

void painter_prepare(Painter *painter, const Ui *ui, const Scene *scene, CellSize size)
{
    if (!sprites_are_legible(ui->canvas, scene, size))
        size.sprite = 0;
    *painter = (Painter){.ui = ui, .scene = scene, .size = size, .rich = palette_is_rich(ui)};
    bool words[MAX_WORDS] = {0}, objects[MAX_WORDS] = {0};
    for (int i = 0; i < scene->piece_count; i++) {
        Kind kind = scene->pieces[i].kind;
        painter->present[kind] = true;
        if (kind_is_text(kind))
            words[kind_word(kind)] = true;
        else if (kind_word(kind) >= FIRST_OWN_WORD)
            objects[kind_word(kind)] = true;
    }
    stakes_find(&painter->stakes, scene);
    labels_make(&painter->labels, scene, words, size.w, word_tile_rows(size.h));
    labels_make(&painter->initials, scene, objects, 2, 1);
}

bool glyph_is_letter(const Glyph *glyph)
{
    return !glyph->code || iswalnum((wint_t)glyph->code);
}

static int view_index(const Painter *painter, int x, int y)
{
    return (y - painter->cells.y + 1) * (painter->cells.w + 2) + x - painter->cells.x + 1;
}

void painter_open(Painter *painter, Rect cells, int x, int y)
{
    painter->cells = cells;
    painter->x = x;
    painter->y = y;
    painter->views = xcalloc((size_t)(cells.w + 2) * (size_t)(cells.h + 2), sizeof(CellView));
    painter->blank =
        ui_style(painter->ui, painter->rich && !painter->editing ? INK_TEXT : INK_FRAME);
    Colour floors[2][2]; /* every pattern repeats after two cells */
    for (int i = 0; i < 4; i++)
        floors[i / 2][i % 2] = ground_colour(painter, i % 2, i / 2);
    for (int row = cells.y; row < cells.y + cells.h; row++)
        for (int column = cells.x; column < cells.x + cells.w; column++)
            painter->views[view_index(painter, column, row)].floor = floors[row % 2][column % 2];
}

void painter_close(Painter *painter)
{
    free(painter->views);
    painter->views = NULL;
}

const CellView *painter_cell(const Painter *painter, int x, int y)
{
    return &painter->views[view_index(painter, x, y)];
}

Rect painter_rect(const Painter *painter, int x, int y)
{
    CellSize size = painter->size;
    return (Rect){painter->x + (x - painter->cells.x) * size.w,
                  painter->y + (y - painter->cells.y) * size.h, size.w, size.h};
}

Rect board_cell_rect(const Painter *painter, int x, int y)
{
    const Scene *scene = painter->scene;
    return painter_rect(painter, (x + scene->scroll_x) % scene->width,
                        (y + scene->scroll_y) % scene->height);
}

static bool covers(const Painter *painter, const Piece *piece, const Piece *other)
{
    if (!other)
        return true;
    int lead =
        thing_prominence(piece->kind, piece->look) - thing_prominence(other->kind, other->look);
    if (!lead)
        lead = piece_is_mine(painter->scene, piece) - piece_is_mine(painter->scene, other);
    if (!lead)
        lead = (int)piece_form(painter->scene, piece) - (int)piece_form(painter->scene, other);
    return lead ? lead > 0 : piece->serial > other->serial;
}

static void place_thing(const Painter *painter, CellView *view, const Piece *piece)
{
    if (covers(painter, piece, view->top)) {
        const Piece *covered = view->top;
        view->top = piece;
        piece = covered;
    }
    if (piece && covers(painter, piece, view->under))
        view->under = piece;
    if (!piece || !kind_is_text(piece->kind) || piece->kind == view->top->kind)
        return;
    view->word_count += !view->word || view->word->kind != piece->kind;
    if (covers(painter, piece, view->word))
        view->word = piece;
}

void painter_place(Painter *painter, const Piece *piece, int x, int y)
{
    if (!rect_holds(rect_inset(painter->cells, -1, -1), x, y) ||
        (piece->look.flags & LOOK_HIDDEN && !painter->editing))
        return;
    CellView *view = &painter->views[view_index(painter, x, y)];
    Form form = piece_form(painter->scene, piece);
    view->goal |= piece_is_goal(&painter->stakes, piece);
    view->deadly |= piece_is_deadly(&painter->stakes, piece);
    if (form == FORM_CURSOR) {
        view->cursor = piece;
        return;
    }
    view->count++;
    if (form >= FORM_THING)
        place_thing(painter, view, piece);
    else if (covers(painter, piece, view->ground))
        view->ground = piece;
}

bool piece_is_level_icon(const Piece *piece)
{
    return piece->kind == object_kind(W_LEVEL) && piece->link != LINK_MARK_NONE;
}

/* A map's paths also run up to its icons and gates. */
static bool joins_up(const Painter *painter, const Piece *ground, const CellView *other)
{
    if (other->ground && other->ground->kind == ground->kind)
        return true;
    return other->top && piece_form(painter->scene, ground) == FORM_LINE &&
           (other->top->link || other->top->kind == object_kind(W_LEVEL) ||
            (other->under && other->under->link));
}

unsigned painter_joins(const Painter *painter, int x, int y)
{
    static const int DX[] = {1, 0, -1, 0}, DY[] = {0, -1, 0, 1};
    const Piece *ground = painter_cell(painter, x, y)->ground;
    unsigned joins = 0;
    for (int dir = RIGHT; dir <= DOWN; dir++)
        if (joins_up(painter, ground, painter_cell(painter, x + DX[dir], y + DY[dir])))
            joins |= 1U << dir;
    return joins;
}

bool painter_stirs(const Painter *painter, const Piece *ground)
{
    return piece_form(painter->scene, ground) == FORM_LIQUID && ground->kind != object_kind(N_ICE);
}

bool painter_is_textured(const Painter *painter, int x, int y)
{
    const Piece *ground = painter_cell(painter, x, y)->ground;
    Form form = piece_form(painter->scene, ground);
    bool calm = form == FORM_LIQUID || (form == FORM_SOLID && painter->size.sprite &&
                                        ground->kind != object_kind(N_BRICK));
    return !calm || (x * x * 3 + y * y * 5 + x * y + x) % 7 < 3 || !painter_joins(painter, x, y);
}

Colour painter_backdrop(const Painter *painter, const CellView *view)
{
    if (!view->ground || !painter->rich)
        return view->floor;
    if (view->backdrop)
        return view->backdrop;
    Art art = art_of(painter->scene, kind_word(view->ground->kind));
    Hue hue = piece_hue(painter->scene, view->ground);
    if (art.form == FORM_PAD)
        return colour_mix(view->floor, palette_hue(painter->ui, hue, SHADE_BASE), 18);
    /* Scenery that fills its cell has its main colour all along the top left. */
    char corner = art_pixel(&art, 8, 0, 0);
    return corner == art_pixel(&art, 8, 2, 0)
               ? sprite_colour(painter, corner, hue, true, view->floor)
               : view->floor;
}

static void paint_cell(Painter *painter, int x, int y)
{
    const CellView *view = painter_cell(painter, x, y);
    const Piece *top = view->top;
    Rect cell = painter_rect(painter, x, y);
    Rect clip = canvas_clip(painter->ui->canvas, cell);
    paint_scenery(painter, x, y);
    if (top && kind_is_text(top->kind))
        paint_word_tile(painter, cell, top, painter_backdrop(painter, view));
    else if (top && piece_is_level_icon(top))
        paint_level_icon(painter, cell, top, painter_backdrop(painter, view));
    else if (top && !painter->size.sprite)
        paint_glyph(painter, cell, top, painter_backdrop(painter, view));
    else if (view->cursor && !view->count && cell.h <= 2)
        paint_glyph(painter, cell, view->cursor, view->floor);
    if (view->count)
        paint_badges(painter, x, y);
    painter->ui->canvas->clip = clip;
}

/* The marks that reach into neighbouring cells. */
static void paint_around_cell(const Painter *painter, int x, int y)
{
    if (painter_cell(painter, x, y)->count)
        paint_player_pointer(painter, x, y);
    if (painter_cell(painter, x, y)->cursor)
        paint_map_cursor(painter, x, y);
}

/* From right to left, so that a word can see whether it would touch the next. */
void paint_cells(Painter *painter)
{
    Rect cells = painter->cells;
    for (int i = 0; i < (cells.w + 2) * (cells.h + 2); i++)
        if (painter->views[i].floor)
            painter->views[i].backdrop = painter_backdrop(painter, &painter->views[i]);
    if (painter->size.sprite)
        paint_sprites(painter);
    for (int y = cells.y; y < cells.y + cells.h; y++)
        for (int x = cells.x + cells.w - 1; x >= cells.x; x--)
            paint_cell(painter, x, y);
    for (int y = cells.y; y < cells.y + cells.h; y++)
        for (int x = cells.x; x < cells.x + cells.w; x++)
            paint_around_cell(painter, x, y);
}
