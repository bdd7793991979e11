#include "support/paper.h"
#include "support/unit.h"
#include "util/alloc.h"
#include "view/log.h"
#include "view/widgets.h"

static Input press(Key key)
{
    return (Input){.type = INPUT_KEY, .key = key};
}

static const MenuItem ITEMS[] = {
    {.label = "Verbs", .heading = true},
    {.label = "pushes", .detail = "a verb"},
    {.label = "has", .key = 'h'},
    {.label = "Properties", .heading = true},
    {.label = "push"},
    {.label = "stop", .detail = "cannot be pushed"},
};

TEST(a_menu_skips_headings_and_wraps)
{
    Menu menu = {.items = ITEMS, .count = COUNT_OF(ITEMS)};
    const int expected[] = {2, 4, 5, 1};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(menu_input(&menu, press(K_DOWN)), WIDGET_CHANGED);
        assert_int_equal(menu.selected, expected[i]);
    }
    assert_int_equal(menu_input(&menu, press('h')), WIDGET_ACCEPTED);
    assert_int_equal(menu.selected, 2);
    assert_int_equal(menu_input(&menu, press('q')), WIDGET_IGNORED);
}

TEST(a_search_prefers_the_exact_word_and_may_find_nothing)
{
    Menu menu = {.items = ITEMS, .count = COUNT_OF(ITEMS), .search = SEARCH_ON_SLASH};
    for (const char *key = "/PUSH"; *key; key++)
        menu_input(&menu, press((Key)*key));
    assert_int_equal(menu.selected, 4);
    Ui ui = paper_begin(40, 8, DEPTH_256, true);
    menu_draw(&ui, canvas_area(ui.canvas), &menu);
    assert_non_null(paper_find(&ui, "stop"));
    assert_null(paper_find(&ui, "has"));

    menu_input(&menu, press('x'));
    assert_int_equal(menu.selected, -1);
    assert_int_not_equal(menu_input(&menu, press(K_ENTER)), WIDGET_ACCEPTED);
    assert_int_equal(menu_input(&menu, press(K_ESCAPE)), WIDGET_CHANGED);
    assert_int_equal(menu_input(&menu, press(K_ESCAPE)), WIDGET_CANCELLED);
}

TEST(a_click_finds_its_item_in_a_scrolled_menu)
{
    Menu menu = {.items = ITEMS, .count = COUNT_OF(ITEMS), .selected = 5};
    Ui ui = paper_begin(40, 3, DEPTH_256, true);
    menu_draw(&ui, canvas_area(ui.canvas), &menu);
    Input click = {.type = INPUT_PRESS, .button = BUTTON_LEFT, .x = 3, .y = 0};
    assert_int_equal(menu_input(&menu, click), WIDGET_IGNORED); /* a heading */
    click.y = 1;
    assert_int_equal(menu_input(&menu, click), WIDGET_ACCEPTED);
    assert_int_equal(menu.selected, 4);
}

TEST(a_line_is_edited_by_whole_characters_within_its_limit)
{
    LineInput line = {.limit = 6};
    line_set(&line, "né羊羊");
    assert_string_equal(line.text, "né羊");
    const Key keys[] = {'x', K_LEFT, K_BACKSPACE, 'o', K_DELETE, K_HOME, 'a', ' '};
    for (int i = 0; i < COUNT_OF(keys); i++)
        line_input(&line, press(keys[i]));
    assert_string_equal(line.text, "a no");
}

TEST(a_long_line_keeps_its_caret_in_view)
{
    LineInput line = {0};
    line_set(&line, "0123456789");
    Ui ui = paper_begin(8, 1, DEPTH_NONE, false);
    line_draw(&ui, canvas_area(ui.canvas), ">", &line);
    assert_string_equal(paper_row(&ui, 0), "> 56789");
    assert_int_equal(ui.canvas->caret_x, 7);
}

TEST(prose_wraps_hangs_and_scrolls)
{
    const char *text = "# Keys\nz\ttakes back a move\nEsc\tpauses\n\nunbreakablewordoflength";
    const char *rows[] = {"Keys", "z    takes back a",  "     move", "Esc  pauses",
                          "",     "unbreakablewordofl", "ength"};
    assert_int_equal(prose_height(text, 18), COUNT_OF(rows));
    Ui ui = paper_begin(18, COUNT_OF(rows), DEPTH_NONE, false);
    pager_draw(&ui, canvas_area(ui.canvas), text, NULL);
    for (int y = 0; y < COUNT_OF(rows); y++)
        assert_string_equal(paper_row(&ui, y), rows[y]);

    Pager pager = {0};
    ui = paper_begin(20, 2, DEPTH_NONE, false);
    pager_draw(&ui, canvas_area(ui.canvas), text, &pager);
    pager_input(&pager, press(K_END));
    assert_int_equal(pager.top, COUNT_OF(rows) - 2);
}

TEST(one_line_of_log_shows_only_what_is_fresh)
{
    static Log log;
    log_add(&log, INK_TEXT, "old");
    log_age(&log);
    log_add(&log, INK_TEXT, "Keke sank");
    log_add(&log, INK_TEXT, "Keke sank");
    log_add(&log, INK_TEXT, "Done");
    Ui ui = paper_begin(40, 1, DEPTH_NONE, false);
    log_draw(&ui, canvas_area(ui.canvas), &log);
    assert_string_equal(paper_row(&ui, 0), "Keke sank (x2) | Done");
}

TEST(a_dialog_shows_its_selection_in_any_window)
{
    for (int height = 0; height < 16; height++) {
        for (int width = 0; width < 50; width++) {
            Ui ui = paper_begin(width, height, DEPTH_256, true);
            Menu menu = {.items = ITEMS, .count = COUNT_OF(ITEMS), .selected = 5};
            logo_draw(&ui, canvas_area(ui.canvas));
            dialog_draw(&ui,
                        (Dialog){.title = "Title", .text = "Some words to wrap.", .menu = &menu});
            if (width >= 20 && height >= 4)
                assert_non_null(paper_find(&ui, "stop"));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_menu_skips_headings_and_wraps),
        cmocka_unit_test(a_search_prefers_the_exact_word_and_may_find_nothing),
        cmocka_unit_test(a_click_finds_its_item_in_a_scrolled_menu),
        cmocka_unit_test(a_line_is_edited_by_whole_characters_within_its_limit),
        cmocka_unit_test(a_long_line_keeps_its_caret_in_view),
        cmocka_unit_test(prose_wraps_hangs_and_scrolls),
        cmocka_unit_test(one_line_of_log_shows_only_what_is_fresh),
        cmocka_unit_test(a_dialog_shows_its_selection_in_any_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
