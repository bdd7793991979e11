/* Playing a world on screen: tests/screen/worlds/lanes. */
#include <signal.h>
#include <string.h>

#include "support/player.h"
#include "util/buffer.h"

#define WORLDS "tests/screen/worlds"
#define PROGRESS SAVES "/lanes/world.progress"

static Pty *start(const char *home, const char *const *args)
{
    return pty_start((PtyOptions){
        .home = home, .args = args, .env = ARGS("ISYOU_LEVELS=" WORLDS, "NO_COLOR=1")});
}

static void press(Pty *pty, const char *keys, const char *expected)
{
    pty_keys(pty, keys);
    pty_expect(pty, expected);
}

static void win_and_go_on(Pty *pty, const char *expected)
{
    press(pty, "l", "You win");
    press(pty, PRESS_ENTER, expected);
}

/* On the top map, after the first level. */
static Pty *reach_map(const char *home)
{
    Pty *pty = start(home, NULL);
    pty_expect(pty, "Play");
    press(pty, PRESS_ENTER, "Lanes 1: First Step");
    win_and_go_on(pty, "Lanes: Crossroads");
    return pty;
}

TEST(from_the_title_screen_through_a_gate_to_an_ending)
{
    Pty *pty = reach_map(NULL);
    pty_expect(pty, "Now open: Shape Shifter");
    pty_expect(pty, "1 level");
    press(pty, "lll ", "Lanes 2: Shape Shifter");
    win_and_go_on(pty, "2 levels");
    press(pty, "lllll", "The Shore: a map, 0 won of the 1 that clear it");
    press(pty, PRESS_ENTER, "0/1 to clear");
    press(pty, " ", "Lanes 4: Last Dip");
    press(pty, "l", "END");
    press(pty, PRESS_ENTER, "The End");
    pty_expect(pty, "3 levels won, 1 map cleared, 0 bonuses.");
    pty_expect(pty, "There is more to find.");
    press(pty, " ", "This map is cleared");
    press(pty, "b", "The Shore is cleared");
    pty_expect(pty, "3 levels won  1 map");
    player_quit(pty);
}

TEST(the_level_under_the_cursor_shows_its_name_and_best)
{
    Pty *pty = reach_map(NULL);
    press(pty, "lh", "First Step: won, best 1");
    pty_expect(pty, "Enter go in");
    pty_keys(pty, "l");
    pty_expect_gone(pty, "First Step");
    player_quit(pty);
}

TEST(locked_open_and_won_differ_without_colour_once_the_way_has_opened)
{
    Pty *pty = reach_map(NULL);
    pty_expect(pty, "✓1");
    pty_expect(pty, "×S");
    pty_expect_gone(pty, "×2");
    pty_expect(pty, "━━━━━━━━━━");
    press(pty, "lll ", "Lanes 2: Shape Shifter");
    win_and_go_on(pty, "✓2");
    pty_expect_gone(pty, "wins");
    pty_expect_gone(pty, "×S");
    player_quit(pty);
}

TEST(the_picture_of_the_level_under_the_cursor_shows_where_there_is_room)
{
    Pty *pty = reach_map(NULL);
    pty_resize(pty, 200, 50);
    pty_keys(pty, "lll");
    pty_expect(pty, "IDLE");
    pty_keys(pty, "h");
    pty_expect_gone(pty, "IDLE");
    pty_resize(pty, 128, 26); /* which the largest cell would fill */
    press(pty, "l", "IDLE");
    player_quit(pty);
}

TEST(a_sign_shows_only_while_the_cursor_is_beside_it)
{
    Pty *pty = reach_map(NULL);
    press(pty, "l", "Mind the gate.");
    pty_keys(pty, "h");
    pty_expect_gone(pty, "Mind the gate.");
    player_quit(pty);
}

TEST(a_gate_shows_what_it_wants)
{
    Pty *pty = reach_map(NULL);
    pty_expect(pty, "wins");
    pty_resize(pty, 160, 48);
    pty_expect(pty, "2 wins");
    press(pty, "illllll", "The gate wants 2");
    pty_keys(pty, "i");
    player_quit(pty);
}

TEST(a_win_is_seen_to_open_the_way)
{
    Pty *pty = start(NULL, NULL);
    pty_expect(pty, "Play");
    press(pty, PRESS_ENTER, "Lanes 1: First Step");
    press(pty, "l", "You win");
    pty_keys(pty, PRESS_ENTER);
    pty_expect_output(pty, "×2"); /* the map comes back as it was left, */
    pty_expect_output(pty, "━");  /* then the path grows, */
    pty_expect(pty, "━━━━━━━━━━");
    pty_expect_gone(pty, "×2"); /* and the level at its end opens */
    player_quit(pty);
}

TEST(a_map_explains_its_marks_and_invites_the_player_in)
{
    Pty *pty = reach_map(NULL);
    pty_expect(pty, "✓  won");
    pty_expect(pty, "×  locked");
    assert_false(pty_find(pty, "No rules", NULL, NULL));
    press(pty, "lll", "Shape Shifter. Press Enter to play.");
    press(pty, "hhh", "First Step: won, best 1.");
    assert_false(pty_find(pty, "Press Enter", NULL, NULL));
    player_quit(pty);
}

TEST(the_cursor_on_a_path_leaves_the_path_in_view)
{
    Pty *pty = reach_map(NULL);
    press(pty, "l", "━●━");
    player_quit(pty);
}

TEST(a_long_sign_is_shown_whole_beside_a_board_that_fills_the_window)
{
    char *home = home_new();
    Buffer text = {0};
    buffer_puts(&text, "[level]\nname = Notice\n[legend]\nc = cursor, line\n"
                       "s = sign:says(Firstly");
    for (int i = 0; i < 28; i++)
        buffer_puts(&text, " again");
    buffer_puts(&text, " lastly)\nK = text_key\nI = text_ice\n[map]\nK..........cs\n");
    for (int i = 0; i < 8; i++)
        buffer_puts(&text, ".............\n");
    buffer_puts(&text, "I............\n");
    Pty *pty = start(home, ARGS(home_write(home, "notice.ini", text.data)));
    const char *const parts[] = {"Firstly", "lastly", "KEY", "ICE"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        pty_expect(pty, parts[i]);
    player_quit(pty);
    buffer_free(&text);
    home_free(home);
}

TEST(the_mouse_walks_to_a_level_and_then_enters_it)
{
    Pty *pty = reach_map(NULL);
    int gate_x, gate_y, first_x, first_y;
    pty_expect(pty, "wins");
    pty_find(pty, "wins", &gate_x, &gate_y);
    pty_expect(pty, "✓1");
    pty_find(pty, "✓1", &first_x, &first_y);
    pty_click(pty, (first_x + gate_x) / 2 + 1, first_y, 0);
    pty_expect(pty, "Enter go in");
    pty_expect_gone(pty, "Now open");
    pty_expect(pty, "Shape Shifter");
    pty_click(pty, (first_x + gate_x) / 2 + 1, first_y, 0);
    pty_expect(pty, "Lanes 2: Shape Shifter");
    player_quit(pty);
}

TEST(a_key_leaves_for_the_map_and_the_level_is_resumed)
{
    Pty *pty = reach_map(NULL);
    press(pty, "b", "There is no map to go back to");
    press(pty, "lll ", "Lanes 2: Shape Shifter");
    pty_keys(pty, "j");
    player_expect_move(pty, 1);
    press(pty, "b", "Lanes: Crossroads");
    player_expect_cell(pty, 4, 2);
    press(pty, " ", "Resumed where you left off");
    player_quit(pty);
}

TEST(a_transformation_changes_the_map_and_can_be_taken_back)
{
    char *home = home_new();
    Pty *pty = reach_map(home);
    press(pty, "lll ", "Lanes 2: Shape Shifter");
    press(pty, ".", "LEVEL IS ROCK: this changes the map.");
    press(pty, PRESS_ENTER, "Lanes: Crossroads");
    press(pty, "i", "Rock, facing");
    pty_signal(pty, SIGKILL);
    pty_expect_exit(pty);
    pty_free(pty);

    pty = start(home, ARGS("lanes"));
    pty_expect(pty, "Lanes: Crossroads");
    pty_keys(pty, PRESS_ESCAPE);
    player_choose(pty, "Take back a transformation");
    player_choose(pty, "Shape Shifter, which became rock");
    pty_expect_gone(pty, "which became");
    press(pty, "i", "Level, facing");
    press(pty, "i ", "Lanes 2: Shape Shifter");
    player_expect_move(pty, 0);
    player_quit(pty);
    char *progress = home_read(home, PROGRESS);
    assert_null(strstr(progress, "became"));
    free(progress);
    home_free(home);
}

TEST(the_place_on_a_map_outlasts_a_kill)
{
    char *home = home_new();
    Pty *pty = reach_map(home);
    press(pty, "ll", "Mind the gate.");
    player_expect_cell(pty, 3, 2);
    pty_signal(pty, SIGKILL);
    pty_expect_exit(pty);
    pty_free(pty);

    pty = start(home, NULL);
    pty_expect(pty, "Continue");
    press(pty, PRESS_ENTER, "Lanes: Crossroads");
    player_expect_cell(pty, 3, 2);
    player_quit(pty);
    home_free(home);
}

TEST(the_list_hides_secrets_and_refuses_what_is_locked)
{
    Pty *pty = reach_map(NULL);
    pty_keys(pty, PRESS_ESCAPE);
    player_choose(pty, "Level select");
    pty_expect(pty, "Shape Shifter");
    pty_expect(pty, "× Map: The Shore");
    assert_false(pty_find(pty, "Attic", NULL, NULL));
    assert_false(pty_find(pty, "Last Dip", NULL, NULL));
    press(pty, "jjj" PRESS_ENTER, "This level is locked");
    press(pty, "k" PRESS_ENTER, "Lanes 2: Shape Shifter");
    win_and_go_on(pty, "A gate has opened");
    player_quit(pty);
}

TEST(naming_a_level_plays_it_locked_or_not)
{
    Pty *pty = start(NULL, ARGS("lanes/shore/dip"));
    pty_expect(pty, "Lanes 4: Last Dip");
    press(pty, "b", "Lanes: The Shore");
    press(pty, "ib", "Lanes: Crossroads");
    player_quit(pty);
}

TEST(the_title_screen_leads_to_the_map)
{
    Pty *pty = reach_map(NULL);
    press(pty, "lll ", "Lanes 2: Shape Shifter");
    pty_keys(pty, PRESS_ESCAPE);
    player_choose(pty, "Main menu");
    player_choose(pty, "Maps");
    pty_expect(pty, "Lanes: Crossroads");
    player_quit(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_the_title_screen_through_a_gate_to_an_ending),
        cmocka_unit_test(the_level_under_the_cursor_shows_its_name_and_best),
        cmocka_unit_test(locked_open_and_won_differ_without_colour_once_the_way_has_opened),
        cmocka_unit_test(the_picture_of_the_level_under_the_cursor_shows_where_there_is_room),
        cmocka_unit_test(a_sign_shows_only_while_the_cursor_is_beside_it),
        cmocka_unit_test(a_gate_shows_what_it_wants),
        cmocka_unit_test(a_win_is_seen_to_open_the_way),
        cmocka_unit_test(a_map_explains_its_marks_and_invites_the_player_in),
        cmocka_unit_test(the_cursor_on_a_path_leaves_the_path_in_view),
        cmocka_unit_test(a_long_sign_is_shown_whole_beside_a_board_that_fills_the_window),
        cmocka_unit_test(the_mouse_walks_to_a_level_and_then_enters_it),
        cmocka_unit_test(a_key_leaves_for_the_map_and_the_level_is_resumed),
        cmocka_unit_test(a_transformation_changes_the_map_and_can_be_taken_back),
        cmocka_unit_test(the_place_on_a_map_outlasts_a_kill),
        cmocka_unit_test(the_list_hides_secrets_and_refuses_what_is_locked),
        cmocka_unit_test(naming_a_level_plays_it_locked_or_not),
        cmocka_unit_test(the_title_screen_leads_to_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
