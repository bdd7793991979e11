#include "import/colours.h"

#include <stddef.h>

enum { PALETTE_COLUMNS = 7, PALETTE_ROWS = 5 };

/* The hue that each place has in the usual palette, with the darkest made light enough to read. */
static const char *const COLOURS[PALETTE_COLUMNS][PALETTE_ROWS] = {
    {"#585858", "#808080", "#c6c6c6", "#ffffff", "#444444"}, /* greys */
    {"#44506a", "#566482", "#4886a0", "#5fa0d7", "#87cdeb"}, /* slate to sky */
    {"#7a4030", "#a83c2c", "#e65a41", "#e69b55", "#ebe187"}, /* rust to yellow */
    {"#7848a0", "#9b69af", "#5064be", "#5a82e6", "#ffbe4b"}, /* purples, blues and gold */
    {"#8c4169", "#dc416e", "#eb96cd", "#4164af", "#78c3b4"}, /* pinks, navy and teal */
    {"#55643c", "#5f7828", "#648c41", "#a5b446", "#b9d746"}, /* greens */
    {"#735a37", "#966e46", "#c3a04b", "#5f503c", "#46464b"}, /* browns */
};

const char *original_colour(const char *place)
{
    if (!place[0] || place[1] != ',' || !place[2] || place[3])
        return NULL;
    unsigned column = (unsigned)(place[0] - '0'), row = (unsigned)(place[2] - '0');
    return column < PALETTE_COLUMNS && row < PALETTE_ROWS ? COLOURS[column][row] : NULL;
}
