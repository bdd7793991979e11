/* The name as two word tiles, with the player about to push them. */
#include <string.h>

#include "util/alloc.h"
#include "view/painter.h"
#include "view/widgets.h"

/* '@' is the player, 'i' and 'y' are the two tiles, and a blank is their lettering. */
static const char *const PICTURE[] = {
    "..............iiiiiiiiiiiiiii...yyyyyyyyyyyyyyyyyyyyyyyyyy.",
    ".............iiiiiiiiiiiiiiiii.yyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "....@.@......ii    iii     iii.yyy  yy  yyy    yyy  yy  yyy",
    ".....@.......iii  iii  iiiiiii.yyy  yy  yy  yy  yy  yy  yyy",
    "..@@@@@@.....iii  iii  iiiiiii.yyy  yy  yy  yy  yy  yy  yyy",
    ".@@@@@@@@....iii  iiii    iiii.yyyy    yyy  yy  yy  yy  yyy",
    "@@@@@.@@.@...iii  iiiiiii  iii.yyyyy  yyyy  yy  yy  yy  yyy",
    "@@@@@.@@.@@@.iii  iiiiiii  iii.yyyyy  yyyy  yy  yy  yy  yyy",
    "@@@@@@@@@@...ii    ii     iiii.yyyyy  yyyyy    yyyy    yyyy",
    ".@@@@@@@@....iiiiiiiiiiiiiiiii.yyyyyyyyyyyyyyyyyyyyyyyyyyyy",
    "..@@..@@.....IiiiiiiiiiiiiiiiI.YyyyyyyyyyyyyyyyyyyyyyyyyyyY",
    ".@@....@@.....IIIIIIIIIIIIIII...YYYYYYYYYYYYYYYYYYYYYYYYYY.",
};

static bool is_lit(char pixel)
{
    return pixel != '.' && pixel != ' ';
}

static Colour colour_of(const Ui *ui, char pixel)
{
    Hue hue = pixel == '@' ? HUE_PLAIN : pixel == 'i' || pixel == 'I' ? HUE_YELLOW : HUE_PINK;
    bool edge = (pixel == 'I' || pixel == 'Y') && palette_is_rich(ui);
    return palette_hue(ui, hue, edge ? SHADE_DARK : SHADE_BASE);
}

static void draw_picture(const Ui *ui, Rect place, int scale)
{
    for (int y = 0; y < place.h; y++) {
        for (int x = 0; x < place.w; x++) {
            char upper = PICTURE[2 * y / scale][x / scale],
                 lower = PICTURE[(2 * y + 1) / scale][x / scale];
            Style style = ui_style(ui, INK_TEXT);
            uint32_t code = (uint32_t)L" ▀▄█"[is_lit(upper) + 2 * is_lit(lower)];
            style.fg = colour_of(ui, is_lit(upper) ? upper : lower);
            if (code == L'█' && colour_of(ui, lower) != style.fg) {
                code = L'▀';
                style.bg = colour_of(ui, lower);
            }
            canvas_put(ui->canvas, place.x + x, place.y + y, code, style);
        }
    }
}

static void draw_lettering(const Ui *ui, Rect place)
{
    static const char *const ROWS[][2] = {{" ___  ___ ", "__   __ ___   _   _ "},
                                          {"|_ _|/ __|", "\\ \\ / // _ \\ | | | |"},
                                          {" | | \\__ \\", " \\ V /| (_) || |_| |"},
                                          {"|___||___/", "  |_|  \\___/  \\___/ "}};
    for (int y = 0; y < COUNT_OF(ROWS); y++) {
        ui_text(ui, place.x, place.y + y, place.w, INK_KEY, ROWS[y][0]);
        ui_text(ui, place.x + 13, place.y + y, place.w, INK_ACCENT, ROWS[y][1]);
    }
}

int logo_draw(const Ui *ui, Rect area)
{
    enum { LETTERING_WIDTH = 33, LETTERING_HEIGHT = 4 };
    int width = (int)strlen(PICTURE[0]), height = COUNT_OF(PICTURE) / 2;
    int scale =
        canvas_has_blocks(ui->canvas) ? lesser(2, lesser(area.w / width, area.h / height)) : 0;
    if (scale > 0) {
        area.h = height * scale;
        draw_picture(ui, rect_centred(area, width * scale, area.h), scale);
    } else if (area.w >= LETTERING_WIDTH && area.h >= LETTERING_HEIGHT) {
        area.h = LETTERING_HEIGHT;
        draw_lettering(ui, rect_centred(area, LETTERING_WIDTH, area.h));
    } else if (area.h > 0) {
        area.h = 1;
        ui_centred(ui, area, INK_ACCENT, "IS YOU");
    }
    return greater(0, area.h);
}
