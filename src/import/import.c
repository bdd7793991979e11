#include "import/import.h"

#include <string.h>

#include "format/share.h"
#include "import/keke.h"
#include "import/original.h"
#include "import/world.h"
#include "util/file.h"
#include "util/text.h"

static bool is_set(const char *path)
{
    return text_ends_with(path, ".json") && !path_is_folder(path);
}

static bool is_in_set(const char *path)
{
    char *parent = path_parent(path);
    bool within = is_set(parent);
    free(parent);
    return within;
}

bool path_is_foreign_level(const char *path)
{
    if (share_code_in(path))
        return true;
    bool original = text_ends_with(path, ".l") || text_ends_with(path, ".ld");
    return original ? !path_is_folder(path) : is_in_set(path);
}

bool path_is_foreign_pack(const char *path)
{
    return is_set(path) || path_is_world(path);
}

/* A pack's levels are loaded one by one, so the latest set is kept rather than parsed for each. */
static const KekeSet *load_set(const char *path, bool afresh, Diagnostics *diagnostics)
{
    static _Thread_local char *kept_path;
    static _Thread_local KekeSet *kept;
    if (kept && !afresh && strcmp(path, kept_path) == 0)
        return kept;
    char *copy = xstrdup(path);
    keke_free(kept);
    kept = NULL;
    free(kept_path);
    kept_path = copy;
    Buffer bytes = {0};
    bool read = document_read(path, &bytes, diagnostics);
    kept = read ? keke_parse(buffer_text(&bytes), bytes.length, diagnostics) : NULL;
    buffer_free(&bytes);
    return kept;
}

static Draft *load_from_set(const char *path, Diagnostics *diagnostics)
{
    char *set_path = path_parent(path);
    const KekeSet *set = load_set(set_path, false, diagnostics);
    free(set_path);
    if (!set)
        return NULL;
    const char *id = path_base(path);
    for (int i = 0; i < keke_count(set); i++)
        if (strcmp(keke_id(set, i), id) == 0)
            return keke_level(set, i, diagnostics);
    diagnose(diagnostics, SEVERITY_ERROR, (Position){0},
             "the set has no level '%.60s'; expected an id such as '%s'", id, keke_id(set, 0));
    diagnostics->unreadable = true;
    return NULL;
}

Draft *import_draft(const char *path, Diagnostics *diagnostics)
{
    return is_in_set(path) ? load_from_set(path, diagnostics) : original_load(path, diagnostics);
}

static bool convert_level(const char *path, Buffer *text, Diagnostics *diagnostics)
{
    Draft *draft = import_draft(path, diagnostics);
    if (!draft)
        return false;
    draft_write(text, draft);
    draft_free(draft);
    return true;
}

LevelFile *import_level(const char *path, Buffer *text, Diagnostics *diagnostics)
{
    size_t start = text->length;
    const char *code = share_code_in(path);
    if (code ? !share_decode(code, text, diagnostics) : !convert_level(path, text, diagnostics))
        return NULL;
    return level_file_parse(buffer_text(text) + start, text->length - start, diagnostics);
}

Pack *import_pack(const char *path, Diagnostics *diagnostics)
{
    if (!is_set(path))
        return original_world_load(path, diagnostics);
    const KekeSet *set = load_set(path, true, diagnostics);
    if (!set)
        return NULL;
    Pack *pack = pack_new(path);
    free(pack->name);
    pack->name = text_clean(path_stem(path));
    for (int i = 0; i < keke_count(set); i++)
        pack_add_level(pack, keke_id(set, i));
    return pack;
}
