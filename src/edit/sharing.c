/* Giving the level away as a code. */
#include <string.h>

#include "edit/editor.h"
#include "format/share.h"
#include "term/clipboard.h"

/* For a terminal with no clipboard: from edge to edge, so that a mouse can select it cleanly. */
static void show_code(Screen *screen, const char *code)
{
    const KeyHint hints[] = {{"Any key", "back"}, {0}};
    const Ui *ui = &screen->ui;
    for (InputType type = INPUT_RESIZE; type != INPUT_KEY && !screen->quit;) {
        Rect window = ui_begin(ui);
        int length = (int)strlen(code), width = greater(1, window.w);
        bool fits = length <= width * (window.h - 5);
        ui_title_bar(ui, "Share", "");
        ui_text(ui, 0, 1, width, INK_TEXT,
                "The code is on the clipboard, if this terminal allows that. Play it: isyou CODE");
        for (int at = 0; fits && at < length; at += width)
            canvas_span(ui->canvas, 0, 3 + at / width, code + at,
                        (size_t)lesser(width, length - at), ui_style(ui, INK_ACCENT));
        if (!fits)
            ui_text(ui, 0, 3, width, INK_WARN, "It is too long to show; 'isyou share' prints it.");
        ui_key_hints(ui, (Rect){1, window.h - 1, width - 1, 1}, hints);
        type = screen_wait(screen, FOREVER).input.type;
    }
}

void share_level(Editor *editor)
{
    enum { WITHOUT, WITH };
    static const MenuItem CHOICES[] = {
        [WITHOUT] = {.label = "The level alone", .key = 'l'},
        [WITH] = {.label = "The level and its solution", .key = 's'},
    };
    int chosen = WITHOUT;
    if (*editor->work.file->solution && editor->solution_length != 0)
        chosen = ask_among(editor, "Share", NULL, CHOICES, COUNT_OF(CHOICES));
    if (chosen < 0)
        return;
    char *code = share_encode(editor->work.file, chosen == WITH);
    if (!code)
        log_add(&editor->screen->log, INK_BAD, "The level is too large for a code: send its file.");
    else if (!clipboard_offer(code))
        show_code(editor->screen, code);
    free(code);
}
