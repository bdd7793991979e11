/* The undo ring, above all once it has wrapped. */
#include "engine/clone.h"
#include "support/fixture.h"
#include "support/unit.h"

static const GameOptions TINY = {.undo_bytes = 4096};

/* Repeats a move until it does nothing, and returns how often it acted. */
static int exhaust(Game *game, Action action)
{
    int count = 0;
    while (game_play(game, (Move){.action = (uint8_t)action}) == PLAY_CHANGED)
        count++;
    return count;
}

/* Paces right and left until the oldest turns have been dropped several times over. */
static void wrap_ring(Game *game)
{
    for (uint32_t i = 0; i <= game->history.mask; i++)
        assert_int_equal(fixture_play(game, "RL"), PLAY_CHANGED);
    assert_true((uint32_t)game->history.undos < game->history.mask);
}

TEST(a_hundred_thousand_turns_fit_in_32_mib)
{
    enum { TURNS = 100000 };
    Game *game = fixture_game("",
                              "BABA IS YOU | KEKE IS MOVE | ROCK IS PUSH AND PULL | "
                              "rock baba rock | keke | . keke | . . keke",
                              (GameOptions){0});
    assert_true((game->history.mask + 1) * sizeof(Record) <= 32 << 20);
    uint64_t start = game_hash(game);
    for (int i = 0; i < TURNS; i++)
        game_play(game, (Move){.action = i % 2 ? ACT_LEFT : ACT_RIGHT});
    uint64_t end = game_hash(game);
    assert_int_equal(exhaust(game, ACT_UNDO), TURNS);
    assert_int_equal(game_hash(game), start);
    assert_int_equal(exhaust(game, ACT_REDO), TURNS);
    assert_int_equal(game_hash(game), end);
    game_free(game);
}

TEST(a_full_ring_drops_its_oldest_turns)
{
    enum { TURNS = 200 };
    /* The turns are of many lengths, so that they straddle the end of the ring in every way. */
    Game *game =
        fixture_game("", "BABA IS YOU | baba WIN . HOT . . . RED . . . . BEST .*230", TINY);
    uint64_t hashes[TURNS + 1] = {game_hash(game)};
    for (int turn = 1; turn <= TURNS; turn++) {
        fixture_play(game, "R");
        hashes[turn] = game_hash(game);
        int reach = game->history.undos;
        assert_true(reach >= (turn < 16 ? turn : 16));
        for (int ago = 1; ago <= reach; ago++) {
            assert_int_equal(fixture_play(game, "Z"), PLAY_CHANGED);
            assert_int_equal(game_hash(game), hashes[turn - ago]);
        }
        assert_int_equal(fixture_play(game, "Z"), PLAY_UNCHANGED);
        assert_int_equal(exhaust(game, ACT_REDO), reach);
        assert_int_equal(game_hash(game), hashes[turn]);
    }
    assert_true(game->history.undos < TURNS / 2);
    game_free(game);
}

TEST(positions_in_the_ring_may_overflow)
{
    Game *game = fixture_game("", "BABA IS YOU | baba .*20", TINY);
    game->history.oldest = game->history.present = game->history.newest = UINT32_MAX - 9;
    fixture_play(game, "R20");
    assert_int_equal(exhaust(game, ACT_UNDO), 20);
    assert_rows(game, "baba");
    assert_int_equal(exhaust(game, ACT_REDO), 20);
    assert_rows(game, ".*20 baba");
    game_free(game);
}

TEST(a_restart_works_after_wrapping_and_can_be_undone)
{
    Game *game =
        fixture_game("", "BABA IS YOU | BABA EAT CAKE | ROCK IS KEY | baba cake . rock^", TINY);
    wrap_ring(game);
    assert_int_equal(fixture_play(game, "RX"), PLAY_CHANGED);
    assert_rows(game, "baba cake . rock^");
    fixture_play(game, "Z");
    assert_rows(game, ". baba . key^");
    fixture_play(game, "Y");
    assert_rows(game, "baba cake . rock^");
    game_free(game);
}

TEST(a_turn_larger_than_the_ring_empties_it)
{
    Game *game = fixture_game("", "BABA IS YOU | baba . WIN*200 .", TINY);
    fixture_play(game, "R2");
    assert_int_equal(fixture_play(game, "Z"), PLAY_UNCHANGED);
    assert_int_equal(fixture_play(game, "LZ"), PLAY_CHANGED);
    assert_rows(game, ". . baba WIN*200");
    fixture_play(game, "X");
    assert_rows(game, "baba . WIN*200 .");
    game_free(game);
}

TEST(noundo_holds_after_wrapping_and_with_redo)
{
    Game *game = fixture_game("",
                              "BABA IS YOU | BABA EAT CAKE | ROCK AND CAKE IS NOUNDO | "
                              "ROCK IS PUSH | baba . cake rock .",
                              TINY);
    wrap_ring(game);
    fixture_play(game, "R3Z3");
    assert_rows(game, "baba . . . rock");
    int undone = 3 + exhaust(game, ACT_UNDO);
    assert_int_equal(exhaust(game, ACT_REDO), undone);
    assert_rows(game, ". . . baba rock");
    fixture_play(game, "X");
    assert_rows(game, "baba . cake rock .");
    game_free(game);
}

TEST(undo_finds_room_when_a_noundo_unit_has_taken_its_slot)
{
    Game *game = fixture_game("",
                              "BABA IS YOU | BOX IS KEY | KEY IS EMPTY | DUST IS NOUNDO | "
                              "BABA ON ICE MAKE DUST | baba . . ice box",
                              TINY);
    fixture_play(game, "R3Z2");
    assert_rows(game, ". baba . ice+dust key");
    fixture_play(game, "Z");
    assert_rows(game, "baba . . ice+dust box");
    fixture_play(game, "Y3");
    assert_rows(game, ". . . ice+dust+baba .");
    game_free(game);
}

TEST(reset_reaches_the_start_after_wrapping)
{
    Game *game = fixture_game("",
                              "BABA IS YOU | ORB IS RESET | BOX IS KEY | "
                              "ROCK IS PUSH AND NORESET | baba rock . box | orb",
                              TINY);
    wrap_ring(game);
    fixture_play(game, "RZD");
    assert_rows(game, "baba . rock box | orb");
    assert_int_equal(fixture_play(game, "Z"), PLAY_UNCHANGED);
    assert_int_equal(fixture_play(game, "Y"), PLAY_UNCHANGED);
    fixture_play(game, "RZ");
    assert_rows(game, "baba . rock box | orb");
    game_free(game);
}

TEST(back_comes_to_rest_where_the_ring_ends)
{
    Game *game = fixture_game("",
                              "BABA IS YOU | BABA EAT CAKE | BABA WITHOUT CAKE IS BACK | "
                              "baba .*200 cake",
                              TINY);
    fixture_play(game, "R201W300");
    const Unit *baba = game->board.by_noun[N_BABA].first;
    assert_in_range(game->board.squares[baba->cell].x, 150, 195);
    game_free(game);
}

TEST(a_clone_undoes_its_latest_turns_and_leaves_the_original)
{
    Game *game = fixture_game("", "BABA IS YOU | baba .*200", (GameOptions){0});
    fixture_play(game, "R200");
    Game *clone = xcheck(game_clone(game, TINY));
    fixture_play(clone, "Z20");
    assert_rows(clone, ".*180 baba");
    assert_in_range(exhaust(clone, ACT_UNDO), 1, 179);
    fixture_play(clone, "X");
    assert_rows(clone, "baba");
    assert_rows(game, ".*200 baba");
    game_free(clone);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_turns_fit_in_32_mib),
        cmocka_unit_test(a_full_ring_drops_its_oldest_turns),
        cmocka_unit_test(positions_in_the_ring_may_overflow),
        cmocka_unit_test(a_restart_works_after_wrapping_and_can_be_undone),
        cmocka_unit_test(a_turn_larger_than_the_ring_empties_it),
        cmocka_unit_test(noundo_holds_after_wrapping_and_with_redo),
        cmocka_unit_test(undo_finds_room_when_a_noundo_unit_has_taken_its_slot),
        cmocka_unit_test(reset_reaches_the_start_after_wrapping),
        cmocka_unit_test(back_comes_to_rest_where_the_ring_ends),
        cmocka_unit_test(a_clone_undoes_its_latest_turns_and_leaves_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
