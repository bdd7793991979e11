#include "format/tag.h"

#include <string.h>

#include "format/thing.h"
#include "util/text.h"
#include "util/utf8.h"

const char *const TAG_STATE_NAMES[] = {"hidden", "locked", "open", "won"};

static const char *const TYPE_NAMES[] = {
    [TAG_LINK] = "link", [TAG_PATH] = "path", [TAG_GATE] = "gate", [TAG_SIGN] = "says"};

static const struct {
    const char *one, *many;
} GATE_NAMES[GATE_KINDS] = {[GATE_LEVELS] = {"level", "levels"},
                            [GATE_MAPS] = {"map", "maps"},
                            [GATE_BONUSES] = {"bonus", "bonuses"},
                            [GATE_HERE] = {"here", "here"}};

/* The table */

static bool tags_equal(const Tag *a, const Tag *b)
{
    return a->type == b->type && a->state == b->state && a->counts == b->counts &&
           a->count == b->count && strcmp(a->text, b->text) == 0 && strcmp(a->label, b->label) == 0;
}

static char *clean_lines(const char *text)
{
    Buffer lines = {0};
    for (bool more = true; more;) {
        size_t length = strcspn(text, "\n");
        char *line = text_trim(text_clean(xstrndup(text, length)));
        more = text[length] != '\0';
        buffer_printf(&lines, more ? "%s\n" : "%s", line);
        free(line);
        text += length + more;
    }
    return buffer_take(&lines);
}

static void tag_free(const Tag *tag)
{
    free((char *)tag->text);
    free((char *)tag->label);
}

uint16_t tags_add(Tags *tags, Tag tag)
{
    if (tag.type == TAG_NONE)
        return 0;
    tag.text = clean_lines(tag.text ? tag.text : "");
    tag.label = text_trim(text_clean(xstrdup(tag.label ? tag.label : "")));
    int index = 0;
    while (index < tags->count && !tags_equal(&tags->items[index], &tag))
        index++;
    if (index == tags->count && index < MAX_TAGS)
        *APPEND(tags->items, tags->count) = tag;
    else
        tag_free(&tag);
    return index < MAX_TAGS ? (uint16_t)(index + 1) : 0;
}

const Tag *tags_get(const Tags *tags, unsigned tag)
{
    static const Tag NONE = {.text = "", .label = ""};
    return tag && tag <= (unsigned)tags->count ? &tags->items[tag - 1] : &NONE;
}

void tag_set_text(Tag *tag, const char *text)
{
    char *lines = clean_lines(text);
    free((char *)tag->text);
    tag->text = lines;
}

bool tags_have(const Tags *tags, TagType type)
{
    for (int i = 0; i < tags->count; i++)
        if (tags->items[i].type == type)
            return true;
    return false;
}

Tags tags_copy(const Tags *tags)
{
    Tags copy = {0};
    for (int i = 0; i < tags->count; i++) {
        Tag tag = tags->items[i];
        tag.text = xstrdup(tag.text);
        tag.label = xstrdup(tag.label);
        *APPEND(copy.items, copy.count) = tag;
    }
    return copy;
}

void tags_free(Tags *tags)
{
    for (int i = 0; i < tags->count; i++)
        tag_free(&tags->items[i]);
    free(tags->items);
    *tags = (Tags){0};
}

/* Reading */

/* The ')' that matches the '(' at `open`, or else the end of the text. */
static const char *closing_bracket(const char *open)
{
    const char *at = open;
    for (int depth = 0; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '(')
            depth++;
        else if (*at == ')' && --depth == 0)
            break;
    }
    return at;
}

size_t tagged_span(const char *text, const char *stops)
{
    const char *at = text;
    while (!strchr(stops, *at)) {
        if (*at == '(')
            at = closing_bracket(at);
        at += *at != '\0';
    }
    return (size_t)(at - text);
}

/* The marks of one thing, as they are read. */
typedef struct {
    Tag tag;
    bool has_state, shown;
    Buffer text, label;
    Buffer rest; /* the name, and the marks that are thing_parse's */
    Buffer *error;
} TagReader;

PRINTF_LIKE(2, 3) static bool reject(TagReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(reader->error, format, arguments);
    va_end(arguments);
    return false;
}

/* Adds what is between the brackets at `open`, which is NULL if the mark has none. */
static bool read_argument(TagReader *reader, const char *name, const char *open, Buffer *out)
{
    const char *close = open ? closing_bracket(open) : NULL;
    if (!open || !*close)
        return reject(reader, ":%s %s; expected :%s(...)", name,
                      open ? "has no closing bracket" : "needs brackets", name);
    if (*text_skip_blanks(close + 1))
        return reject(reader, "'%.40s' follows :%s(...); expected ':' or ','", close + 1, name);
    bool has_lines = strcmp(name, TYPE_NAMES[TAG_SIGN]) == 0;
    buffer_truncate(out, 0);
    for (const char *at = open + 1; at < close; at++) {
        if (*at == '|' && has_lines)
            buffer_putc(out, '\n');
        else
            buffer_putc(out, *at == '\\' ? *++at : *at);
    }
    return *text_skip_blanks(buffer_text(out)) ||
           reject(reader, ":%s() is empty; expected text between the brackets", name);
}

static bool read_gate(TagReader *reader)
{
    char *what;
    long count = strtol(text_trim(text_lower(reader->text.data)), &what, 10);
    bool counted = what != reader->text.data && count >= 0 && count <= MAX_GATE_COUNT;
    const char *name = text_ends_with(what, " here") ? "here" : text_skip_blanks(what);
    for (GateKind kind = 0; counted && kind < GATE_KINDS; kind++) {
        if (strcmp(name, GATE_NAMES[kind].one) == 0 || strcmp(name, GATE_NAMES[kind].many) == 0) {
            reader->tag.counts = kind;
            reader->tag.count = (int)count;
            buffer_truncate(&reader->text, 0);
            return true;
        }
    }
    return reject(reader,
                  "a gate cannot ask for '%.40s'; expected a number up to %d, then levels, maps, "
                  "bonuses or here",
                  reader->text.data, MAX_GATE_COUNT);
}

static bool read_type(TagReader *reader, TagType type, const char *open)
{
    if (reader->tag.type)
        return reject(reader, "a thing cannot have both :%s and :%s", TYPE_NAMES[reader->tag.type],
                      TYPE_NAMES[type]);
    reader->tag.type = type;
    if (type == TAG_PATH)
        return !open || reject(reader, ":path takes no brackets");
    return read_argument(reader, TYPE_NAMES[type], open, &reader->text) &&
           (type != TAG_GATE || read_gate(reader));
}

static bool read_state(TagReader *reader, TagState state)
{
    if (reader->has_state && reader->tag.state != state)
        return reject(reader, "a link cannot be both :%s and :%s",
                      TAG_STATE_NAMES[reader->tag.state], TAG_STATE_NAMES[state]);
    reader->has_state = true;
    reader->tag.state = state;
    return true;
}

static bool read_named_mark(TagReader *reader, const char *name, const char *mark)
{
    const char *open = strchr(mark, '(');
    for (TagType type = TAG_LINK; type <= TAG_SIGN; type++)
        if (strcmp(name, TYPE_NAMES[type]) == 0)
            return read_type(reader, type, open);
    for (TagState state = TAG_HIDDEN; state <= TAG_OPEN && !open; state++)
        if (strcmp(name, TAG_STATE_NAMES[state]) == 0)
            return read_state(reader, state);
    if (strcmp(name, "label") == 0)
        return read_argument(reader, name, open, &reader->label);
    if (open)
        return reject(reader, "unknown mark ':%.40s(...)'; expected :link, :label, :gate or :says",
                      name);
    if (strcmp(name, "shown") == 0)
        reader->shown = true;
    else
        buffer_printf(&reader->rest, ":%s", mark);
    return true;
}

static bool read_marks(TagReader *reader, const char *text)
{
    size_t length = tagged_span(text, ":");
    buffer_add(&reader->rest, text, length);
    bool read = true;
    for (text += length; read && *text++; text += length) {
        length = tagged_span(text, ":");
        char *mark = xstrndup(text, length);
        char *name = text_lower(text_trim(xstrndup(mark, strcspn(mark, "("))));
        read = read_named_mark(reader, name, mark);
        free(name);
        free(mark);
    }
    return read;
}

/* Checks that the marks go together, and gives the tag its state. */
static bool finish_tag(TagReader *reader)
{
    Tag *tag = &reader->tag;
    tag->text = reader->text.data;
    tag->label = reader->label.data ? text_trim(reader->label.data) : "";
    if (tag->type != TAG_LINK && (reader->has_state || *tag->label))
        return reject(reader, ":%s needs :link(FILE)%s",
                      *tag->label ? "label" : TAG_STATE_NAMES[tag->state],
                      *tag->label ? "" : "; a path or gate can be :shown");
    if (reader->shown && tag->type != TAG_PATH && tag->type != TAG_GATE)
        return reject(reader, ":shown needs :path or :gate(...)");
    if (utf8_count(tag->label, strlen(tag->label)) > MAX_LINK_LABEL)
        return reject(reader, "the label '%.40s' is too long; the limit is %d characters",
                      tag->label, MAX_LINK_LABEL);
    if (tag->type == TAG_LINK && !reader->has_state)
        tag->state = TAG_LOCKED;
    if (reader->shown)
        tag->state = tag->type == TAG_PATH ? TAG_OPEN : TAG_LOCKED;
    return true;
}

bool tagged_parse(const char *text, Lexicon *lexicon, Tags *tags, Thing *thing, Buffer *error)
{
    TagReader reader = {.error = error};
    bool read = read_marks(&reader, text) && finish_tag(&reader) &&
                thing_parse(buffer_text(&reader.rest), lexicon, thing, error);
    if (read && reader.tag.type) {
        thing->tag = tags_add(tags, reader.tag);
        read = thing->tag ||
               reject(&reader, "too many links, gates and signs; the limit is %d", MAX_TAGS);
    }
    buffer_free(&reader.text);
    buffer_free(&reader.label);
    buffer_free(&reader.rest);
    return read;
}

const char *tagged_misfit(Thing thing, const Tags *tags, RulesetId rules)
{
    TagType type = tags_get(tags, thing.tag)->type;
    if (type == TAG_SIGN && tagged_is_fixed_sign(thing) && !thing.marks)
        return NULL;
    if (type != TAG_NONE && type != TAG_SIGN && rules != RULES_WORDS)
        return "links, paths and gates need 'rules = words'";
    return thing_misfit(thing, rules);
}

/* Writing */

static void put_argument(Buffer *out, const char *name, const char *text)
{
    buffer_printf(out, ":%s(", name);
    for (; *text; text++) {
        if (strchr("()|\\", *text))
            buffer_putc(out, '\\');
        buffer_putc(out, (char)(*text == '\n' ? '|' : *text));
    }
    buffer_putc(out, ')');
}

void gate_describe(Buffer *out, const Tag *gate)
{
    GateKind kind = gate->counts == GATE_HERE ? GATE_LEVELS : gate->counts;
    buffer_printf(out, "%d %s%s", gate->count,
                  gate->count == 1 ? GATE_NAMES[kind].one : GATE_NAMES[kind].many,
                  gate->counts == GATE_HERE ? " here" : "");
}

void tagged_format(Buffer *out, const Lexicon *lexicon, const Tags *tags, Thing thing)
{
    const Tag *tag = tags_get(tags, thing.tag);
    thing_format(out, lexicon, thing);
    if (tag->type == TAG_LINK || tag->type == TAG_SIGN) {
        put_argument(out, TYPE_NAMES[tag->type], tag->text);
    } else if (tag->type == TAG_PATH) {
        buffer_puts(out, ":path");
    } else if (tag->type == TAG_GATE) {
        buffer_puts(out, ":gate(");
        gate_describe(out, tag);
        buffer_putc(out, ')');
    }
    if (tag->type == TAG_LINK && tag->state != TAG_LOCKED)
        buffer_printf(out, ":%s", TAG_STATE_NAMES[tag->state]);
    else if ((tag->type == TAG_PATH || tag->type == TAG_GATE) && tag->state != TAG_HIDDEN)
        buffer_puts(out, ":shown");
    if (*tag->label)
        put_argument(out, "label", tag->label);
}

/* Playing */

bool tagged_lay_out(Thing *thing, const Tag *tag, TagState state)
{
    if (tag->type == TAG_NONE || tag->type == TAG_SIGN)
        return !tagged_is_fixed_sign(*thing);
    if (state >= TAG_OPEN)
        thing->marks |= state == TAG_WON ? MARK_OPEN | MARK_WON : MARK_OPEN;
    if (tag->type == TAG_GATE && state >= TAG_OPEN)
        thing->kind = object_kind(N_LINE);
    if (tag->type != TAG_LINK)
        return state != TAG_HIDDEN;
    thing->marks |= MARK_LINK;
    return state != TAG_HIDDEN || thing->kind != object_kind(W_LEVEL);
}
