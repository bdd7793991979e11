#include "view/palette.h"
#include "view/widgets.h"

enum { NARROWEST = 24, WIDEST_PROSE = 70, LINE_WIDTH = 50, SIDES = 4 };

static Colour faded(Colour colour, Colour page)
{
    Colour grey = RGB(0x010101U * (unsigned)colour_brightness(colour));
    return colour == page ? page : colour_mix(grey, page, 50);
}

/* Greys what is already drawn, so that the dialog stands in front of it. */
static void fade(const Ui *ui)
{
    if (!palette_is_rich(ui))
        return;
    Canvas *canvas = ui->canvas;
    Colour page = palette_surface(ui, SURFACE_PAGE);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        Style *style = &canvas->glyphs[i].style;
        *style = (Style){faded(style->fg, page), faded(style->bg, page), style->attributes};
    }
}

static int inner_width(Dialog dialog, int most)
{
    int width = dialog.line ? LINE_WIDTH : NARROWEST, hints = -2;
    if (dialog.title)
        width = greater(width, text_columns(dialog.title) + 2);
    if (dialog.menu)
        width = greater(width, menu_width(dialog.menu) + 1);
    for (const KeyHint *hint = dialog.hints; hint && hint->key; hint++)
        hints += text_columns(hint->key) + text_columns(hint->does) + 3;
    width = greater(width, hints);
    if (dialog.text) { /* as narrow as it can be without growing taller */
        int widest = lesser(most, WIDEST_PROSE), height = prose_height(dialog.text, widest);
        while (width < widest && prose_height(dialog.text, width) > height)
            width += 2;
    }
    return lesser(width, most);
}

/* Takes rows off the top of `area`. */
static Rect take(Rect *area, int rows)
{
    Rect taken = {area->x, area->y, area->w, rows};
    area->y += rows;
    area->h -= rows;
    return taken;
}

void dialog_draw(const Ui *ui, Dialog dialog)
{
    Rect window = canvas_area(ui->canvas);
    int width = inner_width(dialog, window.w - SIDES);
    int text = dialog.text ? prose_height(dialog.text, width) : 0;
    int menu = dialog.menu ? dialog.menu->count + (dialog.menu->search != SEARCH_NEVER) : 0;
    int line = dialog.line != NULL, hints = dialog.hints != NULL;
    int gap = window.h >= 12, parts = !!text + !!menu + line + hints;
    int fixed = 2 + line + hints + gap * greater(0, parts - 1);

    /* If there is too much, the menu and the text share what room there is. */
    int room = greater(1, window.h - fixed - 2 * gap);
    menu = lesser(menu, greater(room - text, (room + 1) / 2));
    text = lesser(text, room - menu);

    fade(ui);
    ui->canvas->caret_x = -1;
    Rect area = ui_box(ui, rect_centred(window, width + SIDES, fixed + text + menu), dialog.title);
    if (text) {
        pager_draw(ui, take(&area, text), dialog.text, dialog.pager);
        take(&area, gap);
    }
    if (menu) {
        menu_draw(ui, take(&area, menu), dialog.menu);
        take(&area, gap);
    }
    if (line) {
        line_draw(ui, take(&area, 1), ">", dialog.line);
        take(&area, gap);
    }
    ui_key_hints(ui, area, dialog.hints);
}
