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
    free(canvas->clusters);
    *canvas = (Canvas){0};
}

void canvas_clear(Canvas *canvas, Style style)
{
    for (int i = 0, count = canvas->width * canvas->height; i < count; i++)
        canvas->glyphs[i] = (Glyph){' ', style};
    free(canvas->clusters);
    canvas->clusters = NULL;
    canvas->cluster_count = 0;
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

static bool is_ascii(uint32_t code)
{
    return code >= ' ' && code <= '~';
}

/* -1 for what cannot be shown. */
static int printable_columns(uint32_t code)
{
    return is_ascii(code) ? 1 : rune_is_printable(code) ? wcwidth((wchar_t)code) : -1;
}

int rune_columns(uint32_t code)
{
    return abs(printable_columns(code));
}

/* Punctuation keeps its sense in ASCII. */
static uint32_t ascii_substitute(uint32_t code)
{
    static const wchar_t FROM[] = L"\t\n·–—‘’“”×→←", TO[] = L"  ---''\"\"x><";
    const wchar_t *found = code ? wcschr(FROM, (wchar_t)code) : NULL;
    return found ? (uint32_t)TO[found - FROM] : '?';
}

/* The ranges that hold Unicode's East Asian Ambiguous characters. */
static bool width_is_ambiguous(uint32_t code)
{
    return code < 0x460 || (code >= 0x2010 && code < 0x2C00) || (code >= 0xE000 && code < 0xF900) ||
           code == 0xFFFD;
}

static bool can_show(const Canvas *canvas, uint32_t code, int columns)
{
    if (columns < 0)
        return false;
    return is_ascii(code) || canvas->unicode ||
           (canvas->wide_symbols && (columns == 2 || !width_is_ambiguous(code)));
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
    int columns = printable_columns(code);
    if (!can_show(canvas, code, columns)) {
        for (int i = 0; i < abs(columns); i++)
            set(canvas, x + i, y, ascii_substitute(code), style);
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

Cluster canvas_runes(const Canvas *canvas, const Glyph *glyph)
{
    uint32_t index = glyph->code - FIRST_CLUSTER;
    return index < (uint32_t)canvas->cluster_count ? canvas->clusters[index]
                                                   : (Cluster){{glyph->code}};
}

/* Terminals disagree on the width of emoji that are joined or given a variation selector. */
static bool may_combine(uint32_t base, uint32_t mark)
{
    enum { NON_JOINER = 0x200C, JOINER = 0x200D, FIRST_SYMBOL = 0x2000 };
    if (mark == NON_JOINER || mark == JOINER)
        return base < FIRST_SYMBOL;
    return mark < FIRST_SYMBOL || (mark >= 0x302A && mark <= 0x309A); /* tones and kana voicing */
}

static void add_mark(Canvas *canvas, int x, int y, uint32_t mark)
{
    Glyph *glyph = canvas_at(canvas, x, y);
    if (!glyph || !glyph->code || !(canvas->unicode || canvas->wide_symbols))
        return;
    Cluster cluster = canvas_runes(canvas, glyph);
    int count = 1;
    while (count < CLUSTER_RUNES && cluster.runes[count])
        count++;
    if (count == CLUSTER_RUNES || !may_combine(cluster.runes[0], mark))
        return;
    cluster.runes[count] = mark;
    glyph->code = FIRST_CLUSTER + (uint32_t)canvas->cluster_count;
    *APPEND(canvas->clusters, canvas->cluster_count) = cluster;
}

int canvas_span(Canvas *canvas, int x, int y, const char *text, size_t length, Style style)
{
    int used = 0, base = 0; /* where the last character with any width began */
    for (const char *end = text + length; text < end && *text;) {
        uint32_t code = utf8_next(&text);
        int columns = canvas_put(canvas, x + used, y, code, style);
        if (columns)
            base = used;
        else if (used)
            add_mark(canvas, x + base, y, code);
        used += columns;
    }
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
