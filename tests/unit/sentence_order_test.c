/* What the rules say of each object does not depend on which sentence is read first. Only who moves
 * or acts first does. */
#include <stdio.h>
#include <string.h>

#include "engine/scramble.h"
#include "support/fixture.h"
#include "support/unit.h"
#include "util/alloc.h"

enum { TRIALS = 600, MAX_LINES = 7, SIDE = 3 };

static const char *const OBJECTS[] = {"rock", "key", "box"};
static const char *const NOUNS[] = {"ROCK",  "KEY",    "BOX", "ROCK",     "KEY",      "GROUP",
                                    "GROUP", "GROUP2", "ALL", "NOT ROCK", "NOT GROUP"};
static const char *const TESTS[] = {"ON", "NEAR", "NOT ON", "NEXTTO", "WITHOUT", "SEEING"};
static const char *const ENDINGS[] = {"IS GROUP",    "IS GROUP",  "IS GROUP2",   "IS NOT GROUP",
                                      "IS HOT",      "IS STOP",   "IS NOT HOT",  "FEEL HOT",
                                      "IS NOT STOP", "IS BROKEN", "MIMIC GROUP", "MIMIC ROCK",
                                      "MIMIC ALL",   "IS ITSELF", "IS POWER",    "MIMIC NOT KEY"};
static const Word ASKED[] = {W_HOT, W_STOP, W_GROUP, W_GROUP2, W_BROKEN, W_POWER};

static int roll(uint64_t *rng, int choices)
{
    return (int)(scramble(++*rng) % (uint64_t)choices);
}

#define ONE_OF(rng, array) (array)[roll(rng, COUNT_OF(array))]

static void write_sentence(Buffer *out, uint64_t *rng)
{
    buffer_puts(out, roll(rng, 12) ? "" : "POWERED ");
    buffer_puts(out, ONE_OF(rng, NOUNS));
    if (roll(rng, 12) == 0) {
        buffer_puts(out, " FEELING STOP");
    } else if (roll(rng, 2)) {
        buffer_printf(out, " %s", ONE_OF(rng, TESTS));
        buffer_printf(out, " %s", ONE_OF(rng, NOUNS));
    }
    buffer_printf(out, " %s", ONE_OF(rng, ENDINGS));
}

static void write_objects(Buffer *out, uint64_t *rng)
{
    for (int cell = 1; cell <= SIDE * SIDE; cell++) {
        buffer_puts(out, roll(rng, 3) ? "" : "tile+");
        buffer_puts(out, ONE_OF(rng, OBJECTS));
        buffer_putc(out, cell % SIDE ? ' ' : '\n');
    }
}

/* A digit for each object and property asked. The sentences lie out of the objects' sight. */
static char *answers(const Buffer *objects, const Buffer *sentences, int count, Buffer *rows)
{
    buffer_puts(rows, buffer_text(objects));
    for (int i = 0; i < count; i++)
        buffer_printf(rows, ".\n.*%d %s\n", SIDE + 1, buffer_text(&sentences[i]));
    Game *game = fixture_game("", buffer_text(rows), (GameOptions){.undo_bytes = 1});
    Buffer out = {0};
    buffer_printf(&out, "%d:", game->facts.outcome);
    EACH_UNIT (unit, &game->board)
        for (int i = 0; i < COUNT_OF(ASKED) && !kind_is_text(unit->kind); i++)
            buffer_putc(&out, game_unit_is(game, unit, ASKED[i]) ? '1' : '0');
    game_free(game);
    return buffer_take(&out);
}

static void shuffle(Buffer *sentences, int count, uint64_t *rng)
{
    for (int i = count - 1; i > 0; i--) {
        int other = roll(rng, i + 1);
        Buffer sentence = sentences[i];
        sentences[i] = sentences[other];
        sentences[other] = sentence;
    }
}

static void try_seed(uint64_t seed)
{
    uint64_t rng = seed << 32;
    Buffer objects = {0}, sentences[MAX_LINES] = {0}, rows = {0}, shuffled_rows = {0};
    int count = 3 + roll(&rng, MAX_LINES - 2);
    write_objects(&objects, &rng);
    for (int i = 0; i < count; i++)
        write_sentence(&sentences[i], &rng);
    char *before = answers(&objects, sentences, count, &rows);
    shuffle(sentences, count, &rng);
    char *after = answers(&objects, sentences, count, &shuffled_rows);
    if (strcmp(before, after) != 0)
        printf("%s\n%s", buffer_text(&rows), buffer_text(&shuffled_rows));
    assert_string_equal(before, after);

    free(before);
    free(after);
    for (int i = 0; i < count; i++)
        buffer_free(&sentences[i]);
    buffer_free(&objects);
    buffer_free(&rows);
    buffer_free(&shuffled_rows);
}

TEST(the_order_of_sentences_changes_no_property)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++)
        try_seed(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_sentences_changes_no_property)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
