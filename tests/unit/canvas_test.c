#include "support/paper.h"
#include "support/unit.h"
#include "term/key.h"

TEST(control_codes_never_reach_a_glyph)
{
    Ui ui = paper_begin(20, 1, DEPTH_NONE, true);
    ui_text(&ui, 0, 0, 20, INK_TEXT, "a\033[2J\a\xc2\x9b\xff\xe2\x80\xae\tz");
    assert_string_equal(paper_row(&ui, 0), "a?[2J???? z");
}

TEST(ascii_keeps_the_columns_and_the_punctuation)
{
    Ui ui = paper_begin(20, 1, DEPTH_NONE, false);
    assert_int_equal(ui_text(&ui, 0, 0, 20, INK_TEXT, "é羊“x” — y"), 10);
    assert_string_equal(paper_row(&ui, 0), "???\"x\" - y");
}

TEST(half_a_wide_character_is_never_left)
{
    Ui ui = paper_begin(5, 1, DEPTH_NONE, true);
    ui_text(&ui, 0, 0, 9, INK_TEXT, "羊羊羊");
    assert_string_equal(paper_row(&ui, 0), "羊羊");
    ui_text(&ui, 1, 0, 2, INK_TEXT, "ab");
    assert_string_equal(paper_row(&ui, 0), " ab");
}

TEST(long_text_ends_in_an_ellipsis)
{
    Ui ui = paper_begin(20, 1, DEPTH_NONE, true);
    assert_int_equal(ui_text(&ui, 0, 0, 6, INK_TEXT, "abcdefg"), 6);
    assert_string_equal(paper_row(&ui, 0), "abcde…");
}

TEST(colours_round_to_the_fixed_part_of_the_palette)
{
    assert_int_equal(colour_nearest(RGB(0x000000)), 16);
    assert_int_equal(colour_nearest(RGB(0xff8700)), 208);
    assert_int_equal(colour_nearest(RGB(0x1b1c21)), 234);
    assert_int_equal(colour_nearest(RGB(0xffffff)), 231);
}

TEST(every_key_name_reads_back)
{
    char name[KEY_NAME];
    for (Key key = K_RIGHT; key < K_F1 + 12; key++) {
        assert_int_equal(key_parse(key_text(key, name)), key);
        assert_int_equal(key_parse(key_text(KEY_CTRL | KEY_SHIFT | key, name)),
                         KEY_CTRL | KEY_SHIFT | key);
    }
    for (Key key = ' '; key <= '~'; key++)
        assert_int_equal(key_parse(key_text(key, name)), key);
}

TEST(key_names_are_read_as_people_write_them)
{
    assert_int_equal(key_parse("CTRL+R"), KEY_CTRL | 'r');
    assert_int_equal(key_parse("shift-a"), 'A');
    assert_int_equal(key_parse("escape"), K_ESCAPE);
    assert_int_equal(key_parse("é"), 0xe9);
    assert_int_equal(key_parse("Ctrl-"), K_NONE);
    assert_int_equal(key_parse("Banana"), K_NONE);
    assert_int_equal(key_parse(""), K_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(control_codes_never_reach_a_glyph),
        cmocka_unit_test(ascii_keeps_the_columns_and_the_punctuation),
        cmocka_unit_test(half_a_wide_character_is_never_left),
        cmocka_unit_test(long_text_ends_in_an_ellipsis),
        cmocka_unit_test(colours_round_to_the_fixed_part_of_the_palette),
        cmocka_unit_test(every_key_name_reads_back),
        cmocka_unit_test(key_names_are_read_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
