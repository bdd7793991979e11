/* Colours, and the nearest that a terminal can show. */
#ifndef TERM_COLOUR_H
#define TERM_COLOUR_H

#include <stdint.h>

typedef enum { DEPTH_NONE, DEPTH_8, DEPTH_16, DEPTH_256, DEPTH_DIRECT } Depth;

/* 0 is the terminal's own foreground or background. */
typedef uint32_t Colour;

enum { COLOUR_DEFAULT = 0, COLOUR_RGB = 1 << 24, COLOUR_ANSI = 1 << 25 };

#define RGB(hex) ((Colour)(COLOUR_RGB | (hex)))
#define ANSI(index) ((Colour)(COLOUR_ANSI | (index))) /* 0 to 15, from the user's palette */

/* `percent` of the way from one RGB colour to another. */
Colour colour_mix(Colour from, Colour to, int percent);

/* Of an RGB colour, from 0 to 255. */
int colour_brightness(Colour colour);

/* The nearest of entries 16 to 255 of the 256-colour palette, which users do not redefine. */
int colour_nearest(Colour colour);

#endif
