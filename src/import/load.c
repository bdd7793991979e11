#include "import/load.h"

#include "format/library.h"
#include "format/share.h"
#include "import/import.h"
#include "util/file.h"

bool load_is_pack(const char *path)
{
    return path_is_pack(path) || path_is_foreign_pack(path);
}

static LevelFile *read_level(const char *path, Diagnostics *diagnostics)
{
    if (!path_is_foreign_level(path))
        return level_file_load(path, diagnostics);
    Buffer text = {0};
    LevelFile *file = import_level(path, &text, diagnostics);
    buffer_free(&text);
    return file;
}

/* The same pack from any folder and any link, so that a code has one set of saves. */
static Pack *pack_of_code(const char *code)
{
    Pack *pack = pack_new("/");
    PackLevel *level = pack_add_level(pack, code);
    free(level->path);
    level->path = xstrdup(code);
    return pack;
}

static Pack *read_pack(const char *path, Diagnostics *diagnostics)
{
    if (path_is_foreign_pack(path))
        return import_pack(path, diagnostics);
    if (path_is_pack(path))
        return pack_load(path, diagnostics);

    /* The level must load, or there would be nothing to play. */
    LevelFile *file = read_level(path, diagnostics);
    if (!file)
        return NULL;
    level_file_free(file);
    if (share_code_in(path))
        return pack_of_code(share_code_in(path));
    char *folder = path_parent(path);
    Pack *pack = pack_new(folder);
    pack_add_level(pack, path_base(path));
    free(folder);
    return pack;
}

typedef struct {
    const char *path;
    Diagnostics *diagnostics;
    bool wants_pack;
    void *result;
} Loading;

static void read_either(void *context)
{
    Loading *loading = context;
    if (loading->wants_pack)
        loading->result = read_pack(loading->path, loading->diagnostics);
    else
        loading->result = read_level(loading->path, loading->diagnostics);
}

static void *load(const char *path, Diagnostics *diagnostics, bool wants_pack)
{
    Loading loading = {path, diagnostics, wants_pack, NULL};
    if (!try_allocating(read_either, &loading)) {
        diagnostics_free(diagnostics);
        diagnostics->unreadable = true;
        diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "out of memory");
    }
    return loading.result;
}

LevelFile *load_level(const char *path, Diagnostics *diagnostics)
{
    return load(path, diagnostics, false);
}

Pack *load_pack(const char *path, Diagnostics *diagnostics)
{
    return load(path, diagnostics, true);
}

LevelFile *load_single_level(const char *path, Diagnostics *diagnostics)
{
    if (!load_is_pack(path))
        return load_level(path, diagnostics);
    diagnose(diagnostics, SEVERITY_ERROR, (Position){0}, "this is a pack; expected one level%s",
             path_is_folder(path) || path_is_pack(path) ? "" : ", as in SET.json/ID");
    return NULL;
}

LevelFile *open_level(const char *argument)
{
    char *path = library_resolve(argument);
    Diagnostics diagnostics = {0};
    LevelFile *file = load_single_level(path, &diagnostics);
    if (!file || path_is_foreign_level(path))
        diagnostics_print(&diagnostics, path, SEVERITY_WARNING, stderr);
    diagnostics_free(&diagnostics);
    free(path);
    return file;
}

Pack *open_pack(const char *argument)
{
    char *path = library_resolve(argument), *source = pack_source(path);
    Diagnostics diagnostics = {0};
    Pack *pack = load_pack(path, &diagnostics);
    if (!pack)
        diagnostics_print(&diagnostics, source, SEVERITY_WARNING, stderr);
    diagnostics_free(&diagnostics);
    free(source);
    free(path);
    return pack;
}
