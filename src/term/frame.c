/* Passes the changed glyphs to ncurses, choosing styles that need few bytes. */
#include <curses.h>
#include <string.h>
#include <wchar.h>

#include "term/display.h"
#include "util/alloc.h"

typedef struct {
    Style style;
    attr_t attributes;
    int pair;
} Pen;

static int colour_number(Depth depth, Colour colour)
{
    int value = (int)(colour & 0xffffff);
    if (colour & COLOUR_RGB) /* direct colour keeps 0 to 7 for the palette */
        return depth == DEPTH_DIRECT ? greater(value, 8)
               : depth == DEPTH_256  ? colour_nearest(colour)
                                     : -1;
    if (!(colour & COLOUR_ANSI))
        return -1;
    if (value < 8 || depth == DEPTH_16 || depth == DEPTH_256)
        return value;
    return value > 8 ? value - 8 : depth == DEPTH_DIRECT ? 0x808080 : -1;
}

static Pen pen_for(Display *display, Style style)
{
    Depth depth = display->canvas.depth;
    Pen pen = {.style = style};
    pen.attributes = (style.attributes & BOLD ? A_BOLD : 0) | (style.attributes & DIM ? A_DIM : 0) |
                     (style.attributes & UNDERLINE ? A_UNDERLINE : 0) |
                     (style.attributes & REVERSE ? A_REVERSE : 0);
    pen.attributes &= termattrs(); /* or ncurses sends a reset for each one that is lacking */
    int fg = colour_number(depth, style.fg), bg = colour_number(depth, style.bg);
    if (depth == DEPTH_NONE || (fg < 0 && bg < 0))
        return pen;
    pen.pair = find_pair(fg, bg);
    if (pen.pair < 0) {
        pen.pair = greater(0, alloc_pair(fg, bg));
        display->pairs++;
    }
    return pen;
}

static bool same_style(Style a, Style b)
{
    return a.fg == b.fg && a.bg == b.bg && a.attributes == b.attributes;
}

/* Whether `glyph` would look the same in `style`. A blank shows only its background. */
static bool looks_same_in(Style style, const Glyph *glyph)
{
    if (glyph->code != ' ' || (style.attributes | glyph->style.attributes) & (UNDERLINE | REVERSE))
        return same_style(style, glyph->style);
    return style.bg == glyph->style.bg;
}

/* ncurses sends both colours whenever either changes, so a blank borrows the style of what comes
 * soon after it. */
static Style cheapest_style(const Glyph *glyph, int remaining)
{
    enum { LOOKAHEAD = 16 };
    for (int i = 0; glyph->code == ' ' && i < lesser(remaining, LOOKAHEAD); i++)
        if (glyph[i].code != ' ' && looks_same_in(glyph[i].style, glyph))
            return glyph[i].style;
    return glyph->style;
}

/* Of the symbols, lines and blocks, gives only those that all of Debian's console fonts have. */
static wchar_t console_substitute(wchar_t code)
{
    static const wchar_t PRESENT[] = L"←↑→↓≤≥─│┌┐└┘├┤┬┴┼█░▒■▲▶▼◀♦";
    static const wchar_t FROM[] = L"━┃┏┓┗┛╭╮╰╯▸▴◂▾◆", TO[] = L"─│┌┐└┘┌┐└┘▶▲◀▼♦";
    if (code < L'←' || code >= 0x2C00 || (code >= L'═' && code <= L'╬') || wcschr(PRESENT, code))
        return code;
    const wchar_t *found = wcschr(FROM, code);
    return found ? TO[found - FROM] : code >= L'▀' && code <= L'▟' ? L'▒' : L'*';
}

static void put(const Canvas *canvas, const Glyph *glyph, int x, int y, Pen pen)
{
    Cluster cluster = canvas_runes(canvas, glyph);
    wchar_t runes[CLUSTER_RUNES + 1] = {0};
    for (int i = 0; i < CLUSTER_RUNES; i++)
        runes[i] = (wchar_t)cluster.runes[i];
    if (canvas->console_font)
        runes[0] = console_substitute(runes[0]);
    cchar_t character;
    setcchar(&character, runes, pen.attributes, 0, &pen.pair);
    mvadd_wchnstr(y, x, &character, 1);
}

static bool is_unchanged(const Glyph *glyph, const Glyph *shown)
{
    return glyph->code == shown->code && looks_same_in(shown->style, glyph);
}

/* ncurses writes over a short gap between changes rather than move across it. Blanks there would
 * bring back the styles that they last had, so they take the pen's. */
static bool bridges_changes(const Glyph *glyph, const Glyph *shown, int remaining, Style style)
{
    enum { WIDEST_GAP = 6 };
    for (int i = 0; i < lesser(remaining, WIDEST_GAP + 1); i++) {
        if (!is_unchanged(&glyph[i], &shown[i]))
            return true;
        if (glyph[i].code != ' ' || !looks_same_in(style, &glyph[i]))
            break;
    }
    return false;
}

static void put_row(Display *display, int y, bool whole, Pen *pen)
{
    int width = display->canvas.width;
    const Glyph *row = &display->canvas.glyphs[y * width];
    Glyph *shown = &display->shown[y * width];
    if (!whole && !memcmp(row, shown, (size_t)width * sizeof *row))
        return;
    bool writing = false;
    for (int x = 0; x < width; x++) {
        const Glyph *glyph = &row[x];
        writing = whole || !is_unchanged(glyph, &shown[x]) ||
                  (writing && bridges_changes(glyph, &shown[x], width - x, pen->style));
        if (!glyph->code || !writing)
            continue;
        if (!looks_same_in(pen->style, glyph))
            *pen = pen_for(display, cheapest_style(glyph, width - x));
        put(&display->canvas, glyph, x, y, *pen);
    }
    memcpy(shown, row, (size_t)width * sizeof *row);
}

void display_show(Display *display)
{
    const Canvas *canvas = &display->canvas;
    /* Once ncurses has begun to recycle pairs, an unchanged glyph may have lost its own. */
    bool whole = !display->shown || (display->pairs && display->pairs >= COLOR_PAIRS - 1);
    whole |= canvas->cluster_count > 0; /* the same code may now be another cluster */
    if (!display->shown)
        display->shown = xcalloc((size_t)canvas->width * (size_t)canvas->height, sizeof(Glyph));
    Pen pen = {0};
    for (int y = 0; y < canvas->height; y++)
        put_row(display, y, whole, &pen);

    bool caret = rect_holds(canvas_area(canvas), canvas->caret_x, canvas->caret_y);
    leaveok(stdscr, !caret);
    if (caret)
        move(canvas->caret_y, canvas->caret_x);
    else
        curs_set(0);
    refresh();
    if (caret)
        curs_set(1);
}
