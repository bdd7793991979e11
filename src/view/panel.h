/* What is written round the board: the rules, the kitchen's pattern and the key to the symbols. */
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "view/painter.h"

/* A region that fills with items in reading order. */
typedef struct {
    Rect area;
    bool headed; /* it is tall enough for headings */
    bool listed; /* it gives each rule a line */
    int x, y;    /* where the next item goes, within the area */
} Flow;

Rect flow_remainder(const Flow *flow); /* what is left, after a blank line */

/* Items go to `first`, and once that is full to `second`. */
typedef struct {
    const Painter *painter;
    Flow *first, *second;
    int dropped; /* how many required items found no room */
} Panel;

void panel_prose(Panel *panel, const char *title, const char *text);
void panel_goal(Panel *panel);

/* Also keeps room for `spare` more. */
void panel_rules(Panel *panel, int spare);

/* The abbreviations, which are required, and then the objects and badges, if there is room. */
void panel_key(Panel *panel);

#endif
