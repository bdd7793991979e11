/* What is wrong with a file, gathered so that every fault can be shown at once. */
#ifndef FORMAT_DIAGNOSTICS_H
#define FORMAT_DIAGNOSTICS_H

#include <stdbool.h>
#include <stdio.h>

#include "util/buffer.h"
#include "util/text.h"

enum { MAX_DIAGNOSTICS = 100 }; /* errors, and warnings; further ones are only counted */

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
    int line, column; /* from 1, in characters; line 0 is the file as a whole */
} Position;

typedef struct {
    Severity severity;
    Position at;
    char *message; /* safe to show */
} Diagnostic;

/* Of one file, in order of position. All zeros is an empty list. */
typedef struct {
    Diagnostic *items;
    int count;
    int errors, warnings, notes;
    bool unreadable; /* the file could not be opened at all */
} Diagnostics;

void diagnose(Diagnostics *list, Severity severity, Position at, const char *format, ...)
    PRINTF_LIKE(4, 5);

void diagnose_unreadable(Diagnostics *list, int error); /* an errno value */

/* Warns of an unknown key, say, and names the nearest known one. */
void diagnose_unknown(Diagnostics *list, Position at, const char *what, const Suggestion *name);

/* Adds "FILE:LINE:COLUMN: message", safe to show and with no newline. */
void diagnostic_format(Buffer *out, const char *path, const Diagnostic *diagnostic);

/* Prints, a line each, those at least as grave as `mildest`. */
void diagnostics_print(const Diagnostics *list, const char *path, Severity mildest, FILE *stream);

/* The first error as diagnostic_format gives it, in a new string; "" if there is none. */
char *diagnostics_first_error(const Diagnostics *list, const char *path);

void diagnostics_free(Diagnostics *list);

#endif
