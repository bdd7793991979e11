#include "store/store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "store/places.h"
#include "util/file.h"
#include "util/text.h"

enum { LONGEST_NAME = 64 };

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static const char *const PREFIXES[] = {[SAVED_WIN] = "win-", [SAVED_ATTEMPT] = "attempt-"};
static const char EXTENSION[] = ".save";

char *store_name(const char *text)
{
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    char *name = xstrndup(text, strnlen(text, LONGEST_NAME));
    for (char *at = name; *at; at++)
        if (!strchr(safe, *at))
            *at = '_';
    if (*name && strcmp(name, text) == 0)
        return name;
    char *distinct = xprintf("%s+%016" PRIx64, name, text_fingerprint(text));
    free(name);
    return distinct;
}

char *store_folder(const char *profile)
{
    char *state = state_folder();
    if (!state)
        return NULL;
    char *name = profile ? store_name(profile) : NULL;
    char *folder = name ? xprintf("%s/profiles/%s", state, name) : path_join(state, "saves");
    free(name);
    free(state);
    return folder;
}

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t time_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}

static int64_t time_changed(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? nanoseconds(status.st_mtim) : 0;
}

static void saved_free(Saved *saved)
{
    free(saved->level);
    free(saved->path);
    save_free(&saved->save);
}

void saved_list_free(SavedList *list)
{
    for (int i = 0; i < list->count; i++)
        saved_free(&list->items[i]);
    free(list->items);
    *list = (SavedList){0};
}

Saved *saved_on(const SavedList *list, uint64_t board)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i].save.board == board)
            return &list->items[i];
    return NULL;
}

static void set_aside(const Store *store, const char *path)
{
    char *aside = xprintf("%s.damaged", path);
    if (rename(path, aside) == 0)
        say(store->sink, INK_WARN, "A damaged save was set aside as %s", path_base(aside));
    else
        say(store->sink, INK_WARN, "A damaged save cannot be set aside: %s", strerror(errno));
    free(aside);
}

static bool read_save(const Store *store, const char *path, Save *save)
{
    Buffer text = {0};
    int error = file_read(path, MAX_SAVE_SIZE, &text);
    SaveHealth health = error ? SAVE_DAMAGED : save_parse(save, text.data, text.length);
    buffer_free(&text);
    if (error == ENOENT) /* another game has just taken it over */
        return false;
    if (error && error != EFBIG)
        say(store->sink, INK_WARN, "Cannot read the save %s: %s", path_base(path), strerror(error));
    else if (health == SAVE_NEWER)
        say(store->sink, INK_WARN, "A save from a newer isyou is left alone: this reads format %d",
            SAVE_FORMAT);
    else if (health == SAVE_DAMAGED)
        set_aside(store, path);
    return health == SAVE_GOOD;
}

static void list_files(const Store *store, const char *level, SavedKind kind, SavedList *list)
{
    char *folder = path_join(store->folder, level);
    Listing listing;
    folder_list(folder, &listing);
    for (int i = 0; i < listing.count; i++) {
        const char *name = listing.names[i];
        if (!text_starts_with(name, PREFIXES[kind]) || !text_ends_with(name, EXTENSION))
            continue;
        char *path = path_join(folder, name);
        Save save;
        if (read_save(store, path, &save))
            *APPEND(list->items, list->count) =
                (Saved){xstrdup(level), kind, save, path, time_changed(path)};
        else
            free(path);
    }
    listing_free(&listing);
    free(folder);
}

static int compare_saved(const void *left, const void *right)
{
    const Saved *a = left, *b = right;
    if (a->kind == SAVED_WIN && a->save.moves.count != b->save.moves.count)
        return a->save.moves.count - b->save.moves.count;
    return (a->time < b->time) - (a->time > b->time);
}

SavedList store_list(Store *store, const char *level, SavedKind kind)
{
    SavedList list = {0};
    if (store->folder)
        list_files(store, level, kind, &list);
    for (int i = 0; i < store->unwritten.count; i++) {
        const Saved *saved = &store->unwritten.items[i];
        if (saved->kind == kind && strcmp(saved->level, level) == 0)
            *APPEND(list.items, list.count) =
                (Saved){xstrdup(level), kind, save_copy(&saved->save), NULL, saved->time};
    }
    if (list.items)
        qsort(list.items, (size_t)list.count, sizeof *list.items, compare_saved);
    return list;
}

int64_t store_visited(const Store *store, const char *level)
{
    char *folder = store->folder ? path_join(store->folder, level) : NULL;
    int64_t time = folder ? time_changed(folder) : 0;
    for (int i = 0; i < store->unwritten.count; i++) {
        const Saved *saved = &store->unwritten.items[i];
        if (saved->time > time && strcmp(saved->level, level) == 0)
            time = saved->time;
    }
    free(folder);
    return time;
}

/* A win is named after its moves, so that winning the same way twice makes one file. */
char *store_path(const Store *store, const char *level, SavedKind kind, const Save *save)
{
    if (!store->folder)
        return NULL;
    Buffer identity = {0};
    if (kind == SAVED_WIN)
        save_format(&identity, save);
    else
        buffer_printf(&identity, "%ld %" PRId64, (long)getpid(), time_now());
    char *path = xprintf("%s/%s/%s%016" PRIx64 "%s", store->folder, level, PREFIXES[kind],
                         text_fingerprint(buffer_text(&identity)), EXTENSION);
    buffer_free(&identity);
    return path;
}

/* Returns 0 or an errno value, and sets `*size` on success. */
static int write_file(const char *path, const Save *save, size_t *size)
{
    if (save->moves.count > MAX_MOVE_LIST)
        return EOVERFLOW;
    char *folder = path_parent(path);
    int error = folder_make_private(folder);
    free(folder);
    if (error)
        return error;
    Buffer text = {0};
    save_format(&text, save);
    error = file_write_atomic(path, text.data, text.length);
    *size = error ? 0 : text.length;
    buffer_free(&text);
    return error;
}

/* Writes what is only in memory, and keeps whatever still fails. Returns 0 or an errno value. */
static int write_unwritten(Store *store)
{
    int error = 0, kept = 0;
    for (int i = 0; i < store->unwritten.count; i++) {
        Saved *saved = &store->unwritten.items[i];
        char *path = store_path(store, saved->level, saved->kind, &saved->save);
        size_t size;
        int failure = path && saved->save.moves.count ? write_file(path, &saved->save, &size) : 0;
        if (failure || !path)
            store->unwritten.items[kept++] = *saved;
        else
            saved_free(saved);
        error = failure ? failure : error;
        free(path);
    }
    store->unwritten.count = kept;
    return error;
}

static void report(Store *store, int error)
{
    if (error == EOVERFLOW && error != store->error)
        say(store->sink, INK_BAD, "Cannot save over %d moves. A restart saves again.",
            MAX_MOVE_LIST);
    else if (error && error != store->error)
        say(store->sink, INK_BAD, "Cannot save: %s. Play goes on.", strerror(error));
    else if (!error && store->error)
        say(store->sink, INK_GOOD, "Saving works again");
    store->error = error;
}

size_t store_write(Store *store, const char *path, const Save *save)
{
    size_t size = 0;
    int earlier = write_unwritten(store), error = write_file(path, save, &size);
    report(store, error ? error : earlier);
    return size;
}

static bool write_new(Store *store, const char *level, SavedKind kind, const Save *save)
{
    char *path = store_path(store, level, kind, save);
    bool written = path && store_write(store, path, save);
    free(path);
    return written;
}

void store_remember(Store *store, const char *level, SavedKind kind, const Save *save)
{
    *APPEND(store->unwritten.items, store->unwritten.count) =
        (Saved){xstrdup(level), kind, save_copy(save), NULL, time_now()};
}

void store_add_win(Store *store, const char *level, const Save *win)
{
    if (!write_new(store, level, SAVED_WIN, win))
        store_remember(store, level, SAVED_WIN, win);
}

void store_forget(Store *store, const char *level, uint64_t board)
{
    SavedList kept = {0};
    for (int i = 0; i < store->unwritten.count; i++) {
        Saved *saved = &store->unwritten.items[i];
        if (saved->kind == SAVED_ATTEMPT && saved->save.board == board &&
            strcmp(saved->level, level) == 0)
            saved_free(saved);
        else
            *APPEND(kept.items, kept.count) = *saved;
    }
    free(store->unwritten.items);
    store->unwritten = kept;
}

int store_close(Store *store)
{
    int error = write_unwritten(store);
    saved_list_free(&store->unwritten);
    free(store->folder);
    store->folder = NULL;
    return error;
}
