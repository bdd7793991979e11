/* Playing a level: keys, verdicts, and the aids to understanding. */
#include <string.h>

#include "support/player.h"
#include "util/buffer.h"

#define WORDS                                                                                      \
    "[legend]\nB = text_baba\n= = text_is\nY = text_you\nF = text_flag\n! = text_win\n"            \
    "M = text_move\nb = baba\nf = flag\n"

TEST(three_sets_of_keys_move)
{
    Pty *pty = player_open(NULL, "first/stroll");
    pty_expect(pty, "Arrows move");
    pty_expect(pty, "BABA IS YOU");
    const char *const rounds[][4] = {{PRESS_RIGHT, PRESS_UP, PRESS_LEFT, PRESS_DOWN},
                                     {"d", "w", "a", "s"},
                                     {"l", "k", "h", "J"}};
    const int columns[] = {2, 2, 1, 1}, rows[] = {3, 2, 2, 3};
    for (int i = 0; i < 12; i++) {
        pty_keys(pty, rounds[i / 4][i % 4]);
        player_expect_move(pty, i + 1);
        player_expect_cell(pty, columns[i % 4], rows[i % 4]);
    }
    player_quit(pty);
}

TEST(undo_redo_and_restart)
{
    Pty *pty = player_open(NULL, "first/stroll");
    pty_keys(pty, "z");
    pty_expect(pty, "Nothing to undo");
    const struct {
        const char *keys;
        int moves;
    } steps[] = {{"lll", 3}, {"zu", 1}, {"y", 2}, {"r", 0}, {"z", 2}, {"x", 0}, {"zl", 3}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        pty_keys(pty, steps[i].keys);
        player_expect_move(pty, steps[i].moves);
        player_expect_cell(pty, steps[i].moves + 1, 3);
    }
    player_quit(pty);
}

TEST(wasd_drives_you2_when_there_is_one)
{
    Pty *pty = player_open(NULL, "second/twins");
    pty_expect(pty, "wasd YOU2");
    pty_keys(pty, "lll");
    player_expect_move(pty, 3);
    assert_false(pty_find(pty, "You win", NULL, NULL));
    pty_keys(pty, "dd");
    pty_expect(pty, "Won with R3>2");
    player_quit(pty);
}

TEST(a_win_can_be_undone_and_leads_on)
{
    Pty *pty = player_open(NULL, "first");
    pty_keys(pty, "kjllll");
    pty_expect(pty, "You win! 6 moves.");
    pty_keys(pty, "z");
    pty_expect_gone(pty, "You win");
    pty_keys(pty, "rlllzll");
    pty_expect(pty, "You win! 4 moves, a new best.");
    pty_keys(pty, PRESS_ENTER);
    pty_expect(pty, "First 2: The Pond");
    player_quit(pty);
}

TEST(a_held_key_does_not_spill_into_the_next_level)
{
    char *home = home_new(), *pack = xprintf("%s/pack", home);
    home_write(home, "pack/1.ini", WORDS "[map]\nB=Y.F=!\nB=M.b.f\n");
    home_write(home, "pack/2.ini", WORDS "[map]\nB=Y.F=!\nB=M.b..\n");
    Pty *pty = player_open(home, pack);
    pty_keys(pty, "                    llllllll");
    pty_expect(pty, "You win! 2 moves.");
    pty_keys(pty, "          m");
    pty_expect(pty, "Messages");
    pty_keys(pty, "m");
    pty_expect(pty, "pack 2: 2");
    player_expect_move(pty, 0);
    pty_keys(pty, " ");
    player_expect_move(pty, 1);
    player_quit(pty);
    free(pack);
    home_free(home);
}

TEST(being_stuck_says_so_and_offers_undo)
{
    Pty *pty = player_open(NULL, "second/maze");
    pty_keys(pty, "jjlllklll");
    pty_expect(pty, "Stuck: nothing is YOU. Press z to undo.");
    pty_keys(pty, "z");
    pty_expect_gone(pty, "Stuck");
    player_quit(pty);
}

TEST(the_log_tells_what_happened)
{
    Pty *pty = player_open(NULL, "first/pond");
    pty_keys(pty, "lll");
    pty_expect(pty, " sank");
    pty_keys(pty, "jj");
    pty_expect(pty, "ROCK IS PUSH broken");
    pty_keys(pty, "z");
    pty_expect(pty, "ROCK IS PUSH formed");
    pty_keys(pty, "m");
    pty_expect(pty, "Messages");
    pty_expect(pty, " sank");
    pty_expect(pty, "ROCK IS PUSH broken");
    pty_keys(pty, PRESS_ESCAPE);
    player_expect_move(pty, 4);
    player_quit(pty);
}

TEST(forbidden_undo_and_restart_say_why)
{
    Pty *pty = player_open(NULL, "second/final");
    pty_keys(pty, "lz");
    pty_expect(pty, "cannot undo while LEVEL IS NOUNDO");
    pty_keys(pty, "r");
    pty_expect(pty, "cannot restart while LEVEL IS NORESET");
    pty_keys(pty, "l");
    pty_expect(pty, "Press Esc to start afresh");
    pty_keys(pty, PRESS_ESCAPE);
    int x, y;
    pty_expect(pty, "Start afresh");
    pty_find(pty, "Start afresh", &x, &y);
    pty_click(pty, x, y, 0);
    player_expect_move(pty, 0);
    player_quit(pty);
}

TEST(bonuses_and_other_endings_are_shown)
{
    Pty *pty = player_open(NULL, "second/ending");
    pty_keys(pty, "ll");
    pty_expect(pty, "bonus 1");
    pty_keys(pty, "ll");
    pty_expect(pty, "END was reached. You win!");
    pty_keys(pty, "zjll");
    pty_expect(pty, "Stuck: LEVEL IS ROCK, so it is gone. Press z to undo.");
    player_quit(pty);
}

TEST(level_is_auto_runs_on_a_timer)
{
    Pty *pty = player_open(NULL, "second/clock");
    pty_keys(pty, "l"); /* no other key is needed: Keke walks into Baba */
    pty_expect(pty, "You win!");
    player_quit(pty);
}

TEST(the_cursor_explains_a_cell)
{
    Pty *pty = player_open(NULL, "first/pond");
    pty_keys(pty, "ill");
    pty_expect(pty, "Rock, facing right");
    pty_expect(pty, "shoves");
    pty_keys(pty, "kko");
    pty_expect(pty, "The word YOU, in a rule");
    pty_expect(pty, "You move it.");
    pty_keys(pty, PRESS_ENTER "jl" PRESS_ENTER);
    player_expect_move(pty, 4);
    player_expect_cell(pty, 4, 2);
    player_quit(pty);
}

/* The middle of a cell, found from the tiles on the top row of the maze. */
static void click_cell(Pty *pty, int column, int row, int button)
{
    int left = 0, top = 0, fifth = 0, bottom = 0;
    assert_true(pty_find(pty, "BABA", &left, &top) && pty_find(pty, "WALL", &fifth, NULL));
    assert_true(pty_find(pty, " WIN  ", NULL, &bottom));
    int width = (fifth - left) / 4, height = (bottom - top) / 6;
    pty_click(pty, left + (column - 1) * width + 1, top + (row - 1) * height, button);
}

TEST(a_click_walks_or_else_inspects)
{
    Pty *pty = player_start((PtyOptions){.args = ARGS("second/maze"), .columns = 120, .rows = 30});
    pty_expect(pty, "restart");
    click_cell(pty, 2, 4, 0);
    player_expect_move(pty, 3);
    click_cell(pty, 3, 2, 0);
    pty_expect(pty, "No safe way to walk there");
    pty_expect(pty, "Column 3, row 2");
    pty_keys(pty, "z");
    player_expect_move(pty, 2);
    click_cell(pty, 1, 2, 2);
    pty_expect(pty, "Column 1, row 2");
    player_expect_move(pty, 2);
    player_quit(pty);
}

TEST(help_rules_and_glossary)
{
    Pty *pty = player_open(NULL, "first/pond");
    pty_keys(pty, "?");
    pty_expect(pty, "z u Backspace");
    pty_keys(pty, "?o");
    pty_expect(pty, "TEXT IS PUSH (always)");
    pty_keys(pty, "og");
    pty_expect(pty, "In this level");
    pty_keys(pty, "moonw");
    pty_expect(pty, "MOONWALK, property");
    pty_expect_gone(pty, "SINK");
    pty_keys(pty, PRESS_ESCAPE);
    player_expect_move(pty, 0);
    player_quit(pty);
}

TEST(hints_come_by_steps)
{
    Pty *pty = player_open(NULL, "first/stroll");
    pty_keys(pty, "n");
    pty_expect(pty, "The flag is to your right.");
    pty_keys(pty, "n");
    pty_expect(pty, "Hint: the rules can stay as they are");
    pty_keys(pty, "n");
    pty_expect(pty, "Hint: make for column");
    pty_keys(pty, "n");
    pty_expect(pty, "Hint: move right (4 moves from a win)");
    player_quit(pty);

    pty = player_open(NULL, "first/fence");
    pty_keys(pty, "n");
    pty_expect(pty, "Hint: break WALL IS STOP");
    player_quit(pty);

    pty = player_open(NULL, "second/maze");
    pty_keys(pty, "jjlllkllln");
    pty_expect(pty, "a position that can be won");
    player_quit(pty);
}

static char *picture(Pty *pty)
{
    Buffer rows = {0};
    for (int y = 0; y < 24; y++)
        buffer_printf(&rows, "%s\n", pty_row(pty, y));
    return buffer_take(&rows);
}

static bool looks_like(Pty *pty, const void *earlier)
{
    char *now = picture(pty);
    bool same = strcmp(now, earlier) == 0;
    free(now);
    return same;
}

static bool has_changed(Pty *pty, const void *earlier)
{
    return !looks_like(pty, earlier);
}

TEST(zooming_in_and_out)
{
    Pty *pty = player_open(NULL, "tests/screen/wide.ini");
    pty_expect(pty, "inspect");
    char *whole = picture(pty);
    pty_keys(pty, "+");
    pty_until(pty, has_changed, whole, "larger cells");
    pty_keys(pty, "-");
    pty_until(pty, looks_like, whole, "the whole board again");
    free(whole);
    player_quit(pty);
}

TEST(names_never_reach_the_terminal_as_control_codes)
{
    char *home = home_new();
    const char *level = home_write(
        home, "\033]0;x\a.ini", "[level]\nhint = \033]0;y\a\n" WORDS "[map]\nB=Y.F=!\nb.f....\n");
    Pty *pty = player_open(home, level);
    pty_keys(pty, "n");
    pty_expect(pty, "?]0;y?");
    assert_null(strstr(pty_output(pty, NULL), "\033]0;"));
    player_quit(pty);
    home_free(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_sets_of_keys_move),
        cmocka_unit_test(undo_redo_and_restart),
        cmocka_unit_test(wasd_drives_you2_when_there_is_one),
        cmocka_unit_test(a_win_can_be_undone_and_leads_on),
        cmocka_unit_test(a_held_key_does_not_spill_into_the_next_level),
        cmocka_unit_test(being_stuck_says_so_and_offers_undo),
        cmocka_unit_test(the_log_tells_what_happened),
        cmocka_unit_test(forbidden_undo_and_restart_say_why),
        cmocka_unit_test(bonuses_and_other_endings_are_shown),
        cmocka_unit_test(level_is_auto_runs_on_a_timer),
        cmocka_unit_test(the_cursor_explains_a_cell),
        cmocka_unit_test(a_click_walks_or_else_inspects),
        cmocka_unit_test(help_rules_and_glossary),
        cmocka_unit_test(hints_come_by_steps),
        cmocka_unit_test(zooming_in_and_out),
        cmocka_unit_test(names_never_reach_the_terminal_as_control_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
