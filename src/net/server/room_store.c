#include "net/server/room_store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "net/server/room_file.h"
#include "store/places.h"
#include "store/store.h"
#include "util/file.h"
#include "util/text.h"

enum { RETRY_MS = 5000, MAX_ROOM_FILE = 4 << 20 /* then it is written whole, and so shorter */ };

static char *room_path(const RoomStore *store, unsigned id)
{
    return xprintf("%s/%u.room", store->folder, id);
}

/* Reading */

static void restore(RoomStore *store, Server *server, unsigned id)
{
    static const char *const PROBLEMS[] = {
        [ROOM_FILE_DAMAGED] = "it is damaged, and has been set aside",
        [ROOM_FILE_NEWER] = "it is from a newer isyou",
        [ROOM_FILE_NOT_SERVED] = "its level is not being served, or has too few seats",
        [ROOM_FILE_NO_MEMORY] = "there is not the memory"};
    int64_t hold = server->limits.hold * INT64_C(1000);
    int64_t until = server->now + (hold > MIN_RESTART_HOLD_MS ? hold : MIN_RESTART_HOLD_MS);
    char *path = room_path(store, id), *aside = xprintf("%s.damaged", path);
    Buffer text = {0};
    Room *room = NULL;
    int error = file_read(path, 2 * (size_t)MAX_ROOM_FILE, &text);
    RoomFileStatus status =
        error ? ROOM_FILE_GOOD : room_file_parse(&room, id, &server->level_set, &text, until);
    if (status == ROOM_FILE_DAMAGED)
        rename(path, aside);
    if (room) {
        *APPEND(server->rooms, server->room_count) = room;
        *APPEND(store->rooms, store->count) = (RoomOnDisk){.id = id, .descriptor = -1};
    } else {
        complain("%s: the room is not restored: %s", path,
                 error ? strerror(error) : PROBLEMS[status]);
    }
    buffer_free(&text);
    free(aside);
    free(path);
}

/* A new string, or NULL for a user with no home. */
static char *folder_for(const char *address)
{
    char *state = state_folder(), *real = realpath(address, NULL);
    char *name = store_name(real ? real : address);
    char *folder = state ? xprintf("%s/rooms/%s", state, name) : NULL;
    free(name);
    free(real);
    free(state);
    return folder;
}

void room_store_open(RoomStore *store, Server *server, const char *address)
{
    *store = (RoomStore){.folder = folder_for(address)};
    if (!store->folder) {
        complain("HOME is not set, so rooms will not survive a restart");
        return;
    }
    Listing files;
    folder_list(store->folder, &files); /* in order of number */
    for (int i = 0; i < files.count; i++) {
        char *stem = path_stem(files.names[i]);
        long long id;
        if (text_ends_with(files.names[i], ".room") &&
            text_to_integer(stem, server->last_room_id + 1LL, INT32_MAX, &id)) {
            server->last_room_id = (unsigned)id;
            restore(store, server, server->last_room_id);
        }
        free(stem);
    }
    listing_free(&files);
}

/* Writing. Nothing waits for fsync, which would stall every room. */

static void close_file(RoomOnDisk *disk)
{
    if (disk->descriptor >= 0)
        close(disk->descriptor);
    disk->descriptor = -1;
}

static int write_to(RoomOnDisk *disk, const char *path, int flags, const Buffer *text)
{
    if (disk->descriptor < 0)
        disk->descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0600);
    return disk->descriptor < 0 ? errno
                                : file_write_all(disk->descriptor, text->data, text->length);
}

static int replace_file(const RoomStore *store, RoomOnDisk *disk, const char *path,
                        const Buffer *text)
{
    char *temporary = path_join(store->folder, ".new");
    close_file(disk);
    int error = folder_make_private(store->folder);
    if (!error)
        error = write_to(disk, temporary, O_CREAT | O_TRUNC, text);
    if (!error && rename(temporary, path) != 0)
        error = errno;
    free(temporary);
    return error;
}

static int write_room(const RoomStore *store, RoomOnDisk *disk, const Room *room)
{
    bool whole = !disk->size || disk->size > MAX_ROOM_FILE || disk->loads != room->loads;
    if (!whole && disk->changes == room->changes)
        return 0;
    Buffer text = {0}, seats = {0};
    room_file_seats(&seats, room);
    if (whole)
        room_file_header(&text, room);
    if (whole || !buffer_equal(&seats, &disk->seats))
        buffer_puts(&text, buffer_text(&seats));
    room_file_moves(&text, room, whole ? 0 : disk->moves);

    char *path = room_path(store, room->id);
    int error = whole ? replace_file(store, disk, path, &text) : write_to(disk, path, 0, &text);
    if (error || !store->keeps_open)
        close_file(disk);
    size_t size = error ? 0 : text.length + (whole ? 0 : disk->size);
    buffer_free(&disk->seats);
    *disk = (RoomOnDisk){room->id, room->loads,      room->changes, room->match.log.count,
                         size,     disk->descriptor, seats};
    buffer_free(&text);
    free(path);
    return error;
}

/* Rooms are only ever added at the end, so one pass pairs each with its record. */
static void match_rooms(RoomStore *store, const Server *server)
{
    int kept = 0;
    for (int i = 0; i < store->count; i++) {
        RoomOnDisk *disk = &store->rooms[i];
        if (kept < server->room_count && server->rooms[kept]->id == disk->id) {
            store->rooms[kept++] = *disk;
            continue;
        }
        char *path = room_path(store, disk->id);
        unlink(path);
        free(path);
        close_file(disk);
        buffer_free(&disk->seats);
    }
    for (store->count = kept; kept < server->room_count; kept++)
        *APPEND(store->rooms, store->count) =
            (RoomOnDisk){.id = server->rooms[kept]->id, .descriptor = -1};
}

int64_t room_store_update(RoomStore *store, const Server *server)
{
    if (!store->folder)
        return NEVER;
    match_rooms(store, server);
    if (store->error && server->now < store->retry_at)
        return store->retry_at;
    int error = 0;
    for (int i = 0; i < store->count; i++) {
        int failure = write_room(store, &store->rooms[i], server->rooms[i]);
        error = failure ? failure : error;
    }
    if (error && error != store->error)
        complain("%s: cannot save the rooms: %s; play goes on", store->folder, strerror(error));
    store->error = error;
    store->retry_at = server->now + RETRY_MS;
    return error ? store->retry_at : NEVER;
}

void room_store_close(RoomStore *store)
{
    for (int i = 0; i < store->count; i++) {
        close_file(&store->rooms[i]);
        buffer_free(&store->rooms[i].seats);
    }
    free(store->rooms);
    free(store->folder);
}
