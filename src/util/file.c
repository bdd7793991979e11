#include "util/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/text.h"

static int read_all(int descriptor, size_t limit, Buffer *contents)
{
    char block[16384];
    for (size_t total = 0;;) {
        ssize_t length = read(descriptor, block, sizeof block);
        if (length < 0 && errno == EINTR)
            continue;
        if (length < 0)
            return errno;
        total += (size_t)length;
        if (total > limit)
            return EFBIG;
        buffer_add(contents, block, (size_t)length);
        if (length == 0)
            return 0;
    }
}

int file_read(const char *path, size_t limit, Buffer *contents)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    int error = read_all(descriptor, limit, contents);
    close(descriptor);
    return error;
}

int file_write_all(int descriptor, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* Those of the file that is there, or else those that a new one would get. */
static mode_t permissions_for(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return status.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static int replace(const char *path, char *temporary, const void *bytes, size_t length)
{
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    fchmod(descriptor, permissions_for(path)); /* some file systems have none */
    int error = file_write_all(descriptor, bytes, length);
    if (!error && fsync(descriptor) != 0)
        error = errno;
    if (close(descriptor) != 0 && !error)
        error = errno;
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    return error;
}

int file_write_atomic(const char *path, const void *bytes, size_t length)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP; /* never rename over a device */

    char *resolved = realpath(path, NULL);
    const char *target = resolved ? resolved : path;
    char *temporary = xprintf("%.*s.isyou-XXXXXX", (int)(path_base(target) - target), target);
    int error = replace(target, temporary, bytes, length);
    free(temporary);
    free(resolved);
    return error;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* By its mode as well, since root may write anything. */
bool path_is_read_only(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (!(status.st_mode & 0222) || access(path, W_OK) != 0);
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_join(const char *folder, const char *name)
{
    return xprintf("%s%s%s", folder, text_ends_with(folder, "/") ? "" : "/", name);
}

char *path_parent(const char *path)
{
    size_t length = (size_t)(path_base(path) - path);
    return length ? xstrndup(path, length > 1 ? length - 1 : 1) : xstrdup(".");
}

char *path_stem(const char *path)
{
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return dot && dot != base ? xstrndup(base, (size_t)(dot - base)) : xstrdup(base);
}

static int make_folders(const char *path, mode_t mode)
{
    char *partial = xprintf("%s/", path);
    int error = 0;
    for (char *slash = strchr(partial + 1, '/'); slash && !error; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        error = mkdir(partial, mode) == 0 ? 0 : errno;
        if (path_is_folder(partial))
            error = 0;
        *slash = '/';
    }
    free(partial);
    return error == EEXIST ? ENOTDIR : error;
}

int folder_make(const char *path)
{
    return make_folders(path, 0777);
}

int folder_make_private(const char *path)
{
    return make_folders(path, 0700);
}

static int compare_names(const void *a, const void *b)
{
    return text_compare_naturally(*(char *const *)a, *(char *const *)b);
}

int folder_list(const char *path, Listing *listing)
{
    *listing = (Listing){0};
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (entry->d_name[0] != '.')
            *APPEND(listing->names, listing->count) = xstrdup(entry->d_name);
    closedir(folder);
    if (listing->names)
        qsort(listing->names, (size_t)listing->count, sizeof *listing->names, compare_names);
    return 0;
}

void listing_free(Listing *listing)
{
    for (int i = 0; i < listing->count; i++)
        free(listing->names[i]);
    free(listing->names);
    *listing = (Listing){0};
}
