/* A game allocates only to grow, and survives a refusal. The Makefile links this test with --wrap.
 */
#include "engine/clone.h"
#include "support/soup.h"
#include "support/unit.h"

static long allocations;
static long failing = -1; /* the number of the allocation that is to fail */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return allocations++ == failing ? NULL : __real_##name arguments;                          \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t count, size_t size), (count, size))
WRAP(realloc, (void *block, size_t size), (block, size))
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static const GameOptions OPTIONS = {.undo_bytes = 16384, .events = true};

static void check_second_run(Soup *soup, Game *game)
{
    enum { MOVES = 20 };
    Move moves[MOVES];
    Game *start = xcheck(game_clone(game, OPTIONS));
    for (int i = 0; i < MOVES; i++) {
        game_play(game, moves[i] = soup_move(soup, ACT_RESTART));
        game_status(game);
    }
    game_copy(game, start);
    long before = allocations;
    for (int i = 0; i < MOVES; i++) {
        game_play(game, moves[i]);
        game_status(game);
    }
    soup_require(soup, allocations == before, "moves played again allocate nothing");
    game_free(start);
}

TEST(a_game_that_has_grown_allocates_nothing)
{
    try_soups(check_second_run, OPTIONS, SOUP_TIME_WORDS);
}

/* Fails each allocation in turn. Under `make sanitize`, none of the attempts may leak. */
static void starve(const char *keys, const char *rows)
{
    Game *game = fixture_game(keys, rows, OPTIONS);
    long before = allocations;
    game_free(xcheck(game_clone(game, OPTIONS)));
    long needed = allocations - before;
    assert_true(needed > 0);
    for (long i = 0; i < needed; i++) {
        failing = allocations + i;
        assert_null(game_clone(game, OPTIONS));
    }
    failing = -1;
    game_free(game);
}

TEST(a_word_game_survives_any_failed_allocation)
{
    starve("", "BABA IS YOU | baba");
}

TEST(a_kitchen_survives_any_failed_allocation)
{
    starve("rules = kitchen", "_you+egg egg _win");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_has_grown_allocates_nothing),
        cmocka_unit_test(a_word_game_survives_any_failed_allocation),
        cmocka_unit_test(a_kitchen_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
