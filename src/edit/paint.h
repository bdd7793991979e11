/* Changes to a draft's grid. Whatever falls outside the grid is ignored. */
#ifndef EDIT_PAINT_H
#define EDIT_PAINT_H

#include "format/draft.h"
#include "term/canvas.h"

typedef struct {
    int x, y;
} Point;

/* The cells from one corner to the other, both included. */
Rect rect_between(Point a, Point b);

typedef enum {
    PAINT_REPLACE, /* in a kitchen a floor replaces only a floor, and food only what stands on one
                    */
    PAINT_ADD,     /* on top; in a kitchen the same as replacing */
    PAINT_REMOVE,  /* takes the top thing away */
    PAINT_CLEAR,
    PAINT_TURN,   /* the top thing, clockwise */
    PAINT_MARK,   /* the top thing goes from whole to cut, cooked, both, and round again */
    PAINT_REORDER /* the top thing goes to the bottom */
} PaintMode;

typedef struct {
    PaintMode mode;
    Stack stack; /* for replacing and adding */
    RulesetId rules;
} Brush;

/* The index of the highest of these things whose tag is of that type; -1 if there is none. */
int find_tagged(const Draft *draft, const Thing *things, int count, TagType type);

/* What the brush would make of a cell. */
Stack paint_stack(Draft *draft, Brush brush, Stack cell);

/* In these, a path passes over any cell that has a link, gate or sign, so that it can be drawn
 * from one icon to the next. */
void paint_cell(Draft *draft, Brush brush, Point at);
void paint_line(Draft *draft, Brush brush, Point from, Point to);
void paint_box(Draft *draft, Brush brush, Rect rect); /* the outline, each cell once */
void paint_block(Draft *draft, Brush brush, Rect rect);

/* The cell, and all like it that are joined to it side by side. */
void paint_flood(Draft *draft, Brush brush, Point at);

/* With its top left corner at `at`. Its empty cells leave what is under them. */
void paint_grid(Draft *draft, Brush brush, const Grid *clip, Point at);

/* The board becomes that part of itself, which may reach beyond it. */
void reshape(Draft *draft, Rect rect);

/* Makes a gap (1) before a column or row, or takes one out (-1). */
void splice_column(Draft *draft, int x, int change);
void splice_row(Draft *draft, int y, int change);

#endif
