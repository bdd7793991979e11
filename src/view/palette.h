/* The colours of things on the board, in each theme and at each depth. */
#ifndef VIEW_PALETTE_H
#define VIEW_PALETTE_H

#include "view/ui.h"

enum {
    HUE_RED, /* up to HUE_BLACK, in the order of the colour words */
    HUE_ORANGE,
    HUE_YELLOW,
    HUE_LIME,
    HUE_GREEN,
    HUE_CYAN,
    HUE_BLUE,
    HUE_PURPLE,
    HUE_PINK,
    HUE_ROSY,
    HUE_BROWN,
    HUE_WHITE,
    HUE_SILVER,
    HUE_GREY,
    HUE_BLACK,
    HUE_SLATE, /* the words that join a sentence */
    HUE_PLAIN, /* whatever stands out most */
    HUE_COUNT
};

/* One of those, or the result of hue_with_rgb. */
typedef uint32_t Hue;

/* An author's own colour, with the hue that stands for it where it cannot or should not be shown:
 * in few colours, and in any theme but the dark one. */
Hue hue_with_rgb(Hue fallback, uint32_t rgb);
Hue hue_nearest(uint32_t rgb);

typedef enum { SHADE_DARK, SHADE_BASE, SHADE_LIGHT } Shade;

typedef enum {
    SURFACE_PAGE,
    SURFACE_GROUND, /* of the board */
    SURFACE_RAISED, /* bars, and tiles that are in no rule */
    SURFACE_LINE
} Surface;

/* Whether colours are RGB, and so can be mixed and layered. */
bool palette_is_rich(const Ui *ui);

Colour palette_hue(const Ui *ui, Hue hue, Shade shade);
Colour palette_surface(const Ui *ui, Surface surface);

/* An RGB colour, made lighter or darker if it would be lost on `bg`. */
Colour palette_legible(Colour fg, Colour bg);

/* Legible text in a hue. */
Style palette_on(const Ui *ui, Hue hue, Colour bg);

/* Text on a block of the hue. */
Style palette_block(const Ui *ui, Hue hue);

#endif
