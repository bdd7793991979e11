#include "import/keke.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

#include "format/moves.h"
#include "format/pack.h"
#include "util/text.h"

static const Position WHOLE_FILE = {0};

struct KekeSet {
    json_t *root, *levels;
    char **ids;
};

static const char *text_of(const json_t *level, const char *key)
{
    const char *text = json_string_value(json_object_get(level, key));
    return text ? text : "";
}

static char *plain_id(const json_t *level, int index)
{
    enum { LONGEST_ID = 60 };
    const json_t *number = json_object_get(level, "id");
    if (json_is_integer(number) && json_integer_value(number) >= 0)
        return xprintf("%" JSON_INTEGER_FORMAT, json_integer_value(number));
    if (!*text_of(level, "id"))
        return xprintf("%d", index + 1);
    char *id = xprintf("%.*s", LONGEST_ID, text_of(level, "id"));
    for (char *at = id; *at; at++)
        if (*at & 0x80 || !isalnum((unsigned char)*at))
            *at = '_';
    return text_lower(id);
}

/* A plain id has no hyphen, so a repeat with its place in the set added is unique. */
static void name_levels(KekeSet *set)
{
    json_t *seen = xcheck(json_object());
    set->ids = xcalloc((size_t)keke_count(set), sizeof *set->ids);
    for (int i = 0; i < keke_count(set); i++) {
        char *id = plain_id(json_array_get(set->levels, (size_t)i), i);
        bool taken = json_object_get(seen, id) || strcmp(id, "pack") == 0;
        set->ids[i] = taken ? xprintf("%s-%d", id, i + 1) : xstrdup(id);
        if (json_object_set_new(seen, id, json_null()) != 0)
            out_of_memory();
        free(id);
    }
    json_decref(seen);
}

KekeSet *keke_parse(const void *bytes, size_t length, Diagnostics *diagnostics)
{
    size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb((const char *)bytes + mark, length - mark, 0, &error);
    json_t *levels = json_object_get(root, "levels");
    if (!root) {
        Position at = {error.line > 0 ? error.line : 0, error.column > 0 ? error.column : 1};
        diagnose(diagnostics, SEVERITY_ERROR, at, "this is not valid JSON: %s", error.text);
    } else if (json_array_size(levels) == 0) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                 "there are no levels; expected an object with a list called \"levels\"");
    } else if (json_array_size(levels) > MAX_PACK_LEVELS) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE, "the set has more than %d levels",
                 MAX_PACK_LEVELS);
    } else {
        KekeSet *set = xmalloc(sizeof *set);
        *set = (KekeSet){root, levels, NULL};
        name_levels(set);
        return set;
    }
    json_decref(root);
    return NULL;
}

void keke_free(KekeSet *set)
{
    if (!set)
        return;
    for (int i = 0; i < keke_count(set); i++)
        free(set->ids[i]);
    free(set->ids);
    json_decref(set->root);
    free(set);
}

int keke_count(const KekeSet *set)
{
    return (int)json_array_size(set->levels);
}

const char *keke_id(const KekeSet *set, int index)
{
    return set->ids[index];
}

/* 0 if the character means nothing. */
static Kind kind_of(Lexicon *lexicon, unsigned char glyph)
{
    static const Word DIGITS[] = {W_SINK, W_IS,   W_YOU,  W_WIN, W_DEFEAT,
                                  W_PUSH, W_STOP, W_MOVE, W_HOT, W_MELT};
    static const char *const NOUNS[128] = {
        ['b'] = "baba",  ['s'] = "skull", ['f'] = "flag", ['o'] = "floor",
        ['a'] = "grass", ['l'] = "lava",  ['r'] = "rock", ['w'] = "wall",
        ['k'] = "keke",  ['g'] = "goop",  ['v'] = "love"};
    if (glyph >= '0' && glyph <= '9')
        return text_kind(DIGITS[glyph - '0']);
    bool capital = glyph >= 'A' && glyph <= 'Z';
    const char *name = glyph < 128 ? NOUNS[capital ? glyph - 'A' + 'a' : glyph] : NULL;
    if (!name)
        return 0;
    Word noun = word_find(lexicon, name);
    noun = noun ? noun : lexicon_add(lexicon, name, false);
    return capital ? text_kind(noun) : object_kind(noun);
}

/* Finds the rows, the ring included, and returns how many; -1 if there are too many. */
static int split_rows(const char *ascii, const char *rows[MAX_SIDE + 2])
{
    int count = 0;
    while (*(ascii += strspn(ascii, " \t\r\n"))) {
        if (count == MAX_SIDE + 2)
            return -1;
        rows[count++] = ascii;
        ascii += strcspn(ascii, "\r\n");
    }
    return count;
}

static bool read_row(Draft *draft, const char *row, int y, Diagnostics *diagnostics)
{
    int width = draft->grid.width;
    size_t length = strcspn(row, "\r\n");
    while (row[length - 1] == ' ')
        length--;
    if (length != (size_t)width + 2) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                 "row %d of \"ascii\" has %zu characters; expected %d", y + 2, length, width + 2);
        return false;
    }
    for (int x = -1; x <= width; x++) {
        char glyph = row[x + 1];
        bool inside = grid_holds(&draft->grid, x, y);
        if (inside ? glyph == '.' || glyph == ' ' : glyph == '_')
            continue;
        Kind kind = inside ? kind_of(&draft->lexicon, (unsigned char)glyph) : 0;
        if (!kind) {
            diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                     "row %d of \"ascii\" has '%c' in column %d; expected %s", y + 2, glyph, x + 2,
                     inside ? "a digit, '.', or one of bsfoalrwkgv" : "the ring of '_'");
            return false;
        }
        *grid_at(&draft->grid, x, y) =
            stack_push(&draft->stacks, EMPTY_STACK, (Thing){.kind = kind});
    }
    return true;
}

static Draft *read_map(const char *ascii, Diagnostics *diagnostics)
{
    const char *rows[MAX_SIDE + 2];
    int count = split_rows(ascii, rows);
    size_t length = count > 0 ? strcspn(rows[0], " \r\n") : 0;
    if (count < 0 || length > MAX_SIDE + 2) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE, "the level is larger than %d x %d cells",
                 MAX_SIDE, MAX_SIDE);
        return NULL;
    }
    if (count < 3 || length < 3) {
        diagnose(diagnostics, SEVERITY_ERROR, WHOLE_FILE,
                 "the level has no cells; expected \"ascii\" with rows inside a ring of '_'");
        return NULL;
    }
    Draft *draft = draft_new((int)length - 2, count - 2);
    for (int i = 0; i < count; i++) {
        if (!read_row(draft, rows[i], i - 1, diagnostics)) {
            draft_free(draft);
            return NULL;
        }
    }
    return draft;
}

/* The competition writes a wait as s, for the space bar. */
static void read_solution(Draft *draft, const char *solution, Diagnostics *diagnostics)
{
    char *ours = text_upper(xstrdup(solution));
    for (char *at = ours; (at = strchr(at, 'S'));)
        *at = ACTION_LETTERS[ACT_WAIT];
    MoveList list = {0};
    MoveError error;
    Buffer text = {0};
    if (!ours[strspn(ours, "UDLRW ,")] && moves_parse(ours, 0, &list, &error))
        moves_format(&text, list.moves, list.count);
    else
        diagnose(diagnostics, SEVERITY_WARNING, WHOLE_FILE,
                 "the solution is left out: expected only the moves u, d, l, r and s");
    keys_set(&draft->keys, "solution", buffer_text(&text));
    buffer_free(&text);
    move_list_free(&list);
    free(ours);
}

Draft *keke_level(const KekeSet *set, int index, Diagnostics *diagnostics)
{
    const json_t *level = json_array_get(set->levels, (size_t)index);
    Draft *draft = read_map(text_of(level, "ascii"), diagnostics);
    if (!draft)
        return NULL;
    char *numbered = xprintf("Level %s", set->ids[index]);
    keys_set_text(&draft->keys, "name",
                  *text_of(level, "name") ? text_of(level, "name") : numbered);
    keys_set_text(&draft->keys, "author", text_of(level, "author"));
    read_solution(draft, text_of(level, "solution"), diagnostics);
    free(numbered);
    return draft;
}
