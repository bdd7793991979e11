#include "store/key_section.h"

#include <string.h>
#include <strings.h>

#include "format/fields.h"
#include "format/value.h"

typedef struct {
    Bindings *bindings;
    const Document *document;
    Diagnostics *diagnostics;
    bool chosen[MAX_CONTROLS]; /* by the file, and not by default */
} Reader;

/* Returns what is wrong, in a new string, or else NULL. */
static char *bind_key(const Reader *reader, Bindings *keys, int control, char *name)
{
    size_t length = strlen(name);
    if (length > 1 && name[length - 1] == ',')
        name[length - 1] = '\0';
    if (strcasecmp(name, "none") == 0)
        return NULL;

    Key key = key_parse(name);
    if (key == K_NONE)
        return xprintf("no key is called '%s': expected a character, or a name such as Space, "
                       "Up, F5 or Ctrl-r",
                       name);
    for (int other = 0; other < keys->count; other++)
        for (int i = 0; i < keys->of[other].count; i++)
            if (keys->of[other].keys[i] == key && other != control && reader->chosen[other])
                return xprintf("'%s' is already a key for %s", name, keys->controls[other].name);
    if (!bindings_add(keys, control, key))
        return xprintf("too many keys: expected at most %d", MAX_BOUND);
    return NULL;
}

static void read_binding(Reader *reader, const IniLine *line, int control)
{
    Bindings keys = *reader->bindings;
    bindings_clear(&keys, control);
    char *names = xstrdup(line->value), *rest;
    char *fault = *names ? NULL
                         : xstrdup("no key is given: expected none, or keys; a semicolon needs "
                                   "double quotes");
    for (char *name = strtok_r(names, " \t\n", &rest); name && !fault;
         name = strtok_r(NULL, " \t\n", &rest))
        fault = bind_key(reader, &keys, control, name);

    if (fault) {
        diagnose(reader->diagnostics, SEVERITY_ERROR,
                 document_value_position(reader->document, line), "%s", fault);
    } else {
        *reader->bindings = keys;
        reader->chosen[control] = true;
    }
    free(fault);
    free(names);
}

void key_section_read(Bindings *bindings, const Document *document, int section,
                      Diagnostics *diagnostics)
{
    const char *names[MAX_CONTROLS + 1] = {0};
    for (int control = 0; control < bindings->count; control++)
        names[control] = bindings->controls[control].name;
    document_check_keys(document, section, names, diagnostics);

    Reader reader = {bindings, document, .diagnostics = diagnostics};
    for (int i = 0; i < document->line_count; i++) {
        const IniLine *line = &document->lines[i];
        if (line->role != LINE_KEY || line->section != section)
            continue;
        for (int control = 0; names[control]; control++)
            if (strcmp(line->key, names[control]) == 0)
                read_binding(&reader, line, control);
    }
}

void key_section_write(Buffer *out, const Bindings *bindings)
{
    for (int control = 0; control < bindings->count; control++) {
        Buffer names = {0};
        bindings_list(&names, bindings, control);
        value_write(out, bindings->controls[control].name, names.length ? names.data : "none");
        buffer_free(&names);
    }
}
