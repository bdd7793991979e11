#include <string.h>

#include "util/utf8.h"
#include "view/scroll.h"
#include "view/widgets.h"

size_t prose_line(const char *text, int width)
{
    const char *end = text, *gap = NULL;
    for (const char *next = text; *end && *end != '\n'; end = next) {
        if (*end == ' ' && end > text)
            gap = end;
        width -= rune_columns(utf8_next(&next));
        if (width < 0 && end > text)
            return (size_t)((gap ? gap : end) - text);
    }
    return (size_t)(end - text);
}

static const char *next_paragraph(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

/* The columns before a paragraph's tab; -1 if it has none. */
static int term_columns(const char *text)
{
    int columns = 0;
    while (*text && *text != '\n' && *text != '\t')
        columns += rune_columns(utf8_next(&text));
    return *text == '\t' ? columns : -1;
}

/* Terms in a run of paragraphs share one indent; any too long for it get a line to themselves. */
static int hanging_indent(const char *text, int width)
{
    int indent = 2;
    for (int columns; (columns = term_columns(text)) >= 0; text = next_paragraph(text))
        if (columns + 2 <= width * 2 / 5)
            indent = greater(indent, columns + 2);
    return indent;
}

/* With no `ui` it only counts. Returns the row after the last. */
static int lay_out_paragraph(const Ui *ui, Rect area, int row, const char *text, int indent)
{
    Ink ink = INK_TEXT;
    if (indent) {
        size_t length = strcspn(text, "\t");
        if (ui)
            canvas_span(ui->canvas, area.x, area.y + row, text, length, ui_style(ui, INK_KEY));
        row += term_columns(text) + 2 > indent;
        text += length + 1;
    } else if (text[0] == '#' && text[1] == ' ') {
        ink = INK_ACCENT;
        text += 2;
    } else {
        indent = lesser((int)strspn(text, " "), greater(area.w, 0) / 2);
        text += indent;
    }
    do {
        size_t length = prose_line(text, area.w - indent);
        if (ui && row >= 0 && row < area.h)
            canvas_span(ui->canvas, area.x + indent, area.y + row, text, length, ui_style(ui, ink));
        text += length + strspn(text + length, " ");
        row++;
    } while (*text && *text != '\n');
    return row;
}

static int lay_out_prose(const Ui *ui, Rect area, int row, const char *text)
{
    for (int indent = 0; *text; text = next_paragraph(text)) {
        indent = term_columns(text) < 0 ? 0 : indent ? indent : hanging_indent(text, area.w);
        row = lay_out_paragraph(ui, area, row, text, indent);
    }
    return row;
}

int prose_height(const char *text, int width)
{
    return lay_out_prose(NULL, (Rect){.w = width}, 0, text);
}

void pager_draw(const Ui *ui, Rect area, const char *text, Pager *pager)
{
    Rect clip = canvas_clip(ui->canvas, area);
    if (pager) {
        bool scrolls = prose_height(text, area.w) > area.h;
        pager->lines = prose_height(text, area.w - 2 * scrolls);
        pager->shown = area.h;
        pager->top = clamped(pager->top, 0, pager->lines - area.h);
        scroll_bar(ui, area, pager->top, pager->lines);
        area.w -= 2 * scrolls;
    }
    lay_out_prose(ui, area, pager ? -pager->top : 0, text);
    ui->canvas->clip = clip;
}

WidgetResult pager_input(Pager *pager, Input input)
{
    if (input.key == K_ENTER)
        return WIDGET_ACCEPTED;
    if (input.key == K_ESCAPE)
        return WIDGET_CANCELLED;
    int rows = scroll_request(input, pager->shown) * (input.type == INPUT_WHEEL ? 3 : 1);
    pager->top = clamped(pager->top + rows, 0, pager->lines - pager->shown);
    return rows ? WIDGET_CHANGED : WIDGET_IGNORED;
}
