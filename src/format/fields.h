/* The keys of a Document: finding, reading and checking them. */
#ifndef FORMAT_FIELDS_H
#define FORMAT_FIELDS_H

#include "format/document.h"

/* The last line of that section with that key, or NULL. */
const IniLine *document_find(const Document *document, int section, const char *key);

/* That key's value, safe to show, in a new string; "" if there is none. */
char *document_text(const Document *document, int section, const char *key);

/* Reads a key's number, or adds an error. No line, or no value, leaves `*value` alone. */
bool document_integer(const Document *document, const IniLine *line, long long min, long long max,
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

#endif
