#include "format/glyphs.h"

#include <string.h>

#include "util/text.h"
#include "util/utf8.h"

typedef struct {
    const Draft *draft;
    Glyphs glyphs;
    uint8_t *taken;              /* a bit for each rune */
    uint32_t of_kind[MAX_KINDS]; /* the glyph of such a thing alone in a cell */
    uint32_t spare;              /* every foreign letter below this is taken */
} Chooser;

static bool is_taken(const Chooser *chooser, uint32_t glyph)
{
    return chooser->taken[glyph / 8] >> glyph % 8 & 1;
}

static void take(Chooser *chooser, NewEntry entry)
{
    chooser->taken[entry.glyph / 8] |= 1 << entry.glyph % 8;
    if (!chooser->glyphs.of_stack[entry.stack])
        chooser->glyphs.of_stack[entry.stack] = entry.glyph;
    if (entry.height == 1 && !chooser->of_kind[entry.top.kind])
        chooser->of_kind[entry.top.kind] = entry.glyph;
}

static NewEntry entry_for(const Draft *draft, Stack stack, uint32_t glyph)
{
    return (NewEntry){stack, stack_top(&draft->stacks, stack), stack_height(&draft->stacks, stack),
                      glyph};
}

static void take_base_legend(Chooser *chooser)
{
    const Draft *draft = chooser->draft;
    bool *used = xcalloc((size_t)draft->stacks.count, sizeof *used);
    for (int i = 0; i < draft->grid.width * draft->grid.height; i++)
        used[draft->grid.cells[i]] = true;
    chooser->glyphs.dropped = xcalloc((size_t)draft->base->legend_count + 1, sizeof(bool));
    for (int i = 0; i < draft->base->legend_count; i++) {
        chooser->glyphs.dropped[i] = draft->pruned && !used[draft->base_legend[i]];
        if (!chooser->glyphs.dropped[i])
            take(chooser, entry_for(draft, draft->base_legend[i], draft->base->legend[i].glyph));
    }
    free(used);
}

static void list_missing(Chooser *chooser)
{
    const Draft *draft = chooser->draft;
    Glyphs *glyphs = &chooser->glyphs;
    bool present[MAX_KINDS] = {false};
    for (int i = 0; i < draft->base->legend_count; i++)
        if (!glyphs->dropped[i])
            stack_note_kinds(&draft->stacks, draft->base_legend[i], present);

    bool *listed = xcalloc((size_t)draft->stacks.count, sizeof *listed);
    for (int i = 0; i < draft->grid.width * draft->grid.height; i++) {
        Stack stack = draft->grid.cells[i];
        if (glyphs->of_stack[stack] || listed[stack])
            continue;
        listed[stack] = true;
        stack_note_kinds(&draft->stacks, stack, present);
        *APPEND(glyphs->added, glyphs->added_count) = entry_for(draft, stack, 0);
    }
    free(listed);

    /* Only an object in the legend makes a new name a noun. */
    for (int i = 0; i < draft->lexicon.count; i++) {
        Word word = (Word)(FIRST_OWN_WORD + i);
        if (present[text_kind(word)] && !present[object_kind(word)] && !draft->lexicon.own[i].inert)
            *APPEND(glyphs->added, glyphs->added_count) =
                (NewEntry){.top.kind = object_kind(word), .height = 1};
    }
}

static int rank(const NewEntry *entry)
{
    enum { OBJECT, NOUN, OTHER_WORD, STACK } group = STACK;
    Word word = kind_word(entry->top.kind);
    if (entry->height == 1)
        group = !kind_is_text(entry->top.kind) ? OBJECT : word >= FIRST_NOUN ? NOUN : OTHER_WORD;
    return (((int)group * MAX_WORDS + word) * 4 + entry->top.marks) * 4 + entry->top.facing;
}

static int by_rank(const void *left, const void *right)
{
    const NewEntry *a = left, *b = right;
    return rank(a) != rank(b) ? rank(a) - rank(b) : a->stack - b->stack;
}

static char customary(Kind kind)
{
    static const struct {
        Word word;
        bool text;
        char glyph;
    } CUSTOMS[] = {
        {W_IS, true, '='},           {W_WIN, true, '!'},        {W_AND, true, '&'},
        {W_NOT, true, '-'},          {N_WALL, false, '#'},      {N_WATER, false, '~'},
        {N_TILE, false, '_'},        {N_GRASS, false, '"'},     {N_STAR, false, '*'},
        {N_KNIFE, false, '/'},       {N_FLOOR_YOU, false, 'Y'}, {N_FLOOR_WIN, false, 'W'},
        {N_FLOOR_HEAVY, false, 'V'}, {N_FLOOR_HOT, false, 'H'}, {N_FLOOR_COLD, false, 'C'},
        {N_LINE, false, '+'},        {N_CURSOR, false, '@'},
    };
    Word word = kind_word(kind);
    for (int i = 0; i < COUNT_OF(CUSTOMS); i++)
        if (CUSTOMS[i].word == word && CUSTOMS[i].text == kind_is_text(kind))
            return CUSTOMS[i].glyph;
    if (word >= N_PLAYER1 && word <= N_PLAYER8)
        return (char)((kind_is_text(kind) ? 'A' : '1') + word - N_PLAYER1);
    return 0;
}

enum { WISHES = 2 * MAX_NAME + 5 };

/* The glyphs that would suit an entry, best first. */
static void list_wishes(const Chooser *chooser, const NewEntry *entry, char wishes[WISHES])
{
    Kind kind = entry->top.kind;
    uint32_t object = chooser->of_kind[object_kind(kind_word(kind))];
    const char *name = word_name(&chooser->draft->lexicon, kind_word(kind));
    char *at = wishes;
    const char *label = tags_get(&chooser->draft->tags, entry->top.tag)->label;
    if (*label)
        *at++ = *label;
    if (customary(kind))
        *at++ = customary(kind);
    if (kind_is_text(kind) && object >= 'a' && object <= 'z')
        *at++ = (char)(object - 'a' + 'A');
    if (!kind_is_text(kind) && object && entry->height == 1 && !entry->top.marks)
        *at++ = ">^<v"[entry->top.facing];

    size_t length = strlen(name);
    for (int other_case = 0; other_case < 2; other_case++, at += length) {
        memcpy(at, name, length + 1);
        if (kind_is_text(kind) != other_case)
            text_upper(at);
    }
}

static uint32_t first_free(const Chooser *chooser, const char *glyphs)
{
    for (const unsigned char *at = (const unsigned char *)glyphs; *at; at++)
        if (*at < 0x80 && glyph_is_valid(*at) && !is_taken(chooser, *at))
            return *at;
    return 0;
}

/* There is no '[' or ';' here, which would look like a header or a comment. */
static uint32_t any_free(Chooser *chooser)
{
    enum { LATIN_END = 0x250, IDEOGRAPHS = 0x4E00 };
    uint32_t glyph = first_free(chooser, "123456789+*%$@?0zqxjZQXJabcdefghiklmnoprstuvwy"
                                         "ABCDEFGHIKLMNOPRSTUVWY(){}|/\\<>^~_-&!#=:,'`\"]");
    if (glyph)
        return glyph;
    while (is_taken(chooser, chooser->spare) || !glyph_is_valid(chooser->spare))
        if (++chooser->spare == LATIN_END)
            chooser->spare = IDEOGRAPHS;
    return chooser->spare;
}

/* In three rounds, so that no entry's second choice takes another's first. */
static void assign(Chooser *chooser)
{
    enum { FIRST_WISH, ANY_WISH, ANYTHING };
    for (int round = FIRST_WISH; round <= ANYTHING; round++) {
        for (int i = 0; i < chooser->glyphs.added_count; i++) {
            NewEntry *entry = &chooser->glyphs.added[i];
            if (entry->glyph)
                continue;
            char wishes[WISHES];
            list_wishes(chooser, entry, wishes);
            if (round == FIRST_WISH)
                wishes[1] = '\0';
            entry->glyph = round == ANYTHING ? any_free(chooser) : first_free(chooser, wishes);
            if (entry->glyph)
                take(chooser, *entry);
        }
    }
}

Glyphs glyphs_choose(const Draft *draft)
{
    Chooser chooser = {.draft = draft, .spare = 0xC0};
    chooser.taken = xcalloc(RUNE_INVALID / 8 + 1, 1);
    chooser.glyphs.of_stack = xcalloc((size_t)draft->stacks.count, sizeof(uint32_t));
    take(&chooser, entry_for(draft, EMPTY_STACK, '.'));
    take_base_legend(&chooser);
    list_missing(&chooser);
    if (chooser.glyphs.added) {
        qsort(chooser.glyphs.added, (size_t)chooser.glyphs.added_count, sizeof(NewEntry), by_rank);
        assign(&chooser);
    }
    free(chooser.taken);
    return chooser.glyphs;
}

void glyphs_free(Glyphs *glyphs)
{
    free(glyphs->of_stack);
    free(glyphs->dropped);
    free(glyphs->added);
}
