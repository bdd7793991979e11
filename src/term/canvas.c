#include "term/canvas.h"

#include <string.h>
#include <wchar.h>

#include "util/alloc.h"
#include "util/utf8.h"

Rect rect_overlap(Rect a, Rect b)
{
    int x = greater(a.x, b.x), y = greater(a.y, b.y);
    return (Rect){x, y, greater(0, lesser(a.x + a.w, b.x + b.w) - x),
                  greater(0, lesser(a.y + a.h, b.y + b.h) - y)};
}

Rect rect_centred(Rect within, int w, int h)
{
    w = clamped(w, 0, within.w);
    h = clamped(h, 0, within.h);
    return (Rect){within.x + (within.w - w) / 2, within.y + (within.h - h) / 2, w, h};
}

void canvas_resize(Canvas *canvas, int width, int height)
{
    canvas->glyphs = xrealloc(canvas->glyphs, (size_t)width * (size_t)height * sizeof(Glyph));
    canvas->width = width;
    canvas->height = height;
    canvas_clear(canvas, (Style){0});
}

void canvas_free(Canvas *canvas)
{
    free(canvas->glyphs);
    *canvas = (Canvas){0};
}

void canvas_clear(Canvas *canvas, Style style)
{
    for (int i = 0, count = canvas->width * canvas->height; i < count; i++)
        canvas->glyphs[i] = (Glyph){' ', style};
    canvas->clip = canvas_area(canvas);
    canvas->caret_x = canvas->caret_y = -1;
}

Rect canvas_clip(Canvas *canvas, Rect rect)
{
    Rect old = canvas->clip;
    canvas->clip = rect_overlap(old, rect);
    return old;
}

Glyph *canvas_at(Canvas *canvas, int x, int y)
{
    return rect_holds(canvas->clip, x, y) ? &canvas->glyphs[y * canvas->width + x] : NULL;
}

static bool is_plain(uint32_t code)
{
    return code >= ' ' && code <= '~';
}

/* -1 for what cannot be shown. */
static int true_columns(uint32_t code)
{
    return is_plain(code) ? 1 : rune_is_printable(code) ? wcwidth((wchar_t)code) : -1;
}

int rune_columns(uint32_t code)
{
    return abs(true_columns(code));
}

/* Punctuation keeps its sense in ASCII. */
static uint32_t stand_in(uint32_t code)
{
    static const wchar_t FROM[] = L"\t\n·–—‘’“”×→←", TO[] = L"  ---''\"\"x><";
    const wchar_t *found = code ? wcschr(FROM, (wchar_t)code) : NULL;
    return found ? (uint32_t)TO[found - FROM] : '?';
}

/* Overwriting either half of a wide character blanks the other. */
static void set(Canvas *canvas, int x, int y, uint32_t code, Style style)
{
    Glyph *glyph = canvas_at(canvas, x, y);
    if (!glyph)
        return;
    if (!glyph->code && x > 0)
        glyph[-1].code = ' ';
    if (x + 1 < canvas->width && !glyph[1].code)
        glyph[1].code = ' ';
    *glyph = (Glyph){code, style};
}

int canvas_put(Canvas *canvas, int x, int y, uint32_t code, Style style)
{
    int columns = true_columns(code);
    if (columns < 0 || (!canvas->unicode && !is_plain(code))) {
        for (int i = 0; i < abs(columns); i++)
            set(canvas, x + i, y, stand_in(code), style);
    } else if (columns == 1) {
        set(canvas, x, y, code, style);
    } else if (columns == 2) {
        set(canvas, x, y, ' ', style);
        set(canvas, x + 1, y, ' ', style);
        Glyph *left = canvas_at(canvas, x, y), *right = canvas_at(canvas, x + 1, y);
        if (left && right) {
            left->code = code;
            right->code = 0;
        }
    }
    return abs(columns);
}

int canvas_span(Canvas *canvas, int x, int y, const char *text, size_t length, Style style)
{
    int used = 0;
    for (const char *end = text + length; text < end && *text;)
        used += canvas_put(canvas, x + used, y, utf8_next(&text), style);
    return used;
}

int canvas_text(Canvas *canvas, int x, int y, int width, const char *text, Style style)
{
    size_t length = text_fit(text, width);
    if (!text[length] || width < 4)
        return canvas_span(canvas, x, y, text, length, style);
    const char *ellipsis = canvas->unicode && !canvas->console_font ? "…" : "..";
    length = text_fit(text, width - text_columns(ellipsis));
    int used = canvas_span(canvas, x, y, text, length, style);
    return used + canvas_span(canvas, x + used, y, ellipsis, strlen(ellipsis), style);
}

void canvas_fill(Canvas *canvas, Rect rect, uint32_t code, Style style)
{
    rect = rect_overlap(rect, canvas->clip);
    for (int y = rect.y; y < rect.y + rect.h; y++)
        for (int x = rect.x; x < rect.x + rect.w; x++)
            canvas_put(canvas, x, y, code, style);
}

int text_columns(const char *text)
{
    int columns = 0;
    while (*text)
        columns += rune_columns(utf8_next(&text));
    return columns;
}

size_t text_fit(const char *text, int width)
{
    const char *end = text;
    for (const char *next = text; *next; end = next) {
        width -= rune_columns(utf8_next(&next));
        if (width < 0)
            break;
    }
    return (size_t)(end - text);
}
