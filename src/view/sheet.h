/* A rectangle of cells being drawn: what the painters of the board share. */
#ifndef VIEW_SHEET_H
#define VIEW_SHEET_H

#include "view/art.h"
#include "view/board.h"
#include "view/labels.h"

typedef struct {
    int w, h;
    int sprite; /* pixels a side; 0 if objects are glyphs */
} CellSize;

/* What can be seen of a cell. */
typedef struct {
    const Piece *ground;      /* the highest piece of scenery */
    const Piece *top, *under; /* the two highest things */
    int count;
} Spot;

typedef struct {
    const Ui *ui;
    const Scene *scene;
    CellSize size;
    bool rich;
    bool editing;
    bool stacked; /* a stack has been marked */
    bool present[MAX_KINDS];
    Labels labels;   /* of words */
    Labels initials; /* of the level's own objects */

    Rect cells;  /* those in view */
    int x, y;    /* of the first, on screen */
    Spot *spots; /* with a margin of one, for joining up */
} Sheet;

bool sprites_are_legible(const Canvas *canvas, const Scene *scene, CellSize size);

/* Enough to label things and draw icons. */
void sheet_prepare(Sheet *sheet, const Ui *ui, const Scene *scene, CellSize size);

/* Starts an empty view of `cells`, which sheet_close frees. */
void sheet_open(Sheet *sheet, Rect cells, int x, int y);
void sheet_close(Sheet *sheet);

/* The sheet keeps the pointer. */
void sheet_place(Sheet *sheet, const Piece *piece, int x, int y);
void sheet_paint(Sheet *sheet);

const Spot *sheet_spot(const Sheet *sheet, int x, int y);
Rect sheet_rect(const Sheet *sheet, int x, int y); /* a cell, on screen */

/* A bit for each Dir in which the cell's scenery carries on. */
unsigned sheet_joins(const Sheet *sheet, int x, int y);

/* Walls and liquids show their texture only here and there, to be restful. */
bool sheet_is_textured(const Sheet *sheet, int x, int y);

/* The colour that a cell's scenery mostly is. */
Colour sheet_backdrop(const Sheet *sheet, const Spot *spot);

/* A sprite's character as a colour; `behind` for one that is clear. */
Colour sprite_colour(const Sheet *sheet, char pixel, Hue hue, bool scenery, Colour behind);

/* The painters, in the order in which they run. */
void paint_sprites(const Sheet *sheet);
void paint_scenery(const Sheet *sheet, int x, int y);
void paint_glyph(const Sheet *sheet, Rect cell, const Piece *piece, Colour behind);
void paint_word_tile(const Sheet *sheet, Rect cell, const Piece *piece, Colour behind);
void paint_badges(Sheet *sheet, Rect cell, const Spot *spot);
void paint_effects(const Sheet *sheet, const Effects *effects);
void paint_cursor(const Sheet *sheet, const Camera *camera);

/* An object in two columns, on its own colour if it is scenery. */
void paint_icon(const Sheet *sheet, int x, int y, Word noun);

/* The columns of text that a tile has room for. */
int word_tile_room(CellSize size);

/* The character that fills these quarters: a bit for each, in reading order. */
static inline uint32_t quarter_blocks(unsigned shape)
{
    static const wchar_t BLOCKS[] = L" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    return (uint32_t)BLOCKS[shape];
}

enum { MAX_LETTERING = 32 };

/* A word in large capitals, in pixels of a quarter of a character. */
typedef struct {
    int width;
    uint8_t columns[MAX_LETTERING]; /* a bit for each row */
} Lettering;

/* With strokes `weight` pixels wide. False if it is wider than `room`, or not all of A to Z. */
bool lettering_set(Lettering *lettering, const char *text, int weight, int room);
void lettering_paint(Canvas *canvas, Rect area, const Lettering *lettering, Style style);

/* A mark in the corner of a cell. */
typedef struct {
    const char *symbol, *ascii, *meaning;
    Hue hue;
} Badge;

typedef enum {
    BADGE_CUT,
    BADGE_COOKED,
    BADGE_HOT,
    BADGE_COLD,
    BADGE_HEAVY,
    BADGE_STACK,
    BADGE_FLOATING,
    BADGE_ASLEEP,
    BADGE_BEST,
    BADGE_COUNT
} BadgeId;

extern const Badge BADGES[BADGE_COUNT];

bool piece_wears(const Piece *piece, BadgeId badge);

/* Cell sizes, from 0 for the smallest. */
int cell_size_count(const Scene *scene);
CellSize cell_size(const Scene *scene, int index);
int cell_size_fitting(const Scene *scene, Rect area); /* the largest; -1 if none does */
int cell_size_zoomed(const Scene *scene, Camera *camera, Rect area); /* from camera->fit */

/* board_draw, at the size for which the sheet is prepared. */
void board_paint(Sheet *sheet, Rect area, Camera *camera, const Effects *effects);

#endif
