#include "support/soup.h"

#include <stdio.h>

#include "engine/scramble.h"
#include "support/unit.h"
#include "util/text.h"

enum { ARENA_WIDTH = 6, ARENA_HEIGHT = 5, USUAL_SOUPS = 240 };

/* Few kinds, so that rules meet. */
static const char *const OBJECTS[] = {"baba", "keke", "rock", "box"};
static const char *const FOODS[] = {"tomato", "egg", "fish", "knife"};
static const char *const FLOORS[] = {"_you", "_win", "_win", "_heavy", "_hot", "_cold"};

static int roll(Soup *soup, int choices)
{
    return (int)(scramble(++soup->rng) % (uint64_t)choices);
}

#define ONE_OF(soup, array) (array)[roll(soup, COUNT_OF(array))]

typedef struct {
    Soup *soup;
    SoupWords words;
    bool chance; /* instead of WORD, which under a chancy condition rolls again on every reading */
} Cook;

static void put_word(Soup *soup, const char *name)
{
    char *upper = text_upper(xstrdup(name));
    buffer_printf(&soup->rows, "%s ", upper);
    free(upper);
}

static bool is_allowed(Cook cook, Word word)
{
    if (word == W_NOUNDO || word == W_RESET)
        return cook.words != SOUP_EXACT_UNDO;
    if (cook.words == SOUP_ANY_WORD)
        return true;
    return cook.chance ? word != W_WORD : word != W_OFTEN && word != W_SELDOM;
}

/* `classes` has a bit for each WordClass that will do. */
static Word pick_word(Cook cook, unsigned classes)
{
    for (;;) {
        Word word = (Word)(1 + roll(cook.soup, LAST_VOCABULARY_WORD));
        if (classes >> VOCABULARY[word].class & 1 && is_allowed(cook, word))
            return word;
    }
}

static Word put_any(Cook cook, unsigned classes)
{
    Word word = pick_word(cook, classes);
    put_word(cook.soup, VOCABULARY[word].name);
    return word;
}

static void put_noun(Cook cook)
{
    if (roll(cook.soup, 16) == 0)
        put_word(cook.soup, "not");
    if (roll(cook.soup, 5) == 0)
        put_any(cook, 1 << CLASS_NOUN);
    else
        put_word(cook.soup, ONE_OF(cook.soup, OBJECTS));
}

static void put_property(Cook cook)
{
    static const char *const COMMON[] = {"push", "push", "move", "stop", "you", "pull", "group"};
    static const char *const TIMELY[] = {"noundo", "reset", "noreset"};
    Soup *soup = cook.soup;
    if (roll(soup, 16) == 0)
        put_word(soup, "not");
    if (roll(soup, 4) == 0)
        put_word(soup, ONE_OF(soup, COMMON));
    else if (cook.words != SOUP_EXACT_UNDO && roll(soup, 8) == 0)
        put_word(soup, ONE_OF(soup, TIMELY));
    else
        put_any(cook, 1 << CLASS_PROPERTY);
}

static void put_sentence(Cook cook, bool conditions)
{
    Soup *soup = cook.soup;
    if (conditions && roll(soup, 6) == 0)
        put_any(cook, 1 << CLASS_PREFIX);
    put_noun(cook);
    if (conditions && roll(soup, 3) == 0) {
        if (roll(soup, 4) == 0)
            put_word(soup, "not");
        (put_any(cook, 1 << CLASS_INFIX) == W_FEELING ? put_property : put_noun)(cook);
    }
    if (roll(soup, 3) == 0) {
        put_any(cook, 1 << CLASS_VERB | 1 << CLASS_VERB_ANY);
        put_noun(cook);
        return;
    }
    put_word(soup, "is");
    (roll(soup, 10) ? put_property : put_noun)(cook);
    while (roll(soup, 2)) {
        put_word(soup, "and");
        put_property(cook);
    }
}

static void put_cell(Cook cook)
{
    static const char *const FACINGS[] = {">", "^", "<", ":v"};
    Soup *soup = cook.soup;
    int choice = roll(soup, 16);
    if (choice < 8) {
        buffer_puts(&soup->rows, ". ");
    } else if (choice == 8) {
        put_any(cook, ~0U);
    } else {
        for (bool more = true; more;) {
            buffer_puts(&soup->rows, ONE_OF(soup, OBJECTS));
            buffer_puts(&soup->rows, ONE_OF(soup, FACINGS));
            more = roll(soup, 4) == 0;
            buffer_putc(&soup->rows, more ? '+' : ' ');
        }
    }
}

/* Rules along the top, and one loose in the arena, to be broken and made again. */
static void cook_words(Cook cook)
{
    static const char *const OPTIONS[] = {"very_drunk", "very_sticky", "float_breaks_sticky"};
    Soup *soup = cook.soup;
    buffer_printf(&soup->keys, "%s = %s", ONE_OF(soup, OPTIONS), soup->rng % 2 ? "true" : "false");
    buffer_puts(&soup->rows, "BABA IS YOU\n");
    bool conditions = roll(soup, 2);
    for (int count = 1 + roll(soup, 7); count > 0; count--) {
        put_sentence(cook, conditions);
        buffer_putc(&soup->rows, '\n');
    }
    for (int y = 0; y < ARENA_HEIGHT; y++) {
        if (y == ARENA_HEIGHT / 2) {
            buffer_puts(&soup->rows, "baba ");
            put_sentence(cook, false);
        }
        for (int x = 0; y != ARENA_HEIGHT / 2 && x < ARENA_WIDTH; x++)
            put_cell(cook);
        buffer_putc(&soup->rows, '\n');
    }
}

static void cook_kitchen(Soup *soup)
{
    buffer_puts(&soup->keys, "rules = kitchen");
    buffer_puts(&soup->rows, "_you+tomato . tomato\n");
    for (int cell = 1; cell <= ARENA_WIDTH * ARENA_HEIGHT; cell++) {
        bool floor = roll(soup, 4) == 0, food = roll(soup, 5) < 2;
        buffer_puts(&soup->rows, floor ? ONE_OF(soup, FLOORS) : "");
        buffer_puts(&soup->rows, floor && food ? "+" : "");
        buffer_puts(&soup->rows, food ? ONE_OF(soup, FOODS) : "");
        buffer_puts(&soup->rows, floor || food ? "" : roll(soup, 8) ? "." : "wall");
        buffer_putc(&soup->rows, cell % ARENA_WIDTH ? ' ' : '\n');
    }
}

Soup soup_make(unsigned seed, SoupWords words)
{
    Soup soup = {.rng = (uint64_t)seed << 32};
    if (seed % 8 == 7)
        cook_kitchen(&soup);
    else
        cook_words((Cook){&soup, words, seed % 2});
    soup.file = fixture_level(buffer_text(&soup.keys), buffer_text(&soup.rows));
    return soup;
}

void soup_free(Soup *soup)
{
    level_file_free(soup->file);
    buffer_free(&soup->keys);
    buffer_free(&soup->rows);
    buffer_free(&soup->moves);
}

static unsigned setting(const char *name, unsigned usual)
{
    const char *value = getenv(name);
    return value ? (unsigned)strtoul(value, NULL, 10) : usual;
}

void try_soups(void (*check)(Soup *, Game *), GameOptions options, SoupWords words)
{
    unsigned first = setting("FIRST_SOUP", 0);
    for (unsigned seed = first; seed < first + setting("SOUPS", USUAL_SOUPS); seed++) {
        Soup soup = soup_make(seed, words);
        Game *game = xcheck(game_new(&soup.file->level, options));
        check(&soup, game);
        game_free(game);
        soup_free(&soup);
    }
}

Move soup_move(Soup *soup, Action last)
{
    int action = roll(soup, 2) ? roll(soup, 4) : roll(soup, (int)last + 1);
    if (last >= ACT_UNDO && roll(soup, 8) == 0)
        action = ACT_UNDO;
    buffer_putc(&soup->moves, "RULD>^<vWZYX"[action]);
    return (Move){.action = (uint8_t)action};
}

void soup_require(const Soup *soup, bool holds, const char *claim)
{
    if (holds)
        return;
    printf("== Soup %u: %s\nset: %s\n%s> %s\n", (unsigned)(soup->rng >> 32), claim,
           buffer_text(&soup->keys), buffer_text(&soup->rows), buffer_text(&soup->moves));
    fail_msg("%s", claim);
}
