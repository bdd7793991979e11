/* Saving, quitting, and unsaved work. */
#include <string.h>

#include "edit/editor.h"
#include "import/import.h"
#include "lint/links.h"
#include "util/file.h"

static bool may_overwrite(Editor *editor, const char *text)
{
    static const MenuItem CHOICES[] = {
        {.label = "Leave that file alone", .key = 'n'},
        {.label = "Write over it", .key = 'y'},
    };
    return ask_among(editor, "Save", text, CHOICES, COUNT_OF(CHOICES)) == 1;
}

static void report_saved(Editor *editor)
{
    Diagnostics diagnostics = check_work(editor);
    int problems = diagnostics.errors + diagnostics.warnings;
    log_add(&editor->screen->log, INK_GOOD, "Saved %s.", path_base(editor->disk.path));
    if (problems)
        log_add(&editor->screen->log, INK_WARN, "The check has %d remark%s: press %s to read.",
                problems, problems == 1 ? "" : "s", editor_key(editor, EDIT_CHECK));
    diagnostics_free(&diagnostics);
}

/* A map is played only as part of a pack, so one is offered for a map that has none. */
static void offer_pack(Editor *editor)
{
    static const MenuItem CHOICES[] = {{.label = "Not now", .key = 'n'},
                                       {.label = "Write " PACK_FILE, .key = 'y'}};
    if (editor->outer || editor->pack_offered || !tags_have(&editor->work.file->tags, TAG_LINK) ||
        !path_is_level(editor->disk.path))
        return;
    editor->pack_offered = true;
    int entry;
    Pack *pack = pack_listing(editor->disk.path, &entry);
    char *path = link_target_path(editor->disk.path, PACK_FILE),
         *stem = path_stem(editor->disk.path);
    if (!pack && !path_exists(path) &&
        ask_among(editor, "Make a world", "Make this folder a pack that starts on this map?",
                  CHOICES, COUNT_OF(CHOICES)) == 1) {
        char *text = xprintf("[pack]\nstart = %s\n", stem);
        int error = file_write_atomic(path, text, strlen(text));
        if (error)
            log_add(&editor->screen->log, INK_BAD, "Cannot write %s: %s.", PACK_FILE,
                    strerror(error));
        free(text);
    }
    free(stem);
    free(path);
    pack_free(pack);
}

static void save_to(Editor *editor, const char *path)
{
    /* A level that has not changed is written back byte for byte, in its own encoding. */
    bool unchanged = !editor_modified(editor) && editor->disk.bytes.length;
    const Buffer *text = &editor->work.text;
    int error = disk_save(&editor->disk, path, unchanged ? &editor->disk.bytes : text);
    if (error) {
        log_add(&editor->screen->log, INK_BAD, "Not saved: %s. %s saves under another name.",
                strerror(error), editor_key(editor, EDIT_SAVE_AS));
        return;
    }
    buffer_truncate(&editor->saved, 0);
    buffer_add(&editor->saved, text->data, text->length);
    offer_pack(editor);
    report_saved(editor);
}

void save_level(Editor *editor)
{
    const char *objection = NULL;
    if (disk_changed(&editor->disk))
        objection = editor->disk.recovered
                        ? "The file may have changed since this unsaved work was begun."
                        : "Another program has changed the file since it was opened here.";
    else if (path_is_read_only(editor->disk.path))
        objection = "The file is read-only.";
    if (!objection || may_overwrite(editor, objection))
        save_to(editor, editor->disk.path);
}

void save_level_as(Editor *editor)
{
    LineInput line = {0};
    line_set(&line, editor->disk.path);
    if (!ask_line(editor, "Save as", NULL, &line) || !*line.text)
        return;
    if (path_is_foreign_level(line.text) || path_is_foreign_pack(line.text))
        log_add(&editor->screen->log, INK_BAD, "Not saved: a level's name should end in .ini.");
    else if (strcmp(line.text, editor->disk.path) == 0)
        save_level(editor);
    else if (!path_exists(line.text) ||
             may_overwrite(editor, path_is_read_only(line.text)
                                       ? "There is a read-only file of that name."
                                       : "There is a file of that name."))
        save_to(editor, line.text);
}

void quit_editor(Editor *editor)
{
    enum { SAVE, DISCARD };
    static const MenuItem CHOICES[] = {
        [SAVE] = {.label = "Save and quit", .key = 's'},
        [DISCARD] = {.label = "Discard the changes", .key = 'd'},
        {.label = "Keep editing", .key = K_ESCAPE},
    };
    int chosen = DISCARD;
    if (editor_modified(editor))
        chosen =
            ask_among(editor, "Quit", "The level has unsaved changes.", CHOICES, COUNT_OF(CHOICES));
    if (chosen == SAVE)
        save_level(editor);
    editor->done = chosen == DISCARD || !editor_modified(editor);
    if (editor->done)
        disk_discard(&editor->disk);
}

int keep_unsaved(Editor *editor)
{
    editor->kept = editor->work.revision;
    editor->keep_at = 0;
    if (editor_modified(editor))
        return disk_keep(&editor->disk, &editor->work.text);
    disk_discard(&editor->disk);
    return 0;
}

static void swap_work(Editor *editor, Work *other)
{
    Work work = editor->work;
    other->revision = work.revision + 1;
    editor->work = *other;
    *other = work;
}

/* The work is shown while the question is asked. Escape keeps it. */
void offer_recovery(Editor *editor)
{
    static const MenuItem CHOICES[] = {
        {.label = "Carry on with it", .key = 'c'},
        {.label = "Discard it, and edit the saved file", .key = 'd'},
    };
    Buffer text = {0};
    Diagnostics diagnostics = {0};
    Work other = {0};
    Draft *draft = NULL;
    if (disk_recover(&editor->disk, &text) && !buffer_equal(&text, &editor->saved))
        draft = draft_parse(buffer_text(&text), text.length, &diagnostics);
    if (diagnostics.errors)
        log_add(&editor->screen->log, INK_WARN, "%s is damaged: copy it now if you want it.",
                path_base(editor->disk.kept));
    if (draft && work_open(&other, draft)) {
        swap_work(editor, &other);
        brush_validate(editor);
        editor->disk.recovered =
            ask_among(editor, "Unsaved work", "The last session ended with these changes unsaved.",
                      CHOICES, COUNT_OF(CHOICES)) != 1;
        if (!editor->disk.recovered)
            swap_work(editor, &other);
        editor->brush = EMPTY_STACK;
    }
    work_free(&other);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
}
