/* One level of the original editor: NAME.l and NAME.ld. */
#ifndef IMPORT_ORIGINAL_H
#define IMPORT_ORIGINAL_H

#include "format/draft.h"
#include "import/details.h"

/* `bytes` are the .l file's. NULL on errors; what cannot be carried over gets a warning. */
Draft *original_parse(const void *bytes, size_t length, const Details *details,
                      Diagnostics *diagnostics);

/* From the path of either file. */
Draft *original_load(const char *either, Diagnostics *diagnostics);

/* Reads the .ld beside a .l file, and returns 0 or an errno value. */
int original_details(const char *path, Details *details);

#endif
