/* What all drawing shares: a canvas, and a theme that gives each Ink its style. */
#ifndef VIEW_UI_H
#define VIEW_UI_H

#include "term/canvas.h"

typedef enum { THEME_DARK, THEME_LIGHT, THEME_TERMINAL, THEME_COLOURBLIND, THEME_COUNT } Theme;

extern const char *const THEME_NAMES[THEME_COUNT]; /* "dark", "light", "terminal", "colourblind" */

/* Make one with (Ui){term_canvas(term), theme}. The theme may change between frames. */
typedef struct {
    Canvas *canvas;
    Theme theme;
} Ui;

typedef enum {
    INK_TEXT,
    INK_DIM,
    INK_TITLE,
    INK_ACCENT,
    INK_KEY, /* the name of a key */
    INK_GOOD,
    INK_WARN,
    INK_BAD,
    INK_FRAME,
    INK_SELECTED,
    INK_BAR /* the title line */
} Ink;

Style ui_style(const Ui *ui, Ink ink);

/* Starts a frame, and returns the whole window. */
Rect ui_begin(const Ui *ui);

/* Whichever of the two this terminal can show. */
static inline const char *ui_symbol(const Ui *ui, const char *unicode, const char *ascii)
{
    return ui->canvas->unicode && !ui->canvas->console_font ? unicode : ascii;
}

/* One line, cut to `width`. Returns the columns used. */
int ui_text(const Ui *ui, int x, int y, int width, Ink ink, const char *text);
void ui_centred(const Ui *ui, Rect line, Ink ink, const char *text);

void ui_frame(const Ui *ui, Rect rect, Style style);

/* A blank framed box; returns the room inside it. `title` may be NULL. */
Rect ui_box(const Ui *ui, Rect rect, const char *title);

/* The window's top line. Either text may be NULL. */
void ui_title_bar(const Ui *ui, const char *left, const char *right);
void ui_title_bar_from(const Ui *ui, int x, const char *left, const char *right); /* blank to x */

/* A list of these ends with {0}. Put the most useful first: those that do not fit are dropped. */
typedef struct {
    const char *key, *does;
} KeyHint;

void ui_key_hints(const Ui *ui, Rect line, const KeyHint *hints);

/* A whole-window page: begins a frame, draws the top and bottom lines, returns the rest. */
Rect ui_page(const Ui *ui, const char *title, const char *status, const KeyHint *hints);

#endif
