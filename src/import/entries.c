#include "import/entries.h"

#include <stdio.h>
#include <string.h>

#include "util/text.h"

static int number_in(const char *text, int usual)
{
    enum { LARGEST = 1000000 };
    long long number = usual;
    text_to_integer(text, -LARGEST, LARGEST, &number);
    return (int)number;
}

static int within(int value, int least, int most)
{
    return value < least ? least : value > most ? most : value;
}

static void give_tag(Entries *entries, Entry *entry, Tag tag)
{
    entry->tag = tags_add(&entries->tags, tag);
    entries->overflowed |= !entry->tag;
}

static void give_link(Entries *entries, Entry *entry, const char *file, int state)
{
    char label[16] = "";
    if (entry->style == STYLE_NUMBER && entry->number >= 0 && entry->number < 1000)
        snprintf(label, sizeof label, "%d", entry->number);
    else if (entry->style == STYLE_LETTER && entry->number >= 0 && entry->number < 26)
        snprintf(label, sizeof label, "%c", 'A' + entry->number);
    else if (entry->style == STYLE_DOTS && entry->number >= 0 && entry->number < 99)
        snprintf(label, sizeof label, "*%d", entry->number + 1);
    Tag tag = {TAG_LINK, (TagState)within(state, TAG_HIDDEN, TAG_OPEN), .text = file,
               .label = label};
    if (*text_skip_blanks(file))
        give_tag(entries, entry, tag);
    else if (entry->type == ENTRY_ICON && tag.state != TAG_LOCKED) /* it is only a place to walk */
        give_tag(entries, entry, (Tag){.type = TAG_PATH, .state = tag.state});
}

static void read_path(Entries *entries, Entry *entry, const Details *details, int index)
{
    const char *object = details_get(details, "paths", "%dobject", index);
    entry->slot =
        text_starts_with(object, "object") ? number_in(object + strlen("object"), -1) : -1;
    int gate = number_in(details_get(details, "paths", "%dgate", index), 0);
    int count = number_in(details_get(details, "paths", "%drequirement", index), 0);
    bool shown = number_in(details_get(details, "paths", "%dstyle", index), 0) > 0;
    if (gate >= 1 && gate <= GATE_KINDS)
        give_tag(entries, entry,
                 (Tag){TAG_GATE, shown ? TAG_LOCKED : TAG_HIDDEN, .counts = (GateKind)(gate - 1),
                       .count = within(count, 0, MAX_GATE_COUNT)});
    else
        give_tag(entries, entry, (Tag){.type = TAG_PATH, .state = shown ? TAG_OPEN : TAG_HIDDEN});
}

static void read_icon(Entries *entries, Entry *entry, const Details *details, int index)
{
    entry->style = number_in(details_get(details, "levels", "%dstyle", index), STYLE_NUMBER);
    entry->number = number_in(details_get(details, "levels", "%dnumber", index), 0);
    give_link(entries, entry, details_get(details, "levels", "%dfile", index),
              number_in(details_get(details, "levels", "%dstate", index), TAG_LOCKED));
}

/* From "FILE,style,number,state", which is cut up in place. */
static void read_special_link(Entries *entries, Entry *entry, char *text)
{
    const char *fields[4];
    for (int i = 0; i < COUNT_OF(fields); i++) {
        fields[i] = text;
        text += strcspn(text, ",");
        if (*text)
            *text++ = '\0';
    }
    entry->style = number_in(fields[1], STYLE_NUMBER);
    entry->number = number_in(fields[2], 0);
    give_link(entries, entry, fields[0], number_in(fields[3], TAG_LOCKED));
}

/* From "line=line=line", which is changed in place. */
static void read_sign(Entries *entries, Entry *entry, char *text)
{
    for (size_t end = strlen(text); end > 0 && strchr("= \t", text[end - 1]); end--)
        text[end - 1] = '\0';
    text += strspn(text, "= \t");
    for (char *at = strchr(text, '='); at; at = strchr(at, '='))
        *at = '\n';
    if (*text)
        give_tag(entries, entry, (Tag){.type = TAG_SIGN, .text = text});
}

static void read_special(Entries *entries, Entry *entry, const Details *details, int index)
{
    entry->data = details_get(details, "specials", "%ddata", index);
    char *text = xstrdup(entry->data);
    if (text_starts_with(text, "level,"))
        read_special_link(entries, entry, text + strlen("level,"));
    else if (text_starts_with(text, "sign=") || text_starts_with(text, "sign,"))
        read_sign(entries, entry, text + strlen("sign="));
    free(text);
}

Entries entries_read(const Details *details)
{
    static const struct {
        const char *section;
        void (*read)(Entries *, Entry *, const Details *, int);
    } TYPES[] = {[ENTRY_PATH] = {"paths", read_path},
                 [ENTRY_ICON] = {"levels", read_icon},
                 [ENTRY_SPECIAL] = {"specials", read_special}};
    Entries entries = {0};
    for (EntryType type = ENTRY_PATH; type <= ENTRY_SPECIAL; type++) {
        const char *section = TYPES[type].section;
        /* Deleted entries linger beyond the count. */
        int count =
            within(number_in(details_get(details, "general", "%s", section), 0), 0, details->count);
        for (int i = 0; i < count; i++) {
            Entry *entry = APPEND(entries.items, entries.count);
            entry->type = type;
            entry->x = number_in(details_get(details, section, "%dX", i), 0) - 1;
            entry->y = number_in(details_get(details, section, "%dY", i), 0) - 1;
            entry->facing =
                (Dir)within(number_in(details_get(details, section, "%ddir", i), 0), RIGHT, DOWN);
            TYPES[type].read(&entries, entry, details, i);
        }
    }
    return entries;
}

void entries_free(Entries *entries)
{
    free(entries->items);
    tags_free(&entries->tags);
    *entries = (Entries){0};
}

bool entries_make_map(const Entries *entries, const Details *details)
{
    return tags_have(&entries->tags, TAG_LINK) &&
           (number_in(details_get(details, "general", "leveltype"), 0) == 1 ||
            number_in(details_get(details, "general", "unlockcount"), 0) > 0);
}
