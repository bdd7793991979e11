#include "edit/editor.h"

#include <string.h>

#include "util/clock.h"
#include "util/file.h"

enum { KEEP_AFTER_MS = 1000 }; /* from a change until it is copied to disk, in case of a crash */

bool editor_commit(Editor *editor)
{
    bool accepted = work_commit(&editor->work);
    if (!accepted)
        log_add(&editor->screen->log, INK_BAD, "Refused: %s.", editor->work.refusal);
    return accepted;
}

static void handle(Editor *editor, Input input)
{
    if (input.type == INPUT_KEY || input.type == INPUT_PRESS)
        log_age(&editor->screen->log);
    if (input.type == INPUT_KEY)
        command_key(editor, input.key);
    else if (input.type == INPUT_PRESS && input.y == 0)
        command_menu(editor);
    else if (input.type == INPUT_WHEEL)
        brush_cycle(editor, input.wheel);
    else if (input.type == INPUT_PRESS || input.type == INPUT_DRAG || input.type == INPUT_RELEASE)
        tool_mouse(editor, input);

    /* The board may have shrunk, or changed its rules. */
    cursor_move(editor, editor->cursor);
    brush_validate(editor);
}

static void show_first_hint(Editor *editor)
{
    Log *log = &editor->screen->log;
    if (editor_rules(editor) == RULES_KITCHEN)
        log_add(log, INK_TEXT, "%s picks a floor or a food, and %s puts it down.",
                editor_key(editor, EDIT_PALETTE), editor_key(editor, EDIT_PAINT));
    else
        log_add(log, INK_TEXT, "Begin with a rule: press %s, and type baba is you.",
                editor_key(editor, EDIT_TYPE));
}

/* Every wait comes through here, under any dialog or play-test, so work is kept on time. */
static Input wait_and_keep(void *context, int timeout)
{
    Editor *editor = context;
    if (editor->kept != editor->work.revision && !editor->keep_at)
        editor->keep_at = clock_ms() + KEEP_AFTER_MS;
    if (editor->keep_at)
        timeout = timeout_until(timeout, editor->keep_at);
    Input input = term_wait(editor->screen->term, timeout, NULL);
    int error = editor->keep_at && clock_ms() >= editor->keep_at ? keep_unsaved(editor) : 0;
    if (error)
        log_add(&editor->screen->log, INK_WARN, "No spare copy of unsaved work: %s.",
                strerror(error));
    return input;
}

static void run(Editor *editor)
{
    Screen *screen = editor->screen;
    offer_recovery(editor);
    brush_validate(editor);
    if (editor->work.file->drawn_count == 0)
        show_first_hint(editor);
    screen->wait = wait_and_keep;
    screen->waiter = editor;
    while (!editor->done && !screen->quit) {
        editor_draw(editor, NULL);
        handle(editor, screen_wait(screen, FOREVER).input);
    }
}

static void rescue_work(void *editor)
{
    keep_unsaved(editor);
}

/* For an editor that was not left by its own command. */
static char *keep_and_explain(Editor *editor)
{
    int error = keep_unsaved(editor);
    if (error)
        return xprintf("the unsaved work could not be kept: %s", strerror(error));
    if (!editor_modified(editor))
        return NULL;
    return xprintf("the unsaved work is kept in %s; edit %s again to get it back",
                   editor->disk.kept, editor->disk.path);
}

char *edit_level(Screen *screen, const Editor *outer, Disk disk, Draft *draft)
{
    Editor editor = {.outer = outer,
                     .screen = screen,
                     .disk = disk,
                     .camera = {.has_cursor = true, .grid = true}};
    editor.scene = xcalloc(1, sizeof *editor.scene);
    editor.icons = xcalloc(1, sizeof *editor.icons);
    char *report = NULL;
    if (work_open(&editor.work, draft)) {
        buffer_add(&editor.saved, editor.work.text.data, editor.work.text.length);
        editor.kept = editor.work.revision;
        Rescue rescue = {rescue_work, &editor, NULL};
        rescue_add(&rescue);
        run(&editor);
        rescue_remove(&rescue);
        screen->wait = outer ? wait_and_keep : NULL;
        screen->waiter = (void *)outer;
        report = editor.done ? NULL : keep_and_explain(&editor);
    } else {
        report = xstrdup(editor.work.refusal);
    }
    if (editor.inner_report) {
        char *both =
            xprintf("%s%s%s", editor.inner_report, report ? "; " : "", report ? report : "");
        free(report);
        free(editor.inner_report);
        report = both;
    }
    scene_free(editor.scene);
    free(editor.scene);
    free(editor.icons);
    grid_free(&editor.clipboard);
    grid_free(&editor.floating);
    buffer_free(&editor.saved);
    disk_free(&editor.disk);
    work_free(&editor.work);
    return report;
}

Draft *blank_level(const char *path, int width, int height)
{
    Draft *draft = width ? draft_new(width, height) : draft_new(15, 10);
    char *name = path_stem(path); /* "over-the-rocks" becomes "Over the rocks" */
    for (char *gap = name; (gap = strpbrk(gap, "-_"));)
        *gap = ' ';
    if (name[0] >= 'a' && name[0] <= 'z')
        name[0] += 'A' - 'a';
    keys_set_text(&draft->keys, "name", name);
    free(name);
    return draft;
}

/* Two editors of one file would write over each other's unsaved copy. */
static bool is_open(const Editor *editor, const char *path)
{
    for (; editor; editor = editor->outer)
        if (disk_is_file(&editor->disk, path))
            return true;
    return false;
}

void edit_inner_level(Editor *editor, const char *path)
{
    Log *log = &editor->screen->log;
    if (is_open(editor, path)) {
        log_add(log, INK_WARN, "%s is already open: %s goes back.", path_base(path),
                editor_key(editor, EDIT_QUIT));
        return;
    }
    Disk disk = {.path = xstrdup(path)};
    Diagnostics diagnostics = {0};
    Draft *draft = NULL;
    if (!path_exists(path) || document_read(path, &disk.bytes, &diagnostics))
        draft = disk.bytes.length ? draft_parse(disk.bytes.data, disk.bytes.length, &diagnostics)
                                  : blank_level(path, 0, 0);
    char *report;
    if (draft) {
        keep_unsaved(editor);
        report = edit_level(editor->screen, editor, disk, draft);
        log_age(log);
    } else {
        report = diagnostics_first_error(&diagnostics, path_base(path));
        disk_free(&disk);
    }
    diagnostics_free(&diagnostics);
    if (editor->screen->quit) {
        editor->inner_report = report;
    } else if (report) {
        log_add(log, INK_BAD, "%s", report);
        free(report);
    }
}
