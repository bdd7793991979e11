/* A rectangle of cells being drawn, and the files that each draw one layer of it. */
#ifndef VIEW_PAINTER_H
#define VIEW_PAINTER_H

#include "view/art.h"
#include "view/board.h"
#include "view/labels.h"
#include "view/properties.h"

typedef struct {
    int w, h;
    int sprite;     /* pixels a side; 0 if objects are glyphs */
    bool stretched; /* worth choosing only for a long word */
} CellSize;

/* What can be seen of a cell. */
typedef struct {
    const Piece *ground;      /* the highest piece of scenery */
    const Piece *top, *under; /* the two highest things */
    const Piece *word;        /* the highest word, if that is not on top */
    const Piece *cursor;      /* a map's, which is not counted */
    int count, word_count;    /* of everything, and of covered words */
    bool goal, deadly;        /* something in it is */
    Colour backdrop;          /* painter_backdrop, once paint_cells has worked it out */
    Colour floor;             /* of the bare cell */
} CellView;

typedef struct {
    const Ui *ui;
    const Scene *scene;
    CellSize size;
    bool rich;
    bool editing;
    Style blank;       /* of a bare cell, but for its background */
    bool off_board;    /* things stand on the page, with no ground */
    int phase;         /* of idle motion; 0 at rest */
    bool cheering;     /* the players jump */
    unsigned badges;   /* a bit for each BadgeId that has been drawn */
    int crowded_count; /* cells with a covered word that could not be shown */
    Piece crowded;     /* on top of one of those */
    Stakes stakes;
    bool present[MAX_KINDS];
    Labels labels;   /* of words */
    Labels initials; /* of the level's own objects */

    Rect cells;      /* those in view */
    int x, y;        /* of the first, on screen */
    CellView *views; /* with a margin of one, for joining up */
} Painter;

bool sprites_are_legible(const Canvas *canvas, const Scene *scene, CellSize size);

/* Enough to label things and draw icons. */
void painter_prepare(Painter *painter, const Ui *ui, const Scene *scene, CellSize size);

/* Starts an empty view of `cells`, which painter_close frees. */
void painter_open(Painter *painter, Rect cells, int x, int y);
void painter_close(Painter *painter);

/* The painter keeps the pointer. */
void painter_place(Painter *painter, const Piece *piece, int x, int y);
void paint_cells(Painter *painter);

const CellView *painter_cell(const Painter *painter, int x, int y);
Rect painter_rect(const Painter *painter, int x, int y);    /* a cell, on screen */
Rect board_cell_rect(const Painter *painter, int x, int y); /* the same, allowing for scrolling */

bool piece_is_level_icon(const Piece *piece);

/* A bit for each Dir in which the cell's scenery carries on. */
unsigned painter_joins(const Painter *painter, int x, int y);

/* Whether it is a liquid that moves when idle. */
bool painter_stirs(const Painter *painter, const Piece *ground);

/* Walls and liquids show their texture on only some cells, which is less distracting. */
bool painter_is_textured(const Painter *painter, int x, int y);

/* The colour of a bare cell, with the ground's pattern. */
Colour ground_colour(const Painter *painter, int x, int y);

/* The colour that a cell's scenery mostly is. */
Colour painter_backdrop(const Painter *painter, const CellView *view);

/* A sprite's character as a colour; `behind` for one that is clear. */
Colour sprite_colour(const Painter *painter, char pixel, Hue hue, bool scenery, Colour behind);

bool scenery_has_sprite(const Painter *painter, const Piece *ground);

/* How many pixels a thing is drawn above its place. */
int sprite_lift(const Painter *painter, const Piece *piece);

/* The layers, in the order in which they run. */
void paint_sprites(const Painter *painter);
void paint_ground(const Painter *painter, int x, int y);
void paint_scenery(const Painter *painter, int x, int y);
void paint_glyph(const Painter *painter, Rect cell, const Piece *piece, Colour behind);
void paint_word_tile(const Painter *painter, Rect cell, const Piece *piece, Colour behind);
void paint_level_icon(const Painter *painter, Rect cell, const Piece *piece, Colour behind);
void paint_map_cursor(const Painter *painter, int x, int y);
void paint_badges(Painter *painter, int x, int y);
void paint_player_pointer(const Painter *painter, int x, int y);
void paint_hint_marks(const Painter *painter, const Camera *camera);
void paint_effects(const Painter *painter, const Effects *effects);
void paint_celebration(const Painter *painter, int age);
void paint_cursor(const Painter *painter, const Camera *camera);

typedef enum { SHAPE_NOUN, SHAPE_PROPERTY, SHAPE_JOINER } TileShape;

typedef struct {
    const char *text; /* it must fit the cell, if need be over several lines */
    TileShape shape;
    Hue hue;
    bool lit, cancelled;
} TileFace;

void paint_tile(const Painter *painter, Rect cell, TileFace face, Colour behind);

enum { LINK_TEXT = 16 };

/* A link's label, after a mark if it is locked or won. */
void link_text(const Ui *ui, const Piece *piece, int columns, char text[LINK_TEXT]);

/* These draw over finished cells, and leave letters legible. */
void paint_tint(const Painter *painter, Rect rect, Hue hue, int percent);
void put_spark(const Painter *painter, int x, int y, const char *symbol, Hue hue);

/* An object in two columns, on its own colour if it is scenery. */
void paint_icon(const Painter *painter, int x, int y, Word noun);

/* The most lines into which a word is broken in a cell of this height. */
static inline int word_tile_rows(int height)
{
    return height > 4 ? 3 : lesser(height, 2);
}

static inline bool canvas_has_blocks(const Canvas *canvas)
{
    return canvas->unicode && !canvas->console_font;
}

/* A letter or a digit, which no mark may cover. */
bool glyph_is_letter(const Glyph *glyph);

/* Draws a character's four pixels, in reading order, as nearly as two colours allow. */
void put_pixels(Canvas *canvas, int x, int y, const Colour pixels[4], Colour backdrop);

/* A mark in the corner of a cell. */
typedef struct {
    const char *symbol, *ascii, *meaning;
    Hue hue;
    uint16_t flag; /* a piece has it if its Look has this flag, */
    Word property; /* or if it has this property */
} Badge;

typedef enum {
    BADGE_CUT,
    BADGE_COOKED,
    BADGE_HOT,
    BADGE_COLD,
    BADGE_HEAVY,
    BADGE_GOAL,
    BADGE_DEADLY,
    BADGE_STACK,
    BADGE_WON,
    BADGE_LOCKED,
    BADGE_FLOATING,
    BADGE_ASLEEP,
    BADGE_BEST,
    BADGE_BONUS,
    BADGE_SAD,
    BADGE_WONDER,
    BADGE_PARTY,
    BADGE_PET,
    BADGE_NOTE,
    BADGE_COUNT
} BadgeId;

extern const Badge BADGES[BADGE_COUNT];

bool piece_has_badge(const Piece *piece, BadgeId badge);

/* Cell sizes, from 0 for the smallest. */
int cell_size_count(const Scene *scene);
CellSize cell_size(const Scene *scene, int index);

/* How well a cell holds the words on the board: the worst of them is one of these. */
typedef enum { WORDS_WHOLE, WORDS_BROKEN, WORDS_ABBREVIATED } WordFit;

WordFit cell_size_word_fit(const Scene *scene, CellSize size);
bool cell_size_is_useful(const Scene *scene, int index); /* as a first choice, before zooming */
int cell_size_fitting(const Scene *scene, Rect area);    /* the largest; -1 if none does */
int cell_size_zoomed(const Scene *scene, Camera *camera, Rect area); /* from camera->fit */

/* board_draw, at the size for which the painter is prepared. */
void board_paint(Painter *painter, Rect area, Camera *camera, const Effects *effects);

#endif
