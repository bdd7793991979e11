#include "play/catalog.h"

#include <string.h>

#include "import/load.h"
#include "play/route.h"
#include "play/travel.h"
#include "store/relocate.h"
#include "util/file.h"
#include "util/text.h"
#include "world/access.h"

/* A new string. An imported level may have a path that names no file. */
static char *resolved_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : xstrdup(path);
}

static int find_level(const Pack *pack, const char *path)
{
    char *wanted = resolved_path(path);
    int found = -1;
    for (int i = 0; i < pack_entry_count(pack) && found < 0; i++) {
        char *own = resolved_path(pack_entry(pack, i)->path);
        found = strcmp(own, wanted) == 0 ? i : -1;
        free(own);
    }
    free(wanted);
    return found;
}

/* The pack whose file lists this level, from the level's folder or the one above; or NULL. */
static Pack *pack_around(const char *path)
{
    char *folder = resolved_path(path);
    Pack *pack = NULL;
    for (int height = 0; height < 2 && !pack; height++) {
        char *parent = path_parent(folder), *file = path_join(parent, PACK_FILE);
        Diagnostics diagnostics = {0};
        pack = path_exists(file) ? load_pack(file, &diagnostics) : NULL;
        if (pack && find_level(pack, path) < 0) {
            pack_free(pack);
            pack = NULL;
        }
        diagnostics_free(&diagnostics);
        free(file);
        free(folder);
        folder = parent;
    }
    free(folder);
    return pack;
}

static bool find_shipped(const Catalog *catalog, const char *path, CatalogPlace *place)
{
    for (place->pack = 0; place->pack < catalog->shipped; place->pack++)
        if ((place->level = find_level(catalog_pack(catalog, *place), path)) >= 0)
            return true;
    return false;
}

/* Takes over the pack. A level is played as part of its pack, so that it has one set of saves. */
static CatalogPlace add_named_pack(Catalog *catalog, Pack *pack, bool single)
{
    char *first = xstrdup(pack->levels[0].path);
    CatalogPlace place;
    if (find_shipped(catalog, first, &place)) {
        pack_free(pack);
    } else {
        Pack *whole = single ? pack_around(first) : NULL;
        if (whole) {
            pack_free(pack);
            pack = whole;
        }
        place = (CatalogPlace){catalog->library.count, find_level(pack, first)};
        *APPEND(catalog->library.packs, catalog->library.count) = pack;
        store_relocate(catalog->store, pack);
    }
    free(first);
    return single ? place : catalog_resume(catalog, place.pack);
}

static int64_t latest_visit(const Catalog *catalog, CatalogPlace *place)
{
    int64_t latest = 0;
    for (CatalogPlace at = {place->pack, 0}; at.level < pack_entry_count(catalog_pack(catalog, at));
         at.level++) {
        char *key = catalog_key(catalog, at);
        int64_t time = store_visited(catalog->store, key);
        if (time && time >= latest) {
            latest = time;
            *place = at;
        }
        free(key);
    }
    return latest;
}

static int latest_pack(const Catalog *catalog)
{
    int found = 0;
    int64_t latest = 0;
    for (int pack = 0; pack < catalog->library.count; pack++) {
        int64_t time = latest_visit(catalog, &(CatalogPlace){pack, 0});
        if (time > latest) {
            latest = time;
            found = pack;
        }
    }
    return found;
}

bool names_pack(const char *named)
{
    char *path = library_resolve(named);
    bool is_pack = load_is_pack(path);
    free(path);
    return is_pack;
}

bool catalog_open(Catalog *catalog, Store *store, const char *named, CatalogPlace *place)
{
    *catalog = (Catalog){.store = store};
    Pack *pack = named ? open_pack(named) : NULL;
    if (named && !pack)
        return false;
    char *folder = library_folder();
    library_add(&catalog->library, folder);
    catalog->shipped = catalog->library.count;
    catalog->travels = xcalloc((size_t)catalog->shipped + 1, sizeof(Travel *));
    free(folder);

    if (pack) {
        *place = add_named_pack(catalog, pack, !names_pack(named));
    } else if (catalog->shipped) {
        *place = catalog_resume(catalog, latest_pack(catalog));
    } else {
        complain("cannot find the levels; set ISYOU_LEVELS to the folder that holds the packs");
    }
    return catalog->library.count > 0;
}

void catalog_close(Catalog *catalog)
{
    for (int i = 0; i < catalog->library.count; i++)
        travel_close(catalog->travels[i]);
    free(catalog->travels);
    library_free(&catalog->library);
}

static char *fallback_name(const Catalog *catalog, CatalogPlace place)
{
    return text_clean(
        xstrdup(path_base(pack_entry(catalog_pack(catalog, place), place.level)->id)));
}

LevelFile *catalog_load(const Catalog *catalog, CatalogPlace place, char **error)
{
    const PackLevel *level = pack_entry(catalog_pack(catalog, place), place.level);
    Diagnostics diagnostics = {0};
    LevelFile *file = load_level(level->path, &diagnostics);
    if (!file && error)
        *error = diagnostics_first_error(&diagnostics, path_base(level->path));
    if (file)
        pack_pass_on_appearance(catalog_pack(catalog, place), level, file);
    if (file && !*file->name) {
        free(file->name);
        file->name = fallback_name(catalog, place);
    }
    diagnostics_free(&diagnostics);
    return file;
}

char *catalog_title(const Catalog *catalog, CatalogPlace place, const LevelFile *file)
{
    const Pack *pack = catalog_pack(catalog, place);
    char *name = *file->name ? xstrdup(file->name) : fallback_name(catalog, place);
    if (pack_entry_count(pack) == 1 ||
        (place.level >= pack->level_count && !strcmp(name, pack->name)))
        return name;
    char *title = place.level < pack->level_count
                      ? xprintf("%s %d: %s", pack->name, place.level + 1, name)
                      : xprintf("%s: %s", pack->name, name);
    free(name);
    return title;
}

/* A shipped pack is known by name, and so keeps its saves wherever the game is installed. */
static char *pack_key(const Catalog *catalog, int index)
{
    const Pack *pack = catalog->library.packs[index];
    char *folder = index < catalog->shipped ? NULL : resolved_path(pack->folder);
    char *key = folder ? store_pack_name(pack->id, folder) : store_name(pack->id);
    free(folder);
    return key;
}

char *catalog_key(const Catalog *catalog, CatalogPlace place)
{
    char *first = pack_key(catalog, place.pack);
    char *second = store_name(pack_entry(catalog_pack(catalog, place), place.level)->id);
    char *key = path_join(first, second);
    free(second);
    free(first);
    return key;
}

Travel *catalog_travel(const Catalog *catalog, int pack)
{
    if (!catalog->travels[pack] && catalog->library.packs[pack]->start) {
        char *key = pack_key(catalog, pack);
        catalog->travels[pack] = travel_open(catalog->library.packs[pack], catalog->store, key);
        free(key);
    }
    return catalog->travels[pack];
}

const LevelFile *catalog_begin(const Catalog *catalog, CatalogPlace place, char **error)
{
    Travel *travel = catalog_travel(catalog, place.pack);
    if (!travel)
        return catalog_load(catalog, place, error);
    if (!world_file(travel->world, place.level)) {
        *error = xstrdup(travel->world->levels[place.level].error);
        return NULL;
    }
    if (place.level != world_here(travel->world))
        travel_jump(travel, place.level);
    return travel_arrive(travel);
}

void catalog_join(const Catalog *catalog, CatalogPlace place, Session *session)
{
    session->travel = catalog_travel(catalog, place.pack);
    if (session->travel) {
        session_capture(session);
        travel_tell_changes(session->travel, session->sink);
    }
}

void catalog_end(const Catalog *catalog, CatalogPlace *place, const LevelFile *file)
{
    const Travel *travel = catalog_travel(catalog, place->pack);
    if (travel)
        place->level = world_here(travel->world);
    else
        level_file_free((LevelFile *)file);
}

/* Adds the maps and then the levels of one group, or with -1 the maps that are in none. */
static CatalogRow *add_group(CatalogRow *rows, int *count, const Pack *pack, int group,
                             const Access *access)
{
    const PackWorld *world = group < 0 ? &(PackWorld){0} : &pack->worlds[group];
    const char *heading = world->name && *world->name ? world->name : NULL;
    for (int i = 0; i < pack->map_count + world->count; i++) {
        bool is_map = i < pack->map_count;
        int level = is_map ? pack->level_count + i : world->first + i - pack->map_count;
        if (pack_entry(pack, level)->world != group ||
            (access ? access[level] == ACCESS_SECRET : is_map))
            continue;
        *APPEND(rows, *count) =
            (CatalogRow){level, heading, is_map, access && access[level] == ACCESS_LOCKED};
        heading = NULL;
    }
    return rows;
}

CatalogRow *catalog_rows(const Catalog *catalog, int pack, int *count)
{
    const Pack *listed = catalog->library.packs[pack];
    const Travel *travel = catalog_travel(catalog, pack);
    Access *access = travel ? world_access(travel->world) : NULL;
    CatalogRow *rows = NULL;
    *count = 0;
    for (int group = -1; group < listed->world_count; group++)
        rows = add_group(rows, count, listed, group, access);
    free(access);
    return rows;
}

static SavedList saved_at(const Catalog *catalog, CatalogPlace place, SavedKind kind)
{
    char *key = catalog_key(catalog, place);
    SavedList list = store_list(catalog->store, key, kind);
    free(key);
    return list;
}

static bool has_moves(const Saved *saved)
{
    return saved && saved->save.moves.count;
}

LevelProgress catalog_progress(const Catalog *catalog, CatalogPlace place)
{
    LevelFile *file = catalog_load(catalog, place, NULL);
    SavedList wins = saved_at(catalog, place, SAVED_WIN);
    SavedList attempts = saved_at(catalog, place, SAVED_ATTEMPT);
    LevelProgress progress = {.solved = wins.count > 0, .broken = !file};
    progress.name = file ? xstrdup(file->name) : fallback_name(catalog, place);
    if (file) {
        progress.par = route_par(file);
        progress.best = route_best(&file->level, &wins);
        progress.started =
            attempts.count && has_moves(saved_on(&attempts, board_fingerprint(&file->level)));
        level_file_free(file);
    }
    saved_list_free(&attempts);
    saved_list_free(&wins);
    return progress;
}

char *level_progress_summary(const LevelProgress *progress)
{
    if (progress->best.count)
        return xprintf("best %d", progress->best.count);
    return xstrdup(progress->broken ? "broken" : progress->started ? "begun" : "");
}

void level_progress_free(LevelProgress *progress)
{
    free(progress->name);
    move_list_free(&progress->best);
}

static bool has_saved(const Catalog *catalog, CatalogPlace place, SavedKind kind)
{
    SavedList list = saved_at(catalog, place, kind);
    bool has = has_moves(list.items);
    saved_list_free(&list);
    return has;
}

int catalog_solved_count(const Catalog *catalog, int pack)
{
    int count = 0;
    for (CatalogPlace at = {pack, 0}; at.level < catalog_pack(catalog, at)->level_count; at.level++)
        count += has_saved(catalog, at, SAVED_WIN);
    return count;
}

/* Searches from `place`, wrapping round at the end of the pack. */
static bool find_unsolved(const Catalog *catalog, CatalogPlace *place)
{
    int count = catalog_pack(catalog, *place)->level_count;
    for (int i = 0; i < count; i++) {
        CatalogPlace at = {place->pack, (place->level + i) % count};
        if (!has_saved(catalog, at, SAVED_WIN)) {
            *place = at;
            return true;
        }
    }
    return false;
}

CatalogPlace catalog_resume(const Catalog *catalog, int pack)
{
    const Travel *travel = catalog_travel(catalog, pack);
    if (travel)
        return (CatalogPlace){pack, world_here(travel->world)};
    CatalogPlace place = {pack, 0};
    latest_visit(catalog, &place);
    if (!has_saved(catalog, place, SAVED_ATTEMPT))
        find_unsolved(catalog, &place);
    return place;
}

bool catalog_advance(const Catalog *catalog, CatalogPlace *place)
{
    CatalogPlace next = {place->pack,
                         (place->level + 1) % catalog_pack(catalog, *place)->level_count};
    CatalogPlace unsolved = next;
    if (find_unsolved(catalog, &unsolved) && unsolved.level != place->level)
        next = unsolved;
    else if (next.level == 0)
        return false;
    *place = next;
    return true;
}
