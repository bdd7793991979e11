/* A player's saves. Each level has a folder, and each win and each attempt a file in it that only
 * one process writes. So two running games need no lock, and cannot overwrite each other.
 * What cannot be written is kept in memory, and play goes on. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "store/message_sink.h"
#include "store/save.h"

typedef enum { SAVED_WIN, SAVED_ATTEMPT } SavedKind;

typedef struct {
    char *level; /* its key: a relative path made of store_name parts */
    SavedKind kind;
    Save save;
    char *path;   /* NULL if it is only in memory */
    int64_t time; /* of its last change, in nanoseconds */
} Saved;

typedef struct {
    Saved *items;
    int count;
} SavedList;

typedef struct {
    char *folder;     /* NULL to keep nothing on disk */
    MessageSink sink; /* is told of damaged saves and failed writes */
    int error;        /* of the latest write */
    SavedList unwritten;
} Store;

/* A new string: the folder for a profile's saves, or for the user's own if `profile` is NULL.
 * NULL for a user with no home. */
char *store_folder(const char *profile);

/* A new string that is a safe file name, and differs for different texts. */
char *store_name(const char *text);

/* Tries once more to write what is only in memory. Frees `folder`. Returns 0, or the errno
 * value for which something is lost. */
int store_close(Store *store);

/* Wins come shortest first, and attempts latest first. Damaged files are set aside. */
SavedList store_list(Store *store, const char *level, SavedKind kind);
void saved_list_free(SavedList *list);

/* The first in the list that was made on this board, or NULL. */
Saved *saved_on(const SavedList *list, uint64_t board);

void store_add_win(Store *store, const char *level, const Save *win);

/* When the level was last opened or won; 0 if never. */
int64_t store_visited(const Store *store, const char *level);

/* The rest is for attempt.c. */

/* A new string: where this game would write such a save. NULL if nothing is kept on disk. */
char *store_path(const Store *store, const char *level, SavedKind kind, const Save *save);

/* Writes atomically, and returns the size, or 0 after reporting a failure. It first retries all
 * that is only in memory, so `error` is 0 only when everything is on disk. */
size_t store_write(Store *store, const char *path, const Save *save);

/* Keeps in memory a copy of what could not be written; and drops such attempts at a board. */
void store_remember(Store *store, const char *level, SavedKind kind, const Save *save);
void store_forget(Store *store, const char *level, uint64_t board);

#endif
