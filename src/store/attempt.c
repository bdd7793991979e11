#include "store/attempt.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "util/file.h"

static void write_whole(Attempt *attempt)
{
    attempt->size = attempt->path ? store_write(attempt->store, attempt->path, &attempt->save) : 0;
}

/* Attempts at other versions of the level stay, in case the change is undone. */
static void skip_other_boards(const Store *store, const SavedList *list, uint64_t board)
{
    for (int i = 0; i < list->count; i++) {
        const Saved *saved = &list->items[i];
        if (saved->save.board == board)
            continue;
        if (saved->save.moves.count == 0 && saved->path)
            unlink(saved->path);
        else if (saved->save.moves.count && i == 0)
            say(store->sink, INK_WARN, "This level has changed since you last played it");
    }
}

void attempt_open(Attempt *attempt, Store *store, const char *level, uint64_t board)
{
    *attempt = (Attempt){.save.board = board, .store = store, .level = xstrdup(level)};
    attempt->path = store_path(store, level, SAVED_ATTEMPT, &attempt->save);

    SavedList list = store_list(store, level, SAVED_ATTEMPT);
    skip_other_boards(store, &list, board);
    const Saved *latest = saved_on(&list, board);
    if (latest) {
        attempt->save = save_copy(&latest->save);
        if (latest->path && attempt->path)
            rename(latest->path, attempt->path);
        store_forget(store, level, board);
    }
    saved_list_free(&list);
    write_whole(attempt);
}

/* Opens the file by name each time, and so finds out if another game has taken it. */
static bool append_last(Attempt *attempt)
{
    int descriptor = attempt->size ? open(attempt->path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    Buffer line = {0};
    save_format_last(&line, &attempt->save);
    attempt->size += line.length;
    bool fits = attempt->size <= MAX_SAVE_SIZE && attempt->save.moves.count <= MAX_MOVE_LIST;
    bool written = fits && file_write_all(descriptor, line.data, line.length) == 0;
    buffer_free(&line);
    return close(descriptor) == 0 && written;
}

void attempt_add(Attempt *attempt, Move move)
{
    move_list_add(&attempt->save.moves, move);
    if (!append_last(attempt) || attempt->store->error)
        write_whole(attempt);
}

void attempt_clear(Attempt *attempt)
{
    move_list_free(&attempt->save.moves);
    write_whole(attempt);
}

void attempt_close(Attempt *attempt, bool finished)
{
    if (!finished && !attempt->size)
        write_whole(attempt);
    if (!finished && !attempt->size)
        store_remember(attempt->store, attempt->level, SAVED_ATTEMPT, &attempt->save);
    if (finished && attempt->path)
        unlink(attempt->path);
    save_free(&attempt->save);
    free(attempt->level);
    free(attempt->path);
}
