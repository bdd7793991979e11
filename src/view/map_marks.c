/* What a map adds to a board: level icons. */
#include <stdio.h>

#include "view/painter.h"

void link_text(const Ui *ui, const Piece *piece, int columns, char text[LINK_TEXT])
{
    const char *mark = "";
    for (BadgeId badge = BADGE_WON; badge <= BADGE_LOCKED; badge++)
        if (piece_has_badge(piece, badge))
            mark = ui_symbol(ui, BADGES[badge].symbol, BADGES[badge].ascii);
    int length = (int)sizeof piece->label;
    if (*mark && 1 + text_columns(piece->label) > columns)
        length = 0;
    snprintf(text, LINK_TEXT, "%s%.*s", mark, length, piece->label);
    if (!*text)
        snprintf(text, LINK_TEXT, "?");
    text[text_fit(text, columns)] = '\0';
}

/* A locked one is dark, an open one is a lit ring, and one that is won is filled in. In two
 * rows there is no ring, and the marks alone tell them apart. */
void paint_level_icon(const Painter *painter, Rect cell, const Piece *piece, Colour behind)
{
    char text[LINK_TEXT];
    link_text(painter->ui, piece, cell.w - (cell.w > 3), text);
    bool locked = piece->link == LINK_MARK_LOCKED, won = piece->link == LINK_MARK_WON;
    Hue hue = piece->look.colour ? piece_hue(painter->scene, piece)
              : locked           ? HUE_GREY
              : won              ? accent_hue(painter->scene)
                                 : HUE_PLAIN;
    paint_tile(
        painter, cell,
        (TileFace){text, won || cell.h <= 2 ? SHAPE_PROPERTY : SHAPE_NOUN, hue, .lit = !locked},
        behind);
}
