/* isyou edit: the level editor. */
#include <string.h>

#include "cli/command.h"
#include "edit/editor.h"
#include "format/library.h"
#include "import/import.h"
#include "util/file.h"

/* NULL, after a complaint, if the options make no sense. */
static Draft *new_level(const Arguments *arguments, const char *path)
{
    int width = 0, height = 0;
    const char *size = option_value(arguments, "size");
    if (size && !size_parse(size, &width, &height)) {
        usage_error(arguments->command, "--size is '%s'; expected WIDTHxHEIGHT, each from 1 to %d",
                    size, MAX_SIDE);
        return NULL;
    }
    Draft *draft = blank_level(path, width, height);
    if (option_given(arguments, "kitchen"))
        keys_set(&draft->keys, "rules", "kitchen");
    return draft;
}

static Draft *open_draft(const Arguments *arguments, Disk *disk)
{
    Diagnostics diagnostics = {0};
    Draft *draft = NULL;
    bool read = !path_exists(disk->path) || document_read(disk->path, &disk->bytes, &diagnostics);
    if (read && !disk->bytes.length)
        draft = new_level(arguments, disk->path);
    else if (read && (option_given(arguments, "size") || option_given(arguments, "kitchen")))
        usage_error(arguments->command, "%s exists; --size and --kitchen are for a new level",
                    disk->path);
    else if (read)
        draft = draft_parse(disk->bytes.data, disk->bytes.length, &diagnostics);
    if (!draft)
        diagnostics_print(&diagnostics, disk->path, SEVERITY_WARNING, stderr);
    diagnostics_free(&diagnostics);
    return draft;
}

/* Complains if the path is not for the editor to write. */
static bool is_editable(const char *path)
{
    char *found = library_resolve(path);
    bool editable = false;
    if (path_is_foreign_level(path) || path_is_foreign_pack(path))
        complain("%s is in another program's format; run 'isyou import' on it first", path);
    else if (!*path || path_is_pack(found))
        complain("'%s' is a pack or a folder; expected one level", path);
    else if (strcmp(found, path) != 0)
        complain("that level comes with the game; edit a copy of %s", found);
    else
        editable = true;
    free(found);
    return editable;
}

static Screen *open_screen(void)
{
    Config config;
    Buffer problems = {0};
    config_load(&config, &problems);
    fputs(buffer_text(&problems), stderr);
    buffer_free(&problems);
    TermStatus status;
    Screen *screen = screen_open(&config, false, &status);
    if (!screen)
        complain("the editor needs a terminal%s; a level is also a text file: see isyou-level(5)",
                 status == TERM_DUMB ? " that can place its cursor" : "");
    return screen;
}

static int run(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    if (!is_editable(path))
        return EXIT_UNUSABLE;
    Disk disk = {.path = xstrdup(path)};
    Draft *draft = open_draft(arguments, &disk);
    Screen *screen = draft ? open_screen() : NULL;
    if (!screen) {
        draft_free(draft);
        disk_free(&disk);
        return EXIT_UNUSABLE;
    }
    char *report = edit_level(screen, NULL, disk, draft);
    screen_close(screen);
    if (!report)
        return EXIT_YES;
    complain("%s", report);
    free(report);
    return EXIT_NO;
}

const Command EDIT_COMMAND = {
    .name = "edit",
    .operands = "FILE",
    .summary = "make or change a level",
    .details = "FILE is created when it is first saved. In the editor, ? lists every key.\n"
               "See isyou-edit(6).\n",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            {"size", "WxH", "of a new level; 15x10 unless given"},
            {"kitchen", NULL, "a new level has the kitchen's rules"},
        },
    .run = run,
};
