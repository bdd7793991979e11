#include "store/relocate.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "import/load.h"
#include "util/file.h"
#include "util/text.h"

/* In a pack's folder of saves: this header, then the pack's absolute path to the end. */
static const char ORIGIN_FILE[] = ".origin", ORIGIN_HEADER[] = "isyou-origin 1\n";

enum { MAX_ORIGIN_SIZE = 8192, MAX_SEARCHED_ENTRIES = 20000 };

char *store_pack_name(const char *id, const char *folder)
{
    char *identity = xprintf("%s %s", id, folder), *name = store_name(identity);
    free(identity);
    return name;
}

/* A new string, or NULL if it is not recorded. */
static char *read_origin(const char *saves)
{
    Buffer text = {0};
    char *path = path_join(saves, ORIGIN_FILE), *origin = NULL;
    if (file_read(path, MAX_ORIGIN_SIZE, &text) == 0 && text_starts_with(text.data, ORIGIN_HEADER))
        origin = xstrdup(text.data + strlen(ORIGIN_HEADER));
    buffer_free(&text);
    free(path);
    return origin;
}

static void write_origin(const char *saves, const char *origin)
{
    char *path = path_join(saves, ORIGIN_FILE), *text = xprintf("%s%s", ORIGIN_HEADER, origin);
    if (!path_exists(path) && folder_make_private(saves) == 0)
        file_write_atomic(path, text, strlen(text)); /* search_origin can do without it */
    free(text);
    free(path);
}

/* Saves with no recorded origin. Their name is "ID /PATH" with unsafe characters made '_', cut
 * short, and followed by '+' and a hash of the whole; that is enough to look for the folder. */

static bool may_lie_under(const char *name, const char *folder)
{
    char *safe = store_name(folder);
    bool possible = false;
    for (const char *gap = strstr(name, "__"); gap && !possible; gap = strstr(gap + 1, "__")) {
        size_t known = strcspn(gap + 1, "+"), own = strcspn(safe, "+");
        possible = strncmp(gap + 1, safe, known < own ? known : own) == 0;
    }
    free(safe);
    return possible;
}

static bool is_filed_as(const char *folder, const char *name)
{
    char *own = store_pack_name(path_base(folder), folder);
    bool same = strcmp(own, name) == 0;
    free(own);
    return same;
}

/* A new string, or NULL if no folder under `parent` is found to be filed under `name`. */
static char *search_origin(const char *name, const char *parent, int *budget)
{
    DIR *entries = opendir(parent);
    char *found = NULL;
    for (struct dirent *entry; entries && !found && --*budget > 0 && (entry = readdir(entries));) {
        char *path = path_join(parent, entry->d_name);
        struct stat status;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            may_lie_under(name, path) && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            found = is_filed_as(path, name) ? xstrdup(path) : search_origin(name, path, budget);
        free(path);
    }
    if (entries)
        closedir(entries);
    return found;
}

/* Moves or copies a file or a tree, and never replaces a file that is there. */
static void transfer(const char *from, const char *to, bool copy)
{
    if (!copy && !path_exists(to) && rename(from, to) == 0)
        return;
    Listing listing;
    Buffer bytes = {0};
    if (folder_list(from, &listing) == 0) {
        folder_make_private(to);
        for (int i = 0; i < listing.count; i++) {
            char *source = path_join(from, listing.names[i]);
            char *target = path_join(to, listing.names[i]);
            transfer(source, target, copy);
            free(target);
            free(source);
        }
        if (!copy)
            rmdir(from);
    } else if (copy && !path_exists(to) && file_read(from, MAX_SAVE_SIZE, &bytes) == 0) {
        file_write_atomic(to, bytes.data, bytes.length);
    }
    buffer_free(&bytes);
    listing_free(&listing);
}

static bool has_saves_for(Store *store, const char *key, const PackLevel *level)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = load_level(level->path, &diagnostics);
    diagnostics_free(&diagnostics);
    bool found = false;
    for (SavedKind kind = SAVED_WIN; file && !found && kind <= SAVED_ATTEMPT; kind++) {
        SavedList list = store_list(store, key, kind);
        found = saved_on(&list, board_fingerprint(&file->level));
        saved_list_free(&list);
    }
    if (file)
        level_file_free(file);
    return found;
}

/* The saves of some other pack, which may be this one at an earlier place. */
typedef struct {
    const char *name;
    char *saves, *origin;
    bool searched;
} Candidate;

static bool is_still_there(Candidate *old, const Pack *pack, const PackLevel *level)
{
    if (!old->origin && !old->searched) {
        old->origin = search_origin(old->name, "/", &(int){MAX_SEARCHED_ENTRIES});
        old->searched = true;
        if (old->origin)
            write_origin(old->saves, old->origin);
    }
    if (!old->origin)
        return false;
    size_t skip = text_starts_with(level->path, pack->folder) && strcmp(pack->folder, ".") != 0
                      ? strlen(pack->folder)
                      : 0;
    char *path = path_join(old->origin, level->path + skip);
    bool there = path_exists(path) || (path_exists(old->origin) && !path_exists(level->path));
    free(path);
    return there;
}

/* Saves whose origin is unknown are copied, once, in case the search missed their pack. */
static bool adopt_level(Store *store, Candidate *old, const Pack *pack, const PackLevel *level,
                        const char *saves)
{
    char *name = store_name(level->id), *key = path_join(old->name, name);
    char *from = path_join(old->saves, name), *to = path_join(saves, name);
    bool adopted = path_exists(from) && (old->origin || !path_exists(to)) &&
                   has_saves_for(store, key, level) && !is_still_there(old, pack, level);
    if (adopted)
        transfer(from, to, !old->origin);
    free(to);
    free(from);
    free(key);
    free(name);
    return adopted;
}

/* If most of the levels match, the rest comes too: edited levels, and progress on the map. */
static void adopt_pack(Store *store, const char *name, const Pack *pack, const char *saves)
{
    Candidate old = {.name = name, .saves = path_join(store->folder, name)};
    old.origin = read_origin(old.saves);
    Listing played;
    folder_list(old.saves, &played);
    int adopted = 0, levels = 0;
    for (int i = 0; i < played.count; i++) {
        char *path = path_join(old.saves, played.names[i]);
        levels += path_is_folder(path);
        free(path);
    }
    for (int i = 0; levels && i < pack->level_count; i++)
        adopted += adopt_level(store, &old, pack, &pack->levels[i], saves);
    if (adopted && 2 * adopted >= levels && !(old.origin && path_exists(old.origin)))
        transfer(old.saves, saves, !old.origin);
    listing_free(&played);
    free(old.origin);
    free(old.saves);
}

void store_relocate(Store *store, const Pack *pack)
{
    char *origin = store->folder ? realpath(pack->folder, NULL) : NULL;
    if (!origin)
        return;
    char *name = store_pack_name(pack->id, origin), *saves = path_join(store->folder, name);
    write_origin(saves, origin);
    Listing packs;
    folder_list(store->folder, &packs);
    for (int i = 0; i < packs.count; i++)
        if (strchr(packs.names[i], '+') && strcmp(packs.names[i], name) != 0)
            adopt_pack(store, packs.names[i], pack, saves);
    listing_free(&packs);
    free(saves);
    free(name);
    free(origin);
}
