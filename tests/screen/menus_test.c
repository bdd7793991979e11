/* The title screen, level select, settings and watching. */
#include <string.h>

#include "support/player.h"
#include "util/buffer.h"

static Pty *open_title(const char *home)
{
    Pty *pty = player_start((PtyOptions){.home = home});
    pty_expect(pty, "Level select");
    return pty;
}

TEST(a_pack_from_the_title_screen_to_its_end)
{
    Pty *pty = open_title(NULL);
    pty_keys(pty, PRESS_ENTER "llll" PRESS_ENTER "llllll" PRESS_ENTER);
    pty_expect(pty, "First 3: The Fence");
    pty_keys(pty, "jlkjllllllk");
    pty_expect(pty, "You win");
    pty_keys(pty, PRESS_ENTER);
    pty_expect(pty, "You have solved all 3 levels of First.");
    pty_keys(pty, " ");
    pty_expect(pty, "The Maze");
    pty_keys(pty, "q");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_expect_sane(pty);
    pty_free(pty);
}

TEST(level_select_shows_progress_and_every_level_is_open)
{
    char *home = home_new();
    Pty *pty = player_open(home, "first");
    pty_keys(pty, "llll" PRESS_ENTER "l");
    player_expect_move(pty, 1);
    player_quit(pty);

    pty = open_title(home);
    pty_expect(pty, "Continue");
    pty_expect(pty, "The Pond");
    pty_keys(pty, "j" PRESS_ENTER);
    pty_expect(pty, "1 of 3 solved");
    pty_expect(pty, "0 of 5 solved");
    pty_keys(pty, PRESS_ENTER);
    pty_expect(pty, "Meadow");
    pty_expect(pty, "★  1 A Stroll");
    pty_expect(pty, "best 4");
    pty_expect(pty, "begun");
    pty_keys(pty, "k");
    pty_expect(pty, "A Stroll, by isyou");
    pty_expect(pty, "R4");
    pty_keys(pty, "v");
    pty_expect(pty, "Watching A Stroll");
    pty_expect(pty, "You win!");
    pty_keys(pty, "q/fen" PRESS_ENTER);
    pty_expect(pty, "First 3: The Fence");
    player_quit(pty);
    home_free(home);
}

TEST(the_pause_menu)
{
    Pty *pty = player_open(NULL, "first");
    pty_keys(pty, "l" PRESS_ESCAPE);
    pty_expect(pty, "Quit");
    player_choose(pty, "Resume");
    pty_expect_gone(pty, "Quit");
    pty_keys(pty, PRESS_ESCAPE);
    player_choose(pty, "Skip to the next level");
    pty_expect(pty, "First 2: The Pond");
    pty_keys(pty, PRESS_ESCAPE);
    player_choose(pty, "Level select");
    pty_expect(pty, "0 of 3 solved");
    pty_keys(pty, "k" PRESS_ENTER);
    player_expect_move(pty, 1);
    pty_keys(pty, PRESS_ESCAPE);
    player_choose(pty, "Main menu");
    pty_expect(pty, "Continue");
    player_choose(pty, "Quit");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);
}

TEST(a_broken_level_does_not_spoil_its_pack)
{
    char *home = home_new(), *pack = xprintf("%s/pack", home);
    home_write(home, "pack/1.ini", "[map]\nb\n");
    home_write(home, "pack/2.ini", "[legend]\nb = baba\n[map]\nb\n");
    Pty *pty = player_start((PtyOptions){.home = home, .args = ARGS(pack)});
    pty_expect(pty, "1.ini:2:1:");
    pty_keys(pty, PRESS_ENTER);
    pty_expect(pty, "broken");
    pty_keys(pty, "j" PRESS_ENTER);
    pty_expect(pty, "Stuck");
    player_quit(pty);
    free(pack);
    home_free(home);
}

TEST(the_config_file_rebinds_keys_and_reports_mistakes)
{
    char *home = home_new();
    home_write(home, CONFIG,
               "[settings]\nglyphs = ascii\ntheme = mauve\n[keys]\nright = z F5\nundo = Ctrl-u\n");
    Pty *pty = player_start((PtyOptions){.home = home, .args = ARGS("first")});
    pty_expect(pty, "'mauve'");
    pty_keys(pty, PRESS_ENTER);
    pty_expect(pty, "Ctrl-u undo");
    pty_keys(pty, "z\033[15~zl" PRESS_RIGHT "\025");
    player_expect_cell(pty, 3, 3);
    for (const char *byte = pty_output(pty, NULL); *byte; byte++)
        assert_true((unsigned char)*byte < 0x80);
    player_quit(pty);
    home_free(home);
}

static bool is_light(Pty *pty, const void *unused)
{
    (void)unused;
    VTermColor colour = pty_cell(pty, 0, 3).bg;
    return VTERM_COLOR_IS_INDEXED(&colour) && colour.indexed.idx > 200 &&
           (colour.indexed.idx < 232 || colour.indexed.idx > 250);
}

TEST(settings_take_effect_and_are_kept)
{
    char *home = home_new();
    home_write(home, CONFIG, "; mine\n[keys]\nhint = F2\n");
    Pty *pty = open_title(home);
    assert_false(is_light(pty, NULL));
    player_choose(pty, "Settings");
    pty_keys(pty, PRESS_ENTER "j" PRESS_ENTER);
    pty_expect(pty, "off");
    pty_until(pty, is_light, NULL, "a light background");
    pty_free(pty);

    char *text = home_read(home, CONFIG);
    assert_string_equal(text, "; mine\n[keys]\nhint = F2\n\n"
                              "[settings]\nanimation = off\nformat = 1\ntheme = light\n");
    free(text);
    home_free(home);
}

TEST(replay_can_be_watched_paused_and_stepped)
{
    Pty *pty = player_start((PtyOptions){.args = ARGS("replay", "--watch", "first/pond", "R6U")});
    pty_expect(pty, "Watching The Pond");
    pty_keys(pty, PRESS_LEFT "r" PRESS_RIGHT PRESS_RIGHT PRESS_RIGHT);
    pty_expect(pty, "paused  move 3 of 6");
    pty_expect(pty, " sank");
    pty_keys(pty, PRESS_LEFT);
    pty_expect(pty, "paused  move 2 of 6");
    pty_keys(pty, PRESS_UP PRESS_UP);
    pty_expect(pty, "12 a second");
    pty_keys(pty, " ");
    pty_expect(pty, "You win!");
    pty_keys(pty, "q");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_expect_sane(pty);
    pty_free(pty);

    pty = player_start((PtyOptions){.args = ARGS("replay", "--watch", "first/pond", "R")});
    pty_expect(pty, "without a win");
    pty_keys(pty, "q");
    assert_int_equal(pty_expect_exit(pty), 1);
    pty_free(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_from_the_title_screen_to_its_end),
        cmocka_unit_test(level_select_shows_progress_and_every_level_is_open),
        cmocka_unit_test(the_pause_menu),
        cmocka_unit_test(a_broken_level_does_not_spoil_its_pack),
        cmocka_unit_test(the_config_file_rebinds_keys_and_reports_mistakes),
        cmocka_unit_test(settings_take_effect_and_are_kept),
        cmocka_unit_test(replay_can_be_watched_paused_and_stepped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
