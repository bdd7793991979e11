/* Laying tiles by typing their words. */
#include "edit/editor.h"
#include "edit/typed_words.h"

/* Shows the sentence on the board, as far as it can be laid. */
static TypingError preview(Editor *editor, TypedWords sentence)
{
    Draft *draft = editor->work.draft;
    Point at = editor->cursor;
    TypingError error = {0};
    work_rewind(&editor->work);
    Grid tiles = sentence_tiles(draft, sentence, &error);
    int room = sentence.downwards ? draft->grid.height - at.y : draft->grid.width - at.x;
    int count = tiles.width * tiles.height;
    if (count > room && !error.reason.length)
        buffer_printf(&error.reason, "That needs %d cells, and there is room for %d.", count, room);
    paint_grid(draft, editor_brush(editor, PAINT_REPLACE), &tiles, at);
    grid_free(&tiles);
    if (!work_try(&editor->work) && !error.reason.length)
        buffer_printf(&error.reason, "Refused: %s.", editor->work.refusal);
    return error;
}

static Input prompt(Editor *editor, TypedWords sentence, const LineInput *line)
{
    const Ui *ui = &editor->screen->ui;
    const KeyHint hints[] = {
        {"Enter", "lay"}, {"Tab", sentence.downwards ? "across" : "down"}, {"Esc", "back"}, {0}};
    enum { HINTS_WIDTH = 32 };
    Rect area = editor_draw(editor, (const KeyHint[]){{0}});
    if (area.w >= 2 * HINTS_WIDTH) {
        area.w -= HINTS_WIDTH;
        ui_key_hints(ui, (Rect){area.x + area.w, area.y, HINTS_WIDTH, 1}, hints);
    }
    line_draw(ui, area, sentence.downwards ? "Type down:" : "Type across:", line);
    return screen_wait(editor->screen, FOREVER).input;
}

/* A misspelling should not pass for a new noun, so one takes a second Enter. */
static bool lay(Editor *editor, TypedWords *sentence)
{
    TypingError error = preview(editor, *sentence);
    bool laid = !error.reason.length;
    sentence->adds_nouns = error.unknown;
    if (!laid)
        log_add(&editor->screen->log, INK_WARN, "%s%s", error.reason.data,
                error.unknown ? " Enter again makes it a new noun." : "");
    buffer_free(&error.reason);
    return laid;
}

void type_sentence(Editor *editor)
{
    LineInput line = {0};
    TypedWords sentence = {.text = line.text, .rules = editor_rules(editor)};
    bool laid = false;
    tool_finish(editor);
    log_add(&editor->screen->log, INK_DIM, "%s",
            sentence.rules == RULES_KITCHEN
                ? "Such as: tomato egg:cut . knife"
                : "Such as: baba is you . *baba   (. is a gap, and * the object itself)");
    while (!laid && !editor->screen->quit) {
        Input input = prompt(editor, sentence, &line);
        WidgetResult result = input.key == K_TAB ? WIDGET_CHANGED : line_input(&line, input);
        sentence.downwards ^= input.key == K_TAB;
        if (result == WIDGET_CANCELLED)
            break;
        if (result != WIDGET_IGNORED)
            log_age(&editor->screen->log);
        if (result == WIDGET_ACCEPTED) {
            laid = lay(editor, &sentence);
        } else if (result == WIDGET_CHANGED) {
            sentence.adds_nouns = false;
            TypingError ignored = preview(editor, sentence);
            buffer_free(&ignored.reason);
        }
    }
    if (laid) {
        tool_finish(editor);
        Point at = editor->cursor; /* ready for the next sentence */
        cursor_move(editor, (Point){at.x + sentence.downwards, at.y + !sentence.downwards});
    } else if (!editor->screen->quit) {
        tool_cancel(editor);
    }
}

void add_spawn_point(Editor *editor)
{
    Log *log = &editor->screen->log;
    const Level *level = &editor->work.file->level;
    int seat = level_seats(level) + 1;
    if (level->rules == RULES_KITCHEN) {
        log_add(log, INK_WARN, "A kitchen level has no seats.");
    } else if (seat > MAX_SEATS) {
        log_add(log, INK_WARN, "A level has at most %d seats.", MAX_SEATS);
    } else {
        char *text = xprintf("player%d is you *player%d", seat, seat);
        TypingError none = {0};
        tool_float(editor, sentence_tiles(editor->work.draft, (TypedWords){.text = text}, &none),
                   (Rect){0});
        log_add(log, INK_TEXT, "The spawn point of seat %d.", seat);
        free(text);
    }
}
