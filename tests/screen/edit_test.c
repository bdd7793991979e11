/* The editor, as an author uses it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "support/home.h"
#include "support/pty.h"
#include "support/unit.h"
#include "util/file.h"

#define LEVEL                                                                                      \
    "; Mine.\r\n[level]\r\nmood: odd\r\n[legend]\r\nB = text_baba\r\n= = text_is\r\n"              \
    "Y = text_you\r\nF = text_flag\r\n! = text_win\r\nb = baba\r\nf = flag\r\n[map]\r\n"
#define RULES "B=Y.\r\nF=!.\r\n"

static char *home, *path;
static Pty *pty;

static int set_up(void **state)
{
    (void)state;
    home = home_new();
    path = path_join(home, "my-level.ini");
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    if (pty)
        pty_free(pty);
    pty = NULL;
    free(path);
    home_free(home);
    return 0;
}

static void start(const char *const *args)
{
    if (pty)
        pty_free(pty);
    pty = pty_start((PtyOptions){.home = home, .args = args});
}

static void edit(const char *const *args)
{
    start(args);
    pty_expect(pty, "Editing my-level.ini");
}

static void edit_existing(void)
{
    home_write(home, "my-level.ini", LEVEL RULES "b..f\r\n");
    edit(ARGS("edit", path));
}

static void press(const char *keys, const char *then)
{
    pty_keys(pty, keys);
    pty_expect(pty, then);
}

static void quit(const char *keys)
{
    pty_keys(pty, keys);
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_expect_sane(pty);
    assert_int_equal(home_count(home, "*.unsaved"), 0);
}

static void expect_file(const char *name, const char *expected)
{
    char *text = home_read(home, name);
    assert_string_equal(text, expected);
    free(text);
}

static void expect_in_file(const char *part)
{
    char *text = home_read(home, "my-level.ini");
    if (!strstr(text, part))
        fail_msg("no '%s' in:\n%s", part, text);
    free(text);
}

static void expect_check_to_pass(void)
{
    start(ARGS("check", path));
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_expect(pty, "0 errors, 0 warnings");
}

TEST(a_level_is_drawn_won_saved_and_checked)
{
    edit(ARGS("edit", "--size", "6x6", path));
    press("tbaba is you", "BABA IS YOU");
    press("\rtflag is win\rtwall is stop\r", "WALL IS STOP");
    press("b$jj ", "Cell 6,6 wall");
    press("0kl\tbab\r ", "Cell 2,5 baba");
    press("lll\tflag\r ", "Cell 5,5 flag");
    press("p", "Testing My level");
    press(PRESS_RIGHT PRESS_LEFT "z" PRESS_RIGHT PRESS_RIGHT, "Recorded the solution, 3 moves: R3");
    press("s", "Saved my-level.ini.");
    quit("q");
    expect_file("my-level.ini",
                "[level]\nname = My level\nsolution = R3\n\n[legend]\nb = baba\nf = flag\n"
                "# = wall\nB = text_baba\nF = text_flag\nW = text_wall\n= = text_is\n"
                "Y = text_you\n! = text_win\nS = text_stop\n\n"
                "[map]\nB=Y...\nF=!...\nW=S...\n######\n#b..f#\n######\n");
    expect_check_to_pass();
}

TEST(the_manuals_first_level)
{
    edit(ARGS("edit", path));
    press("tbaba is you\rtflag is win\rt*baba . . *flag\rp", "Testing");
    press(PRESS_RIGHT PRESS_RIGHT PRESS_RIGHT, "won in 3");
    quit("sq");
    expect_check_to_pass();
}

TEST(its_keys_can_be_changed_and_are_shown_as_they_are)
{
    home_write(home, ".config/isyou/config.ini", "[editor]\nright = o\nerase = F2\nsave = k\n");
    edit_existing();
    pty_expect(pty, "F2 erase");
    press("jjooo", "Cell 4,3 flag");
    press("\033OQ", "Cell 4,3 empty");
    press("k", "Saved my-level.ini.");
    quit("q");
    expect_in_file("b...\r\n");
}

TEST(a_kitchen_level)
{
    edit(ARGS("edit", "--kitchen", "--size=5x3", path));
    pty_keys(pty, "tfloor_you . floor_win floor_win\rkttomato . tomato egg\rj");
    press("ttomato . . egg\r$hC", "egg cut");
    press("CCCp", "Testing");
    press(PRESS_RIGHT PRESS_RIGHT, "won in 2");
    quit("sq");
    expect_in_file("rules = kitchen\n");
    expect_check_to_pass();
}

TEST(a_co_op_level_is_tested_from_each_seat)
{
    edit(ARGS("edit", "--size=5x3", path));
    press("@ j@ ", "PLAYER2 IS YOU");
    pty_keys(pty, "jtflag is win\r\tflag\r$kk j p");
    pty_expect(pty, "Testing");
    press(PRESS_RIGHT "\t" PRESS_RIGHT, "won in 2");
    quit("sq");
    expect_in_file("solution = @1");
    expect_check_to_pass();
}

TEST(the_solver_is_asked_and_a_stale_solution_shows)
{
    edit_existing();
    press("S", "The solver wins in 3 moves, the fewest possible");
    press("r", "won in 3");
    press("jj$x", "solution fails");
    press("S", "cannot be won");
    press("!", "the solution does not win");
    press(PRESS_ESCAPE, "Editing");
    press("z", "won in 3");
    quit("qs");
    expect_in_file("mood: odd\r\nsolution = R3\r\n");
}

TEST(selections_are_copied_cut_moved_and_undone)
{
    edit_existing();
    press("#8x3\r", "8x3");
    press("mllc", "3x1 cells are ready");
    press("vlll ", "Cell 6,1 BABA");
    press("jj0gl ", "Cell 2,3 baba");
    press("vkk" PRESS_ESCAPE, "Cell 2,1 IS");
    press("0jmllx", "Cell 3,2 empty");
    press("zzy", "Cell 3,2 WIN");
    quit("sq");
    expect_file("my-level.ini", LEVEL "B=Y..B=Y\r\nF=!.....\r\n.b.f....\r\n");
}

TEST(stacks_facing_keys_and_new_names)
{
    edit_existing();
    press("jj\tdragon\rar", "baba + dragon down");
    press("o", "dragon down + baba");
    press("lttabby\r", "Enter again");
    press("\r", "Cell 2,3 TABBY");
    press("e\rA \xC3\xA9 ; b\r", "A \xC3\xA9 ; b");
    press("jjjj\r", "no word tiles");
    pty_keys(pty, PRESS_ESCAPE);
    pty_expect_gone(pty, "The level's keys");
    quit("\023q");
    expect_in_file("name = \"A \xC3\xA9 ; b\"\r\n");
    expect_in_file(" = dragon:down, baba\r\n");
    expect_in_file("t = tabby\r\nT = text_tabby\r\n");
}

static void drag(int button, int x, int y, int to_x, int to_y)
{
    char bytes[128];
    snprintf(bytes, sizeof bytes, "\033[<%d;%d;%dM\033[<%d;%d;%dM\033[<%d;%d;%dm", button, x + 1,
             y + 1, button + 32, to_x + 1, to_y + 1, button, to_x + 1, to_y + 1);
    pty_keys(pty, bytes);
}

TEST(the_mouse_paints_picks_and_erases)
{
    /* A board this wide has cells of two columns by one row. */
    edit(ARGS("edit", "--size=36x17", path));
    press("tkeke\r", "Cell 1,2");
    int x, y;
    assert_true(pty_find(pty, "Ke", &x, &y));
    drag(0, x + 2, y + 1, x + 8, y + 1);
    pty_expect(pty, "Cell 5,2 wall");
    pty_click(pty, x + 4, y + 1, 2);
    pty_expect(pty, "Cell 3,2 empty");
    pty_click(pty, x, y, 1);
    pty_keys(pty, "wb");
    drag(0, x, y + 2, x + 4, y + 4);
    drag(0, x, y + 5, x + 20, y + 5);
    press("z", "Cell 11,6 empty");
    pty_click(pty, 10, 0, 0);
    press("/save\r", "Saved");
    expect_in_file("[map]\nK...................................\n"
                   ".#.##...............................\n"
                   "kkk.................................\n"
                   "k.k.................................\n"
                   "kkk.................................\n"
                   "....................................\n");
}

static bool work_is_kept(Pty *unused, const void *pattern)
{
    (void)unused;
    return home_count(home, pattern) == 1;
}

static void kill_once_kept(Pty *editor)
{
    pty_until(editor, work_is_kept, "*.unsaved", "a copy of the unsaved work");
    pty_signal(editor, SIGKILL);
}

static void interrupt(Pty *editor)
{
    pty_keys(editor, PRESS_INTERRUPT);
}

TEST(unsaved_work_survives_whatever_ends_the_editor)
{
    void (*const endings[])(Pty *) = {pty_hang_up, interrupt, kill_once_kept};
    for (int i = 0; i < COUNT_OF(endings); i++) {
        edit_existing();
        press("jjx", "(unsaved)");
        endings[i](pty);
        assert_int_not_equal(pty_expect_exit(pty), 0);
        expect_file("my-level.ini", LEVEL RULES "b..f\r\n");

        edit(ARGS("edit", path));
        pty_expect(pty, "Unsaved work");
        quit("\rsq");
        expect_file("my-level.ini", LEVEL RULES "...f\r\n");
    }
}

TEST(a_hang_up_in_a_play_test_of_a_new_level_loses_nothing)
{
    edit(ARGS("edit", path));
    press("tbaba is you\rp", "Testing");
    pty_hang_up(pty);
    pty_expect_exit(pty);
    edit(ARGS("edit", path));
    press("c", "BABA IS YOU");
    quit("qd");
    assert_int_equal(home_count(home, "*.ini"), 0);
}

TEST(recovered_work_can_be_declined)
{
    home_write(home, "my-level.ini.unsaved", LEVEL "f\r\n");
    edit_existing();
    press("d", "4x3");
    quit("sq");
    expect_file("my-level.ini", LEVEL RULES "b..f\r\n");
}

TEST(another_programs_change_is_not_overwritten_unasked)
{
    edit_existing();
    home_write(home, "my-level.ini", "theirs");
    press("xs", "Another program");
    press("\r", "(unsaved)");
    press("qs", "Another program");
    expect_file("my-level.ini", "theirs");
    quit("y");
    expect_in_file("[map]\r\n.=Y.");
}

TEST(a_failed_save_is_told_and_can_go_elsewhere)
{
    free(path);
    path = path_join(home, "later/my-level.ini");
    edit(ARGS("edit", path));
    home_write(home, "later", "a file where the folder should be");
    press(" qs", "Not saved");
    pty_until(pty, work_is_kept, ".local/state/isyou/unsaved/*", "a copy among the saves");
    pty_keys(pty, "W\025");
    pty_keys(pty, home);
    press("/my-level.ini\r", "Saved");
    quit("q");
    expect_in_file("# = wall");
    assert_int_equal(home_count(home, ".local/state/isyou/unsaved/*"), 0);
}

TEST(a_file_with_errors_is_refused_and_left_alone)
{
    home_write(home, "my-level.ini", "[map]\n?\n");
    start(ARGS("edit", path));
    assert_int_equal(pty_expect_exit(pty), 2);
    pty_expect_output(pty, "my-level.ini:2:1: '?' is not in the legend");
    expect_file("my-level.ini", "[map]\n?\n");
}

TEST(random_keys_in_any_window_leave_a_level_that_loads)
{
    static const char KEYS[] = "hjklHJKL hjkl \r\r\t\taxdnbfiwroC@zymAcvg][}{%G+-te#!R?";
    static const int SIZES[][2] = {{80, 24}, {12, 4}, {30, 9}, {200, 60}};
    unsigned seed = 9;
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        edit_existing();
        pty_resize(pty, SIZES[i][0], SIZES[i][1]);
        for (int k = 0; k < 400; k++) {
            pty_keys(pty, (char[]){KEYS[rand_r(&seed) % strlen(KEYS)], '\0'});
            if (k % 8 == 7)
                pty_keys(pty, PRESS_ESCAPE "l");
        }
        pty_keys(pty, PRESS_INTERRUPT);
        assert_in_range(pty_expect_exit(pty), 0, 1);
        char *kept = home_count(home, "*.unsaved") ? home_find(home, "*.unsaved") : xstrdup(path);
        start(ARGS("replay", kept, ""));
        assert_in_range(pty_expect_exit(pty), 0, 1);
        remove(kept);
        free(kept);
    }
}

#define EDIT_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static bool has_unsaved_copy(Pty *unused, const void *text)
{
    (void)unused;
    char *copy = home_count(home, "*.unsaved") ? home_read(home, "*.unsaved") : NULL;
    bool has = copy && strstr(copy, text);
    free(copy);
    return has;
}

static void assert_file_has(const char *text)
{
    char *saved = home_read(home, "my-level.ini");
    assert_non_null(strstr(saved, text));
    free(saved);
}

/* Makes a change, and is killed with the quit dialog open. */
static void crash_in_a_dialog(void)
{
    edit_existing();
    press("jjltrock\rq", "unsaved changes");
    pty_until(pty, has_unsaved_copy, "text_rock", "the unsaved copy");
    pty_signal(pty, SIGKILL);
    pty_expect_exit(pty);
}

TEST(work_kept_under_a_dialog_saves_unasked_over_the_same_file)
{
    crash_in_a_dialog();
    edit(ARGS("edit", path));
    press("c\023", "Saved my-level.ini");
    assert_file_has("text_rock");
    char *saved = home_read(home, "my-level.ini");
    assert_null(strstr(saved, "isyou-unsaved"));
    free(saved);
}

TEST(recovered_work_asks_before_it_replaces_a_file_changed_since)
{
    crash_in_a_dialog();
    home_write(home, "my-level.ini", LEVEL RULES "b.ff\r\n");
    for (int session = 0; session < 2; session++) { /* a second hang-up must not forget it */
        edit(ARGS("edit", path));
        press("c\023", "may have changed");
        pty_hang_up(pty);
        pty_expect_exit(pty);
    }
    assert_file_has("b.ff");
}

TEST(version_1_of_an_unsaved_copy_is_recovered)
{
    char *copy = home_read("tests/compat", "unsaved-1.ini.unsaved");
    home_write(home, "my-level.ini.unsaved", copy);
    free(copy);
    edit(ARGS("edit", path));
    press("c\023", "Saved my-level.ini");
    assert_file_has("name = Kept");
}

TEST(saving_over_a_read_only_file_asks)
{
    edit_existing();
    chmod(path, 0444);
    press("jjltrock\r\023", "read-only");
    pty_keys(pty, "n");
    pty_expect_gone(pty, "read-only");
    assert_file_has("b..f");
    press("\023y", "Saved my-level.ini");
    assert_file_has("text_rock");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDIT_TEST(a_level_is_drawn_won_saved_and_checked),
        EDIT_TEST(the_manuals_first_level),
        EDIT_TEST(its_keys_can_be_changed_and_are_shown_as_they_are),
        EDIT_TEST(a_kitchen_level),
        EDIT_TEST(a_co_op_level_is_tested_from_each_seat),
        EDIT_TEST(the_solver_is_asked_and_a_stale_solution_shows),
        EDIT_TEST(selections_are_copied_cut_moved_and_undone),
        EDIT_TEST(stacks_facing_keys_and_new_names),
        EDIT_TEST(the_mouse_paints_picks_and_erases),
        EDIT_TEST(unsaved_work_survives_whatever_ends_the_editor),
        EDIT_TEST(a_hang_up_in_a_play_test_of_a_new_level_loses_nothing),
        EDIT_TEST(recovered_work_can_be_declined),
        EDIT_TEST(another_programs_change_is_not_overwritten_unasked),
        EDIT_TEST(a_failed_save_is_told_and_can_go_elsewhere),
        EDIT_TEST(a_file_with_errors_is_refused_and_left_alone),
        EDIT_TEST(random_keys_in_any_window_leave_a_level_that_loads),
        EDIT_TEST(work_kept_under_a_dialog_saves_unasked_over_the_same_file),
        EDIT_TEST(recovered_work_asks_before_it_replaces_a_file_changed_since),
        EDIT_TEST(version_1_of_an_unsaved_copy_is_recovered),
        EDIT_TEST(saving_over_a_read_only_file_asks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
