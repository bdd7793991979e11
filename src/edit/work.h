/* The level being edited, with its undo history. A change is made on the draft, and then written
 * and read back as a file: so what is shown and play-tested is just what would be saved, and a
 * change that no level file could hold is refused in the reader's own words. */
#ifndef EDIT_WORK_H
#define EDIT_WORK_H

#include "format/draft.h"

enum { HISTORY_BYTES = 32 << 20, MAX_VERSIONS = 10000 };

typedef struct {
    Grid grid;
    LevelKeys keys;
    bool pruned;
} Version;

typedef struct {
    Draft *draft;
    Buffer text;     /* the draft as last accepted, */
    LevelFile *file; /* and that text read back */
    int revision;    /* rises whenever they change */
    char *refusal;   /* why the latest change was refused */

    Version *versions; /* oldest first */
    int version_count, current;
} Work;

/* Takes over the draft. False, with `refusal` set, if it is no valid level. Free it either way. */
bool work_open(Work *work, Draft *draft);
void work_free(Work *work);

/* Accepts the draft as it now stands, without making an undo step: for previews and strokes that
 * are still under way. If it is refused, the draft goes back to the last commit. */
bool work_try(Work *work);

/* The same, and all since the last commit becomes one undo step, unless nothing has changed. */
bool work_commit(Work *work);

/* Puts the draft alone back to the last commit, ready for other changes and a try. */
void work_rewind(Work *work);

/* False if there is nothing to undo or redo. */
bool work_undo(Work *work);
bool work_redo(Work *work);

#endif
