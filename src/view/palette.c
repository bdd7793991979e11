#include "view/palette.h"

#include <limits.h>
#include <stdlib.h>

/* Dark, base and light. Each is chosen to survive rounding to the 256-colour palette. */
typedef uint32_t Shades[3];

// clang-format off
static const Shades DARK[HUE_COUNT] = {
    [HUE_RED]    = {0xaf1f28, 0xf5504f, 0xffafa5},
    [HUE_ORANGE] = {0xa82c0a, 0xff8f20, 0xffd070},
    [HUE_YELLOW] = {0xb08a10, 0xffd73c, 0xffffaf},
    [HUE_LIME]   = {0x5f9420, 0xa5dc46, 0xd7ffa5},
    [HUE_GREEN]  = {0x14602a, 0x46af55, 0x87dc87},
    [HUE_CYAN]   = {0x20809f, 0x5fd7f0, 0xc8ffff},
    [HUE_BLUE]   = {0x14509f, 0x4b91ff, 0x91c8ff},
    [HUE_PURPLE] = {0x7850af, 0xaf87ff, 0xd7c8ff},
    [HUE_PINK]   = {0xaf2869, 0xff5faf, 0xffafd7},
    [HUE_ROSY]   = {0xaf5f6e, 0xff96a5, 0xffd7d7},
    [HUE_BROWN]  = {0x7c542c, 0xb4824b, 0xdcaf7d},
    [HUE_WHITE]  = {0xbcbcc4, 0xffffff, 0xffffff},
    [HUE_SILVER] = {0x767a82, 0xb2b6be, 0xe4e6ea},
    [HUE_GREY]   = {0x40444c, 0x565a64, 0x7c808a},
    [HUE_BLACK]  = {0x303238, 0x424448, 0x606268},
    [HUE_SLATE]  = {0x5f5f87, 0xa8aad2, 0xd7d7ff},
    [HUE_PLAIN]  = {0xb2b2ba, 0xf4f4f0, 0xffffff},
};

static const Shades LIGHT[HUE_COUNT] = {
    [HUE_RED]    = {0x8a1418, 0xd72828, 0xff9187},
    [HUE_ORANGE] = {0xaf4b00, 0xdc6400, 0xffaf5f},
    [HUE_YELLOW] = {0x876400, 0xcd9100, 0xffd75f},
    [HUE_LIME]   = {0x4b6e00, 0x64a000, 0xafd75f},
    [HUE_GREEN]  = {0x0a5a28, 0x1e8728, 0x91cd87},
    [HUE_CYAN]   = {0x005f78, 0x0091af, 0xafe6f0},
    [HUE_BLUE]   = {0x0a3c9b, 0x1e64d7, 0x87beff},
    [HUE_PURPLE] = {0x5f2887, 0x8750d7, 0xd7afff},
    [HUE_PINK]   = {0x8c145a, 0xd72887, 0xffa5d7},
    [HUE_ROSY]   = {0x9b4b5a, 0xd7647d, 0xffc8cd},
    [HUE_BROWN]  = {0x64410f, 0x96642a, 0xd7af87},
    [HUE_WHITE]  = {0xb2b2b2, 0xffffff, 0xffffff},
    [HUE_SILVER] = {0x4e5258, 0x767a82, 0xb2b6bc},
    [HUE_GREY]   = {0x6c7078, 0x8e929a, 0xaaaeb4},
    [HUE_BLACK]  = {0x000000, 0x1c1c1c, 0xd8d8d4},
    [HUE_SLATE]  = {0x3a3a5f, 0x5f6291, 0xafafd7},
    [HUE_PLAIN]  = {0x1c1c22, 0x383a44, 0x767880},
};

/* No two hues differ by redness against greenness alone. Those not listed are as in DARK. */
static const Shades COLOURBLIND[HUE_COUNT] = {
    [HUE_RED]    = {0x8c2800, 0xdc5f00, 0xffaf87},
    [HUE_ORANGE] = {0xaf6400, 0xffaf00, 0xffd787},
    [HUE_YELLOW] = {0xafaf28, 0xffff5f, 0xffffd7},
    [HUE_LIME]   = {0x5faf87, 0xafffd7, 0xd7ffff},
    [HUE_GREEN]  = {0x005f55, 0x00af91, 0x87d7c8},
    [HUE_BLUE]   = {0x0a28af, 0x2878ff, 0x87afff},
    [HUE_PINK]   = {0x875f87, 0xd787b9, 0xffd7ff},
};

static const uint32_t SURFACES[2][4] = {
    {0x101114, 0x1b1c21, 0x36383f, 0x4c4e56},
    {0xfffefa, 0xeeede8, 0xd2d1cc, 0xb0b0ac},
};

/* Entries of the user's own palette, for terminals and themes without RGB. */
static const uint8_t BASIC[HUE_COUNT] = {
    [HUE_RED] = 1,   [HUE_ORANGE] = 1, [HUE_YELLOW] = 3, [HUE_LIME] = 2,   [HUE_GREEN] = 2,
    [HUE_CYAN] = 6,  [HUE_BLUE] = 4,   [HUE_PURPLE] = 5, [HUE_PINK] = 5,   [HUE_ROSY] = 5,
    [HUE_BROWN] = 3, [HUE_WHITE] = 7,  [HUE_SILVER] = 7, [HUE_GREY] = 7,   [HUE_BLACK] = 7,
    [HUE_SLATE] = 7, [HUE_PLAIN] = 7,
};
// clang-format on

/* A Hue has its fallback in the low bits, then this flag, then 24 bits of RGB. */
enum { HAS_RGB = 0x80, RGB_SHIFT = 8 };

Hue hue_with_rgb(Hue fallback, uint32_t rgb)
{
    return rgb << RGB_SHIFT | HAS_RGB | (fallback & (HAS_RGB - 1));
}

Hue hue_nearest(uint32_t rgb)
{
    Hue nearest = HUE_RED;
    int least = INT_MAX;
    for (Hue hue = HUE_RED; hue < HUE_GREY; hue++) {
        int distance = 0;
        for (int shift = 0; shift < 24; shift += 8)
            distance +=
                abs((int)(rgb >> shift & 0xff) - (int)(DARK[hue][SHADE_BASE] >> shift & 0xff));
        if (distance < least) {
            least = distance;
            nearest = hue;
        }
    }
    return nearest;
}

static Colour shade_of_rgb(Colour colour, Shade shade)
{
    return shade == SHADE_BASE   ? colour
           : shade == SHADE_DARK ? colour_mix(colour, RGB(0), 42)
                                 : colour_mix(colour, RGB(0xffffff), 30);
}

bool palette_is_rich(const Ui *ui)
{
    return ui->canvas->depth >= DEPTH_256 && ui->theme != THEME_TERMINAL;
}

static Colour basic_hue(const Ui *ui, Hue hue, Shade shade)
{
    bool sixteen = ui->canvas->depth >= DEPTH_16;
    int index = BASIC[hue];
    if (index == 7) {
        if (sixteen && (hue == HUE_GREY || hue == HUE_BLACK || shade == SHADE_DARK))
            return ANSI(8);
        if (ui->theme == THEME_TERMINAL)
            return COLOUR_DEFAULT;
        if (ui->theme == THEME_LIGHT)
            return ANSI(0);
    }
    if (index == 2 && ui->theme == THEME_COLOURBLIND)
        index = 6;
    bool vivid = hue != HUE_RED && hue != HUE_GREEN && hue != HUE_PURPLE && hue != HUE_BROWN &&
                 hue != HUE_SILVER && hue != HUE_SLATE &&
                 (ui->theme == THEME_DARK || ui->theme == THEME_COLOURBLIND);
    bool bright = shade == SHADE_LIGHT || (shade == SHADE_BASE && vivid);
    return ANSI(index + (sixteen && bright ? 8 : 0));
}

Colour palette_hue(const Ui *ui, Hue hue, Shade shade)
{
    if (ui->canvas->depth == DEPTH_NONE)
        return COLOUR_DEFAULT;
    if (hue & HAS_RGB && palette_is_rich(ui) && ui->theme == THEME_DARK)
        return shade_of_rgb(RGB(hue >> RGB_SHIFT), shade);
    hue &= HAS_RGB - 1;
    if (!palette_is_rich(ui))
        return basic_hue(ui, hue, shade);
    if (ui->theme == THEME_COLOURBLIND && COLOURBLIND[hue][shade])
        return RGB(COLOURBLIND[hue][shade]);
    return RGB((ui->theme == THEME_LIGHT ? LIGHT : DARK)[hue][shade]);
}

Colour palette_surface(const Ui *ui, Surface surface)
{
    if (palette_is_rich(ui))
        return RGB(SURFACES[ui->theme == THEME_LIGHT][surface]);
    if (ui->canvas->depth == DEPTH_NONE || ui->theme == THEME_TERMINAL)
        return COLOUR_DEFAULT;
    return ui->theme == THEME_LIGHT ? ANSI(15) : ANSI(0);
}

Colour palette_legible(Colour fg, Colour bg)
{
    enum { CONTRAST = 105 };
    int behind = colour_brightness(bg);
    Colour towards = behind < 140 ? RGB(0xffffff) : RGB(0x000000);
    while (abs(colour_brightness(fg) - behind) < CONTRAST)
        fg = colour_mix(fg, towards, 15);
    return fg;
}

Style palette_on(const Ui *ui, Hue hue, Colour bg)
{
    Colour fg = palette_hue(ui, hue, SHADE_BASE);
    return (Style){palette_is_rich(ui) ? palette_legible(fg, bg) : fg, bg, 0};
}

Style palette_block(const Ui *ui, Hue hue)
{
    Colour page = palette_surface(ui, SURFACE_PAGE);
    Style style = palette_on(ui, hue, page);
    if (palette_is_rich(ui))
        return (Style){page, style.fg, BOLD};
    style.attributes = REVERSE;
    return style;
}
