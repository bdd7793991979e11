/* Menus, prose, dialogs and line input. Each has a function that draws it and one that takes an
 * Input; none waits, so they fit any loop. All zeros is a fresh one. */
#ifndef VIEW_WIDGETS_H
#define VIEW_WIDGETS_H

#include "term/term.h"
#include "view/scene.h"
#include "view/ui.h"

typedef enum {
    WIDGET_IGNORED, /* the input is the caller's to use */
    WIDGET_CHANGED,
    WIDGET_ACCEPTED, /* Enter, or a click */
    WIDGET_CANCELLED /* Escape */
} WidgetResult;

/* Line input, with the usual editing keys. */

enum { LINE_BYTES = 1024 };

typedef struct {
    char text[LINE_BYTES];
    int caret; /* in bytes */
    int limit; /* the most bytes allowed; 0 for all that fit */
} LineInput;

void line_set(LineInput *line, const char *text);
WidgetResult line_input(LineInput *line, Input input);
void line_draw(const Ui *ui, Rect area, const char *prompt, const LineInput *line);

/* A scrolling list: arrows, j and k, w and s, the paging keys, wheel and click. */

typedef struct {
    const char *label;
    const char *detail; /* dim, to the right; may be NULL. Searched along with the label */
    const char *mark;   /* before the label, in INK_GOOD; may be NULL */
    Key key;            /* chooses it at once; may be K_NONE */
    Kind icon;          /* drawn before the label if the menu has a scene */
    bool heading;       /* cannot be chosen */
    bool dim;
} MenuItem;

typedef enum {
    SEARCH_NEVER,
    SEARCH_ON_SLASH,
    SEARCH_ALWAYS /* every character typed narrows the list */
} SearchMode;

typedef struct {
    const MenuItem *items;
    int count;
    int selected; /* an index into `items`; -1 while a search matches nothing */
    SearchMode search;
    bool click_selects; /* a first click only selects, as suits a list with a preview */
    bool hides_details; /* they are still searched */
    bool details_yield; /* one is left out where it would cut its label short */
    const Scene *scene; /* for icons; may be NULL */

    LineInput query;
    bool searching;
    int top;   /* the first visible row */
    Rect rows; /* as last drawn */
} Menu;

WidgetResult menu_input(Menu *menu, Input input);
void menu_draw(const Ui *ui, Rect area, Menu *menu);
int menu_width(const Menu *menu); /* that shows every item whole */

/* Wrapped, scrolling text. '\n' ends a paragraph. One that starts with "# " is a heading. In one
 * with a tab, what precedes the tab is a term, such as a key, and the rest hangs beside it. */

typedef struct {
    int top;          /* the first visible line */
    int lines, shown; /* as last drawn */
} Pager;

WidgetResult pager_input(Pager *pager, Input input);
void pager_draw(const Ui *ui, Rect area, const char *text, Pager *pager); /* `pager` may be NULL */
int prose_height(const char *text, int width);

/* How many bytes of a paragraph go on its first line: at least one character, if it has any. */
size_t prose_line(const char *text, int width);

/* A box in the middle of whatever is already drawn, sized to its contents: text, then a menu or
 * a line to type. Any pointer may be NULL. Give input to the part that wants it. */

typedef struct {
    const char *title, *text;
    Pager *pager; /* for text that may be too long */
    Menu *menu;
    const LineInput *line;
    const KeyHint *hints;
} Dialog;

void dialog_draw(const Ui *ui, Dialog dialog);

/* The game's name, as large as fits, centred at the top of `area`. Returns the rows used. */
int logo_draw(const Ui *ui, Rect area);

#endif
