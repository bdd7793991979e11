#include "view/ui.h"

#include "view/palette.h"

const char *const THEME_NAMES[THEME_COUNT] = {"dark", "light", "terminal", "colourblind"};

Style ui_style(const Ui *ui, Ink ink)
{
    static const struct {
        Hue hue;
        uint32_t attributes;
    } INKS[] = {
        [INK_TEXT] = {HUE_PLAIN, 0},     [INK_DIM] = {HUE_GREY, 0},
        [INK_TITLE] = {HUE_PLAIN, BOLD}, [INK_ACCENT] = {HUE_PINK, BOLD},
        [INK_KEY] = {HUE_YELLOW, BOLD},  [INK_GOOD] = {HUE_LIME, 0},
        [INK_WARN] = {HUE_ORANGE, 0},    [INK_BAD] = {HUE_RED, BOLD},
        [INK_FRAME] = {HUE_GREY, 0},     [INK_SELECTED] = {HUE_PINK, 0},
        [INK_BAR] = {HUE_PLAIN, 0},
    };
    bool rich = palette_is_rich(ui);
    if (ink == INK_SELECTED || (ink == INK_BAR && !rich))
        return palette_block(ui, INKS[ink].hue);
    /* The bar has the ground's colour, so that one style serves the move count and a step. */
    Colour bg = palette_surface(ui, ink == INK_BAR ? SURFACE_GROUND : SURFACE_PAGE);
    Style style = palette_on(ui, INKS[ink].hue, bg);
    style.attributes = INKS[ink].attributes;
    if (ink == INK_FRAME && rich)
        style.fg = palette_surface(ui, SURFACE_LINE);
    else if (ink == INK_DIM && rich)
        style.fg = colour_mix(palette_hue(ui, HUE_PLAIN, SHADE_BASE), bg, 38);
    else if (INKS[ink].hue == HUE_GREY && ui->canvas->depth < DEPTH_16)
        style.attributes = DIM;
    return style;
}

Rect ui_begin(const Ui *ui)
{
    canvas_clear(ui->canvas, ui_style(ui, INK_TEXT));
    return canvas_area(ui->canvas);
}

int ui_text(const Ui *ui, int x, int y, int width, Ink ink, const char *text)
{
    return canvas_text(ui->canvas, x, y, width, text, ui_style(ui, ink));
}

void ui_centred(const Ui *ui, Rect line, Ink ink, const char *text)
{
    Rect place = rect_centred(line, text_columns(text), 1);
    ui_text(ui, place.x, line.y, place.w, ink, text);
}

void ui_frame(const Ui *ui, Rect rect, Style style)
{
    Canvas *canvas = ui->canvas;
    const wchar_t *parts = !canvas->unicode       ? L"-|++++"
                           : canvas->console_font ? L"─│┌┐└┘"
                                                  : L"─│╭╮╰╯";
    int right = rect.x + rect.w - 1, bottom = rect.y + rect.h - 1;
    canvas_fill(canvas, (Rect){rect.x, rect.y, rect.w, 1}, (uint32_t)parts[0], style);
    canvas_fill(canvas, (Rect){rect.x, bottom, rect.w, 1}, (uint32_t)parts[0], style);
    canvas_fill(canvas, (Rect){rect.x, rect.y, 1, rect.h}, (uint32_t)parts[1], style);
    canvas_fill(canvas, (Rect){right, rect.y, 1, rect.h}, (uint32_t)parts[1], style);
    for (int corner = 0; corner < 4; corner++)
        canvas_put(canvas, corner & 1 ? right : rect.x, corner & 2 ? bottom : rect.y,
                   (uint32_t)parts[2 + corner], style);
}

Rect ui_box(const Ui *ui, Rect rect, const char *title)
{
    canvas_fill(ui->canvas, rect, ' ', ui_style(ui, INK_TEXT));
    ui_frame(ui, rect, ui_style(ui, INK_DIM));
    if (title && *title && rect.w > 6) {
        int width = lesser(text_columns(title), rect.w - 6);
        canvas_fill(ui->canvas, (Rect){rect.x + 2, rect.y, width + 2, 1}, ' ',
                    ui_style(ui, INK_TEXT));
        ui_text(ui, rect.x + 3, rect.y, width, INK_ACCENT, title);
    }
    return rect_inset(rect, 2, 1);
}

void ui_title_bar(const Ui *ui, const char *left, const char *right)
{
    ui_title_bar_from(ui, 0, left, right);
}

void ui_title_bar_from(const Ui *ui, int x, const char *left, const char *right)
{
    Canvas *canvas = ui->canvas;
    Style style = ui_style(ui, INK_BAR);
    canvas_fill(canvas, (Rect){0, 0, canvas->width, 1}, ' ', style);
    int room = canvas->width - 2 - x;
    if (right) {
        int claimed = left ? lesser(text_columns(left) + 2, room / 2) : 0;
        int width = lesser(text_columns(right), room - claimed);
        canvas_text(canvas, canvas->width - 1 - width, 0, width, right, style);
        room -= width + 2;
    }
    if (palette_is_rich(ui))
        style.attributes |= BOLD;
    if (left)
        canvas_text(canvas, x + 1, 0, room, left, style);
}

void ui_key_hints(const Ui *ui, Rect line, const KeyHint *hints)
{
    int x = line.x, end = line.x + line.w;
    for (; hints && hints->key; hints++) {
        if (x + text_columns(hints->key) + 1 + text_columns(hints->does) > end)
            break;
        x += ui_text(ui, x, line.y, end - x, INK_KEY, hints->key) + 1;
        x += ui_text(ui, x, line.y, end - x, INK_DIM, hints->does) + 2;
    }
}

Rect ui_page(const Ui *ui, const char *title, const char *status, const KeyHint *hints)
{
    Rect window = ui_begin(ui);
    ui_title_bar(ui, title, status);
    ui_key_hints(ui, (Rect){1, window.h - 1, window.w - 1, 1}, hints);
    int gap = window.h >= 20; /* a blank line under the title */
    return (Rect){0, 1 + gap, window.w, window.h - 2 - gap};
}
