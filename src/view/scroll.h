/* What menus and pagers share. */
#ifndef VIEW_SCROLL_H
#define VIEW_SCROLL_H

#include "term/term.h"
#include "view/ui.h"

enum { SCROLL_ALL = 1 << 24 };

/* How many rows an input asks to move, or 0. */
int scroll_request(Input input, int page);

/* In the last column of `area`, if not all `total` rows are shown. */
void scroll_bar(const Ui *ui, Rect area, int top, int total);

#endif
