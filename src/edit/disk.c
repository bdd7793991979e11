#include "edit/disk.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "format/document.h"
#include "store/places.h"
#include "util/file.h"

enum { BESIDE, WITH_SAVES, PLACES };

/* The same for every way of writing the file's path. */
static uint64_t fingerprint(const char *path)
{
    char *parent = path_parent(path), *folder = realpath(parent, NULL);
    uint64_t hash = 0;
    for (const char *at = folder ? folder : parent; *at; at++)
        hash = hash * 1099511628211U + (unsigned char)*at;
    free(folder);
    free(parent);
    return hash;
}

/* A new string; NULL for a user with no home. */
static char *unsaved_path(const Disk *disk, int place)
{
    if (place == BESIDE)
        return xprintf("%s.unsaved", disk->path);
    char *folder = state_folder(), *path = NULL;
    if (folder)
        path = xprintf("%s/unsaved/%016" PRIx64 "-%.100s", folder, fingerprint(disk->path),
                       path_base(disk->path));
    free(folder);
    return path;
}

void disk_free(Disk *disk)
{
    free(disk->path);
    free(disk->kept);
    buffer_free(&disk->bytes);
}

bool disk_changed(const Disk *disk)
{
    Buffer now = {0};
    int error = file_read(disk->path, MAX_FILE_SIZE, &now);
    bool changed = error == EFBIG || (!error && !buffer_equal(&now, &disk->bytes));
    buffer_free(&now);
    return changed;
}

static int write_with_folder(const char *path, const Buffer *text)
{
    char *folder = path_parent(path);
    int error = folder_make(folder);
    free(folder);
    return error ? error : file_write_atomic(path, text->data, text->length);
}

int disk_save(Disk *disk, const char *path, const Buffer *text)
{
    int error = write_with_folder(path, text);
    if (error)
        return error;
    char *copy = xstrdup(path);
    free(disk->path);
    disk->path = copy;
    Buffer bytes = {0};
    buffer_add(&bytes, text->data, text->length);
    buffer_free(&disk->bytes);
    disk->bytes = bytes;
    disk_discard(disk);
    return 0;
}

int disk_keep(Disk *disk, const Buffer *text)
{
    int error = 0;
    for (int place = BESIDE; place < PLACES; place++) {
        char *path = unsaved_path(disk, place);
        if (!path)
            break;
        error = place == BESIDE ? file_write_atomic(path, text->data, text->length)
                                : write_with_folder(path, text);
        if (!error) {
            if (disk->kept && strcmp(disk->kept, path) != 0)
                unlink(disk->kept);
            free(disk->kept);
            disk->kept = path;
            break;
        }
        free(path);
    }
    return error;
}

void disk_discard(Disk *disk)
{
    if (disk->kept)
        unlink(disk->kept);
    free(disk->kept);
    disk->kept = NULL;
}

/* A copy among the saves is the newer: it is there because the one beside could not be replaced. */
bool disk_recover(Disk *disk, Buffer *text)
{
    for (int place = WITH_SAVES; place >= BESIDE && !disk->kept; place--) {
        char *path = unsaved_path(disk, place);
        buffer_truncate(text, 0);
        if (path && file_read(path, MAX_FILE_SIZE, text) == 0)
            disk->kept = path;
        else
            free(path);
    }
    return disk->kept != NULL;
}
