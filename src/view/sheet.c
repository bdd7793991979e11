#include "view/sheet.h"

#include "format/thing.h"
#include "util/alloc.h"

/* The smallest sprites need quarter blocks, and colour to tell them apart. Food needs colour at any
 * size, since most of it is round. */
bool sprites_are_legible(const Canvas *canvas, const Scene *scene, CellSize size)
{
    bool small = size.sprite < 6;
    if (!size.sprite || !canvas->unicode || (small && canvas->console_font))
        return false;
    return canvas->depth != DEPTH_NONE || (!small && scene->ruleset != RULES_KITCHEN);
}

void sheet_prepare(Sheet *sheet, const Ui *ui, const Scene *scene, CellSize size)
{
    if (!sprites_are_legible(ui->canvas, scene, size))
        size.sprite = 0;
    *sheet = (Sheet){.ui = ui, .scene = scene, .size = size, .rich = palette_is_rich(ui)};
    bool words[MAX_WORDS] = {0}, objects[MAX_WORDS] = {0};
    for (int i = 0; i < scene->piece_count; i++) {
        Kind kind = scene->pieces[i].kind;
        sheet->present[kind] = true;
        if (kind_is_text(kind))
            words[kind_word(kind)] = true;
        else if (kind_word(kind) >= FIRST_OWN_WORD)
            objects[kind_word(kind)] = true;
    }
    labels_make(&sheet->labels, scene, words, word_tile_room(size));
    labels_make(&sheet->initials, scene, objects, 2);
}

void sheet_open(Sheet *sheet, Rect cells, int x, int y)
{
    sheet->cells = cells;
    sheet->x = x;
    sheet->y = y;
    sheet->spots = xcalloc((size_t)(cells.w + 2) * (size_t)(cells.h + 2), sizeof(Spot));
}

void sheet_close(Sheet *sheet)
{
    free(sheet->spots);
    sheet->spots = NULL;
}

static int spot_index(const Sheet *sheet, int x, int y)
{
    return (y - sheet->cells.y + 1) * (sheet->cells.w + 2) + x - sheet->cells.x + 1;
}

const Spot *sheet_spot(const Sheet *sheet, int x, int y)
{
    return &sheet->spots[spot_index(sheet, x, y)];
}

Rect sheet_rect(const Sheet *sheet, int x, int y)
{
    CellSize size = sheet->size;
    return (Rect){sheet->x + (x - sheet->cells.x) * size.w,
                  sheet->y + (y - sheet->cells.y) * size.h, size.w, size.h};
}

static bool covers(const Piece *piece, const Piece *other)
{
    if (!other)
        return true;
    int lead =
        thing_prominence(piece->kind, piece->look) - thing_prominence(other->kind, other->look);
    if (!lead)
        lead = (int)piece_form(piece) - (int)piece_form(other);
    return lead ? lead > 0 : piece->serial > other->serial;
}

void sheet_place(Sheet *sheet, const Piece *piece, int x, int y)
{
    if (!rect_holds(rect_inset(sheet->cells, -1, -1), x, y) ||
        (piece->look.flags & LOOK_HIDDEN && !sheet->editing))
        return;
    Spot *spot = &sheet->spots[spot_index(sheet, x, y)];
    spot->count++;
    if (piece_form(piece) < FORM_THING) {
        if (covers(piece, spot->ground))
            spot->ground = piece;
    } else if (covers(piece, spot->top)) {
        spot->under = spot->top;
        spot->top = piece;
    } else if (covers(piece, spot->under)) {
        spot->under = piece;
    }
}

unsigned sheet_joins(const Sheet *sheet, int x, int y)
{
    static const int DX[] = {1, 0, -1, 0}, DY[] = {0, -1, 0, 1};
    Kind kind = sheet_spot(sheet, x, y)->ground->kind;
    unsigned joins = 0;
    for (int dir = RIGHT; dir <= DOWN; dir++) {
        const Piece *other = sheet_spot(sheet, x + DX[dir], y + DY[dir])->ground;
        if (other && other->kind == kind)
            joins |= 1U << dir;
    }
    return joins;
}

bool sheet_is_textured(const Sheet *sheet, int x, int y)
{
    const Piece *ground = sheet_spot(sheet, x, y)->ground;
    Form form = piece_form(ground);
    bool calm = form == FORM_LIQUID ||
                (form == FORM_SOLID && sheet->size.sprite && ground->kind != object_kind(N_BRICK));
    return !calm || !sheet_joins(sheet, x, y) || (x * x * 3 + y * y * 5 + x * y + x) % 7 < 3;
}

Colour sheet_backdrop(const Sheet *sheet, const Spot *spot)
{
    Colour ground = palette_surface(sheet->ui, SURFACE_GROUND);
    if (!spot->ground || !sheet->rich)
        return ground;
    Art art = art_of(sheet->scene, kind_word(spot->ground->kind));
    Hue hue = piece_hue(sheet->scene, spot->ground);
    if (art.form == FORM_PAD)
        return colour_mix(ground, palette_hue(sheet->ui, hue, SHADE_BASE), 18);
    /* Scenery that fills its cell has its main colour all along the top left. */
    char corner = art_pixel(&art, 8, 0, 0);
    return corner == art_pixel(&art, 8, 2, 0) ? sprite_colour(sheet, corner, hue, true, ground)
                                              : ground;
}

static void paint_cell(Sheet *sheet, int x, int y)
{
    const Spot *spot = sheet_spot(sheet, x, y);
    Rect cell = sheet_rect(sheet, x, y);
    Rect clip = canvas_clip(sheet->ui->canvas, cell);
    paint_scenery(sheet, x, y);
    if (spot->top && kind_is_text(spot->top->kind))
        paint_word_tile(sheet, cell, spot->top, sheet_backdrop(sheet, spot));
    else if (spot->top && !sheet->size.sprite)
        paint_glyph(sheet, cell, spot->top, sheet_backdrop(sheet, spot));
    if (spot->count)
        paint_badges(sheet, cell, spot);
    sheet->ui->canvas->clip = clip;
}

void sheet_paint(Sheet *sheet)
{
    if (sheet->size.sprite)
        paint_sprites(sheet);
    for (int y = sheet->cells.y; y < sheet->cells.y + sheet->cells.h; y++)
        for (int x = sheet->cells.x; x < sheet->cells.x + sheet->cells.w; x++)
            paint_cell(sheet, x, y);
}
