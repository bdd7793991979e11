/* The edited file on disk, and the copy of unsaved work that outlives a hang-up.
 * A function that can fail returns 0 or an errno value. */
#ifndef EDIT_DISK_H
#define EDIT_DISK_H

#include <stdbool.h>

#include "util/buffer.h"

typedef struct {
    char *path;
    Buffer bytes;   /* as last read or written; empty for a new file */
    bool recovered; /* the work comes from an earlier session, */
    uint64_t base;  /* which began from a file with this hash */
    char *kept;     /* where this session's unsaved work is; NULL if nowhere */
} Disk;

void disk_free(Disk *disk);

/* Whether `path` names the edited file, which need not exist yet. */
bool disk_is_file(const Disk *disk, const char *path);

/* Whether another program has written the file since the work on it began, or was saved. */
bool disk_changed(const Disk *disk);

/* Atomically, to `path`, which becomes the file's name. The unsaved copy is then removed. */
int disk_save(Disk *disk, const char *path, const Buffer *text);

/* Keeps unsaved work in FILE.unsaved or, if that cannot be written, with the player's saves. Its
 * first line is a comment, "; isyou-unsaved 1 HASH", that says which file it was based on. */
int disk_keep(Disk *disk, const Buffer *text);
void disk_discard(Disk *disk);

/* Reads what an earlier session kept, if there is any, and takes charge of that copy. */
bool disk_recover(Disk *disk, Buffer *text);

#endif
