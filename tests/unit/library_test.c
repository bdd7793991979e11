/* libisyou. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "engine/scramble.h"
#include "engine/vocabulary.h"
#include "lib/handle.h"
#include "support/soup.h"
#include "support/unit.h"

static const char LEVEL[] = "[level]\nsolution = R2\n[legend]\nB = text_baba\n= = text_is\n"
                            "Y = text_you\nF = text_flag\n! = text_win\nC = text_chill\nb = baba\n"
                            "f = flag:up\nw = wombat\nW = text_wombat\n"
                            "[map]\nB=Y.F=!\nb.f....\n.......\nW=C...w\n";

static isyou_game *open_level(void)
{
    isyou_game *game = isyou_parse(LEVEL, strlen(LEVEL), NULL, 0);
    assert_non_null(game);
    return game;
}

static int status(isyou_game *game)
{
    return isyou_get(game, ISYOU_STATUS);
}

TEST(a_game_is_played_undone_and_reset)
{
    isyou_game *game = open_level();
    uint64_t start = isyou_hash(game);
    assert_int_equal(isyou_step(game, ISYOU_UNDO), ISYOU_UNCHANGED);
    assert_int_equal(isyou_play(game, "R2"), 2);
    assert_int_equal(status(game), ISYOU_WON);
    assert_int_equal(isyou_step(game, ISYOU_UP), ISYOU_OVER);
    assert_int_equal(isyou_step(game, ISYOU_UNDO), ISYOU_CHANGED);
    assert_int_equal(isyou_get(game, ISYOU_TURNS), 1);
    assert_int_not_equal(isyou_hash(game), start);
    assert_int_equal(isyou_reset(game), 0);
    assert_int_equal(isyou_hash(game), start);
    assert_int_equal(isyou_step(game, ISYOU_UNDO), ISYOU_UNCHANGED);
    isyou_close(game);
}

TEST(text_is_given_as_by_snprintf)
{
    isyou_game *game = open_level();
    char text[200], stub[8];
    int length = isyou_rules(game, text, sizeof text);
    assert_int_equal(length, strlen(text));
    assert_non_null(strstr(text, "BABA IS YOU\n"));
    assert_non_null(strstr(text, "WOMBAT IS CHILL\n"));
    assert_int_equal(isyou_rules(game, NULL, 0), length);
    assert_int_equal(isyou_rules(game, stub, sizeof stub), length);
    assert_memory_equal(stub, text, sizeof stub - 1);
    assert_int_equal(isyou_solution(game, text, sizeof text), 2);
    assert_int_equal(isyou_solve(game, 100, text, sizeof text), 2);
    assert_string_equal(text, "R2");
    assert_true(isyou_list("levels/us", text, sizeof text) > (int)sizeof text);
    assert_non_null(strstr(text, ".ini\n"));
    isyou_close(game);
}

TEST(a_grid_has_the_newest_on_top_and_marks_what_is_outside)
{
    isyou_game *game = open_level();
    uint16_t grid[5][8][1][2];
    isyou_play(game, "R2");
    assert_int_equal(isyou_grid(game, &(isyou_shape){5, 8, 1}, grid[0][0][0]), 1);
    assert_int_equal(grid[0][1][0][0], 2 * isyou_id(NULL, "is") + 1);
    assert_int_equal(grid[1][0][0][0], ISYOU_NOTHING);
    assert_int_equal(grid[1][2][0][0], 2 * isyou_id(NULL, "flag"));
    assert_int_equal(grid[1][2][0][1], ISYOU_UP);
    assert_int_equal(grid[1][7][0][0], ISYOU_OUTSIDE);
    assert_int_equal(grid[4][0][0][0], ISYOU_OUTSIDE);

    isyou_unit units[7];
    assert_int_equal(isyou_units(game, units, 7), 12);
    assert_string_equal(isyou_name(game, units[6].thing / 2), "baba");
    assert_int_equal(units[6].x, 2);
    assert_int_equal(isyou_id(game, "wombat"), ISYOU_FIRST_OWN_ID);
    assert_null(isyou_name(NULL, ISYOU_FIRST_OWN_ID));
    isyou_close(game);
}

/* Whether the grid, which is patched, shows just what the list of units does. */
static bool grid_agrees(isyou_game *game)
{
    enum { SIDE = 40, DEPTH = 2 };
    static uint16_t grid[SIDE][SIDE][DEPTH][2];
    int count = isyou_units(game, NULL, 0), above = 0;
    int left_out = isyou_grid(game, &(isyou_shape){SIDE, SIDE, DEPTH}, grid[0][0][0]);
    isyou_unit *units = xcalloc((size_t)count, sizeof *units);
    isyou_units(game, units, count);
    bool same = true;
    for (int i = count - 1; i >= 0; i--) {
        bool covered =
            i < count - 1 && units[i].x == units[i + 1].x && units[i].y == units[i + 1].y;
        above = covered ? above + 1 : 0;
        left_out -= above >= DEPTH;
        if (above < DEPTH) {
            uint16_t *shown = grid[units[i].y][units[i].x][above];
            same = same && shown[0] == units[i].thing && shown[1] == units[i].state;
            shown[0] = shown[1] = 0;
        }
    }
    free(units);
    for (size_t i = 0; i < sizeof grid / sizeof(uint16_t); i++)
        same = same && ((uint16_t *)grid)[i] <= ISYOU_OUTSIDE;
    return same && !left_out;
}

TEST(a_grid_keeps_up_with_any_level)
{
    for (unsigned seed = 0; seed < 150; seed++) {
        Soup soup = soup_make(seed, true);
        isyou_game *game = xcheck(handle_new(&soup.file->level, ""));
        for (int i = 0; i < 20 && game->game->board.population < 500; i++) {
            soup_require(&soup, grid_agrees(game), "the grid shows the units");
            if (i == 14)
                isyou_reset(game);
            isyou_step(game, action_of(soup_move(&soup, ACT_RESTART)));
        }
        isyou_close(game);
        soup_free(&soup);
    }
}

static uint64_t board_after(isyou_game *game, const char *moves)
{
    isyou_unit units[12];
    uint64_t sum = 0;
    isyou_play(game, moves);
    for (int i = isyou_units(game, units, 12); i-- > 0;)
        sum = scramble(sum + units[i].thing * 64U + units[i].x * 8U + units[i].y);
    return sum;
}

TEST(clones_and_seeds_decide_chance)
{
    isyou_game *game = open_level();
    isyou_play(game, "W5");
    isyou_game *saved = isyou_clone(game);
    uint64_t future = board_after(game, "W20"), past = board_after(game, "Z23");
    assert_int_equal(isyou_restore(game, saved), 0);
    assert_int_equal(board_after(game, "W20"), future);
    assert_int_equal(board_after(saved, "Z3"), past);

    assert_int_equal(isyou_seed(game, 7), 0);
    assert_int_not_equal(board_after(game, "W25"), future);
    assert_int_equal(isyou_restore(game, saved), ISYOU_BAD_ARGUMENT);
    isyou_close(saved);
    isyou_close(game);
}

TEST(a_batch_resets_a_finished_game_on_the_next_step)
{
    static const uint8_t ACTIONS[] = {ISYOU_RIGHT, ISYOU_WAIT}, BAD[] = {ISYOU_RIGHT, 15};
    static const uint8_t EXPECTED[][2] = {
        {0, 0}, {ISYOU_WON, 0}, {0, ISYOU_OUT_OF_STEPS}, {0, 0}, {ISYOU_WON, 0}};
    isyou_game *games[] = {open_level(), open_level()};
    uint8_t statuses[2] = {0};
    assert_int_equal(isyou_step_batch(games, 2, BAD, 3, statuses, NULL, NULL), ISYOU_BAD_ARGUMENT);
    for (int i = 0; i < 5; i++) {
        int finished = isyou_step_batch(games, 2, ACTIONS, 3, statuses, NULL, NULL);
        assert_memory_equal(statuses, EXPECTED[i], 2);
        assert_int_equal(finished, statuses[0] || statuses[1]);
    }
    isyou_close(games[0]);
    isyou_close(games[1]);
}

TEST(bad_arguments_are_refused)
{
    isyou_game *game = open_level();
    char text[200];
    uint16_t grid[2];
    const int results[] = {isyou_step(NULL, 0),
                           isyou_step(game, -1),
                           isyou_step(game, 14),
                           isyou_step(game, ISYOU_SEAT(1)),
                           isyou_step(game, ISYOU_LEAVE),
                           isyou_play(game, "R?"),
                           isyou_play(game, NULL),
                           isyou_reset(NULL),
                           isyou_seed(NULL, 1),
                           isyou_restore(game, NULL),
                           isyou_get(game, 99),
                           isyou_rules(game, NULL, 9),
                           isyou_solve(game, 0, text, sizeof text),
                           isyou_units(game, NULL, 1),
                           isyou_id(game, "nonsense"),
                           isyou_grid(game, &(isyou_shape){1, 1, 1}, grid),
                           isyou_list(NULL, text, sizeof text),
                           isyou_generate(&(isyou_recipe){.version = 2}, text, sizeof text)};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        assert_int_equal(results[i], ISYOU_BAD_ARGUMENT);
    assert_int_equal(isyou_get(game, ISYOU_TURNS), 0);
    assert_null(isyou_clone(NULL));
    assert_null(isyou_open("no-such.ini", text, sizeof text));
    assert_non_null(strstr(text, "no-such.ini: cannot open"));
    assert_null(isyou_parse("[map]\n?", 7, text, sizeof text));
    assert_non_null(strstr(text, "<level>:2:1:"));
    isyou_close(game);
}

static void *generate_and_play(void *result)
{
    char level[4096], moves[1024];
    for (int seed = 0; seed < 10; seed++) {
        int length = isyou_generate(&(isyou_recipe){1, seed, .changes = 2}, level, sizeof level);
        isyou_game *game = isyou_parse(level, (size_t)length, NULL, 0);
        isyou_solution(game, moves, sizeof moves);
        isyou_play(game, moves);
        *(int *)result += isyou_get(game, ISYOU_STATUS) == ISYOU_WON;
        isyou_close(game);
    }
    return NULL;
}

TEST(threads_play_their_own_games)
{
    pthread_t threads[4];
    int wins[4] = {0};
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, generate_and_play, &wins[i]), 0);
    for (int i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(wins[i], 10);
    }
}

/* A new word takes the next free id, and then joins RELEASED_IDS and the sum when it is released.
 */
TEST(every_name_has_an_id_of_its_own_that_never_changes)
{
    enum { RELEASED_IDS = 301 };
    for (Word word = W_NONE + 1; word < FIRST_OWN_WORD; word++) {
        int id = isyou_id(NULL, VOCABULARY[word].name);
        assert_in_range(id, 1, ISYOU_FIRST_OWN_ID - 1);
        assert_string_equal(isyou_name(NULL, id), VOCABULARY[word].name);
    }
    uint64_t sum = 0;
    for (int id = 1; id <= RELEASED_IDS; id++)
        for (const char *name = isyou_name(NULL, id); *name; name++)
            sum = scramble(sum + (uint8_t)*name + 256 * (uint64_t)id);
    assert_int_equal(sum, 0x4430f68e2157a9e8U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_played_undone_and_reset),
        cmocka_unit_test(text_is_given_as_by_snprintf),
        cmocka_unit_test(a_grid_has_the_newest_on_top_and_marks_what_is_outside),
        cmocka_unit_test(a_grid_keeps_up_with_any_level),
        cmocka_unit_test(clones_and_seeds_decide_chance),
        cmocka_unit_test(a_batch_resets_a_finished_game_on_the_next_step),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(threads_play_their_own_games),
        cmocka_unit_test(every_name_has_an_id_of_its_own_that_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
