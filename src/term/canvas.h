/* A grid of styled characters to draw a frame in. It needs no terminal. Everything is clipped,
 * and text is cleaned on its way in, so no string can reach the terminal as a control code. */
#ifndef TERM_CANVAS_H
#define TERM_CANVAS_H

#include <stdbool.h>
#include <stddef.h>

#include "term/colour.h"

static inline int lesser(int a, int b)
{
    return a < b ? a : b;
}

static inline int greater(int a, int b)
{
    return a > b ? a : b;
}

/* `low` wins if the bounds cross. */
static inline int clamped(int value, int low, int high)
{
    return greater(low, lesser(value, high));
}

typedef struct {
    int x, y, w, h;
} Rect;

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;
}

static inline Rect rect_inset(Rect rect, int dx, int dy)
{
    return (Rect){rect.x + dx, rect.y + dy, rect.w - 2 * dx, rect.h - 2 * dy};
}

Rect rect_overlap(Rect a, Rect b);
Rect rect_centred(Rect within, int w, int h); /* no larger than `within` */

enum { BOLD = 1, DIM = 2, UNDERLINE = 4, REVERSE = 8 };

typedef struct {
    Colour fg, bg;
    uint32_t attributes;
} Style;

enum { FIRST_CLUSTER = 0x110000, CLUSTER_RUNES = 5 };

/* A character and its combining marks; any unused places hold 0. */
typedef struct {
    uint32_t runes[CLUSTER_RUNES];
} Cluster;

typedef struct {
    /* A printable character; 0 in the right half of a wide one; or FIRST_CLUSTER plus an index
     * into Canvas.clusters, which holds only until the canvas is cleared. */
    uint32_t code;
    Style style;
} Glyph;

typedef struct {
    int width, height;
    Depth depth;
    bool unicode;      /* if not, draw in ASCII; anything else comes out as '?' */
    bool console_font; /* it has lines, shades and the full block, but no partial blocks */
    bool wide_symbols; /* `unicode` is off only because of their width: other text still shows */
    Rect clip;
    int caret_x, caret_y; /* where the terminal's cursor shows; hidden while caret_x < 0 */
    Glyph *glyphs;
    Cluster *clusters;
    int cluster_count;
} Canvas;

/* A zeroed canvas is an empty one. Resizing blanks it. */
void canvas_resize(Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

static inline Rect canvas_area(const Canvas *canvas)
{
    return (Rect){0, 0, canvas->width, canvas->height};
}

/* Blanks everything, lifts the clip and hides the caret. */
void canvas_clear(Canvas *canvas, Style style);

/* Narrows the clip and returns the old one, to be assigned back. */
Rect canvas_clip(Canvas *canvas, Rect rect);

/* NULL outside the clip. */
Glyph *canvas_at(Canvas *canvas, int x, int y);

/* The character and combining marks in a glyph. */
Cluster canvas_runes(const Canvas *canvas, const Glyph *glyph);

/* Both return the columns used. Text is UTF-8; beyond `width` columns it ends in an ellipsis. */
int canvas_put(Canvas *canvas, int x, int y, uint32_t code, Style style);
int canvas_text(Canvas *canvas, int x, int y, int width, const char *text, Style style);

/* As canvas_text, for `length` bytes and with no limit but the clip. */
int canvas_span(Canvas *canvas, int x, int y, const char *text, size_t length, Style style);

void canvas_fill(Canvas *canvas, Rect rect, uint32_t code, Style style);

/* 0, 1 or 2. A character that cannot be shown takes 1, for its '?'. */
int rune_columns(uint32_t code);

/* The columns that canvas_text would use, given room. */
int text_columns(const char *text);

/* How many bytes of `text`, in whole characters, fit in `width` columns. */
size_t text_fit(const char *text, int width);

#endif
