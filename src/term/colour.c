#include "term/colour.h"

static int channel(Colour colour, int index)
{
    return (int)(colour >> (16 - 8 * index) & 0xff);
}

Colour colour_mix(Colour from, Colour to, int percent)
{
    uint32_t mixed = 0;
    for (int i = 0; i < 3; i++) {
        int level = (channel(from, i) * (100 - percent) + channel(to, i) * percent) / 100;
        mixed = mixed << 8 | (uint32_t)level;
    }
    return RGB(mixed);
}

int colour_brightness(Colour colour)
{
    return (30 * channel(colour, 0) + 59 * channel(colour, 1) + 11 * channel(colour, 2)) / 100;
}

/* The palette is a cube of six levels a side, then a ramp of 24 greys. */
int colour_nearest(Colour colour)
{
    int brightness = colour_brightness(colour);
    int grey = brightness < 8 ? 0 : brightness > 238 ? 23 : (brightness - 3) / 10;
    int cube = 0, cube_error = 0, grey_error = 0;
    for (int i = 0; i < 3; i++) {
        int level = channel(colour, i);
        int step = level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
        int off_cube = level - (step ? 55 + 40 * step : 0), off_grey = level - (8 + 10 * grey);
        cube = cube * 6 + step;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}
