/* Progress outlasts whatever ends a game. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "support/player.h"
#include "util/file.h"

#define STROLL SAVES "/first/stroll"
#define LEGEND                                                                                     \
    "[legend]\nB = text_baba\n= = text_is\nY = text_you\nF = text_flag\n! = text_win\n"            \
    "b = baba\nf = flag\n"

static void kill_game(Pty *pty)
{
    pty_signal(pty, SIGKILL);
    assert_int_equal(pty_expect_exit(pty), 128 + SIGKILL);
    pty_free(pty);
}

TEST(quitting_or_a_kill_resumes_with_the_history)
{
    void (*const endings[])(Pty *) = {player_quit, kill_game};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        char *home = home_new();
        Pty *pty = player_open(home, "first");
        pty_keys(pty, "klrjlllz");
        player_expect_cell(pty, 3, 4);
        endings[i](pty);

        pty = player_open(home, PACKS "/first/stroll.ini");
        pty_expect(pty, "Resumed");
        pty_keys(pty, "y");
        player_expect_cell(pty, 4, 4);
        pty_keys(pty, "zzzzz");
        player_expect_cell(pty, 2, 2);
        player_quit(pty);
        home_free(home);
    }
}

TEST(a_kill_at_any_moment_leaves_a_save_that_opens)
{
    char *home = home_new();
    unsigned seed = 1;
    for (int round = 0; round < 40; round++) {
        Pty *pty = player_start((PtyOptions){.home = home, .args = ARGS("first/stroll")});
        if (round % 4) { /* the others die while they take the save over */
            pty_expect(pty, "undo");
            for (int i = 0; i < 20; i++) /* moves, a win, and back again */
                pty_keys(pty, rand_r(&seed) % 2 ? "rkjllllz" : "rjlkhlzy");
        }
        pty_listen(rand_r(&seed) % 25);
        assert_null(strstr(pty_output(pty, NULL), "damaged"));
        kill_game(pty);
    }
    Pty *pty = player_open(home, "first/stroll");
    pty_keys(pty, "rllll");
    pty_expect(pty, "You win!");
    assert_int_equal(home_count(home, STROLL "/*.damaged"), 0);
    assert_int_equal(home_count(home, STROLL "/attempt-*"), 1);
    player_quit(pty);
    home_free(home);
}

TEST(two_games_lose_nothing_of_each_others)
{
    char *home = home_new();
    Pty *one = player_open(home, "first/stroll"), *two = player_open(home, "first/pond");
    pty_keys(one, "llll");
    pty_keys(two, "llllll");
    pty_expect(one, "You win");
    pty_expect(two, "You win");
    player_quit(one);
    player_quit(two);

    one = player_open(home, "first/stroll");
    pty_expect(one, "best 4");
    pty_keys(one, "l");
    player_expect_move(one, 1);
    two = player_open(home, "first/stroll");
    player_expect_move(two, 1);
    pty_keys(one, "kl");
    player_expect_move(one, 3);
    pty_keys(two, "lll");
    pty_expect(two, "You win");
    player_quit(one);
    player_quit(two);

    one = player_open(home, "first/stroll");
    player_expect_cell(one, 3, 2);
    player_quit(one);
    two = player_open(home, "first/pond");
    pty_expect(two, "best 6");
    player_quit(two);
    home_free(home);
}

TEST(a_damaged_save_is_set_aside)
{
    char *home = home_new();
    home_write(home, STROLL "/attempt-1.save", "[save]\nformat = 1\nboa");
    Pty *pty = player_open(home, "first");
    pty_expect(pty, "A damaged save was set aside");
    player_quit(pty);
    char *kept = home_read(home, STROLL "/attempt-1.save.damaged");
    assert_string_equal(kept, "[save]\nformat = 1\nboa");
    free(kept);
    home_free(home);
}

TEST(play_goes_on_without_a_disk_and_saves_once_there_is_one)
{
    char *home = home_new(), *obstacle = xstrdup(home_write(home, ".local", ""));
    Pty *pty = player_open(home, "first");
    pty_expect(pty, "Cannot save: Not a directory. Play goes on.");
    pty_keys(pty, "llll" PRESS_ENTER "l");
    pty_expect(pty, "The Pond");
    player_expect_move(pty, 1);
    pty_expect(pty, "NOT SAVED");
    remove(obstacle);
    pty_keys(pty, "l");
    pty_expect(pty, "Saving works again");
    kill_game(pty);

    assert_int_equal(home_count(home, STROLL "/win-*.save"), 1);
    pty = player_open(home, "first/pond");
    player_expect_move(pty, 2);
    player_quit(pty);
    free(obstacle);
    home_free(home);
}

TEST(a_full_disk_is_reported_and_spoils_no_save)
{
    char *home = home_new();
    Pty *pty = player_open(home, "first");
    pty_keys(pty, "l");
    player_quit(pty);

    pty = player_start(
        (PtyOptions){.program = "sh",
                     .home = home,
                     .args = ARGS("-c", "ulimit -f 0; exec \"$0\" first", pty_isyou())});
    pty_expect(pty, "NOT SAVED");
    pty_keys(pty, "l");
    player_expect_move(pty, 2);
    pty_keys(pty, "qq");
    pty_expect_output(pty, "progress could not be saved: File too large");
    pty_free(pty);

    pty = player_open(home, "first");
    player_expect_move(pty, 1);
    player_quit(pty);
    home_free(home);
}

TEST(a_changed_level_starts_afresh_and_keeps_what_still_wins)
{
    char *home = home_new();
    const char *before = LEGEND "[map]\nB=Y.F=!\nb..f...\n";
    Pty *pty = player_open(home, home_write(home, "own.ini", before));
    pty_keys(pty, "lllz");
    player_quit(pty);

    pty = player_open(home, home_write(home, "own.ini", LEGEND "[map]\nB=Y.F=!\nb.f....\n"));
    pty_expect(pty, "This level has changed");
    pty_expect(pty, "best 2  move 0");
    player_quit(pty);

    pty = player_open(home, home_write(home, "own.ini", before));
    pty_expect(pty, "best 3  move 2");
    player_quit(pty);
    home_free(home);
}

TEST(the_folders_of_a_new_user_are_private)
{
    char *home = home_new();
    player_quit(player_open(home, "first"));
    const char *const folders[] = {".local", ".local/state", SAVES, STROLL};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        struct stat status;
        char *path = path_join(home, folders[i]);
        assert_int_equal(stat(path, &status), 0);
        assert_int_equal(status.st_mode & 0777, 0700);
        free(path);
    }
    home_free(home);
}

/* Writes a level of many movers, and gives its attempt minutes' worth of moves. */
static char *make_long_save(const char *home)
{
    Buffer text = {0};
    buffer_puts(&text, LEGEND "M = text_move\n0 = tile\n[map]\n");
    buffer_printf(&text, "B=Y.F=M.b%0*d\n", 52, 0);
    for (int i = 1; i <= 3000; i++)
        buffer_puts(&text, i % 60 ? "f" : "f.\n");
    char *level = xstrdup(home_write(home, "own.ini", text.data));
    buffer_free(&text);
    player_quit(player_open(home, level));
    char *path = home_find(home, SAVES "/*/own/attempt-*");
    FILE *save = fopen(path, "a");
    assert_non_null(save);
    fputs("W1000000\nW1000000\n", save);
    fclose(save);
    free(path);
    return level;
}

TEST(a_long_resume_shows_progress_and_can_be_left_or_discarded)
{
    char *home = home_new(), *level = make_long_save(home);
    Pty *pty = player_start((PtyOptions){.home = home, .args = ARGS(level)});
    pty_expect(pty, "Replaying your 2000000 saved moves");
    pty_keys(pty, PRESS_INTERRUPT);
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);

    pty = player_start((PtyOptions){.home = home, .args = ARGS(level)});
    pty_expect(pty, "Replaying your 2000000 saved moves");
    pty_keys(pty, "r");
    pty_expect(pty, "again to discard");
    pty_keys(pty, "r");
    player_expect_move(pty, 0);
    player_quit(pty);
    free(level);
    home_free(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quitting_or_a_kill_resumes_with_the_history),
        cmocka_unit_test(a_kill_at_any_moment_leaves_a_save_that_opens),
        cmocka_unit_test(two_games_lose_nothing_of_each_others),
        cmocka_unit_test(a_damaged_save_is_set_aside),
        cmocka_unit_test(play_goes_on_without_a_disk_and_saves_once_there_is_one),
        cmocka_unit_test(a_full_disk_is_reported_and_spoils_no_save),
        cmocka_unit_test(a_changed_level_starts_afresh_and_keeps_what_still_wins),
        cmocka_unit_test(the_folders_of_a_new_user_are_private),
        cmocka_unit_test(a_long_resume_shows_progress_and_can_be_left_or_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
