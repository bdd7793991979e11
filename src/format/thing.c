#include "format/thing.h"

#include <string.h>

#include "util/text.h"

#define TEXT_PREFIX "text_"

const char *const DIR_NAMES[4] = {"right", "up", "left", "down"};

bool name_is_valid(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return length > 0 && length <= MAX_NAME && !name[length];
}

bool name_suits_object(const char *name)
{
    return name_is_valid(name) && !text_starts_with(name, TEXT_PREFIX);
}

bool kind_is_floor(Kind kind)
{
    return !kind_is_text(kind) && kind_word(kind) >= N_FLOOR_YOU && kind_word(kind) <= N_FLOOR_COLD;
}

/* Reading */

typedef struct {
    int facing; /* -1 until one is given */
    unsigned marks;
    bool inert, letters;
} Marks;

static bool read_mark(const char *mark, Marks *marks, Buffer *error)
{
    for (int dir = 0; dir < 4; dir++) {
        if (strcmp(mark, DIR_NAMES[dir]) != 0)
            continue;
        if (marks->facing >= 0 && marks->facing != dir) {
            buffer_printf(error, "a thing faces one way, not both :%s and :%s",
                          DIR_NAMES[marks->facing], mark);
            return false;
        }
        marks->facing = dir;
        return true;
    }
    if (strcmp(mark, "cut") == 0) {
        marks->marks |= MARK_CUT;
    } else if (strcmp(mark, "cooked") == 0) {
        marks->marks |= MARK_COOKED;
    } else if (strcmp(mark, "inert") == 0) {
        marks->inert = true;
    } else if (strcmp(mark, "letters") == 0) {
        marks->letters = true;
    } else {
        buffer_printf(error,
                      "unknown mark ':%.60s'; expected :right, :up, :left, :down, :cut, :cooked, "
                      ":inert or :letters",
                      mark);
        return false;
    }
    return true;
}

/* Cuts the text off at its first colon, and returns what followed; NULL if there is no colon. */
static char *split_at_colon(char *text)
{
    char *colon = strchr(text, ':');
    if (colon)
        *colon++ = '\0';
    text_trim(text);
    return colon;
}

static void reject_word(const Lexicon *lexicon, const char *name, Buffer *error)
{
    Suggestion suggestion = {.typed = name};
    for (int word = 1; word < FIRST_OWN_WORD + lexicon->count; word++)
        suggestion_offer(&suggestion, word_name(lexicon, (Word)word));
    buffer_printf(error, "unknown word '" TEXT_PREFIX "%s'; ", name);
    if (suggestion.best)
        buffer_printf(error, "did you mean '" TEXT_PREFIX "%s'?", suggestion.best);
    else
        buffer_printf(error, "expected a word of the game, or an object '%s' in the legend", name);
}

static Word read_word(const char *name, bool text, Marks marks, Lexicon *lexicon, Buffer *error)
{
    if (!name_is_valid(name)) {
        buffer_printf(error,
                      "'%s%.60s' is not a name; expected up to %d of a to z, digits, '-' and '_', "
                      "with a comma between things",
                      text ? TEXT_PREFIX : "", name, MAX_NAME);
        return W_NONE;
    }
    Word word = word_find(lexicon, name);
    if (text && !marks.inert && !marks.letters) {
        if (!word)
            reject_word(lexicon, name, error);
        return word;
    }
    WordClass class = !text ? CLASS_NOUN : marks.letters ? CLASS_LETTER : CLASS_INERT;
    Word own = lexicon_intern(lexicon, name, class);
    if (word >= FIRST_OWN_WORD && (!own || (marks.letters && word_class(lexicon, own) != class))) {
        buffer_printf(error, "'%s' is both letters and another thing; expected another name", name);
        return W_NONE;
    }
    if (!own)
        buffer_printf(error, "too many new names; a level may add %d", MAX_OWN_WORDS);
    return own;
}

static bool read_thing(char *name, Lexicon *lexicon, Thing *thing, Buffer *error)
{
    Marks marks = {.facing = -1};
    for (char *mark = split_at_colon(name), *rest; mark; mark = rest) {
        rest = split_at_colon(mark);
        if (!read_mark(mark, &marks, error))
            return false;
    }
    bool text = text_starts_with(name, TEXT_PREFIX);
    if ((marks.inert || marks.letters) && !text) {
        buffer_printf(error, "only a word can be :%s; expected " TEXT_PREFIX "%.60s",
                      marks.inert ? "inert" : "letters", name);
        return false;
    }
    Word word = read_word(name + (text ? strlen(TEXT_PREFIX) : 0), text, marks, lexicon, error);
    *thing = (Thing){.kind = text ? text_kind(word) : object_kind(word),
                     .facing = (uint8_t)(marks.facing < 0 ? RIGHT : marks.facing),
                     .marks = (uint8_t)marks.marks};
    return word != W_NONE;
}

bool thing_parse(const char *text, Lexicon *lexicon, Thing *thing, Buffer *error)
{
    char *copy = text_lower(xstrdup(text));
    bool read = read_thing(copy, lexicon, thing, error);
    free(copy);
    return read;
}

const char *thing_misfit(Thing thing, RulesetId rules)
{
    Word word = kind_word(thing.kind);
    bool text = kind_is_text(thing.kind);
    if (rules == RULES_WORDS) {
        if (thing.marks)
            return ":cut and :cooked need 'rules = kitchen'";
        if (!text && word < FIRST_NOUN && word != W_LEVEL)
            return "that is a word, not an object; expected 'text_' before it, or another name";
        return NULL;
    }
    if (text)
        return "a kitchen level has no word tiles; expected food, a knife, a wall or a floor";
    if (thing.marks && (word == N_WALL || kind_is_floor(thing.kind)))
        return "walls and floors cannot be cut or cooked";
    if ((thing.marks & MARK_CUT) && word == N_KNIFE)
        return "only food can be cut";
    return NULL;
}

/* Writing */

int thing_prominence(Kind kind, Look look)
{
    return (look.flags & LOOK_PLAYER ? 8 : 0) + (kind_is_text(kind) ? 4 : 0) +
           (look.flags & LOOK_FLOATING ? 2 : 0) + !kind_is_floor(kind);
}

void thing_format_name(Buffer *out, const Lexicon *lexicon, Kind kind, unsigned marks)
{
    if (kind_is_text(kind))
        buffer_puts(out, TEXT_PREFIX);
    buffer_puts(out, word_name(lexicon, kind_word(kind)));
    if (marks & MARK_CUT)
        buffer_puts(out, ":cut");
    if (marks & MARK_COOKED)
        buffer_puts(out, ":cooked");
}

void thing_format(Buffer *out, const Lexicon *lexicon, Thing thing)
{
    thing_format_name(out, lexicon, thing.kind, thing.marks);
    if (word_class(lexicon, kind_word(thing.kind)) == CLASS_INERT)
        buffer_puts(out, ":inert");
    else if (kind_word(thing.kind) >= FIRST_OWN_WORD &&
             word_class(lexicon, kind_word(thing.kind)) == CLASS_LETTER)
        buffer_puts(out, ":letters");
    if (thing.facing != RIGHT)
        buffer_printf(out, ":%s", DIR_NAMES[thing.facing]);
}
