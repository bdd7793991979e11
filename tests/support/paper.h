/* Drawing with no terminal, and reading back what was drawn. */
#ifndef SUPPORT_PAPER_H
#define SUPPORT_PAPER_H

#include "view/ui.h"

/* A blank frame on a canvas that the next call reuses. */
Ui paper_begin(int width, int height, Depth depth, bool unicode);

/* As UTF-8, until the next call. */
const char *paper_row(const Ui *ui, int y);

/* The first glyph of the text; NULL if it is on no row. */
const Glyph *paper_find(const Ui *ui, const char *text);

/* Of all that is drawn, leaving out what no eye could see. */
uint64_t paper_hash(const Ui *ui);
void assert_all_differ(const uint64_t *pictures, int count);

#endif
