#include "import/details.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "format/document.h"
#include "util/file.h"
#include "util/text.h"

static int by_name(const void *left, const void *right)
{
    const Detail *a = left, *b = right;
    int order = a->section == b->section ? 0 : strcasecmp(a->section, b->section);
    return order ? order : strcasecmp(a->key, b->key);
}

static int by_name_then_place(const void *left, const void *right)
{
    const Detail *a = left, *b = right;
    int order = by_name(a, b);
    return order ? order : (a->key > b->key) - (a->key < b->key);
}

void details_parse(Details *details, const void *bytes, size_t length)
{
    enum { LONGEST_SECTION = 32 };
    *details = (Details){.storage = xstrndup(bytes, length)};
    char *text = details->storage + (text_starts_with(details->storage, "\xEF\xBB\xBF") ? 3 : 0);
    const char *section = "";
    char *rest = NULL;
    for (char *line = strtok_r(text, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        line = text_trim(line);
        char *equals = strchr(line, '=');
        if (line[0] == '[') {
            line[strcspn(line, "]")] = '\0';
            section = strlen(line) <= LONGEST_SECTION ? line + 1 : "";
        } else if (equals) {
            *equals = '\0';
            *APPEND(details->items, details->count) =
                (Detail){section, text_trim(line), text_trim(equals + 1)};
        }
    }
    if (details->items)
        qsort(details->items, (size_t)details->count, sizeof(Detail), by_name_then_place);
}

int details_load(Details *details, const char *path)
{
    Buffer bytes = {0};
    int error = file_read(path, MAX_FILE_SIZE, &bytes);
    details_parse(details, buffer_text(&bytes), error ? 0 : bytes.length);
    buffer_free(&bytes);
    return error;
}

void details_free(Details *details)
{
    free(details->storage);
    free(details->items);
    *details = (Details){0};
}

const char *details_get(const Details *details, const char *section, const char *key, ...)
{
    char name[64];
    va_list arguments;
    va_start(arguments, key);
    vsnprintf(name, sizeof name, key, arguments);
    va_end(arguments);

    Detail wanted = {section, name, NULL};
    int low = 0, high = details->count; /* closes on the first item past it */
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (by_name(&details->items[middle], &wanted) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low > 0 && by_name(&details->items[low - 1], &wanted) == 0;
    return found ? details->items[low - 1].value : "";
}
