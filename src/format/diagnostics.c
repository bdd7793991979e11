#include "format/diagnostics.h"

#include <string.h>

#include "format/share.h"

static bool comes_before(Position a, Position b)
{
    return a.line != b.line ? a.line < b.line : a.column < b.column;
}

void diagnose(Diagnostics *list, Severity severity, Position at, const char *format, ...)
{
    int *const tallies[] = {&list->errors, &list->warnings, &list->notes};
    if (++*tallies[severity] > MAX_DIAGNOSTICS && severity != SEVERITY_NOTE)
        return;

    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);

    Diagnostic *place = APPEND(list->items, list->count);
    for (; place > list->items && comes_before(at, place[-1].at); place--)
        *place = place[-1];
    *place = (Diagnostic){severity, at, text_clean(buffer_take(&message))};
}

void diagnose_unreadable(Diagnostics *list, int error)
{
    diagnose(list, SEVERITY_ERROR, (Position){0}, "cannot open: %s", strerror(error));
    list->unreadable = true;
}

void diagnose_unknown(Diagnostics *list, Position at, const char *what, const Suggestion *name)
{
    if (name->best)
        diagnose(list, SEVERITY_WARNING, at, "unknown %s '%.60s'; did you mean '%s'?", what,
                 name->typed, name->best);
    else
        diagnose(list, SEVERITY_WARNING, at, "unknown %s '%.60s' is ignored", what, name->typed);
}

void diagnostic_format(Buffer *out, const char *path, const Diagnostic *diagnostic)
{
    static const char *const LABELS[] = {"", "warning: ", "note: "};
    const char *code = share_code_in(path); /* which would fill the screen */
    char *safe_path = text_clean(code ? xprintf("%.20s...", code) : xstrdup(path));
    buffer_puts(out, safe_path);
    free(safe_path);
    if (diagnostic->at.line)
        buffer_printf(out, ":%d:%d", diagnostic->at.line, diagnostic->at.column);
    buffer_printf(out, ": %s%s", LABELS[diagnostic->severity], diagnostic->message);
}

void diagnostics_print(const Diagnostics *list, const char *path, Severity mildest, FILE *stream)
{
    Buffer out = {0};
    for (int i = 0; i < list->count; i++) {
        if (list->items[i].severity <= mildest) {
            diagnostic_format(&out, path, &list->items[i]);
            buffer_putc(&out, '\n');
        }
    }
    if (list->errors > MAX_DIAGNOSTICS ||
        (list->warnings > MAX_DIAGNOSTICS && mildest >= SEVERITY_WARNING)) {
        char more[] = "there are more; only the first are shown\n";
        diagnostic_format(&out, path, &(Diagnostic){.severity = SEVERITY_NOTE, .message = more});
    }
    fputs(buffer_text(&out), stream);
    buffer_free(&out);
}

char *diagnostics_first_error(const Diagnostics *list, const char *path)
{
    Buffer out = {0};
    for (int i = 0; i < list->count && !out.length; i++)
        if (list->items[i].severity == SEVERITY_ERROR)
            diagnostic_format(&out, path, &list->items[i]);
    return buffer_take(&out);
}

void diagnostics_free(Diagnostics *list)
{
    for (int i = 0; i < list->count; i++)
        free(list->items[i].message);
    free(list->items);
    *list = (Diagnostics){0};
}
