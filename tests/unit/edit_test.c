/* The editor's operations and history, without a screen. */
#include <string.h>

#include "edit/paint.h"
#include "edit/typed_words.h"
#include "edit/work.h"
#include "format/thing.h"
#include "support/unit.h"

static Work work;

static int close_work(void **state)
{
    (void)state;
    work_free(&work);
    return 0;
}

static void open_text(const char *text)
{
    Diagnostics diagnostics = {0};
    Draft *draft = draft_parse(text, strlen(text), &diagnostics);
    assert_non_null(draft);
    assert_true(work_open(&work, draft));
    diagnostics_free(&diagnostics);
}

static void open_blank(int width, int height)
{
    assert_true(work_open(&work, draft_new(width, height)));
}

static Brush brush(PaintMode mode, const char *name)
{
    Brush brush = {.mode = mode, .rules = work.file->level.rules};
    Thing thing;
    Buffer error = {0};
    if (name) {
        assert_true(thing_parse(name, &work.draft->lexicon, &thing, &error));
        brush.stack = stack_push(&work.draft->stacks, EMPTY_STACK, thing);
    }
    return brush;
}

static void expect_map(const char *rows)
{
    assert_true(work_commit(&work));
    assert_string_equal(strstr(work.text.data, "[map]\n") + strlen("[map]\n"), rows);
}

static void paint_first_cell(PaintMode mode, const char *name, const char *expected)
{
    paint_cell(work.draft, brush(mode, name), (Point){0, 0});
    assert_true(work_commit(&work));
    Buffer names = {0};
    const Level *level = &work.file->level;
    for (int i = 0; i < level->thing_count; i++) {
        buffer_puts(&names, i ? " " : "");
        thing_format(&names, &level->lexicon, level->things[i]);
    }
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
}

TEST(shapes)
{
    open_blank(7, 5);
    paint_box(work.draft, brush(PAINT_ADD, "wall"), rect_between((Point){4, 3}, (Point){0, 0}));
    expect_map("#####..\n#...#..\n#...#..\n#####..\n.......\n");
    paint_flood(work.draft, brush(PAINT_REPLACE, "water"), (Point){2, 2});
    expect_map("#####..\n#~~~#..\n#~~~#..\n#####..\n.......\n");
    paint_line(work.draft, brush(PAINT_REPLACE, "rock"), (Point){6, 4}, (Point){0, 1});
    expect_map("#####..\nrr~~#..\n#~rr#..\n####rr.\n......r\n");
    paint_block(work.draft, brush(PAINT_CLEAR, NULL), (Rect){3, -2, 20, 20});
    expect_map("###....\nrr~....\n#~r....\n###....\n.......\n");
}

TEST(a_flood_does_not_cross_corners_or_run_for_ever)
{
    open_text("[legend]\n# = wall\n[map]\n.#.\n#..\n");
    paint_flood(work.draft, brush(PAINT_CLEAR, NULL), (Point){2, 0});
    paint_flood(work.draft, brush(PAINT_ADD, "rock"), (Point){2, 0});
    expect_map(".#r\n#rr\n");
}

TEST(stacks_and_facing)
{
    open_blank(1, 1);
    paint_first_cell(PAINT_TURN, NULL, "");
    paint_first_cell(PAINT_ADD, "tile", "tile");
    paint_first_cell(PAINT_ADD, "keke", "tile keke");
    paint_first_cell(PAINT_TURN, NULL, "tile keke:down");
    paint_first_cell(PAINT_MARK, NULL, "tile keke:down");
    paint_first_cell(PAINT_REORDER, NULL, "keke:down tile");
    paint_first_cell(PAINT_REMOVE, NULL, "keke:down");
    paint_first_cell(PAINT_REPLACE, "text_is", "text_is");
}

TEST(a_kitchen_cell_has_a_floor_and_one_thing)
{
    open_text("[level]\nrules = kitchen\n[map]\n.\n");
    paint_first_cell(PAINT_REPLACE, "tomato", "tomato");
    paint_first_cell(PAINT_REPLACE, "floor_you", "floor_you tomato");
    paint_first_cell(PAINT_ADD, "egg", "floor_you egg");
    paint_first_cell(PAINT_MARK, NULL, "floor_you egg:cut");
    paint_first_cell(PAINT_MARK, NULL, "floor_you egg:cooked");
    paint_first_cell(PAINT_MARK, NULL, "floor_you egg:cut:cooked");
    paint_first_cell(PAINT_REPLACE, "floor_win", "floor_win egg:cut:cooked");
    paint_first_cell(PAINT_REPLACE, "knife", "floor_win knife");
    paint_first_cell(PAINT_MARK, NULL, "floor_win knife:cooked");
    paint_first_cell(PAINT_MARK, NULL, "floor_win knife");
    paint_first_cell(PAINT_REPLACE, "wall", "wall");
    paint_first_cell(PAINT_MARK, NULL, "wall");
    paint_first_cell(PAINT_REPLACE, "floor_hot", "floor_hot");
}

TEST(pasting_leaves_what_is_under_gaps)
{
    open_text("[legend]\nr = rock\n# = wall\n[map]\nr.##\n.r##\n");
    Grid clip = grid_part(&work.draft->grid, 0, 0, 2, 2);
    paint_grid(work.draft, brush(PAINT_REPLACE, NULL), &clip, (Point){2, 0});
    expect_map("r.r#\n.r#r\n");
    paint_grid(work.draft, brush(PAINT_REPLACE, NULL), &clip, (Point){0, 1});
    expect_map("r.r#\nrr#r\n");
    grid_free(&clip);
}

TEST(resizing)
{
    open_text("[legend]\na = rock\nb = keke\nc = flag\nd = wall\n[map]\nab\ncd\n");
    splice_column(work.draft, 1, 1);
    splice_row(work.draft, 0, 1);
    expect_map("...\na.b\nc.d\n");
    splice_column(work.draft, 0, -1);
    splice_row(work.draft, 2, -1);
    expect_map("..\n.b\n");
    reshape(work.draft, (Rect){1, 1, 3, 2});
    expect_map("b..\n...\n");
}

static void lay_sentence(TypedWords sentence, const char *expected_problem)
{
    TypingError error = {0};
    Grid tiles = sentence_tiles(work.draft, sentence, &error);
    assert_string_equal(buffer_text(&error.reason), expected_problem);
    paint_grid(work.draft, brush(PAINT_REPLACE, NULL), &tiles, (Point){0, 0});
    grid_free(&tiles);
    buffer_free(&error.reason);
}

TEST(sentences)
{
    open_blank(5, 3);
    lay_sentence((TypedWords){.text = " Baba text_IS  you . *baba:up"}, "");
    expect_map("B=Y.b\n.....\n.....\n");
    lay_sentence((TypedWords){.text = "rock pussh win", .downwards = true},
                 "'pussh' is unknown: did you mean 'push'?");
    expect_map("R=Y.b\n.....\n!....\n");
    assert_int_equal(work.draft->lexicon.count, 0);
    lay_sentence((TypedWords){.text = "dragon", .adds_nouns = true}, "");
    expect_map("D=Y.b\n.....\n!....\n");
    assert_non_null(strstr(work.text.data, "d = dragon\n"));
}

TEST(undo_and_redo_walk_through_commits)
{
    static const char START[] = "; mine\n[legend]\nr = rock\n[map]\nr..\n";
    open_text(START);
    assert_true(work_commit(&work));
    assert_false(work_undo(&work));

    paint_cell(work.draft, brush(PAINT_ADD, "keke"), (Point){1, 0});
    assert_true(work_try(&work));
    paint_cell(work.draft, brush(PAINT_ADD, "keke"), (Point){2, 0});
    expect_map("rkk\n");
    keys_set(&work.draft->keys, "name", "Two");
    assert_true(work_commit(&work));

    assert_true(work_undo(&work));
    assert_string_equal(work.file->name, "");
    assert_true(work_undo(&work));
    assert_string_equal(work.text.data, START);
    assert_true(work_redo(&work) && work_redo(&work));
    assert_string_equal(work.file->name, "Two");
    assert_false(work_redo(&work));

    assert_true(work_undo(&work));
    splice_row(work.draft, 0, 1);
    expect_map("...\nrkk\n");
    assert_false(work_redo(&work));
}

TEST(a_change_that_no_file_could_hold_is_refused)
{
    open_text("[legend]\nB = text_baba\n[map]\nB\n");
    keys_set(&work.draft->keys, "rules", "kitchen");
    assert_false(work_commit(&work));
    assert_non_null(strstr(work.refusal, "no word tiles"));
    reshape(work.draft, (Rect){0, 0, MAX_SIDE + 1, 1});
    assert_false(work_commit(&work));
    assert_non_null(strstr(work.refusal, "255"));
    expect_map("B\n");
    assert_false(work_undo(&work));
}

TEST(history_is_bounded)
{
    open_blank(MAX_SIDE, MAX_SIDE);
    int fit = HISTORY_BYTES / (MAX_SIDE * MAX_SIDE * sizeof(Stack));
    for (int i = 0; i < fit + 3; i++) {
        paint_cell(work.draft, brush(PAINT_ADD, "rock"), (Point){i, 0});
        assert_true(work_commit(&work));
    }
    assert_int_equal(work.version_count, fit);
    assert_true(work_undo(&work));
    assert_int_equal(work.file->level.thing_count, fit + 2);
}

TEST(unused_glyphs_stay_until_they_are_pruned)
{
    open_text("[legend]\nr = rock\n; mine\nk = keke\nc = cat\nC = text_cat\n[map]\nrkC\n");
    paint_cell(work.draft, brush(PAINT_CLEAR, NULL), (Point){0, 0});
    expect_map(".kC\n");
    assert_non_null(strstr(work.text.data, "r = rock"));
    work.draft->pruned = true;
    assert_true(work_commit(&work));
    assert_string_equal(work.text.data,
                        "[legend]\n; mine\nk = keke\nC = text_cat\nc = cat\n[map]\n.kC\n");
    assert_true(work_undo(&work));
    assert_non_null(strstr(work.text.data, "r = rock"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(shapes, close_work),
        cmocka_unit_test_teardown(a_flood_does_not_cross_corners_or_run_for_ever, close_work),
        cmocka_unit_test_teardown(stacks_and_facing, close_work),
        cmocka_unit_test_teardown(a_kitchen_cell_has_a_floor_and_one_thing, close_work),
        cmocka_unit_test_teardown(pasting_leaves_what_is_under_gaps, close_work),
        cmocka_unit_test_teardown(resizing, close_work),
        cmocka_unit_test_teardown(sentences, close_work),
        cmocka_unit_test_teardown(undo_and_redo_walk_through_commits, close_work),
        cmocka_unit_test_teardown(a_change_that_no_file_could_hold_is_refused, close_work),
        cmocka_unit_test_teardown(history_is_bounded, close_work),
        cmocka_unit_test_teardown(unused_glyphs_stay_until_they_are_pruned, close_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
