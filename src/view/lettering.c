/* Capitals made of block elements, for the words on large tiles. */
#include <string.h>

#include "view/sheet.h"

enum { HEIGHT = 5, LETTERS_PER_STRIP = 13 };

/* A to M, and N to Z. */
// clang-format off
static const char *const FONT[][HEIGHT] = {
    {".#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...#",
     "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.##",
     "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.#",
     "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...#",
     "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...#"},
    {"#..# ### ### ###. ##. .## ### #.# #.# #...# #.# #.# ###",
     "##.# #.# #.# #.#. #.# #.. .#. #.# #.# #...# #.# #.# ..#",
     "#.## #.# ### #.#. ##. .#. .#. #.# #.# #.#.# .#. .#. .#.",
     "#..# #.# #.. #.#. #.# ..# .#. #.# #.# #.#.# #.# .#. #..",
     "#..# ### #.. #### #.# ##. .#. ### .#. .#.#. #.# .#. ###"},
};
// clang-format on

/* A bit for each row of one column of the font. */
static uint8_t font_column(const char *const strip[HEIGHT], size_t x)
{
    unsigned bits = 0;
    for (int y = 0; y < HEIGHT; y++)
        bits |= (unsigned)(strip[y][x] == '#') << y;
    return (uint8_t)bits;
}

static void add_column(Lettering *lettering, uint8_t bits)
{
    if (lettering->width < MAX_LETTERING)
        lettering->columns[lettering->width] = bits;
    lettering->width++;
}

static void add_letter(Lettering *lettering, int letter, int weight)
{
    const char *const *strip = FONT[letter / LETTERS_PER_STRIP];
    size_t x = 0;
    for (int i = 0; i < letter % LETTERS_PER_STRIP; i++)
        x += strcspn(strip[0] + x, " ") + 1;
    for (size_t end = x + strcspn(strip[0] + x, " "); x < end; x++)
        for (int i = 0; i < weight; i++)
            add_column(lettering, font_column(strip, x));
}

bool lettering_set(Lettering *lettering, const char *text, int weight, int room)
{
    lettering->width = 0;
    for (; *text >= 'A' && *text <= 'Z'; text++) {
        if (lettering->width)
            add_column(lettering, 0);
        add_letter(lettering, *text - 'A', weight);
    }
    return !*text && lettering->width <= lesser(room, MAX_LETTERING);
}

static bool is_inked(const Lettering *lettering, int x, int y)
{
    return rect_holds((Rect){0, 0, lettering->width, HEIGHT}, x, y) &&
           lettering->columns[x] >> y & 1;
}

void lettering_paint(Canvas *canvas, Rect area, const Lettering *lettering, Style style)
{
    int left = (2 * area.w - lettering->width) / 2, top = (2 * area.h - HEIGHT) / 2;
    for (int y = 0; y < area.h; y++) {
        for (int x = 0; x < area.w; x++) {
            unsigned shape = 0;
            for (int i = 0; i < 4; i++)
                shape |= (unsigned)is_inked(lettering, 2 * x + i % 2 - left, 2 * y + i / 2 - top)
                         << i;
            if (shape)
                canvas_put(canvas, area.x + x, area.y + y, quarter_blocks(shape), style);
        }
    }
}
