/* An INI file as people save it, line by line. Levels, packs and settings are all read this way.
 *
 * UTF-16, Windows-1252, a BOM, any line ending, indentation and prose above the first section
 * are all accepted. A value may be of any length. It ends at " ;" or "  # ", unless it is in
 * double quotes, and continues on deeper-indented lines that are not keys themselves. */
#ifndef FORMAT_DOCUMENT_H
#define FORMAT_DOCUMENT_H

#include "format/diagnostics.h"

enum { MAX_FILE_SIZE = 1 << 20 };

typedef enum {
    LINE_OTHER, /* blank, a comment, prose or a mistake */
    LINE_HEADER,
    LINE_KEY,
    LINE_CONTINUED, /* more of the value of the key above */
    LINE_RAW        /* claimed by its section: a legend entry or a row of the map */
} LineRole;

enum { NO_SECTION = -1, UNKNOWN_SECTION = -2 };

typedef struct {
    const char *text; /* as written, in UTF-8, without its line ending */
    char *key;        /* a LINE_KEY's, in lower case, with '_' for a hyphen or a space */
    char *value;      /* a LINE_KEY's, not yet safe to show; continued lines join with '\n' */
    int value_column;
    int8_t role;
    int8_t section; /* an index into the reader's sections, or one of the two above */
} Line;

typedef struct {
    const char *name;
    bool (*claims)(const char *text); /* optional; sees each line without its indentation */
} Section;

typedef struct {
    char *storage;
    Line *lines; /* line N is lines[N - 1] */
    int line_count;
} Document;

/* `sections` ends with a NULL name. Both return false, with a diagnostic and an empty document,
 * if there is no text to read; mistakes in single lines only add diagnostics. */
bool document_parse(Document *document, const void *bytes, size_t length, const Section *sections,
                    Diagnostics *diagnostics);
bool document_load(Document *document, const char *path, const Section *sections,
                   Diagnostics *diagnostics);
void document_free(Document *document);

/* Adds a file's bytes; false, with a diagnostic, if it cannot be read or is too large. */
bool document_read(const char *path, Buffer *bytes, Diagnostics *diagnostics);

/* Where `within`, a pointer into the line's text, is. */
Position document_position(const Document *document, const Line *line, const char *within);
Position document_key_position(const Document *document, const Line *line);
Position document_value_position(const Document *document, const Line *line);

/* The last line of that section with that key, or NULL. */
const Line *document_find(const Document *document, int section, const char *key);

/* That key's value, safe to show, in a new string; "" if there is none. */
char *document_text(const Document *document, int section, const char *key);

/* Reads a key's number, or adds an error. No line, or no value, leaves `*value` alone. */
bool document_integer(const Document *document, const Line *line, long long min, long long max,
                      long long *value, Diagnostics *diagnostics);

/* Checks the section's `format` key, if it has one; false if the file is newer than `known`. */
bool document_check_format(const Document *document, int section, int known,
                           Diagnostics *diagnostics);

/* Warns of each key in the section that is not in `known`, which ends with NULL. */
void document_check_keys(const Document *document, int section, const char *const *known,
                         Diagnostics *diagnostics);

/* Warns of each of these keys that the section sets more than once. */
void document_check_repeats(const Document *document, int section, const char *const *keys,
                            Diagnostics *diagnostics);

/* Adds "key = value\n", quoted if that is needed to read the value back. */
void document_write_key(Buffer *out, const char *key, const char *value);

#endif
