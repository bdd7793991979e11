/* A game allocates only to grow, and survives a refusal. The Makefile links this test with --wrap.
 */
#include "engine/clone.h"
#include "support/soup.h"
#include "support/unit.h"

static long allocations;
static size_t requested;  /* bytes, counting each reallocation in full */
static long failing = -1; /* the number of the allocation that is to fail */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(name, parameters, arguments, bytes)                                                   \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        requested += (bytes);                                                                      \
        return allocations++ == failing ? NULL : __real_##name arguments;                          \
    }

WRAP(malloc, (size_t size), (size), size)
WRAP(calloc, (size_t count, size_t size), (count, size), count *size)
WRAP(realloc, (void *block, size_t size), (block, size), size)
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static const GameOptions OPTIONS = {.undo_bytes = 16384, .events = true};

/* Some buffers take turns, so it takes a few runs to grow them all. */
static void check_later_run(Soup *soup, Game *game)
{
    enum { MOVES = 16, RUNS = 4 };
    Move moves[MOVES];
    for (int i = 0; i < MOVES; i++)
        moves[i] = soup_move(soup, ACT_RESTART);
    Game *start = xcheck(game_clone(game, OPTIONS));
    long before = 0;
    for (int run = 0; run < RUNS; run++) {
        before = allocations;
        game_copy(game, start);
        for (int i = 0; i < MOVES && game->board.population < 300; i++) {
            game_play(game, moves[i]);
            game_status(game);
        }
    }
    soup_require(soup, allocations == before, "moves played again allocate nothing");
    game_free(start);
}

TEST(a_game_that_has_grown_allocates_nothing)
{
    try_soups(check_later_run, OPTIONS, SOUP_TIME_WORDS);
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

/* Refuses one allocation of each soup's play. The game must go on, and undo back to its start. */
static void check_refusal(Soup *soup, Game *game)
{
    uint64_t start = game_hash(game);
    failing = allocations + (long)(soup->rng >> 32) % 12;
    for (int i = 0; i < 8; i++)
        game_play(game, (Move){.action = (uint8_t)(i * 5 % 4)});
    failing = -1;
    game_play(game, (Move){.action = ACT_RESTART});
    soup_require(soup, game_hash(game) == start || game_level_is(game, W_NORESET),
                 "a game that was refused memory can start again");
}

TEST(a_turn_survives_a_failed_allocation)
{
    try_soups(check_refusal, OPTIONS, SOUP_EXACT_UNDO);
}

/* Of a board with a wall in every other cell, and eight rules. */
static size_t bytes_for(int width, int height, GameOptions options)
{
    Buffer rows = {0};
    buffer_puts(
        &rows,
        "BABA IS YOU . WALL IS STOP . ROCK IS PUSH | FLAG IS WIN . KEY IS OPEN . DOOR IS SHUT | "
        "WATER IS SINK . KEKE IS MOVE | baba rock . key door keke water flag");
    for (int y = 4; y < height; y++)
        for (int x = 0; x < width; x++)
            buffer_printf(&rows, "%s %s", x ? "" : " |", (x + y) % 2 ? "wall" : ".");
    LevelFile *file = fixture_level("", buffer_text(&rows));
    size_t before = requested;
    Game *game = xcheck(game_new(&file->level, options));
    for (int i = 0; i < 4; i++)
        game_play(game, (Move){.action = ACT_RIGHT});
    size_t bytes = requested - before;
    game_free(game);
    level_file_free(file);
    buffer_free(&rows);
    return bytes;
}

TEST(a_game_is_the_size_of_its_level)
{
    Workspace *shared = xcheck(workspace_new());
    bytes_for(33, 18, (GameOptions){.workspace = shared});
    size_t large = bytes_for(33, 18, (GameOptions){0});
    size_t sharing = bytes_for(33, 18, (GameOptions){.workspace = shared});
    size_t small = bytes_for(11, 7, (GameOptions){.workspace = shared});
    print_message("33x18: %zu bytes, %zu sharing; 11x7: %zu sharing\n", large, sharing, small);
    assert_true(large <= 256 << 10);
    assert_true(sharing < large);
    assert_true(small <= (1 << 30) / 10000);
    workspace_free(shared);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_has_grown_allocates_nothing),
        cmocka_unit_test(a_word_game_survives_any_failed_allocation),
        cmocka_unit_test(a_kitchen_survives_any_failed_allocation),
        cmocka_unit_test(a_turn_survives_a_failed_allocation),
        cmocka_unit_test(a_game_is_the_size_of_its_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
