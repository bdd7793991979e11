#include "view/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "util/text.h"
#include "view/widgets.h"

enum { SHOWN_TEXT = LOG_TEXT + 16 };

void log_add(Log *log, Ink ink, const char *format, ...)
{
    Message message = {.ink = ink};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    text_clean(message.text);

    Message *last = log->count ? &log->ring[(log->count - 1) % LOG_LINES] : NULL;
    if (last && log->count > log->hidden && last->ink == ink && !strcmp(last->text, message.text)) {
        last->repeats++;
        log->stale = lesser(log->stale, log->count - 1);
    } else {
        log->ring[log->count++ % LOG_LINES] = message;
    }
}

void log_age(Log *log)
{
    log->stale = log->count;
}

void log_hide(Log *log)
{
    log->hidden = log->stale = log->count;
}

static const Message *message_at(const Log *log, int ago)
{
    return &log->ring[(log->count - 1 - ago) % LOG_LINES];
}

const Message *log_message(const Log *log, int ago)
{
    return ago >= 0 && ago < lesser(log->count, LOG_LINES) ? message_at(log, ago) : NULL;
}

static const char *with_repeat_count(const Message *message, char text[SHOWN_TEXT])
{
    if (!message->repeats)
        return message->text;
    snprintf(text, SHOWN_TEXT, "%s (×%d)", message->text, message->repeats + 1);
    return text;
}

/* As many of the latest fresh messages as fit side by side. */
static void draw_line(const Ui *ui, Rect area, const Log *log)
{
    enum { GAP = 3 };
    char text[SHOWN_TEXT];
    int fresh = lesser(log->count - log->stale, LOG_LINES), shown = 0;
    for (int width = 0; shown < fresh; shown++, width += GAP) {
        width += text_columns(with_repeat_count(message_at(log, shown), text));
        if (shown && width > area.w)
            break;
    }
    for (int x = 0; shown--; x += GAP) {
        if (x)
            ui_text(ui, area.x + x - 2, area.y, 1, INK_DIM, ui_symbol(ui, "·", "|"));
        const Message *message = message_at(log, shown);
        x += ui_text(ui, area.x + x, area.y, area.w - x, message->ink,
                     with_repeat_count(message, text));
    }
}

static int draw_message(const Ui *ui, Rect area, int y, const char *text, Ink ink)
{
    int rows = 0;
    for (; *text; rows++) {
        size_t length = prose_line(text, area.w);
        canvas_span(ui->canvas, area.x, y + rows, text, length, ui_style(ui, ink));
        text = text_skip_blanks(text + length);
    }
    return rows;
}

void log_draw(const Ui *ui, Rect area, const Log *log)
{
    if (area.h == 1) {
        draw_line(ui, area, log);
        return;
    }
    char buffer[SHOWN_TEXT];
    Rect clip = canvas_clip(ui->canvas, area);
    int y = area.y + area.h;
    for (int ago = 0; y > area.y && ago < log->count - log->hidden && log_message(log, ago);
         ago++) {
        const Message *message = message_at(log, ago);
        const char *text = with_repeat_count(message, buffer);
        Rect visible = canvas_clip(ui->canvas, (Rect){0});
        y -= draw_message(ui, area, y, text, INK_DIM); /* to measure it */
        ui->canvas->clip = visible;
        draw_message(ui, area, ago ? y : greater(y, area.y), text,
                     ago < log->count - log->stale ? message->ink : INK_DIM);
    }
    ui->canvas->clip = clip;
}
