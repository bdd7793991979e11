/* The level's keys and size. */
#include <string.h>
#include <strings.h>

#include "edit/editor.h"
#include "util/text.h"

typedef struct {
    const char *name, *help;
    const char *usual; /* what no value means */
    const char *other; /* for a key with just two values, the second */
} FormField;

static const FormField FIELDS[] = {
    {"name", "The level's title.", "", NULL},
    {"author", "Who made it.", "", NULL},
    {"hint", "One nudge for a player who asks.", "", NULL},
    {"solution", "Moves that win, such as R3U2. A win in a play-test fills this in.", "", NULL},
    {"rules", NULL, "words", "kitchen"},
    {"palette", "Colours, such as: ocean, wall #5f87af, text_you cyan", "", NULL},
    {"ground", "The pattern on empty cells, such as grass or waves.", "", NULL},
    {"seed", "A whole number, which settles all that happens by chance.", "0", NULL},
    {"very_drunk", NULL, "true", "false"},
    {"very_sticky", NULL, "false", "true"},
    {"float_breaks_sticky", NULL, "true", "false"},
};

static const FormField WORLD_FIELDS[] = {
    {"clear", "For a map: how many of its levels must be won to clear it.", "0", NULL},
    {"parent", "The file that winning leads to, in place of the map before.", "", NULL},
};

/* Ours, and then any others that the file has. */
static FormField *list_fields(const LevelKeys *keys, bool in_world, int *count)
{
    FormField *fields = NULL;
    *count = 0;
    for (int i = 0; i < COUNT_OF(FIELDS); i++)
        *APPEND(fields, *count) = FIELDS[i];
    for (int i = 0; in_world && i < COUNT_OF(WORLD_FIELDS); i++)
        *APPEND(fields, *count) = WORLD_FIELDS[i];
    for (int i = 0; i < keys->count; i++) {
        int known = 0;
        while (known < *count && strcmp(fields[known].name, keys->items[i].name) != 0)
            known++;
        if (known == *count)
            *APPEND(fields, *count) =
                (FormField){keys->items[i].name, "Leave it empty to remove it.", "", NULL};
    }
    return fields;
}

static void change(Editor *editor, FormField field)
{
    LevelKeys *keys = &editor->work.draft->keys;
    const char *value = keys_get(keys, field.name);
    if (field.other) {
        bool on;
        if (text_to_bool(value, &on))
            value = on ? "true" : "false";
        keys_set(keys, field.name, strcasecmp(value, field.other) == 0 ? "" : field.other);
    } else {
        LineInput line = {0};
        bool fits = strlen(value) < sizeof line.text;
        char *shown = text_clean(xstrdup(fits ? value : ""));
        line_set(&line, shown);
        const char *help = fits ? field.help : "It is too long to edit here, but can be replaced.";
        if (ask_line(editor, field.name, help, &line) && strcmp(line.text, shown) != 0)
            keys_set_text(keys, field.name, line.text);
        free(shown);
    }
    editor_commit(editor);
}

void edit_keys(Editor *editor)
{
    enum { SHOWN = 44 };
    const KeyHint hints[] = {{"Enter", "change"}, {"Esc", "back"}, {0}};
    for (int chosen = 0; chosen >= 0;) {
        const LevelKeys *keys = &editor->work.draft->keys;
        int count;
        FormField *fields = list_fields(
            keys, editor->outer || tags_have(&editor->work.file->tags, TAG_LINK), &count);
        MenuItem *items = xcalloc((size_t)count, sizeof *items);
        char(*values)[4 * SHOWN] = xcalloc((size_t)count, sizeof *values);
        for (int i = 0; i < count; i++) {
            const char *value = keys_get(keys, fields[i].name);
            value = *value ? value : fields[i].usual;
            snprintf(values[i], sizeof *values, "%.*s", (int)text_fit(value, SHOWN), value);
            items[i] = (MenuItem){.label = fields[i].name, .detail = text_clean(values[i])};
        }
        Menu menu = {.items = items, .count = count, .selected = lesser(chosen, count - 1)};
        chosen = ask_choice(editor, (Dialog){"The level's keys", .menu = &menu, .hints = hints});
        log_age(&editor->screen->log);
        if (chosen >= 0)
            change(editor, fields[chosen]);
        free(values);
        free(items);
        free(fields);
    }
}

bool size_parse(const char *text, int *width, int *height)
{
    char *rest;
    long across = strtol(text, &rest, 10);
    long down = strtol(rest + strspn(rest, " xX*,"), &rest, 10);
    if (*text_skip_blanks(rest) || across < 1 || across > MAX_SIDE || down < 1 || down > MAX_SIDE)
        return false;
    *width = (int)across;
    *height = (int)down;
    return true;
}

void edit_size(Editor *editor)
{
    Draft *draft = editor->work.draft;
    Rect size = {0};
    LineInput line = {0};
    char *text = xprintf("It is %dx%d now. Type a width and a height, each from 1 to %d. "
                         "The top left corner stays where it is.",
                         draft->grid.width, draft->grid.height, MAX_SIDE);
    bool typed;
    while ((typed = ask_line(editor, "Resize", text, &line)) &&
           !size_parse(line.text, &size.w, &size.h))
        log_add(&editor->screen->log, INK_WARN, "Expected a size such as 20x12.");
    free(text);
    if (!typed)
        return;
    int before = editor->work.file->drawn_count;
    log_age(&editor->screen->log);
    reshape(draft, size);
    tool_finish(editor);
    int lost = before - editor->work.file->drawn_count;
    if (lost)
        log_add(&editor->screen->log, INK_WARN, "That cut off %d thing%s. %s undoes it.", lost,
                lost == 1 ? "" : "s", editor_key(editor, EDIT_UNDO));
}
