/* isyou import: other programs' levels, written out as ours. */
#include <string.h>

#include "cli/command.h"
#include "format/value.h"
#include "import/import.h"
#include "util/file.h"
#include "util/text.h"

/* Prints what the import has to say. NULL on errors. */
static LevelFile *convert(const char *path, Buffer *text)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = import_level(path, text, &diagnostics);
    diagnostics_print(&diagnostics, path, SEVERITY_NOTE, stderr);
    diagnostics_free(&diagnostics);
    return file;
}

static bool succeeded(int error, const char *path)
{
    if (error)
        complain("cannot write %s: %s", path, strerror(error));
    return !error;
}

static int run_on_level(const char *source, const char *destination)
{
    Buffer text = {0};
    LevelFile *file = convert(source, &text);
    bool done = file != NULL;
    if (done && destination)
        done = succeeded(file_write_atomic(destination, text.data, text.length), destination);
    else if (done)
        fputs(text.data, stdout);
    level_file_free(file);
    buffer_free(&text);
    return done ? EXIT_YES : EXIT_UNUSABLE;
}

/* "07-over-the-rocks.ini" */
static char *file_name(const Pack *pack, int index, const char *title)
{
    enum { LONGEST = 48 };
    Buffer name = {0};
    int digits = snprintf(NULL, 0, "%d", pack->level_count);
    buffer_printf(&name, "%0*d", digits < 2 ? 2 : digits, index + 1);
    char *lower = text_lower(xstrdup(title));
    bool gap = true;
    for (const char *at = lower; *at && name.length < LONGEST; at++) {
        bool plain = strchr("abcdefghijklmnopqrstuvwxyz0123456789", *at) != NULL;
        if (plain)
            buffer_printf(&name, "%s%c", gap ? "-" : "", *at);
        gap = !plain;
    }
    free(lower);
    buffer_puts(&name, ".ini");
    return buffer_take(&name);
}

typedef struct {
    const Pack *pack;
    const char *folder;
    Buffer index; /* the pack file */
    int world;    /* the latest in it */
    int count;
} Export;

static bool write_file(const Export *export, const char *name, const Buffer *text)
{
    char *path = path_join(export->folder, name);
    bool written = succeeded(file_write_atomic(path, text->data, text->length), path);
    free(path);
    return written;
}

static void list_level(Export *export, const PackLevel *level, const char *name)
{
    const char *world = export->pack->worlds[level->world].name;
    if (level->world != export->world && (*world || export->count > 0)) {
        buffer_puts(&export->index, "\n[world]\n");
        value_write(&export->index, "name", world);
    }
    export->world = level->world;
    export->count++;
    value_write(&export->index, "level", name);
}

/* A level that cannot be read is left out. False only if writing fails. */
static bool export_level(Export *export, int index)
{
    const PackLevel *level = &export->pack->levels[index];
    Buffer text = {0};
    LevelFile *file = convert(level->path, &text);
    bool written = true;
    if (file) {
        char *name = file_name(export->pack, index, *file->name ? file->name : level->id);
        written = succeeded(folder_make(export->folder), export->folder) &&
                  write_file(export, name, &text);
        list_level(export, level, name);
        free(name);
    }
    level_file_free(file);
    buffer_free(&text);
    return written;
}

static int export_pack(const Pack *pack, const char *folder)
{
    Export export = {pack, folder, .world = -1};
    buffer_printf(&export.index, "[pack]\nformat = %d\n", PACK_FORMAT);
    value_write(&export.index, "name", pack->name);
    if (*pack->author)
        value_write(&export.index, "author", pack->author);
    bool written = true;
    for (int i = 0; written && i < pack->level_count; i++)
        written = export_level(&export, i);
    written = written && export.count > 0 && write_file(&export, PACK_FILE, &export.index);
    buffer_free(&export.index);
    if (!written)
        return EXIT_UNUSABLE;

    char *shown = text_clean(xstrdup(folder));
    printf("Imported %d of %d level%s into %s\n", export.count, pack->level_count,
           pack->level_count == 1 ? "" : "s", shown);
    free(shown);
    return export.count == pack->level_count ? EXIT_YES : EXIT_NO;
}

static bool is_free(const char *destination, const Arguments *arguments)
{
    Listing listing;
    bool empty = folder_list(destination, &listing) == 0 && listing.count == 0;
    listing_free(&listing);
    if (empty || !path_exists(destination) || option_given(arguments, "force"))
        return true;
    complain("%s already exists; name another destination, or use --force to write over it",
             destination);
    return false;
}

static int run_on_pack(const char *source, const char *destination, const Arguments *arguments)
{
    Diagnostics diagnostics = {0};
    Pack *pack = import_pack(source, &diagnostics);
    diagnostics_print(&diagnostics, source, SEVERITY_NOTE, stderr);
    diagnostics_free(&diagnostics);
    if (!pack)
        return EXIT_UNUSABLE;
    char *stem = path_stem(pack->id);
    char *folder = destination ? xstrdup(destination) : xprintf("%s-pack", stem);
    int status = is_free(folder, arguments) ? export_pack(pack, folder) : EXIT_UNUSABLE;
    free(folder);
    free(stem);
    pack_free(pack);
    return status;
}

static int run(const Arguments *arguments)
{
    const char *source = arguments->operands[0], *destination = arguments->operands[1];
    if (path_is_foreign_pack(source) || path_is_folder(source))
        return run_on_pack(source, destination, arguments);
    if (destination && path_is_foreign_level(destination))
        return usage_error(arguments->command,
                           "a level of ours cannot be called %s; expected NAME.ini", destination);
    if (destination && !is_free(destination, arguments))
        return EXIT_UNUSABLE;
    return run_on_level(source, destination);
}

const Command IMPORT_COMMAND = {
    .name = "import",
    .operands = "SOURCE [DESTINATION]",
    .summary = "convert the original editor's levels, or a Keke competition set",
    .details = "A level (NAME.l, SET.json/ID or a code) is printed, or written to DESTINATION.\n"
               "A world's folder or SET.json becomes a pack in the folder DESTINATION, which is\n"
               "NAME-pack unless given. All of these can also be played as they are.\n"
               "Exit status: 0 imported, 1 some levels were left out, 2 nothing usable.\n",
    .min_operands = 1,
    .max_operands = 2,
    .options = {{"force", NULL, "write over a destination that already exists"}},
    .run = run,
};
