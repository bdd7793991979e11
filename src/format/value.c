#include "format/value.h"

#include <string.h>

#include "util/text.h"

bool is_blank_or_comment(const char *text)
{
    return strchr(";#", *text_skip_blanks(text)) != NULL;
}

/* The text between double quotes, in which "" stands for one; NULL if that is not all of it. */
static char *quoted_value(const char *text)
{
    if (*text++ != '"')
        return NULL;
    Buffer value = {0};
    for (; *text && (text[0] != '"' || text[1] == '"'); text += 1 + (*text == '"'))
        buffer_putc(&value, *text);
    if (*text && is_blank_or_comment(text + 1))
        return buffer_take(&value);
    buffer_free(&value);
    return NULL;
}

/* A '#' must be set well apart, since names and hints have their own uses for one. */
static bool begins_comment(const char *text)
{
    static const char *const OPENERS[] = {" ;", "\t;", "  # ", "\t# "};
    for (int i = 0; i < COUNT_OF(OPENERS); i++)
        if (text_starts_with(text, OPENERS[i]))
            return true;
    return false;
}

char *value_read(const char *text)
{
    char *quoted = quoted_value(text_skip_blanks(text));
    if (quoted)
        return quoted;
    size_t length = 0;
    while (text[length] && !begins_comment(text + length))
        length++;
    return text_trim(xstrndup(text, length));
}

void value_write(Buffer *out, const char *key, const char *value)
{
    char *clean = text_clean(xstrdup(value));
    char *bare = xprintf(" %s", clean), *read_back = value_read(bare);
    buffer_printf(out, "%s =", key);
    if (strcmp(read_back, clean) != 0) {
        buffer_puts(out, " \"");
        for (const char *at = clean; *at; at++)
            buffer_printf(out, *at == '"' ? "\"%c" : "%c", *at);
        buffer_putc(out, '"');
    } else if (*clean) {
        buffer_puts(out, bare);
    }
    buffer_putc(out, '\n');
    free(read_back);
    free(bare);
    free(clean);
}
