/* How the board looks and moves, and what hints and par show, in the real program. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "support/picture.h"
#include "support/player.h"
#include "util/text.h"

#define WIN_ROW "BABA IS YOU . FLAG IS WIN | "

static const int WINDOWS[][2] = {{80, 24}, {120, 36}, {160, 48}, {200, 55}};

static char *home;

static int set_up(void **state)
{
    (void)state;
    home = home_new();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    home_free(home);
    return 0;
}

/* `keys` are lines of [level], and `rows` a board as in a scene. Each level has saves of its own.
 */
static Pty *open_board(const char *keys, const char *rows, PtyOptions options)
{
    static int count;
    Strings lines = strings_split(rows, "|");
    Picture picture = {0};
    Buffer text = {0};
    for (int i = 0; i < lines.count; i++)
        picture_add_row(&picture, lines.items[i]);
    buffer_printf(&text, "[level]\nname = Test\n%s\n", keys);
    picture_write_level(&text, &picture);
    char name[32];
    snprintf(name, sizeof name, "%d.ini", ++count);
    options.args = ARGS(home_write(home, name, text.data));
    options.home = home;
    Pty *pty = player_start(options);
    pty_expect(pty, "restart");
    buffer_free(&text);
    picture_free(&picture);
    strings_free(&lines);
    return pty;
}

static PtyOptions window(int index)
{
    return (PtyOptions){.columns = WINDOWS[index][0], .rows = WINDOWS[index][1]};
}

static void place_of(Pty *pty, const char *text, int *x, int *y)
{
    pty_expect(pty, text);
    assert_true(pty_find(pty, text, x, y));
}

static int background(Pty *pty, int x, int y)
{
    return pty_cell(pty, x, y).bg.indexed.idx;
}

static size_t bytes_sent(const Pty *pty)
{
    size_t length;
    pty_output(pty, &length);
    return length;
}

static bool has_sent_more(Pty *pty, const void *before)
{
    return bytes_sent(pty) > *(const size_t *)before;
}

static bool stays_silent(Pty *pty)
{
    pty_listen(100);
    size_t before = bytes_sent(pty);
    pty_listen(700);
    return bytes_sent(pty) == before;
}

static bool has_come_to_rest(Pty *pty, const void *unused)
{
    (void)unused;
    return stays_silent(pty);
}

/* Words */

TEST(words_are_plain_whole_text_in_every_window)
{
    const char *const words[] = {"BABA", "FIRE", "KEKE", "WIN", "DEFEAT", "STICKY"};
    for (int i = 0; i < COUNT_OF(WINDOWS); i++) {
        Pty *pty = open_board(
            "", "BABA . FIRE . KEKE .*6 | . | WIN . DEFEAT . STICKY | . | . | . | .", window(i));
        for (int j = 0; j < COUNT_OF(words); j++)
            pty_expect(pty, words[j]);
        pty_free(pty);
    }
}

TEST(a_long_word_gets_a_wider_cell_or_breaks_at_its_joint)
{
    Pty *pty = open_board("", "NORESET . STICKY .*4 | . | . | . | . | .", window(0));
    pty_expect(pty, "NORESET");
    pty_free(pty);

    int x, y, second_y;
    pty = open_board("", "NORESET . STICKY .*12 | . | . | . | . | . | . | . | .", window(0));
    place_of(pty, "NO", &x, &y);
    place_of(pty, "RESET", &x, &second_y);
    assert_int_equal(second_y, y + 1);
    pty_expect(pty, "STICK");
    assert_false(pty_find(pty, "NORE", NULL, NULL));
    pty_free(pty);
}

TEST(nouns_properties_and_joining_words_differ_in_shape)
{
    Pty *pty = open_board("", "CRAB . . . . . . | . | . . . ON | . | . . . . . . SINK", window(2));
    int x, y, ground;
    place_of(pty, "SINK", &x, &y);
    ground = background(pty, x - 20, y);
    assert_int_equal(background(pty, x - 3, y - 2), background(pty, x, y));
    place_of(pty, " ON ", &x, &y);
    assert_int_not_equal(background(pty, x, y), ground);
    assert_int_equal(background(pty, x - 3, y - 2), ground);
    pty_free(pty);

    pty = open_board("", "CRAB . ON . SINK .*6 | . | . | . | . | . | .",
                     (PtyOptions){.env = ARGS("NO_COLOR=1")});
    pty_expect(pty, "│CRAB│");
    pty_expect(pty, "< ON >");
    pty_expect(pty, "║SINK║");
    pty_free(pty);
}

TEST(neighbouring_words_never_fuse_on_a_full_board)
{
    Pty *pty = open_board("",
                          "BOX IS STOP AND NOT YOU AND NOT WORD KEKE ROCK ON FLAG .*20 | "
                          ".|.|.|.|.|.|.|.|.|.|.|.|.|.|.|.|.",
                          window(0));
    int x, y, run = 0;
    place_of(pty, "Bo= ST& ! YO& ! ", &x, &y);
    for (const char *next = pty_row(pty, y) + x; next < pty_row(pty, y) + x + 26; next++) {
        run = isalpha((unsigned char)*next) ? run + 1 : 0;
        assert_in_range(run, 0, 2);
    }
    pty_free(pty);
}

/* Nothing hides */

TEST(what_is_you_is_marked_and_the_mark_changes_hands)
{
    int x, y, later_x;
    Pty *pty = open_board("", ". BABA IS YOU . | . . . . . | . | . baba . . keke", window(0));
    place_of(pty, "▼", &x, &y);
    pty_keys(pty, "l");
    player_expect_move(pty, 1);
    place_of(pty, "▼", &later_x, &y);
    assert_true(later_x > x);
    pty_free(pty);

    pty = open_board("", "BABA IS KEKE | KEKE IS YOU | . | baba . .", window(0));
    assert_false(pty_find(pty, "▼", NULL, NULL));
    pty_keys(pty, " ");
    pty_expect(pty, "▼");
    pty_free(pty);
}

TEST(goals_and_deadly_things_are_marked_only_while_they_are_so)
{
    Pty *pty = open_board("", WIN_ROW "SKULL IS DEFEAT . . . baba | . | skull . flag", window(1));
    pty_expect(pty, "✦  wins");
    pty_expect(pty, "!  deadly");
    pty_free(pty);

    pty = open_board("",
                     "BABA IS YOU | LAVA IS HOT | SKULL IS DEFEAT AND FLOAT | skull lava flag baba",
                     window(1));
    assert_false(pty_find(pty, "✦", NULL, NULL) || pty_find(pty, "!", NULL, NULL));
    pty_free(pty);
}

TEST(a_covered_word_is_shown_or_announced)
{
    Pty *pty = open_board("", "BABA IS YOU | . | . MELT+baba", window(0));
    pty_expect(pty, "MELT");
    pty_free(pty);

    pty = open_board("", "BABA IS YOU .*30 | . MELT+baba |.|.|.|.|.|.|.|.|.|.|.|.|.|.|.|.",
                     window(0));
    pty_expect(pty, "MELT under baba");
    pty_keys(pty, "l");
    pty_expect_gone(pty, "MELT under baba");
    pty_free(pty);
}

TEST(in_co_op_each_figure_is_named_and_the_awaited_are_told)
{
    int first, second, y;
    Pty *pty = open_board(
        "", "PLAYER1 IS YOU . FLAG IS WIN | PLAYER2 IS YOU | . | player1 flag . . player2 flag",
        window(1));
    pty_expect(pty, "P1");
    pty_expect(pty, "P2");
    place_of(pty, "▼", &first, &y);
    pty_keys(pty, "l");
    pty_expect(pty, "Waiting for player 2 to reach a WIN.");
    pty_keys(pty, "\t");
    pty_expect(pty, "Waiting for you to reach a WIN.");
    place_of(pty, "▼", &second, &y);
    assert_true(second > first + 20);
    pty_free(pty);
}

/* Life */

TEST(a_world_shows_its_name_and_colours_and_a_level_may_override_them)
{
    home_write(home, "p/pack.ini",
               "[pack]\npalette = accent #ff8700\n[world]\nname = Far Reach\n"
               "palette = ground #00005f, text_you #00ff00\nground = dots\nlevel = a\nlevel = b\n");
    const char *board = "[legend]\nB = text_baba\n= = text_is\nY = text_you\nb = baba\n"
                        "[map]\nB=Y....\n.......\nb......\n";
    home_write(home, "p/a.ini", board);
    char *own = xprintf("[level]\npalette = text_you #ff0000\nground = plain\n%s", board);
    home_write(home, "p/b.ini", own);
    for (int i = 0; i < 2; i++) {
        char *path = xprintf("%s/p/%c.ini", home, 'a' + i);
        Pty *pty = player_open(home, path);
        int x, y;
        place_of(pty, "Far Reach", &x, &y);
        assert_int_equal(background(pty, x, y), 208);
        place_of(pty, " YOU ", &x, &y);
        assert_int_equal(background(pty, x + 1, y), i ? 203 : 46);
        assert_int_equal(background(pty, x + 12, y), 17);
        assert_int_equal(pty_find(pty, "·", NULL, NULL), !i);
        pty_free(pty);
        free(path);
    }
    free(own);
}

#define POND WIN_ROW "baba . water water fire . flag"

TEST(the_board_stirs_after_a_key_and_then_rests)
{
    Pty *pty = open_board("", POND, window(0));
    size_t before = bytes_sent(pty) + 200;
    pty_until(pty, has_sent_more, &before, "idle motion");
    pty_listen(4000);
    pty_until(pty, has_come_to_rest, NULL, "rest");
    pty_keys(pty, "l");
    player_expect_move(pty, 1);
    before = bytes_sent(pty) + 200;
    pty_until(pty, has_sent_more, &before, "idle motion again");
    pty_free(pty);
}

TEST(over_ssh_the_board_is_still_unless_motion_is_asked_for)
{
    PtyOptions remote = {.env = ARGS("SSH_CONNECTION=::1 50000 ::1 22")};
    Pty *pty = open_board("", POND, remote);
    assert_true(stays_silent(pty));
    pty_free(pty);

    home_write(home, CONFIG, "[settings]\nidle_motion = on\n");
    pty = open_board("", POND, remote);
    size_t before = bytes_sent(pty) + 200;
    pty_until(pty, has_sent_more, &before, "idle motion");
    pty_free(pty);
}

TEST(a_win_is_celebrated_and_rings_only_if_asked_to)
{
    for (int bell = 0; bell < 2; bell++) {
        home_write(home, CONFIG, bell ? "[settings]\nbell = on\n" : "");
        Pty *pty = open_board("", WIN_ROW ". | . | . | baba flag", window(1));
        pty_keys(pty, "l");
        pty_expect(pty, " WON ");
        pty_expect(pty, "Won in 1 move");
        pty_expect_gone(pty, " WON ");
        size_t length;
        const char *output = pty_output(pty, &length);
        assert_int_equal(memchr(output, '\a', length) != NULL, bell);
        pty_free(pty);
    }
}

/* Hints */

#define UNMADE "BABA IS YOU . . . . | . | baba . WIN . . . . | . . . . . . . | . FLAG IS . . flag ."

TEST(a_hint_shows_where_and_its_marks_last_until_the_rule_is_made)
{
    Pty *pty = open_board("solution = R2URD2LD2", UNMADE, window(1));
    pty_keys(pty, "n");
    pty_expect(pty, "Hint: make FLAG IS WIN");
    assert_false(pty_find(pty, "┆", NULL, NULL));
    pty_keys(pty, "n");
    pty_expect(pty,
               "Hint: build FLAG IS WIN in row 5, columns 2 to 4, with WIN from column 3, row 3");
    pty_expect(pty, " win ");
    pty_expect(pty, "1╌");
    pty_keys(pty, "n");
    pty_expect(pty, "moves from a win");
    pty_keys(pty, "llklj");
    player_expect_move(pty, 5);
    pty_expect(pty, "┆");
    pty_keys(pty, "j");
    pty_expect(pty, "FLAG IS WIN formed");
    assert_false(pty_find(pty, "┆", NULL, NULL));
    pty_free(pty);
}

TEST(a_lost_position_is_said_on_the_first_press_and_the_authors_hint_is_kept)
{
    Pty *pty = open_board("hint = Mind the word.", UNMADE, window(0));
    pty_keys(pty, "llllln");
    pty_expect(pty, "a position that can be won");
    pty_keys(pty, "rn");
    pty_expect(pty, "Mind the word.");
    pty_free(pty);
}

TEST(a_hint_of_any_length_leaves_the_whole_board_in_view)
{
    for (int i = 0; i < 2 * COUNT_OF(WINDOWS); i++) {
        Buffer keys = {0};
        buffer_puts(&keys, "hint =");
        for (int words = i % 2 ? 50 : 20; words; words--)
            buffer_puts(&keys, " again");
        buffer_puts(&keys, " finally");
        Pty *pty = open_board(
            keys.data, "BABA IS YOU .*7 ROCK | FLAG IS WIN | baba flag | . | . | . | KEY .*9 ICE",
            window(i / 2));
        pty_keys(pty, "n");
        pty_expect(pty, "finally");
        pty_expect(pty, "Hint:");
        const char *const corners[] = {"BABA", "ROCK", "KEY", "ICE"};
        for (int j = 0; j < COUNT_OF(corners); j++)
            pty_expect(pty, corners[j]);
        pty_free(pty);
        buffer_free(&keys);
    }
}

TEST(the_key_line_says_how_to_steer_under_3d)
{
    Pty *pty = open_board("", "BABA IS 3D | baba", window(0));
    pty_expect(pty, "Up forward  Left turn  Right turn  Down hand over");
    pty_free(pty);
}

TEST(the_blanks_in_a_new_phrase_cost_no_changes_of_style)
{
    Pty *pty = open_board("", WIN_ROW "baba flag", window(0));
    pty_keys(pty, "l");
    pty_expect_output(pty, "Won with R");
    pty_free(pty);
}

TEST(a_glossary_example_plays_itself)
{
    Pty *pty = player_open(home, "first/stroll");
    pty_keys(pty, "gdefeat");
    pty_expect(pty, "DEFEAT, property");
    pty_expect(pty, "SKULL");
    pty_expect(pty, "▼");
    pty_expect_gone(pty, "▼");
    pty_keys(pty, "\025reset");
    pty_expect(pty, "wipes undo");
    pty_free(pty);
}

/* Progress */

TEST(par_is_shown_and_a_win_that_meets_it_is_marked)
{
    Pty *pty = player_open(home, "first/stroll");
    pty_expect(pty, "par 4");
    pty_keys(pty, "kjllll");
    pty_expect(pty, "6 moves. Par is 4.");
    pty_keys(pty, "rllll");
    pty_expect(pty, "That is par!");
    player_quit(pty);
    pty = player_open(home, "first/stroll");
    pty_expect(pty, "best 4★");
    pty_free(pty);
}

TEST(enter_skips_solved_levels_and_leaves_the_messages_behind)
{
    Pty *pty = player_open(home, "first/pond");
    pty_keys(pty, "llllll");
    pty_expect(pty, "You win!");
    player_quit(pty);

    pty = player_start(
        (PtyOptions){.args = ARGS("first/stroll"), .home = home, .columns = 120, .rows = 50});
    pty_expect(pty, "restart");
    pty_keys(pty, "llll");
    pty_expect(pty, "Won with R4");
    pty_keys(pty, PRESS_ENTER);
    pty_expect(pty, "First 3: The Fence");
    pty_expect(pty, "n hint");
    assert_false(pty_find(pty, "Won with", NULL, NULL));
    pty_free(pty);
}

TEST(the_header_and_the_banner_agree_after_a_reset)
{
    Pty *pty = open_board("", WIN_ROW "CLOCK IS RESET | flag baba . clock", window(0));
    pty_keys(pty, "ll");
    player_expect_move(pty, 2);
    pty_keys(pty, "h");
    pty_expect(pty, "You win! 3 moves.");
    player_expect_move(pty, 3);
    pty_free(pty);
}

#define LOOK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOK_TEST(words_are_plain_whole_text_in_every_window),
        LOOK_TEST(a_long_word_gets_a_wider_cell_or_breaks_at_its_joint),
        LOOK_TEST(nouns_properties_and_joining_words_differ_in_shape),
        LOOK_TEST(neighbouring_words_never_fuse_on_a_full_board),
        LOOK_TEST(what_is_you_is_marked_and_the_mark_changes_hands),
        LOOK_TEST(goals_and_deadly_things_are_marked_only_while_they_are_so),
        LOOK_TEST(a_covered_word_is_shown_or_announced),
        LOOK_TEST(in_co_op_each_figure_is_named_and_the_awaited_are_told),
        LOOK_TEST(a_world_shows_its_name_and_colours_and_a_level_may_override_them),
        LOOK_TEST(the_board_stirs_after_a_key_and_then_rests),
        LOOK_TEST(over_ssh_the_board_is_still_unless_motion_is_asked_for),
        LOOK_TEST(a_win_is_celebrated_and_rings_only_if_asked_to),
        LOOK_TEST(a_hint_shows_where_and_its_marks_last_until_the_rule_is_made),
        LOOK_TEST(a_lost_position_is_said_on_the_first_press_and_the_authors_hint_is_kept),
        LOOK_TEST(a_hint_of_any_length_leaves_the_whole_board_in_view),
        LOOK_TEST(the_key_line_says_how_to_steer_under_3d),
        LOOK_TEST(the_blanks_in_a_new_phrase_cost_no_changes_of_style),
        LOOK_TEST(a_glossary_example_plays_itself),
        LOOK_TEST(par_is_shown_and_a_win_that_meets_it_is_marked),
        LOOK_TEST(enter_skips_solved_levels_and_leaves_the_messages_behind),
        LOOK_TEST(the_header_and_the_banner_agree_after_a_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
