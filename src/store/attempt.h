/* Every move made on a level so far, undos and all. Each is appended to a file as it is made, which
 * takes microseconds and survives a crash or a kill. */
#ifndef STORE_ATTEMPT_H
#define STORE_ATTEMPT_H

#include "store/store.h"

typedef struct {
    Save save;
    Store *store;
    char *level;
    char *path;  /* NULL if nothing is kept on disk */
    size_t size; /* of the file; 0 if it is out of date */
} Attempt;

/* Takes over the latest attempt at this board, or else begins one. If another process is still
 * playing that attempt, that one continues in a new file. */
void attempt_open(Attempt *attempt, Store *store, const char *level, uint64_t board);
void attempt_add(Attempt *attempt, Move move);
void attempt_clear(Attempt *attempt);

/* A finished attempt is deleted; any other waits to be opened again. */
void attempt_close(Attempt *attempt, bool finished);

#endif
