#include "play/shelf.h"

#include <string.h>

#include "import/load.h"
#include "play/route.h"
#include "util/file.h"
#include "util/text.h"

/* A new string. An imported level may have a path that names no file. */
static char *true_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : xstrdup(path);
}

static int find_level(const Pack *pack, const char *path)
{
    char *wanted = true_path(path);
    int found = -1;
    for (int i = 0; i < pack->level_count && found < 0; i++) {
        char *own = true_path(pack->levels[i].path);
        found = strcmp(own, wanted) == 0 ? i : -1;
        free(own);
    }
    free(wanted);
    return found;
}

/* The pack whose file lists this level, from the level's folder or the one above; or NULL. */
static Pack *pack_around(const char *path)
{
    char *folder = true_path(path);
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

static bool find_shipped(const Shelf *shelf, const char *path, Place *place)
{
    for (place->pack = 0; place->pack < shelf->shipped; place->pack++)
        if ((place->level = find_level(shelf_pack(shelf, *place), path)) >= 0)
            return true;
    return false;
}

/* Takes over the pack. A level is played as part of its pack, so that it has one set of saves. */
static Place shelve(Shelf *shelf, Pack *pack, bool single)
{
    char *first = xstrdup(pack->levels[0].path);
    Place place;
    if (find_shipped(shelf, first, &place)) {
        pack_free(pack);
    } else {
        Pack *whole = single ? pack_around(first) : NULL;
        if (whole) {
            pack_free(pack);
            pack = whole;
        }
        place = (Place){shelf->library.count, find_level(pack, first)};
        *APPEND(shelf->library.packs, shelf->library.count) = pack;
    }
    free(first);
    return single ? place : shelf_resume(shelf, place.pack);
}

static int64_t latest_visit(const Shelf *shelf, Place *place)
{
    int64_t latest = 0;
    for (Place at = {place->pack, 0}; at.level < shelf_pack(shelf, at)->level_count; at.level++) {
        char *key = shelf_key(shelf, at);
        int64_t time = store_visited(shelf->store, key);
        if (time && time >= latest) {
            latest = time;
            *place = at;
        }
        free(key);
    }
    return latest;
}

static int latest_pack(const Shelf *shelf)
{
    int found = 0;
    int64_t latest = 0;
    for (int pack = 0; pack < shelf->library.count; pack++) {
        int64_t time = latest_visit(shelf, &(Place){pack, 0});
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

bool shelf_open(Shelf *shelf, Store *store, const char *named, Place *place)
{
    *shelf = (Shelf){.store = store};
    Pack *pack = named ? open_pack(named) : NULL;
    if (named && !pack)
        return false;
    char *folder = library_folder();
    library_add(&shelf->library, folder);
    shelf->shipped = shelf->library.count;
    free(folder);

    if (pack) {
        *place = shelve(shelf, pack, !names_pack(named));
    } else if (shelf->shipped) {
        *place = shelf_resume(shelf, latest_pack(shelf));
    } else {
        complain("cannot find the levels; set ISYOU_LEVELS to the folder that holds the packs");
    }
    return shelf->library.count > 0;
}

void shelf_close(Shelf *shelf)
{
    library_free(&shelf->library);
}

static char *fallback_name(const Shelf *shelf, Place place)
{
    return text_clean(xstrdup(path_base(shelf_pack(shelf, place)->levels[place.level].id)));
}

LevelFile *shelf_load(const Shelf *shelf, Place place, char **error)
{
    const PackLevel *level = &shelf_pack(shelf, place)->levels[place.level];
    Diagnostics diagnostics = {0};
    LevelFile *file = load_level(level->path, &diagnostics);
    if (!file && error)
        *error = diagnostics_first_error(&diagnostics, path_base(level->path));
    if (file && !*file->name) {
        free(file->name);
        file->name = fallback_name(shelf, place);
    }
    diagnostics_free(&diagnostics);
    return file;
}

char *shelf_title(const Shelf *shelf, Place place, const LevelFile *file)
{
    const Pack *pack = shelf_pack(shelf, place);
    if (pack->level_count == 1)
        return xstrdup(file->name);
    return xprintf("%s %d: %s", pack->name, place.level + 1, file->name);
}

/* A shipped pack is known by name, and so keeps its saves wherever the game is installed. */
char *shelf_key(const Shelf *shelf, Place place)
{
    const Pack *pack = shelf_pack(shelf, place);
    char *folder = place.pack < shelf->shipped ? NULL : true_path(pack->folder);
    char *identity = folder ? xprintf("%s %s", pack->id, folder) : xstrdup(pack->id);
    char *first = store_name(identity), *second = store_name(pack->levels[place.level].id);
    char *key = path_join(first, second);
    free(second);
    free(first);
    free(identity);
    free(folder);
    return key;
}

static SavedList saved_at(const Shelf *shelf, Place place, SavedKind kind)
{
    char *key = shelf_key(shelf, place);
    SavedList list = store_list(shelf->store, key, kind);
    free(key);
    return list;
}

static bool has_moves(const Saved *saved)
{
    return saved && saved->save.moves.count;
}

Standing shelf_standing(const Shelf *shelf, Place place)
{
    LevelFile *file = shelf_load(shelf, place, NULL);
    SavedList wins = saved_at(shelf, place, SAVED_WIN);
    SavedList attempts = saved_at(shelf, place, SAVED_ATTEMPT);
    Standing standing = {.solved = wins.count > 0, .broken = !file};
    standing.name = file ? xstrdup(file->name) : fallback_name(shelf, place);
    if (file) {
        standing.best = route_best(&file->level, &wins);
        standing.started =
            attempts.count && has_moves(saved_on(&attempts, board_fingerprint(&file->level)));
        level_file_free(file);
    }
    saved_list_free(&attempts);
    saved_list_free(&wins);
    return standing;
}

char *standing_summary(const Standing *standing)
{
    if (standing->best.count)
        return xprintf("best %d", standing->best.count);
    return xstrdup(standing->broken ? "broken" : standing->started ? "begun" : "");
}

void standing_free(Standing *standing)
{
    free(standing->name);
    move_list_free(&standing->best);
}

static bool has_saved(const Shelf *shelf, Place place, SavedKind kind)
{
    SavedList list = saved_at(shelf, place, kind);
    bool has = has_moves(list.items);
    saved_list_free(&list);
    return has;
}

int shelf_solved_count(const Shelf *shelf, int pack)
{
    int count = 0;
    for (Place at = {pack, 0}; at.level < shelf_pack(shelf, at)->level_count; at.level++)
        count += has_saved(shelf, at, SAVED_WIN);
    return count;
}

/* Looks from `place` on, and round. */
static bool find_unsolved(const Shelf *shelf, Place *place)
{
    int count = shelf_pack(shelf, *place)->level_count;
    for (int i = 0; i < count; i++) {
        Place at = {place->pack, (place->level + i) % count};
        if (!has_saved(shelf, at, SAVED_WIN)) {
            *place = at;
            return true;
        }
    }
    return false;
}

Place shelf_resume(const Shelf *shelf, int pack)
{
    Place place = {pack, 0};
    latest_visit(shelf, &place);
    if (!has_saved(shelf, place, SAVED_ATTEMPT))
        find_unsolved(shelf, &place);
    return place;
}

bool shelf_advance(const Shelf *shelf, Place *place)
{
    Place next = {place->pack, (place->level + 1) % shelf_pack(shelf, *place)->level_count};
    if (next.level == 0 && (!find_unsolved(shelf, &next) || next.level == place->level))
        return false;
    *place = next;
    return true;
}
