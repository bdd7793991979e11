#include "format/document.h"

#include <errno.h>
#include <ini.h>
#include <string.h>

#include "format/encoding.h"
#include "format/value.h"
#include "util/file.h"
#include "util/text.h"
#include "util/utf8.h"

typedef struct {
    Document *document;
    const Section *sections;
    Diagnostics *diagnostics;
    int done;    /* lines read so far */
    int section; /* the one that they end in */
} Reader;

Position document_position(const Document *document, const IniLine *line, const char *within)
{
    return (Position){(int)(line - document->lines) + 1,
                      utf8_count(line->text, (size_t)(within - line->text)) + 1};
}

Position document_key_position(const Document *document, const IniLine *line)
{
    return document_position(document, line, text_skip_blanks(line->text));
}

Position document_value_position(const Document *document, const IniLine *line)
{
    return (Position){(int)(line - document->lines) + 1, line->value_column};
}

/* Sections */

/* The name in a "[name]" line, in a new string; NULL if the line is something else. */
static char *header_name(const char *text)
{
    const char *close = *text == '[' ? strchr(text, ']') : NULL;
    if (!close || !is_blank_or_comment(close + 1))
        return NULL;
    return text_lower(text_trim(xstrndup(text + 1, (size_t)(close - text - 1))));
}

static int find_section(const Section *sections, const char *name)
{
    for (int i = 0; name && sections[i].name; i++)
        if (strcmp(sections[i].name, name) == 0)
            return i;
    return UNKNOWN_SECTION;
}

static void warn_unknown_section(const Reader *reader, const IniLine *line, const char *name)
{
    if (reader->diagnostics->warnings > MAX_DIAGNOSTICS)
        return;
    Suggestion suggestion = {.typed = name};
    for (const Section *section = reader->sections; section->name; section++)
        suggestion_offer(&suggestion, section->name);
    diagnose_unknown(reader->diagnostics, document_key_position(reader->document, line), "section",
                     &suggestion);
}

/* A known header wins over a section's claim, and that over an unknown header. */
static void classify(Reader *reader, IniLine *line)
{
    const char *text = text_skip_blanks(line->text);
    const Section *current = reader->section >= 0 ? &reader->sections[reader->section] : NULL;
    char *name = header_name(text);
    int named = find_section(reader->sections, name);
    if (named < 0 && *text && current && current->claims && current->claims(text)) {
        line->role = LINE_RAW;
    } else if (name) {
        line->role = LINE_HEADER;
        reader->section = named;
        if (named < 0)
            warn_unknown_section(reader, line, name);
    }
    line->section = (int8_t)reader->section;
    free(name);
}

/* Keys. inih finds them, but its lines are short, it takes indentation for continuation and it
 * hides empty sections. So it sees only the start of each ordinary line, unindented. */

static char *hand_line_to_inih(char *out, int size, void *stream)
{
    Reader *reader = stream;
    if (reader->done == reader->document->line_count)
        return NULL;
    IniLine *line = &reader->document->lines[reader->done++];
    classify(reader, line);
    snprintf(out, (size_t)size, "%.*s\n", size - 3,
             line->role == LINE_OTHER ? text_skip_blanks(line->text) : "");
    return out;
}

static int take_key_from_inih(void *user, const char *section, const char *key, const char *value)
{
    (void)section;
    const Reader *reader = user;
    IniLine *line = &reader->document->lines[reader->done - 1];
    const char *separator = strpbrk(line->text, "=:");
    if (!key || !*key || !value || !separator)
        return 1;
    line->role = LINE_KEY;
    line->key = text_lower(xstrdup(key));
    for (char *gap = strpbrk(line->key, "- "); gap; gap = strpbrk(gap, "- "))
        *gap = '_';
    line->value = value_read(separator + 1);
    line->value_column =
        document_position(reader->document, line, text_skip_blanks(separator + 1)).column;
    return 1;
}

static size_t indentation(const IniLine *line)
{
    return (size_t)(text_skip_blanks(line->text) - line->text);
}

static bool is_stray(const IniLine *line)
{
    return line->role == LINE_OTHER && !is_blank_or_comment(line->text);
}

static void continue_value(IniLine *key, const IniLine *end)
{
    Buffer value = {0};
    buffer_puts(&value, key->value);
    size_t margin = indentation(key);
    for (IniLine *line = key + 1; line < end && is_stray(line) && indentation(line) > margin;
         line++) {
        char *more = value_read(line->text);
        buffer_printf(&value, "\n%s", more);
        free(more);
        line->role = LINE_CONTINUED;
    }
    free(key->value);
    key->value = buffer_take(&value);
}

static void settle_strays(const Reader *reader)
{
    const Document *document = reader->document;
    for (int i = 0; i < document->line_count; i++) {
        IniLine *line = &document->lines[i];
        if (line->role == LINE_KEY)
            continue_value(line, document->lines + document->line_count);
        else if (line->section >= 0 && is_stray(line))
            diagnose(reader->diagnostics, SEVERITY_ERROR, document_key_position(document, line),
                     "cannot read '%.60s' in [%s]; expected a line with '=', or ';' for a comment",
                     text_skip_blanks(line->text), reader->sections[line->section].name);
    }
}

/* Whole files */

static void split_lines(Document *document)
{
    for (char *text = document->storage; *text;) {
        APPEND(document->lines, document->line_count)->text = text;
        text += strcspn(text, "\n");
        if (*text)
            *text++ = '\0';
    }
}

static bool refuse_size(Diagnostics *diagnostics)
{
    diagnose(diagnostics, SEVERITY_ERROR, (Position){1, 1},
             "the file is too large; the limit is %d MiB", MAX_FILE_SIZE >> 20);
    return false;
}

bool document_parse(Document *document, const void *bytes, size_t length, const Section *sections,
                    Diagnostics *diagnostics)
{
    *document = (Document){0};
    if (length > MAX_FILE_SIZE)
        return refuse_size(diagnostics);
    document->storage = encoding_normalise(bytes, length);
    if (!document->storage) {
        diagnose(diagnostics, SEVERITY_ERROR, (Position){1, 1},
                 "this is a binary file; expected text");
        return false;
    }
    split_lines(document);
    Reader reader = {document, sections, diagnostics, .section = NO_SECTION};
    ini_parse_stream(hand_line_to_inih, &reader, take_key_from_inih, &reader);
    settle_strays(&reader);
    return true;
}

bool document_read(const char *path, Buffer *bytes, Diagnostics *diagnostics)
{
    int error = file_read(path, MAX_FILE_SIZE, bytes);
    if (error == EFBIG)
        refuse_size(diagnostics);
    else if (error)
        diagnose_unreadable(diagnostics, error);
    return !error;
}

bool document_load(Document *document, const char *path, const Section *sections,
                   Diagnostics *diagnostics)
{
    *document = (Document){0};
    Buffer bytes = {0};
    bool read = document_read(path, &bytes, diagnostics) &&
                document_parse(document, bytes.data, bytes.length, sections, diagnostics);
    buffer_free(&bytes);
    return read;
}

void document_free(Document *document)
{
    for (int i = 0; i < document->line_count; i++) {
        free(document->lines[i].key);
        free(document->lines[i].value);
    }
    free(document->lines);
    free(document->storage);
    *document = (Document){0};
}
