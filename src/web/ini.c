/* Finds keys as inih does. format/document.c reads sections, values and mistakes for itself. */
#include <ctype.h>
#include <ini.h>
#include <string.h>

#include "util/text.h"

enum { INIH_LINE_SIZE = 200 };

/* The first '=' or ':' that is not in a comment, or NULL. */
static char *find_separator(char *line)
{
    if (strchr(";#[", *line))
        return NULL;
    for (char *at = line; *at && !(*at == ';' && isspace((unsigned char)at[-1])); at++)
        if (*at == '=' || *at == ':')
            return at;
    return NULL;
}

int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user)
{
    char line[INIH_LINE_SIZE];
    while (reader(line, sizeof line, stream)) {
        char *key = text_trim(line), *separator = find_separator(key);
        if (separator) {
            *separator = '\0';
            handler(user, "", text_trim(key), separator + 1);
        }
    }
    return 0;
}
