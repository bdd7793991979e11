/* An INI file as people save it, line by line. Levels, packs and settings are all read this way.
 *
 * UTF-16, Windows-1252, a BOM, any line ending, indentation and prose above the first section
 * are all accepted. A value may be of any length, and continues on deeper-indented lines that are
 * not keys themselves. */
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
} IniLine;

typedef struct {
    const char *name;
    bool (*claims)(const char *text); /* optional; sees each line without its indentation */
} Section;

typedef struct {
    char *storage;
    IniLine *lines; /* line N is lines[N - 1] */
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
Position document_position(const Document *document, const IniLine *line, const char *within);
Position document_key_position(const Document *document, const IniLine *line);
Position document_value_position(const Document *document, const IniLine *line);

#endif
