#include <string.h>

#include "format/library.h"
#include "support/unit.h"

#define FOLDER "tests/compat/pack-1"

/* Checks the worlds and their levels, or the first error. */
static void expect_pack(const char *text, const char *expected)
{
    Diagnostics diagnostics = {0};
    Pack *pack = pack_parse(FOLDER, text, strlen(text), &diagnostics);
    char *error = diagnostics_first_error(&diagnostics, "");
    Buffer out = {0};
    buffer_puts(&out, pack ? pack->name : error);
    for (int w = 0; pack && w < pack->world_count; w++) {
        const PackWorld *world = &pack->worlds[w];
        buffer_printf(&out, " [%s]", world->name);
        for (int i = world->first; i < world->first + world->count; i++) {
            assert_int_equal(pack->levels[i].world, w);
            buffer_printf(&out, " %s", pack->levels[i].id);
        }
    }
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
    free(error);
    pack_free(pack);
    diagnostics_free(&diagnostics);
}

TEST(version_one_still_reads)
{
    Diagnostics diagnostics = {0};
    Pack *pack = pack_load(FOLDER "/", &diagnostics);
    assert_int_equal(diagnostics.count, 0);
    assert_string_equal(pack->id, "pack-1");
    assert_string_equal(pack->name, "Version One");
    assert_string_equal(pack->author, "isyou");
    assert_string_equal(pack->description, "Two worlds of one level each.");
    assert_int_equal(pack->order, 5);
    assert_int_equal(pack->world_count, 2);
    assert_string_equal(pack->worlds[0].description, "It comes first because it is listed first.");
    assert_string_equal(pack->worlds[1].name, "Together");
    assert_string_equal(pack->levels[0].path, FOLDER "/supper.ini");
    assert_string_equal(pack->levels[1].id, "more/pair");
    pack_free(pack);
}

TEST(a_pack_that_lists_nothing_takes_its_folder)
{
    expect_pack("", "pack-1 [] supper [more] more/pair");
    expect_pack("[pack]\nname = N\033\n", "N? [] supper [more] more/pair");
}

TEST(levels_keep_their_order_and_empty_worlds_vanish)
{
    expect_pack("[pack]\nlevel = z\n[world]\nname = None\n[World]\nlevel: .\\b\\c.INI\nlevel = a\n"
                "name = Late\n[world]\n",
                "pack-1 [] z [Late] b/c a");
}

TEST(mistakes_are_errors)
{
    expect_pack("[pack]\nlevel = a/../../b\n",
                ":2:9: level is 'a/../../b'; expected a file inside the pack's folder");
    expect_pack("[pack]\nlevel = /b\n",
                ":2:9: level is '/b'; expected a file inside the pack's folder");
    expect_pack("[pack]\nlevel = a\nlevel = a.ini\n",
                ":3:9: 'a.ini' is already on line 2; expected each level once");
    expect_pack("[pack]\nformat = 2\n",
                ":2:10: format 2 needs a newer isyou; this one reads format 1");
}

TEST(a_pack_has_a_limit)
{
    Buffer text = {0};
    buffer_puts(&text, "[pack]\n");
    for (int i = 0; i <= MAX_PACK_LEVELS; i++)
        buffer_printf(&text, "level = %d\n", i);
    expect_pack(text.data, ": too many levels; the limit is 10000");
    buffer_free(&text);
}

TEST(shipped_names_resolve_unless_a_path_exists)
{
    const char *const cases[][2] = {{"pack-1", FOLDER},
                                    {"pack-1/supper", FOLDER "/supper.ini"},
                                    {"./pack-1", "./pack-1"},
                                    {"tests", "tests"},
                                    {"nothing", "nothing"}};
    setenv("ISYOU_LEVELS", "tests/compat", 1);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *path = library_resolve(cases[i][0]);
        assert_string_equal(path, cases[i][1]);
        free(path);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_one_still_reads),
        cmocka_unit_test(a_pack_that_lists_nothing_takes_its_folder),
        cmocka_unit_test(levels_keep_their_order_and_empty_worlds_vanish),
        cmocka_unit_test(mistakes_are_errors),
        cmocka_unit_test(a_pack_has_a_limit),
        cmocka_unit_test(shipped_names_resolve_unless_a_path_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
