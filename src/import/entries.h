/* What NAME.ld places on the board: the entries of its [paths], [levels] and [specials]. */
#ifndef IMPORT_ENTRIES_H
#define IMPORT_ENTRIES_H

#include "format/tag.h"
#include "import/details.h"

typedef enum { ENTRY_PATH, ENTRY_ICON, ENTRY_SPECIAL } EntryType;

/* How an icon shows its number. */
enum { STYLE_PICTURE = -1, STYLE_NUMBER, STYLE_LETTER, STYLE_DOTS };

typedef struct {
    EntryType type;
    int x, y; /* on the board, which has lost its border; they may lie outside it */
    Dir facing;
    int slot;          /* a path's object; -1 if it names none */
    int style, number; /* a link's */
    uint16_t tag;      /* in Entries.tags; 0 for a special that is neither a link nor a sign */
    const char *data;  /* a special's, as written; it belongs to the Details */
} Entry;

typedef struct {
    Entry *items; /* paths, then icons, then specials */
    int count;
    Tags tags;
    bool overflowed; /* some have lost their tags, since there were more than MAX_TAGS */
} Entries;

Entries entries_read(const Details *details);
void entries_free(Entries *entries);

/* Whether the file is a map: marked as one, or able to be cleared, and with a link. */
bool entries_make_map(const Entries *entries, const Details *details);

#endif
