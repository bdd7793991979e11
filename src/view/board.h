/* The board on screen. */
#ifndef VIEW_BOARD_H
#define VIEW_BOARD_H

#include "view/effects.h"
#include "view/ui.h"

/* What a hint points at. A tile and the cell in which it belongs share a number. */
typedef struct {
    int16_t x, y;
    Kind kind;   /* of what belongs in the cell; 0 if the mark is on a thing to use */
    char number; /* a digit, or 0 */
} HintMark;

/* How the player is looking at a board. All zeros fits it to the window. */
typedef struct {
    int zoom;        /* cell sizes above the one that fits; change it with camera_zoom */
    bool has_cursor; /* the camera follows the cursor if there is one, and else the player */
    int cursor_x, cursor_y;
    Rect selection; /* in cells; none if empty */
    const HintMark *marks;
    int mark_count;
    bool grid; /* marks every empty cell, for editing */

    /* Set by drawing. */
    int cell_w, cell_h;
    Rect screen;   /* where the visible cells are */
    int left, top; /* the first of them */
    int max_zoom;
    int fit;             /* the cell size before zooming, kept so that it does not change in play */
    uint64_t fitted_for; /* the sizes of window and board for which it was chosen */
    int gallery_rows;    /* the fewest that the panels have left free since then */
} Camera;

/* Draws at the largest cell that fits `area`, centred; scrolls if none does, or when zoomed.
 * `effects` may be NULL. */
void board_draw(const Ui *ui, Rect area, const Scene *scene, Camera *camera,
                const Effects *effects);

/* A step in (1) or out (-1). False if it can go no further: a single key can then zero `zoom`. */
bool camera_zoom(Camera *camera, int step);

/* The cell under a screen position, as last drawn; false if there is none. */
bool camera_cell(const Camera *camera, const Scene *scene, int screen_x, int screen_y, int *x,
                 int *y);

/* The whole board in `area`, however small: down to half a character a cell. */
void board_preview(const Ui *ui, Rect area, const Scene *scene);

/* One object or tile alone in two columns, for palettes and lists. */
void board_icon(const Ui *ui, int x, int y, const Scene *scene, Kind kind);

#endif
