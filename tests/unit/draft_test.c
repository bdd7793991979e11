/* Writing level files: what is kept, and how new lines look. */
#include <string.h>

#include "format/draft.h"
#include "format/pack.h"
#include "format/thing.h"
#include "support/unit.h"
#include "util/file.h"

static Draft *parse(const char *text)
{
    Diagnostics diagnostics = {0};
    Draft *draft = draft_parse(text, strlen(text), &diagnostics);
    if (!draft)
        fail_msg("%s", diagnostics_first_error(&diagnostics, "level"));
    diagnostics_free(&diagnostics);
    return draft;
}

static void add(Draft *draft, int x, int y, const char *name)
{
    Thing thing;
    Buffer error = {0};
    assert_true(thing_parse(name, &draft->lexicon, &thing, &error));
    Stack *cell = grid_at(&draft->grid, x, y);
    *cell = stack_push(&draft->stacks, *cell, thing);
}

static void resize(Draft *draft, int width, int height)
{
    Grid grid = grid_part(&draft->grid, 0, 0, width, height);
    grid_free(&draft->grid);
    draft->grid = grid;
}

/* Frees the draft. */
static void expect_text(Draft *draft, const char *expected)
{
    Buffer text = {0};
    draft_write(&text, draft);
    assert_string_equal(text.data, expected);
    draft_free(parse(text.data));
    buffer_free(&text);
    draft_free(draft);
}

static int round_trip_folder(const char *folder)
{
    Listing listing;
    int count = 0;
    folder_list(folder, &listing);
    for (int i = 0; i < listing.count; i++) {
        char *path = path_join(folder, listing.names[i]);
        Buffer bytes = {0};
        if (path_is_level(path)) {
            assert_int_equal(file_read(path, MAX_FILE_SIZE, &bytes), 0);
            expect_text(parse(bytes.data), bytes.data);
            count++;
        }
        count += round_trip_folder(path);
        buffer_free(&bytes);
        free(path);
    }
    listing_free(&listing);
    return count;
}

TEST(a_spawn_point_is_written_out_only_once_it_changes)
{
    Draft *draft = parse("[legend]\n1 = spawn1\n2 = spawn2\n[map]\n1...\n2...\n");
    *grid_at(&draft->grid, 3, 1) = EMPTY_STACK;
    expect_text(draft, "[legend]\n1 = spawn1\n2 = spawn2\nB = text_player2\n= = text_is\n"
                       "Y = text_you\n[map]\n1...\nB=Y.\n");
}

TEST(every_shipped_level_is_written_back_byte_for_byte)
{
    assert_true(round_trip_folder("levels") > 0);
}

TEST(odd_styles_are_written_back_byte_for_byte)
{
    static const char *const FILES[] = {
        "[map]\n.",
        "\xEF\xBB\xBF[Level]\r\nName: A ; why\r\n\r\n[LEGEND]\r\nb=BABA\r\n[map]\r\nb.\r\n",
        "[map]\r.b\r[legend]\rb = baba\r",
        "Prose.\n  [map]\n    ab \n\n\tba\n  [legend]\n  a = rock\n  b = rock\n  c = keke\n\n\n",
        "[level]\nsolution = RR\n  UU\nmood = odd\nname = a\nname = b\n[notes]\nx\n[map]\n.\n",
        ("[legend]\n; = rock\n# = wall\n\xE2\x9D\xA4\xEF\xB8\x8F = love\n"
         "[map]\n;#\xE2\x9D\xA4\xEF\xB8\x8F\n"),
    };
    for (int i = 0; i < COUNT_OF(FILES); i++)
        expect_text(parse(FILES[i]), FILES[i]);
}

TEST(a_new_level_gets_mnemonic_glyphs)
{
    static const char *const ROWS[][5] = {
        {"text_baba", "text_is", "text_you", "text_stop", "text_skull"},
        {"text_box", "box", "baba", "wall", "skull"},
        {"belt", "belt:up", "text_win", "player2", "tile"},
    };
    Draft *draft = draft_new(6, 3);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 5; x++)
            add(draft, x, y, ROWS[y][x]);
    add(draft, 4, 2, "flag");
    keys_set(&draft->keys, "name", "Fresh");
    expect_text(draft, "[level]\nname = Fresh\n\n[legend]\n"
                       "b = baba\no = box\ns = skull\ne = belt\n^ = belt:up\n# = wall\n"
                       "2 = player2\nB = text_baba\nO = text_box\nS = text_skull\n"
                       "= = text_is\nY = text_you\n! = text_win\nT = text_stop\nf = tile, flag\n"
                       "\n[map]\nB=YTS.\nOob#s.\ne^!2f.\n");
}

TEST(a_change_touches_only_its_own_lines)
{
    Draft *draft = parse("; top\r\n[level]\r\n  Name   : Old ; keep\r\n  mood = odd\r\n\r\n"
                         "[legend]\r\n  r = rose ; pretty\r\n  q = rose\r\n  z = keke\r\n; end\r\n"
                         "[map]\r\n  rq. \r\n\r\n  ...");
    add(draft, 2, 0, "rock");
    add(draft, 0, 1, "keke");
    keys_set(&draft->keys, "name", "New ; really");
    keys_set(&draft->keys, "solution", "R2");
    expect_text(draft, "; top\r\n[level]\r\n  Name   : \"New ; really\" ; keep\r\n  mood = odd\r\n"
                       "  solution = R2\r\n\r\n"
                       "[legend]\r\n  r = rose ; pretty\r\n  q = rose\r\n  z = keke\r\n"
                       "  o = rock\r\n; end\r\n[map]\r\n  rqo \r\n\r\n  z..");
}

TEST(a_changed_key_loses_its_repeats_and_continuations)
{
    Draft *draft =
        parse("[level]\nhint = a\nsolution = R\n  U\nhint = b\n  c\nname =\nauthor= ; who?\n"
              "[map]\n.\n");
    keys_set(&draft->keys, "hint", "");
    keys_set(&draft->keys, "solution", "D");
    keys_set(&draft->keys, "name", "N");
    keys_set(&draft->keys, "author", "A");
    expect_text(draft, "[level]\nsolution = D\nname = N\nauthor= A ; who?\n[map]\n.\n");
}

TEST(missing_sections_are_added)
{
    Draft *draft = parse("; note\n[map]\n..\n");
    add(draft, 1, 0, "rock");
    keys_set(&draft->keys, "name", "N");
    expect_text(draft, "; note\n[level]\nname = N\n\n[legend]\nr = rock\n\n[map]\n.r\n");
}

TEST(rows_come_and_go)
{
    static const char LEVEL[] = "[map]\n r.\n .r\n\n[legend]\nr = rock\n";
    Draft *draft = parse(LEVEL);
    resize(draft, 3, 4);
    add(draft, 2, 3, "rock");
    expect_text(draft, "[map]\n r..\n .r.\n ...\n ..r\n\n[legend]\nr = rock\n");
    draft = parse(LEVEL);
    resize(draft, 1, 1);
    expect_text(draft, "[map]\n r\n\n[legend]\nr = rock\n");
}

TEST(a_noun_with_no_object_is_declared)
{
    Draft *draft = draft_new(2, 1);
    lexicon_add(&draft->lexicon, "cat", false);
    add(draft, 0, 0, "text_cat");
    add(draft, 1, 0, "text_wobble:inert:up");
    expect_text(draft, "[level]\n\n[legend]\nc = cat\nC = text_cat\nW = text_wobble:inert:up\n"
                       "\n[map]\nCW\n");
}

TEST(thousands_of_stacks_read_back)
{
    Draft *draft = draft_new(60, 60);
    for (int i = 0; i < 60 * 60; i++) {
        Thing things[] = {{.kind = object_kind((Word)(FIRST_NOUN + i % 60))},
                          {.kind = text_kind((Word)(1 + i / 60)), .facing = i % 4}};
        draft->grid.cells[i] = stack_of(&draft->stacks, things, 2);
    }
    Buffer text = {0};
    draft_write(&text, draft);
    Draft *again = parse(text.data);
    for (int i = 0; i < 60 * 60; i++) {
        Thing ours[MAX_STACK], theirs[MAX_STACK];
        stack_things(&draft->stacks, draft->grid.cells[i], ours);
        assert_int_equal(stack_things(&again->stacks, again->grid.cells[i], theirs), 2);
        assert_memory_equal(ours, theirs, 2 * sizeof(Thing));
    }
    draft_free(again);
    draft_free(draft);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_level_is_written_back_byte_for_byte),
        cmocka_unit_test(odd_styles_are_written_back_byte_for_byte),
        cmocka_unit_test(a_new_level_gets_mnemonic_glyphs),
        cmocka_unit_test(a_change_touches_only_its_own_lines),
        cmocka_unit_test(a_changed_key_loses_its_repeats_and_continuations),
        cmocka_unit_test(missing_sections_are_added),
        cmocka_unit_test(rows_come_and_go),
        cmocka_unit_test(a_noun_with_no_object_is_declared),
        cmocka_unit_test(thousands_of_stacks_read_back),
        cmocka_unit_test(a_spawn_point_is_written_out_only_once_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
