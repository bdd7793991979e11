#include "view/gallery.h"

#include "util/text.h"

enum { MOST_SHOWN = 24, GAP = 2 };

typedef struct {
    Word nouns[MOST_SHOWN];
    int count;
    int name_width;
} NounList;

typedef struct {
    CellSize size;
    int across, down; /* from one entry to the next */
    int columns, rows;
} GalleryLayout;

static bool has_letters(const Sheet *board)
{
    for (Word letter = W_A; letter <= W_BA; letter++)
        if (board->present[text_kind(letter)])
            return true;
    return false;
}

/* Those that a rule could be about. */
static bool is_named(const Sheet *board, Word noun)
{
    if (board->scene->ruleset == RULES_KITCHEN)
        return piece_form(&(Piece){.kind = object_kind(noun)}) >= FORM_THING;
    return board->present[text_kind(noun)] || has_letters(board);
}

static NounList list_nouns(const Sheet *board)
{
    NounList nouns = {0};
    for (Word noun = FIRST_NOUN; noun < MAX_WORDS && nouns.count < MOST_SHOWN; noun++) {
        if (board->present[object_kind(noun)] && is_named(board, noun)) {
            nouns.nouns[nouns.count++] = noun;
            nouns.name_width =
                greater(nouns.name_width, text_columns(scene_word(board->scene, noun)));
        }
    }
    return nouns;
}

static GalleryLayout hang(const NounList *nouns, Rect room, CellSize size, int spacing)
{
    GalleryLayout hanging = {size, .across = size.w + 1 + nouns->name_width + GAP,
                             .down = size.h + spacing};
    hanging.columns = (room.w + GAP) / hanging.across;
    hanging.rows = (room.h + spacing) / hanging.down;
    return hanging;
}

/* The board's own sprites if they all fit, and otherwise smaller ones. */
static GalleryLayout choose_layout(const Sheet *board, const NounList *nouns, Rect room)
{
    GalleryLayout hanging = {0};
    for (int i = cell_size_count(board->scene); i--;) {
        CellSize size = cell_size(board->scene, i);
        if (size.sprite > board->size.sprite || size.w < size.sprite ||
            !sprites_are_legible(board->ui->canvas, board->scene, size))
            continue;
        for (int spacing = 1; spacing >= 0; spacing--) {
            hanging = hang(nouns, room, size, spacing);
            if (hanging.columns * hanging.rows >= nouns->count)
                return hanging;
        }
    }
    return hanging;
}

/* The name comes first, or the sprite could pass for part of the board. */
static void draw_entry(Sheet *sheet, Word noun, int x, int y, int name_width)
{
    Piece piece = {.kind = object_kind(noun), .facing = RIGHT};
    const char *name = scene_word(sheet->scene, noun);
    int width = text_columns(name);
    ui_text(sheet->ui, x + name_width - width, y + sheet->size.h / 2, width, INK_DIM, name);
    sheet_open(sheet, (Rect){0, 0, 1, 1}, x + name_width + 1, y);
    sheet_place(sheet, &piece, 0, 0);
    sheet_paint(sheet);
    sheet_close(sheet);
}

void gallery_draw(const Sheet *board, Rect room)
{
    if (!board->size.sprite || room.h <= 0)
        return;
    NounList nouns = list_nouns(board);
    GalleryLayout hanging = choose_layout(board, &nouns, room);
    if (hanging.columns <= 0)
        return;
    int shown = lesser(nouns.count, hanging.columns * hanging.rows);
    int rows = (shown + hanging.columns - 1) / hanging.columns;
    int top = room.y + room.h - (rows - 1) * hanging.down - hanging.size.h;
    Sheet sheet;
    sheet_prepare(&sheet, board->ui, board->scene, hanging.size);
    for (int i = 0; i < shown; i++)
        draw_entry(&sheet, nouns.nouns[i], room.x + i % hanging.columns * hanging.across,
                   top + i / hanging.columns * hanging.down, nouns.name_width);
}
