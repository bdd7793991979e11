/* No level of the co-op pack can be won alone: its solution wins, and for each seat the solver
 * proves that no run of that seat's moves does, while the other players stand by. */
#include <string.h>

#include "format/moves.h"
#include "format/pack.h"
#include "play/route.h"
#include "solver/search.h"
#include "support/unit.h"
#include "util/alloc.h"

/* For each proof; see Effort.work. A level that needs more has too much room, and is redrawn. */
enum { WORK = 1500000 };

static Game *open_game(LevelFile *file)
{
    assert_non_null(file);
    return xcheck(game_new(&file->level, (GameOptions){0}));
}

static Verdict search_alone(const Game *game, int seat)
{
    SearchOptions options = {.shortest = true, .frozen_seats = (uint8_t) ~(1U << seat)};
    Search *search = xcheck(search_new(game, options));
    Verdict verdict = search_run(search, WORK);
    search_free(search);
    return verdict;
}

/* Returns a bit for each seat that is not proven to need the others. */
static unsigned lone_seats(const Game *game)
{
    unsigned seats = 0;
    for (int seat = 0; seat < game->seats; seat++)
        if (search_alone(game, seat) != SEARCH_UNSOLVABLE)
            seats |= 1U << seat;
    return seats;
}

static bool solution_wins(const LevelFile *file, int seats)
{
    MoveList list = {0};
    assert_true(moves_parse(file->solution, seats, &list, &(MoveError){0}));
    bool won = route_to_win(&file->level, &list) > 0;
    move_list_free(&list);
    return won;
}

static bool takes_company(const char *path)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_load(path, &diagnostics);
    Game *game = open_game(file);
    assert_in_range(game->seats, 2, 4);

    unsigned lone = lone_seats(game);
    for (int seat = 0; seat < game->seats; seat++)
        if (lone & 1U << seat)
            print_error("%s: seat %d is not proven unable to win alone\n", path, seat + 1);
    bool won = solution_wins(file, game->seats);
    if (!won)
        print_error("%s: its solution does not win\n", path);

    game_free(game);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    return won && !lone;
}

TEST(no_level_can_be_won_by_one_seat_alone)
{
    Diagnostics diagnostics = {0};
    Pack *pack = pack_load("levels/us", &diagnostics);
    assert_non_null(pack);
    int failed = 0;
    for (int i = 0; i < pack->level_count; i++)
        failed += !takes_company(pack->levels[i].path);
    pack_free(pack);
    diagnostics_free(&diagnostics);
    assert_int_equal(failed, 0);
}

TEST(a_seat_that_can_carry_the_other_is_caught)
{
    /* The second player can push the first onto one flag, and stop on the other. */
    const char *text = "[legend]\n"
                       "A = text_player1\nB = text_player2\n1 = player1\n2 = player2\n"
                       "= = text_is\nY = text_you\nP = text_push\n"
                       "F = text_flag\n! = text_win\nf = flag\n"
                       "[map]\n"
                       "A=YB=Y\n"
                       "2.1.ff\n"
                       "A=PF=!\n";
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(text, strlen(text), &diagnostics);
    Game *game = open_game(file);

    assert_int_equal(search_alone(game, 1), SEARCH_SOLVED);
    assert_int_equal(lone_seats(game), 1U << 1);

    game_free(game);
    level_file_free(file);
    diagnostics_free(&diagnostics);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_level_can_be_won_by_one_seat_alone),
        cmocka_unit_test(a_seat_that_can_carry_the_other_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
