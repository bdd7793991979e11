/* Bare cells. Their pattern is of thin characters, which no sprite could be taken for. */
#include <wchar.h>

#include "view/painter.h"

typedef struct {
    const wchar_t *specks;
    int percent; /* of cells that have one */
} Pattern;

static const Pattern PATTERNS[GROUND_COUNT] = {
    [GROUND_DOTS] = {L"·", 100},   [GROUND_GRASS] = {L"\",'\",", 60}, [GROUND_SAND] = {L".·:.", 80},
    [GROUND_WAVES] = {L"~~∼", 45}, [GROUND_STARS] = {L"·.+·˙", 70},   [GROUND_SNOW] = {L"*·.·", 55},
    [GROUND_RIVETS] = {L"∘", 100},
};

static Ground ground_of(const Painter *painter)
{
    return painter->scene->appearance ? painter->scene->appearance->ground : GROUND_PLAIN;
}

static Colour base_colour(const Painter *painter)
{
    const Appearance *appearance = painter->scene->appearance;
    Colour usual = palette_surface(painter->ui, SURFACE_GROUND);
    Paint paint = appearance ? appearance->ground_paint : 0;
    if (!paint || !painter->rich || painter->ui->theme != THEME_DARK)
        return usual;
    Colour colour = paint & PAINT_RGB ? RGB(paint & 0xffffff)
                                      : palette_hue(painter->ui, paint - W_RED, SHADE_DARK);
    while (colour_brightness(colour) > 48) /* or the things on it would be lost */
        colour = colour_mix(colour, RGB(0), 15);
    return colour;
}

Colour ground_colour(const Painter *painter, int x, int y)
{
    Ground ground = ground_of(painter);
    Colour colour = base_colour(painter);
    if (painter->off_board)
        return palette_surface(painter->ui, SURFACE_PAGE);
    bool other = ground == GROUND_CHECKS ? (x + y) % 2 : ground == GROUND_BOARDS && y % 2;
    if (!other || !painter->rich)
        return colour;
    return colour_mix(colour, painter->ui->theme == THEME_LIGHT ? RGB(0) : RGB(0xffffff), 5);
}

static unsigned scatter(int x, int y, int n)
{
    uint32_t value = (uint32_t)(x * 73 + y * 9973 + n * 613 + 1) * 2654435761U;
    return (value ^ value >> 15) * 2246822519U >> 12;
}

/* In 256 colours a mixture this dark would be rounded to grey. */
static Colour speck_colour(const Painter *painter, Colour floor)
{
    Colour accent = palette_hue(painter->ui, accent_hue(painter->scene), SHADE_BASE);
    return colour_mix(floor, accent, painter->ui->canvas->depth == DEPTH_DIRECT ? 38 : 48);
}

void paint_ground(const Painter *painter, int x, int y)
{
    Ground ground = ground_of(painter);
    Pattern pattern = PATTERNS[ground];
    Rect cell = painter_rect(painter, x, y);
    if (!pattern.specks || !painter->size.sprite)
        return;
    Colour floor = painter_cell(painter, x, y)->floor;
    Style style = {speck_colour(painter, floor), floor, 0};
    bool regular = pattern.percent == 100;
    for (int n = 0; n < (regular ? 1 : 1 + cell.h / 3); n++) {
        unsigned chance = scatter(x, y, n), place = regular ? 0 : chance / 100;
        unsigned twinkle =
            ground == GROUND_STARS && chance % 3 == 0 ? (unsigned)painter->phase / 2 : 0;
        if ((int)(chance % 100) < pattern.percent)
            canvas_put(painter->ui->canvas, cell.x + (int)(place % (unsigned)cell.w),
                       cell.y + (int)(place / 16 % (unsigned)cell.h),
                       (uint32_t)pattern.specks[(chance / 7 + twinkle) % wcslen(pattern.specks)],
                       style);
    }
}
