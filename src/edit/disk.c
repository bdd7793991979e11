#include "edit/disk.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "format/document.h"
#include "store/places.h"
#include "util/file.h"
#include "util/text.h"

enum { BESIDE, WITH_SAVES, PLACES };
enum { HASH_DIGITS = 16 };

static const char HEADER[] = "; isyou-unsaved 1 ", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 1099511628211U + (unsigned char)bytes[i];
    return hash;
}

static uint64_t base_hash(const Disk *disk)
{
    return disk->recovered ? disk->base : hash_bytes(disk->bytes.data, disk->bytes.length);
}

/* Of the file's folder, however its path is written. */
static uint64_t folder_hash(const char *path)
{
    char *parent = path_parent(path), *folder = realpath(parent, NULL);
    uint64_t hash = hash_bytes(folder ? folder : parent, strlen(folder ? folder : parent));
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
        path = xprintf("%s/unsaved/%016" PRIx64 "-%.100s", folder, folder_hash(disk->path),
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

bool disk_is_file(const Disk *disk, const char *path)
{
    return folder_hash(disk->path) == folder_hash(path) &&
           strcmp(path_base(disk->path), path_base(path)) == 0;
}

bool disk_changed(const Disk *disk)
{
    Buffer now = {0};
    int error = file_read(disk->path, MAX_FILE_SIZE, &now);
    bool changed =
        error == EFBIG || (!error && (!buffer_equal(&now, &disk->bytes) ||
                                      hash_bytes(now.data, now.length) != base_hash(disk)));
    buffer_free(&now);
    return changed;
}

static int write_with_folder(const char *path, const Buffer *text, int (*make)(const char *))
{
    char *folder = path_parent(path);
    int error = make(folder);
    free(folder);
    return error ? error : file_write_atomic(path, text->data, text->length);
}

int disk_save(Disk *disk, const char *path, const Buffer *text)
{
    int error = write_with_folder(path, text, folder_make);
    if (error)
        return error;
    char *copy = xstrdup(path);
    free(disk->path);
    disk->path = copy;
    Buffer bytes = {0};
    buffer_add(&bytes, text->data, text->length);
    buffer_free(&disk->bytes);
    disk->bytes = bytes;
    disk->recovered = false;
    disk_discard(disk);
    return 0;
}

static int write_copy(Disk *disk, const Buffer *text)
{
    int error = 0;
    for (int place = BESIDE; place < PLACES; place++) {
        char *path = unsaved_path(disk, place);
        if (!path)
            break;
        error = place == BESIDE ? file_write_atomic(path, text->data, text->length)
                                : write_with_folder(path, text, folder_make_private);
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

static size_t mark_length(const Buffer *text)
{
    return text_starts_with(buffer_text(text), BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

int disk_keep(Disk *disk, const Buffer *text)
{
    Buffer copy = {0};
    size_t mark = mark_length(text);
    buffer_printf(&copy, "%s%s%016" PRIx64 "\n%s", mark ? BYTE_ORDER_MARK : "", HEADER,
                  base_hash(disk), text->data + mark);
    int error = write_copy(disk, &copy);
    buffer_free(&copy);
    return error;
}

/* Removes the header from a copy, and returns its hash. Without one, any file counts as changed. */
static uint64_t take_header(Buffer *text)
{
    char *header = text->data + mark_length(text), *end;
    if (!text_starts_with(header, HEADER))
        return UINT64_MAX;
    uint64_t hash = strtoull(header + strlen(HEADER), &end, 16);
    end += strcspn(end, "\n");
    end += *end == '\n';
    memmove(header, end, text->length - (size_t)(end - text->data));
    buffer_truncate(text, text->length - (size_t)(end - header));
    return hash;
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
        if (path && file_read(path, MAX_FILE_SIZE + sizeof HEADER + HASH_DIGITS, text) == 0)
            disk->kept = path;
        else
            free(path);
    }
    if (disk->kept)
        disk->base = take_header(text);
    return disk->kept != NULL;
}
