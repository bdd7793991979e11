#include "format/appearance.h"

#include <string.h>
#include <strings.h>

#include "format/thing.h"
#include "util/alloc.h"

static const char *const GROUND_NAMES[GROUND_COUNT] = {
    [GROUND_UNSET] = "plain",   [GROUND_PLAIN] = "plain",   [GROUND_CHECKS] = "checks",
    [GROUND_DOTS] = "dots",     [GROUND_GRASS] = "grass",   [GROUND_SAND] = "sand",
    [GROUND_WAVES] = "waves",   [GROUND_STARS] = "stars",   [GROUND_SNOW] = "snow",
    [GROUND_BOARDS] = "boards", [GROUND_RIVETS] = "rivets",
};

/* The colours are chosen to stay apart when they are rounded to the 256-colour palette. */
static const struct {
    const char *name, *colours;
} PRESETS[] = {
    {"default", ""},
    {"autumn", "ground #22180f, accent #ff8700, wall #875f00, hedge #d78700, grass #d7af00, "
               "tree #ff8700, trees #ff8700, foliage #ff8700"},
    {"desert", "ground #2a2214, accent #ffd75f, wall #af875f, cliff #ffaf5f, brick #ffaf5f"},
    {"factory", "ground #1a2026, accent #5fd7d7, wall #5f8787, brick #a0e0e0, pipe #d7af5f"},
    {"garden", "ground #101f15, accent #87d75f, wall #5f875f"},
    {"ice", "ground #14202e, accent #afd7ff, wall #5f87af, cliff #afd7ff"},
    {"kitchen", "ground #242220, accent #ffd787, wall #875f00"},
    {"manor", "ground #201424, accent #d787d7, wall #875f87, brick #e0a0e0"},
    {"mono", "ground #141414, accent #d0d0d0, wall #6c6c6c"},
    {"mountain", "ground #1c2028, accent #afafd7, wall #8787af, cliff #afafd7"},
    {"ocean", "ground #0a1a2e, accent #5fd7ff, wall #008787, cliff #ffaf87"},
    {"paper", "ground #26241e, accent #ffffd7, wall #87875f, brick #e0a0a0"},
    {"ruins", "ground #1c1f16, accent #d7d787, wall #87875f, brick #d7d787"},
    {"space", "ground #080814, accent #af87ff, wall #5f5faf"},
    {"swamp", "ground #161e10, accent #afd700, wall #5f5f00, water #00afaf"},
    {"tavern", "ground #24180f, accent #ffaf5f, wall #875f00"},
    {"variant", "ground #1e1420, accent #ff87af, wall #875f5f"},
    {"volcano", "ground #241210, accent #ff5f00, wall #875f5f, cliff #965050"},
};

/* 0 if the text is no colour. */
static Paint parse_paint(const char *text)
{
    enum { DIGITS = 6 };
    if (*text == '#' && strlen(text + 1) == DIGITS &&
        strspn(text + 1, "0123456789abcdef") == DIGITS)
        return PAINT_RGB | (Paint)strtoul(text + 1, NULL, 16);
    Word word = word_find(NULL, text);
    return word >= W_RED && word <= W_BLACK ? word : 0;
}

/* The thing's colour, which is 0 if it is new. NULL if there is no room for it. */
static Paint *thing_paint(Appearance *appearance, const char *name)
{
    for (int i = 0; i < appearance->count; i++)
        if (strcmp(appearance->things[i].name, name) == 0)
            return &appearance->things[i].paint;
    if (appearance->count == MAX_PAINTED)
        return NULL;
    PaintedThing *thing = &appearance->things[appearance->count++];
    *thing = (PaintedThing){0};
    snprintf(thing->name, sizeof thing->name, "%s", name);
    return &thing->paint;
}

static Paint *named_paint(Appearance *appearance, const char *name)
{
    if (strcmp(name, "ground") == 0)
        return &appearance->ground_paint;
    if (strcmp(name, "accent") == 0)
        return &appearance->accent;
    const char *word = name + (text_starts_with(name, "text_") ? strlen("text_") : 0);
    return word_find(NULL, word) || name_is_valid(word) ? thing_paint(appearance, name) : NULL;
}

static bool apply_preset(Appearance *appearance, const char *name)
{
    for (int i = 0; i < COUNT_OF(PRESETS); i++) {
        if (strcmp(name, PRESETS[i].name) == 0) {
            appearance->has_preset = true;
            return appearance_set_palette(appearance, PRESETS[i].colours);
        }
    }
    return false;
}

/* An entry is a preset's name, or a name and a colour. */
static bool apply_entry(Appearance *appearance, char *entry)
{
    size_t length = strcspn(entry, " \t");
    if (!entry[length])
        return !length || apply_preset(appearance, entry);
    entry[length] = '\0';
    Paint paint = parse_paint(text_skip_blanks(entry + length + 1));
    Paint *place = paint ? named_paint(appearance, entry) : NULL;
    if (place)
        *place = paint;
    return place;
}

/* Returns the first entry that was not understood, in a new string, or NULL. */
static char *apply_entries(Appearance *appearance, const char *value)
{
    char *wrong = NULL;
    for (size_t length; *value; value += length + (value[length] != '\0')) {
        length = strcspn(value, ",\n");
        char *entry = text_lower(text_trim(xstrndup(value, length)));
        if (!apply_entry(appearance, entry) && !wrong)
            wrong = text_trim(xstrndup(value, length));
        free(entry);
    }
    return wrong;
}

bool appearance_set_palette(Appearance *appearance, const char *value)
{
    char *wrong = apply_entries(appearance, value);
    bool understood = !wrong;
    free(wrong);
    return understood;
}

bool appearance_set_ground(Appearance *appearance, const char *value)
{
    for (Ground ground = GROUND_PLAIN; ground < GROUND_COUNT; ground++) {
        if (strcasecmp(value, GROUND_NAMES[ground]) == 0) {
            appearance->ground = ground;
            return true;
        }
    }
    return !*value;
}

static void read_palette(Appearance *appearance, const char *value, Position at,
                         Diagnostics *diagnostics)
{
    char *wrong = apply_entries(appearance, value);
    if (wrong)
        diagnose(diagnostics, SEVERITY_WARNING, at,
                 "the palette's '%.60s' is ignored; expected a palette such as ocean, or up to %d "
                 "colours such as 'wall #5f87af' or 'rock pink'",
                 wrong, MAX_PAINTED);
    free(wrong);
}

static void read_ground(Appearance *appearance, const char *value, Position at,
                        Diagnostics *diagnostics)
{
    if (appearance_set_ground(appearance, value))
        return;
    Buffer names = {0};
    for (Ground ground = GROUND_PLAIN; ground < GROUND_COUNT; ground++)
        buffer_printf(&names, "%s%s", names.length ? ", " : "", GROUND_NAMES[ground]);
    diagnose(diagnostics, SEVERITY_WARNING, at, "ground '%.60s' is ignored; expected one of %s",
             value, buffer_text(&names));
    buffer_free(&names);
}

void appearance_read(Appearance *appearance, const Document *document, const IniLine *line,
                     Diagnostics *diagnostics)
{
    if (line && strcmp(line->key, "palette") == 0)
        read_palette(appearance, line->value, document_value_position(document, line), diagnostics);
    else if (line && strcmp(line->key, "ground") == 0)
        read_ground(appearance, line->value, document_value_position(document, line), diagnostics);
}

static void inherit_paint(Paint *paint, Paint outer)
{
    if (paint && !*paint)
        *paint = outer;
}

void appearance_inherit(Appearance *appearance, const Appearance *outer)
{
    if (appearance->ground == GROUND_UNSET)
        appearance->ground = outer->ground;
    if (appearance->has_preset)
        return;
    appearance->has_preset = outer->has_preset;
    inherit_paint(&appearance->ground_paint, outer->ground_paint);
    inherit_paint(&appearance->accent, outer->accent);
    for (int i = 0; i < outer->count; i++)
        inherit_paint(thing_paint(appearance, outer->things[i].name), outer->things[i].paint);
}

const char *ground_name(Ground ground)
{
    return GROUND_NAMES[ground];
}

void paint_format(Buffer *out, Paint paint)
{
    if (paint & PAINT_RGB)
        buffer_printf(out, "#%06x", (unsigned)(paint & ~(Paint)PAINT_RGB));
    else
        buffer_puts(out, word_name(NULL, (Word)paint));
}
