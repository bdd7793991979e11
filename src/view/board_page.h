/* The standard screen: title line, board, rules, key to abbreviations, messages and key hints,
 * arranged to give the board the largest cell. */
#ifndef VIEW_BOARD_PAGE_H
#define VIEW_BOARD_PAGE_H

#include "view/board.h"
#include "view/log.h"

typedef enum { TROPHY_NONE, TROPHY_WON, TROPHY_PAR } Trophy;

/* What surrounds the board. Any pointer may be NULL. */
typedef struct {
    const char *title, *status; /* left and right of the top line */
    const KeyHint *hints;
    const Log *log;
    int log_lines; /* the fewest that it needs, if more than one: for chat */
    int own_lines; /* left blank above the key hints, for the caller to draw on */

    const char *banner; /* "Nothing is YOU. z undoes." It stands out, and covers no cell */
    Ink banner_ink;

    const char *aside_title, *aside; /* prose, shown above the rules: players, a cell's units */
    const Effects *effects;

    /* A hint. It goes beside or below the board, which shrinks for it only if it must. */
    const char *note;
    Ink note_ink;

    /* It has the place of the messages, while none is fresh; one too long for that is a note. */
    const char *caption;
    const Scene *picture; /* previewed beside the board, if there is room */
    bool has_pictures;    /* tall cells give way to keep that room, even while there is none */

    Trophy trophy; /* shown beside the board with `score`, if there is room */
    const char *score;
} BoardPage;

/* Draws a whole frame. Returns the line of the key hints, which a LineInput may draw over. */
Rect board_page_draw(const Ui *ui, const BoardPage *page, const Scene *scene, Camera *camera);

/* Whether every word on the board is drawn whole in a window of this size. */
bool board_page_shows_whole_words(const Scene *scene, int width, int height);

#endif
