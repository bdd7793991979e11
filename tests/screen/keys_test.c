/* What the game makes of pastes, Alt, Escape, held keys and other keyboard layouts. */
#include <string.h>

#include "support/player.h"
#include "util/buffer.h"
#include "util/clock.h"

TEST(a_paste_is_not_keys)
{
    Pty *pty = player_open(NULL, "first");
    assert_non_null(strstr(pty_output(pty, NULL), "\033[?2004h"));
    pty_keys(pty, PASTE("lll\r\033[Cqq") "k");
    player_expect_cell(pty, 1, 2);
    pty_keys(pty, "qq");
    pty_expect_output(pty, "\033[?2004l");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);
}

TEST(a_paste_goes_to_the_open_field_as_one_line)
{
    char *home = home_new(), *path = xprintf("%s/a.ini", home);
    Pty *pty = pty_start((PtyOptions){.home = home, .args = ARGS("edit", path)});
    pty_expect(pty, "Editing");
    pty_keys(pty, "t" PASTE("baba is you\r\nflag is\a win\n"));
    pty_expect(pty, "Type across: baba is you flag is win");
    assert_int_equal(home_count(home, "a.ini"), 0);
    pty_free(pty);
    free(path);
    home_free(home);
}

TEST(a_russian_layout_plays_and_types)
{
    Pty *pty = player_open(NULL, "first");
    pty_keys(pty, "дддя");
    player_expect_cell(pty, 3, 3);
    pty_keys(pty, "п");
    pty_expect(pty, "Glossary");
    pty_keys(pty, "/яд");
    pty_expect(pty, "яд");
    pty_free(pty);
}

TEST(a_letter_that_is_bound_keeps_its_binding)
{
    char *home = home_new();
    home_write(home, CONFIG, "[keys]\nright = я\n");
    Pty *pty = player_open(home, "first");
    pty_keys(pty, "яя");
    player_expect_move(pty, 2);
    player_quit(pty);
    home_free(home);
}

TEST(an_arrow_held_through_a_win_and_enter_does_not_play_the_next_level)
{
    Pty *pty = player_open(NULL, "first");
    pty_keys(pty, "llllll" PRESS_ENTER "lllk");
    pty_expect(pty, "The Pond");
    pty_keys(pty, "z");
    pty_keys(pty, "z");
    pty_expect(pty, "othing to undo");
    player_quit(pty);
}

/* A loaded machine may stretch the gap past what is promised; such a try does not count. */
TEST(over_ssh_an_arrow_split_by_120_ms_is_still_an_arrow)
{
    for (bool fair = false; !fair;) {
        Pty *pty = player_start((PtyOptions){.args = ARGS("first"), .env = ARGS("SSH_TTY=x")});
        player_expect_move(pty, 0);
        int64_t start = clock_ms();
        pty_keys(pty, "\033");
        pty_listen(120);
        pty_keys(pty, "[C");
        fair = clock_ms() - start < 150;
        if (fair)
            player_expect_cell(pty, 2, 3);
        pty_free(pty);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paste_is_not_keys),
        cmocka_unit_test(a_paste_goes_to_the_open_field_as_one_line),
        cmocka_unit_test(a_russian_layout_plays_and_types),
        cmocka_unit_test(a_letter_that_is_bound_keeps_its_binding),
        cmocka_unit_test(an_arrow_held_through_a_win_and_enter_does_not_play_the_next_level),
        cmocka_unit_test(over_ssh_an_arrow_split_by_120_ms_is_still_an_arrow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
