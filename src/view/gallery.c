#include "view/gallery.h"

#include "util/alloc.h"
#include "util/text.h"
#include "view/widgets.h"

enum { MOST_SHOWN = 24, GAP = 1, WIDEST_GAP = 4 };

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

static bool has_letters(const Painter *board)
{
    for (Word word = 0; word < FIRST_OWN_WORD; word++)
        if (board->present[text_kind(word)] && VOCABULARY[word].class == CLASS_LETTER)
            return true;
    return false;
}

/* Those that a rule could be about. */
static bool is_named(const Painter *board, Word noun)
{
    if (noun == N_CURSOR) /* it has no sprite */
        return false;
    if (board->scene->ruleset == RULES_KITCHEN)
        return piece_form(board->scene, &(Piece){.kind = object_kind(noun)}) >= FORM_THING;
    return board->present[text_kind(noun)] || has_letters(board);
}

static NounList list_nouns(const Painter *board)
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

static GalleryLayout layout_for(const NounList *nouns, Rect room, CellSize size)
{
    GalleryLayout layout = {size, .across = size.w + 1 + nouns->name_width + GAP,
                            .down = size.h + 1};
    layout.columns = (room.w + GAP) / layout.across;
    layout.rows = (room.h + 1) / layout.down;
    if (layout.columns > 1) /* a wider gap shows which sprite a name belongs to */
        layout.across += lesser(WIDEST_GAP - GAP, (room.w + GAP - layout.columns * layout.across) /
                                                      (layout.columns - 1));
    return layout;
}

/* The board's own sprites if they all fit with a gap between, and otherwise smaller ones. */
static GalleryLayout choose_layout(const Painter *board, const NounList *nouns, Rect room)
{
    GalleryLayout layout = {0};
    static const CellSize SIZES[] = {{8, 4, 8, false}, {6, 3, 6, false}, {4, 2, 4, false}};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        CellSize size = SIZES[i];
        if (size.sprite > board->size.sprite ||
            !sprites_are_legible(board->ui->canvas, board->scene, size))
            continue;
        layout = layout_for(nouns, room, size);
        if (layout.columns * layout.rows >= nouns->count)
            break;
    }
    return layout;
}

static void draw_alone(Painter *painter, const Piece *piece, int x, int y)
{
    painter->off_board = true;
    painter_open(painter, (Rect){0, 0, 1, 1}, x, y);
    painter_place(painter, piece, 0, 0);
    paint_cells(painter);
    painter_close(painter);
}

/* The name comes first, or the sprite could pass for part of the board. */
static void draw_entry(Painter *painter, Word noun, int x, int y, int name_width)
{
    Piece piece = {.kind = object_kind(noun), .facing = RIGHT};
    const char *name = scene_word(painter->scene, noun);
    int width = text_columns(name);
    ui_text(painter->ui, x + name_width - width, y + painter->size.h / 2, width, INK_DIM, name);
    draw_alone(painter, &piece, x + name_width + 1, y);
}

void gallery_draw(const Painter *board, Rect room)
{
    if (!board->size.sprite || room.h <= 0)
        return;
    NounList nouns = list_nouns(board);
    GalleryLayout layout = choose_layout(board, &nouns, room);
    if (layout.columns <= 0)
        return;
    int shown = lesser(nouns.count, layout.columns * layout.rows);
    int rows = (shown + layout.columns - 1) / layout.columns;
    int top = room.y + room.h - (rows - 1) * layout.down - layout.size.h;
    Painter painter;
    painter_prepare(&painter, board->ui, board->scene, layout.size);
    for (int i = 0; i < shown; i++)
        draw_entry(&painter, nouns.nouns[i], room.x + i % layout.columns * layout.across,
                   top + i / layout.columns * layout.down, nouns.name_width);
}

void gallery_draw_trophy(const Painter *board, Rect room, bool gold, const char *score)
{
    int side = room.w >= 16 && room.h >= 14 ? 16 : 8, rows = prose_height(score, room.w);
    if (!board->size.sprite || room.w < side || room.h < side / 2 + 1 + rows)
        return;
    Rect place = rect_centred(room, side, side / 2 + 1 + rows);
    Piece star = {.kind = object_kind(N_STAR), .look.colour = gold ? W_YELLOW : W_SILVER};
    Painter painter;
    painter_prepare(&painter, board->ui, board->scene, (CellSize){side, side / 2, side, false});
    draw_alone(&painter, &star, place.x, place.y);
    for (int y = place.y + side / 2 + 1; *score; y++) {
        size_t length = prose_line(score, room.w);
        char *line = xstrndup(score, length);
        ui_centred(board->ui, (Rect){room.x, y, room.w, 1}, gold ? INK_KEY : INK_TITLE, line);
        free(line);
        score = text_skip_blanks(score + length);
    }
}
