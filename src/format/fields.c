#include "format/fields.h"

#include <limits.h>
#include <string.h>

#include "util/text.h"

const IniLine *document_find(const Document *document, int section, const char *key)
{
    for (int i = document->line_count - 1; i >= 0; i--) {
        const IniLine *line = &document->lines[i];
        if (line->role == LINE_KEY && line->section == section && strcmp(line->key, key) == 0)
            return line;
    }
    return NULL;
}

char *document_text(const Document *document, int section, const char *key)
{
    const IniLine *line = document_find(document, section, key);
    return text_trim(text_clean(xstrdup(line ? line->value : "")));
}

bool document_integer(const Document *document, const IniLine *line, long long min, long long max,
                      long long *value, Diagnostics *diagnostics)
{
    if (!line || !*line->value || text_to_integer(line->value, min, max, value))
        return true;
    diagnose(diagnostics, SEVERITY_ERROR, document_value_position(document, line),
             "%s is '%.60s'; expected a whole number from %lld to %lld", line->key, line->value,
             min, max);
    return false;
}

bool document_check_format(const Document *document, int section, int known,
                           Diagnostics *diagnostics)
{
    const IniLine *line = document_find(document, section, "format");
    long long format = known;
    if (!line || !*line->value ||
        (text_to_integer(line->value, 1, LLONG_MAX, &format) && format <= known))
        return true;

    /* Whatever else looked wrong may be right in a format that we do not know. */
    diagnostics_free(diagnostics);
    diagnose(diagnostics, SEVERITY_ERROR, document_value_position(document, line),
             format > known ? "format %.60s needs a newer isyou; this one reads format %d"
                            : "unknown format '%.60s'; expected format %d",
             line->value, known);
    return false;
}

static void check_key(const Document *document, const IniLine *line, const char *const *known,
                      Diagnostics *diagnostics)
{
    Suggestion suggestion = {.typed = line->key};
    for (; *known; known++)
        suggestion_offer(&suggestion, *known);
    bool is_known = suggestion.best && suggestion.distance == 0;
    Position at = document_key_position(document, line);
    if (line->section == NO_SECTION && is_known)
        diagnose(diagnostics, SEVERITY_WARNING, at, "'%s' is ignored above the first section",
                 line->key);
    else if (line->section != NO_SECTION && !is_known)
        diagnose_unknown(diagnostics, at, "key", &suggestion);
}

void document_check_keys(const Document *document, int section, const char *const *known,
                         Diagnostics *diagnostics)
{
    for (int i = 0; i < document->line_count && diagnostics->warnings <= MAX_DIAGNOSTICS; i++) {
        const IniLine *line = &document->lines[i];
        bool above = line->section == NO_SECTION && section == 0;
        if (line->role == LINE_KEY && (line->section == section || above))
            check_key(document, line, known, diagnostics);
    }
}

void document_check_repeats(const Document *document, int section, const char *const *keys,
                            Diagnostics *diagnostics)
{
    for (; *keys; keys++) {
        const IniLine *last = document_find(document, section, *keys);
        for (const IniLine *line = document->lines; last && line < last; line++)
            if (line->role == LINE_KEY && line->section == section && !strcmp(line->key, *keys))
                diagnose(diagnostics, SEVERITY_WARNING, document_key_position(document, line),
                         "'%s' is set again on line %d, so this is ignored", *keys,
                         (int)(last - document->lines) + 1);
    }
}
