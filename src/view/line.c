#include <string.h>

#include "util/utf8.h"
#include "view/widgets.h"

void line_set(LineInput *line, const char *text)
{
    int limit = line->limit ? lesser(line->limit, LINE_BYTES - 1) : LINE_BYTES - 1;
    const char *end = text;
    for (const char *next = text; utf8_next(&next) && next - text <= limit;)
        end = next;
    line->caret = (int)(end - text);
    memmove(line->text, text, (size_t)line->caret);
    line->text[line->caret] = '\0';
}

static int before(const LineInput *line, int at)
{
    while (at > 0 && (line->text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static int after(const LineInput *line, int at)
{
    const char *next = line->text + at;
    utf8_next(&next);
    return (int)(next - line->text) + (int)text_fit(next, 0); /* with its combining marks */
}

/* The caret never stops between a letter and its marks, though Backspace removes one at a time. */
static int letter_before(const LineInput *line, int at)
{
    do
        at = before(line, at);
    while (at > 0 && text_fit(line->text + at, 0));
    return at;
}

static int word_before(const LineInput *line, int at)
{
    while (at > 0 && line->text[at - 1] == ' ')
        at--;
    while (at > 0 && line->text[at - 1] != ' ')
        at--;
    return at;
}

static void cut(LineInput *line, int from, int to)
{
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->caret = from;
}

/* False if there is no room. */
static bool insert(LineInput *line, uint32_t rune)
{
    char bytes[UTF8_SIZE], *at = line->text + line->caret;
    size_t length = utf8_encode(rune, bytes), total = strlen(line->text) + length;
    if (total >= LINE_BYTES || (line->limit && total > (size_t)line->limit))
        return false;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, bytes, length);
    line->caret += (int)length;
    return true;
}

/* Line breaks and tabs become one space between words, and other control codes are dropped. */
static void paste(LineInput *line, const char *text)
{
    bool started = false, gap = false;
    for (uint32_t rune; (rune = utf8_next(&text));) {
        gap |= started && (rune == '\n' || rune == '\r' || rune == '\t');
        if (!rune_is_printable(rune))
            continue;
        if ((gap && !insert(line, ' ')) || !insert(line, rune))
            return;
        started = true;
        gap = false;
    }
}

WidgetResult line_input(LineInput *line, Input input)
{
    int caret = line->caret, end = (int)strlen(line->text);
    if (input.type == INPUT_PASTE) {
        paste(line, input.text);
        return WIDGET_CHANGED;
    }
    switch (input.key) {
    case K_ENTER:
        return WIDGET_ACCEPTED;
    case K_ESCAPE:
        return WIDGET_CANCELLED;
    case K_LEFT:
    case KEY_CTRL | 'b':
        line->caret = letter_before(line, caret);
        break;
    case K_RIGHT:
    case KEY_CTRL | 'f':
        line->caret = after(line, caret);
        break;
    case K_HOME:
    case KEY_CTRL | 'a':
        line->caret = 0;
        break;
    case K_END:
    case KEY_CTRL | 'e':
        line->caret = end;
        break;
    case K_BACKSPACE:
        cut(line, before(line, caret), caret);
        break;
    case K_DELETE:
    case KEY_CTRL | 'd':
        cut(line, caret, after(line, caret));
        break;
    case KEY_CTRL | 'w':
        cut(line, word_before(line, caret), caret);
        break;
    case KEY_CTRL | 'u':
        cut(line, 0, caret);
        break;
    case KEY_CTRL | 'k':
        cut(line, caret, end);
        break;
    default:
        if (!key_is_character(input.key) || !rune_is_printable(input.key))
            return WIDGET_IGNORED;
        insert(line, input_typed(input));
    }
    return WIDGET_CHANGED;
}

void line_draw(const Ui *ui, Rect area, const char *prompt, const LineInput *line)
{
    Canvas *canvas = ui->canvas;
    area.h = 1;
    canvas_fill(canvas, area, ' ', ui_style(ui, INK_TEXT));
    int used = prompt ? ui_text(ui, area.x, area.y, area.w * 2 / 3, INK_ACCENT, prompt) : 0;
    used += used && prompt[strlen(prompt) - 1] != ' ';
    Rect field = {area.x + used, area.y, area.w - used, 1};

    /* The text slides left to keep the caret in view. */
    int caret = text_columns(line->text) - text_columns(line->text + line->caret);
    int slide = greater(0, caret - field.w + 1);
    Rect clip = canvas_clip(canvas, field);
    canvas_span(canvas, field.x - slide, field.y, line->text, LINE_BYTES, ui_style(ui, INK_TEXT));
    canvas->clip = clip;
    canvas->caret_x = field.x + caret - slide;
    canvas->caret_y = field.y;
}
