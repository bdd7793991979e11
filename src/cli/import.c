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

/* "07-over-the-rocks.ini", or after the last level "map-1-the-lake.ini" */
static char *file_name(const Pack *pack, int index, const char *title)
{
    enum { LONGEST = 48 };
    Buffer name = {0};
    int digits = snprintf(NULL, 0, "%d", pack->level_count);
    if (index < pack->level_count)
        buffer_printf(&name, "%0*d", digits < 2 ? 2 : digits, index + 1);
    else
        buffer_printf(&name, "map-%d", index - pack->level_count + 1);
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

/* A pack being written as ours. Its levels and then its maps are numbered together. */
typedef struct {
    const Pack *pack;
    const char *folder;
    char **names; /* of the files; NULL for one that cannot be read */
    int written;
} PackWriter;

/* Every name is chosen before any file is written, since links lead forwards too. */
static void choose_names(PackWriter *writer)
{
    const Pack *pack = writer->pack;
    for (int i = 0; i < pack_entry_count(pack); i++) {
        const PackLevel *entry = pack_entry(pack, i);
        Diagnostics ignored = {0};
        Draft *draft = import_draft(entry->path, &ignored);
        const char *title = draft ? keys_get(&draft->keys, "name") : "";
        writer->names[i] = file_name(pack, i, *title ? title : entry->id);
        draft_free(draft);
        diagnostics_free(&ignored);
    }
}

/* What the file with this id is now called; the id itself if the pack has none. */
static const char *new_name(const PackWriter *writer, const char *id)
{
    const Pack *pack = writer->pack;
    for (int i = 0; i < pack_entry_count(pack); i++)
        if (writer->names[i] && strcmp(pack_entry(pack, i)->id, id) == 0)
            return writer->names[i];
    return id;
}

static void rename_links(const PackWriter *writer, Draft *draft)
{
    for (int i = 0; i < draft->tags.count; i++) {
        Tag *tag = &draft->tags.items[i];
        if (tag->type == TAG_LINK)
            tag_set_text(tag, new_name(writer, tag->text));
    }
    keys_set(&draft->keys, "parent", new_name(writer, keys_get(&draft->keys, "parent")));
}

static bool write_file(const PackWriter *writer, const char *name, const Buffer *text)
{
    char *path = path_join(writer->folder, name);
    bool written = succeeded(folder_make(writer->folder), writer->folder) &&
                   succeeded(file_write_atomic(path, text->data, text->length), path);
    free(path);
    return written;
}

/* A level that cannot be read is left out. False only if writing fails. */
static bool write_level(PackWriter *writer, int index)
{
    const char *path = pack_entry(writer->pack, index)->path;
    Diagnostics diagnostics = {0};
    Buffer text = {0};
    Draft *draft = import_draft(path, &diagnostics);
    LevelFile *file = NULL;
    if (draft) {
        rename_links(writer, draft);
        draft_write(&text, draft);
        draft_free(draft);
        file = level_file_parse(text.data, text.length, &diagnostics);
    }
    diagnostics_print(&diagnostics, path, SEVERITY_NOTE, stderr);
    bool written = !file || write_file(writer, writer->names[index], &text);
    if (file) {
        writer->written++;
    } else {
        free(writer->names[index]);
        writer->names[index] = NULL;
    }
    level_file_free(file);
    buffer_free(&text);
    diagnostics_free(&diagnostics);
    return written;
}

static void list_files(const PackWriter *writer, Buffer *out, int world)
{
    const Pack *pack = writer->pack;
    for (int i = 0; i < pack_entry_count(pack); i++)
        if (writer->names[i] && pack_entry(pack, i)->world == world)
            value_write(out, i < pack->level_count ? "level" : "map", writer->names[i]);
}

static void put_entrance(const PackWriter *writer, Buffer *out, const char *key, const char *id)
{
    if (id && new_name(writer, id) != id)
        value_write(out, key, new_name(writer, id));
}

static bool write_index(const PackWriter *writer)
{
    const Pack *pack = writer->pack;
    Buffer out = {0};
    buffer_printf(&out, "[pack]\nformat = %d\n", PACK_FORMAT);
    value_write(&out, "name", pack->name);
    if (*pack->author)
        value_write(&out, "author", pack->author);
    put_entrance(writer, &out, "start", pack->start);
    put_entrance(writer, &out, "first", pack->first);
    list_files(writer, &out, -1);
    for (int world = 0; world < pack->world_count; world++) {
        if (*pack->worlds[world].name || world > 0) {
            buffer_puts(&out, "\n[world]\n");
            value_write(&out, "name", pack->worlds[world].name);
        }
        list_files(writer, &out, world);
    }
    bool written = write_file(writer, PACK_FILE, &out);
    buffer_free(&out);
    return written;
}

static int write_pack(const Pack *pack, const char *folder)
{
    int count = pack_entry_count(pack);
    PackWriter writer = {pack, folder, .names = xcalloc((size_t)count, sizeof(char *))};
    choose_names(&writer);
    bool written = true;
    for (int i = 0; written && i < pack->level_count; i++)
        written = write_level(&writer, i);
    int levels = writer.written;
    for (int i = pack->level_count; written && levels > 0 && i < count; i++)
        written = write_level(&writer, i);
    written = written && levels > 0 && write_index(&writer);
    for (int i = 0; i < count; i++)
        free(writer.names[i]);
    free(writer.names);
    if (!written)
        return EXIT_UNUSABLE;

    char *shown = text_clean(xstrdup(folder));
    printf("Imported %d of %d level%s into %s\n", levels, pack->level_count,
           pack->level_count == 1 ? "" : "s", shown);
    if (pack->map_count)
        printf("Imported %d of %d map%s\n", writer.written - levels, pack->map_count,
               pack->map_count == 1 ? "" : "s");
    free(shown);
    return writer.written == count ? EXIT_YES : EXIT_NO;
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
    int status = destination_is_free(folder, arguments) ? write_pack(pack, folder) : EXIT_UNUSABLE;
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
    if (destination && !destination_is_free(destination, arguments))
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
