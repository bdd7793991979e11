/* isyou export: writes a level or a pack in the original editor's format. */
#include "import/export.h"

#include <string.h>

#include "cli/command.h"
#include "format/library.h"
#include "import/load.h"
#include "util/file.h"

static bool write_file(const char *path, const Buffer *bytes)
{
    int error = file_write_atomic(path, bytes->data, bytes->length);
    if (error)
        complain("cannot write %s: %s", path, strerror(error));
    return !error;
}

/* Writes `target` and the .ld beside it. */
static bool convert(const char *source, const Pack *pack, int entry, const char *target)
{
    Diagnostics diagnostics = {0};
    Exported exported = {0};
    LevelFile *file = load_level(source, &diagnostics);
    bool done = file && export_level(&exported, file, pack, entry, &diagnostics);
    diagnostics_print(&diagnostics, source, SEVERITY_NOTE, stderr);
    char *details = xprintf("%sd", target);
    done = done && write_file(details, &exported.details) && write_file(target, &exported.tiles);
    free(details);
    exported_free(&exported);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    return done;
}

static int run_on_level(const char *source, const char *target, const Arguments *arguments)
{
    size_t length = strlen(target);
    if (length < 2 || strcmp(target + length - 2, ".l") != 0)
        return usage_error(arguments->command, "a level is exported as NAME.l, not %s", target);
    char *details = xprintf("%sd", target);
    bool done = destination_is_free(target, arguments) && destination_is_free(details, arguments) &&
                convert(source, NULL, 0, target);
    free(details);
    return done ? EXIT_YES : EXIT_UNUSABLE;
}

static int write_pack(const Pack *pack, const char *folder)
{
    int error = folder_make(folder), written = 0, count = pack_entry_count(pack);
    if (error) {
        complain("cannot write %s: %s", folder, strerror(error));
        return EXIT_UNUSABLE;
    }
    for (int i = 0; i < count; i++) {
        char *stem = export_stem(i), *target = xprintf("%s/%s.l", folder, stem);
        written += convert(pack_entry(pack, i)->path, pack, i, target);
        free(target);
        free(stem);
    }
    if (!written)
        return EXIT_UNUSABLE;
    if (!pack->start)
        complain("the pack has no map, so the original will offer only its first level");
    Buffer world = {0};
    char *path = path_join(folder, "world_data.txt");
    export_world_data(&world, pack);
    bool done = write_file(path, &world);
    if (done)
        printf("Exported %d of %d levels and maps.\n", written, count);
    free(path);
    buffer_free(&world);
    return !done ? EXIT_UNUSABLE : written < count ? EXIT_NO : EXIT_YES;
}

static int run_on_pack(const char *source, const char *folder, const Arguments *arguments)
{
    Pack *pack = open_pack(source);
    int status =
        pack && destination_is_free(folder, arguments) ? write_pack(pack, folder) : EXIT_UNUSABLE;
    pack_free(pack);
    return status;
}

static int run(const Arguments *arguments)
{
    char *source = library_resolve(arguments->operands[0]);
    const char *target = arguments->operands[1];
    int status = load_is_pack(source) ? run_on_pack(source, target, arguments)
                                      : run_on_level(source, target, arguments);
    free(source);
    return status;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .operands = "SOURCE DESTINATION",
    .summary = "write a level or a pack in the original editor's format",
    .details = "A level becomes DESTINATION, which is NAME.l, and NAME.ld beside it.\n"
               "A pack becomes a world in the folder DESTINATION. Whatever the original\n"
               "lacks is named. Exports have not been tried in the real game.\n"
               "Exit status: 0 exported, 1 some levels were left out, 2 nothing usable.\n",
    .min_operands = 2,
    .max_operands = 2,
    .options = {{"force", NULL, "write over a destination that already exists"}},
    .run = run,
};
