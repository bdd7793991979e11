/* Questions, asked in a box over the board. */
#include "edit/editor.h"

static const KeyHint NO_HINTS[] = {{0}};

Input ask_once(Editor *editor, Dialog dialog, int timeout)
{
    editor_draw(editor, NO_HINTS);
    dialog_draw(&editor->screen->ui, dialog);
    return screen_wait(editor->screen, timeout).input;
}

int ask_choice(Editor *editor, Dialog dialog)
{
    while (!editor->screen->quit) {
        Input input = ask_once(editor, dialog, FOREVER);
        WidgetResult result = menu_input(dialog.menu, input);
        if (result == WIDGET_ACCEPTED)
            return dialog.menu->selected;
        if (result == WIDGET_CANCELLED || (result == WIDGET_IGNORED && input.type == INPUT_PRESS &&
                                           !rect_holds(dialog.menu->rows, input.x, input.y)))
            break;
    }
    return -1;
}

int ask_among(Editor *editor, const char *title, const char *text, const MenuItem *items, int count)
{
    Menu menu = {.items = items, .count = count};
    return ask_choice(editor, (Dialog){.title = title, .text = text, .menu = &menu});
}

bool ask_line(Editor *editor, const char *title, const char *text, LineInput *line)
{
    const KeyHint hints[] = {{"Enter", "accept"}, {"Ctrl-u", "clear"}, {"Esc", "cancel"}, {0}};
    Dialog dialog = {.title = title, .text = text, .line = line, .hints = hints};
    WidgetResult result = WIDGET_IGNORED;
    while (!editor->screen->quit && result != WIDGET_ACCEPTED && result != WIDGET_CANCELLED)
        result = line_input(line, ask_once(editor, dialog, FOREVER));
    return result == WIDGET_ACCEPTED;
}
