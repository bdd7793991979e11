/* What a thing can carry besides its name: a link, a path, a gate or a sign. A level keeps these
 * in a table, and Thing.tag is an index into it. isyou-world(5) has the syntax. */
#ifndef FORMAT_TAG_H
#define FORMAT_TAG_H

#include "engine/level.h"
#include "util/buffer.h"

enum { MAX_TAGS = 4096, MAX_LINK_LABEL = 3, MAX_GATE_COUNT = 10000 };

typedef enum { TAG_NONE, TAG_LINK, TAG_PATH, TAG_GATE, TAG_SIGN } TagType;

/* A path is hidden or open. A gate is locked while it is on the board and shut. */
typedef enum { TAG_HIDDEN, TAG_LOCKED, TAG_OPEN, TAG_WON } TagState;

typedef enum { GATE_LEVELS, GATE_MAPS, GATE_BONUSES, GATE_HERE, GATE_KINDS } GateKind;

typedef struct {
    TagType type;
    TagState state;    /* in a new game */
    const char *text;  /* a link's file, or a sign's lines, which '\n' separates; safe to show */
    const char *label; /* a link's; "" for the default */
    GateKind counts;   /* a gate opens at `count` of these */
    int count;
} Tag;

/* It only grows, so indexes stay valid. All zeros is an empty one. */
typedef struct {
    Tag *items;
    int count;
} Tags;

extern const char *const TAG_STATE_NAMES[];

/* The Thing.tag of an equal tag, which is copied in if there is none. Its strings may be NULL.
 * Returns 0 for TAG_NONE, or if the table is full. */
uint16_t tags_add(Tags *tags, Tag tag);
const Tag *tags_get(const Tags *tags, unsigned tag); /* for 0, one of TAG_NONE */
void tag_set_text(Tag *tag, const char *text);       /* of one that is in a table */
bool tags_have(const Tags *tags, TagType type);
Tags tags_copy(const Tags *tags);
void tags_free(Tags *tags);

/* As thing_parse, thing_misfit and thing_format, for a thing that may have a tag. */
bool tagged_parse(const char *text, Lexicon *lexicon, Tags *tags, Thing *thing, Buffer *error);
const char *tagged_misfit(Thing thing, const Tags *tags, RulesetId rules);
void tagged_format(Buffer *out, const Lexicon *lexicon, const Tags *tags, Thing thing);

/* Whether it is empty:says(...), which gives a cell its text and puts nothing on the board. */
static inline bool tagged_is_fixed_sign(Thing thing)
{
    return thing.tag && thing.kind == object_kind(W_EMPTY);
}

/* As strcspn, but passing over whatever is between brackets. */
size_t tagged_span(const char *text, const char *stops);

/* Makes a thing as it is drawn into what the engine plays, given its tag's state. Returns false
 * if it is not on the board. */
bool tagged_lay_out(Thing *thing, const Tag *tag, TagState state);

/* The state of the link, path or gate of a unit that is on the board. */
static inline TagState tag_state_of(unsigned marks)
{
    return marks & MARK_WON ? TAG_WON : marks & MARK_OPEN ? TAG_OPEN : TAG_LOCKED;
}

/* Adds "3 levels", "1 bonus" or "2 levels here". */
void gate_describe(Buffer *out, const Tag *gate);

#endif
