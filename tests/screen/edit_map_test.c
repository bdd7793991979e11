/* Drawing a world in the editor. */
#include <string.h>

#include "support/home.h"
#include "support/pty.h"
#include "support/unit.h"
#include "util/file.h"

#define MAP                                                                                        \
    "[level]\nclear = 1\nparent = map\n[legend]\n1 = level:link(one):open:label(A), cursor\n"      \
    "2 = rock:link(map):hidden\n- = line:path:shown\nG = door:gate(1 level here)\n"                \
    "s = empty:says(a\\|b|c)\n[map]\n1-G2\ns...\n"

static Pty *edit(const char *home)
{
    char *path = path_join(home, "map.ini");
    Pty *pty = pty_start((PtyOptions){.home = home, .args = ARGS("edit", path)});
    pty_expect(pty, "Editing map.ini");
    free(path);
    return pty;
}

static void press(Pty *pty, const char *keys, const char *then)
{
    pty_keys(pty, keys);
    pty_expect(pty, then);
}

static void assert_file_has(const char *home, const char *name, const char *const *parts)
{
    char *text = home_read(home, name);
    for (; *parts; parts++)
        if (!strstr(text, *parts))
            fail_msg("no %s in\n%s", *parts, text);
    free(text);
}

TEST(a_world_is_drawn_from_nothing_and_played)
{
    char *home = home_new();
    Pty *pty = edit(home);
    press(pty, "*one\r", "level to one (open) + cursor");
    press(pty, "llll*two\r", "level to two (locked)");
    press(pty, ".nhhhh\r", "level to one (open) + cursor"); /* the path spares both icons */
    press(pty, "ll|many\r", "Refused");
    press(pty, "\0251 level\r", "door gate for 1 level");
    press(pty, "~", "(shown)");
    press(pty, "j\"Mind|the gate\r", "sign says \"Mind the gate\"");
    press(pty, "!", "dead link: there is no level 'one'");

    press(pty, PRESS_ESCAPE "k0>", "Editing one.ini, from map.ini");
    press(pty, "tbaba is you\rtflag is win\rt*baba *flag\rs", "Saved one.ini");
    press(pty, "q$hhhhhhhhhh>", "Editing two.ini, from map.ini");
    press(pty, "tbaba is you\rtflag is win\rt*baba *flag\rqss", "Make this folder a pack");
    press(pty, "y!", "The check finds nothing wrong");
    pty_keys(pty, "q");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);
    assert_file_has(home, "map.ini",
                    ARGS("level:link(two)", "door:gate(1 level):shown", "says(Mind|the gate)"));

    pty = pty_start((PtyOptions){.args = ARGS("replay", home, "WR R4 WR")});
    pty_expect_output(pty, "2 levels won");
    pty_free(pty);
    home_free(home);
}

TEST(editing_loses_no_part_of_a_map)
{
    char *home = home_new();
    home_write(home, "map.ini", MAP);
    home_write(home, "pack.ini", "[pack]\nstart = map\n");
    Pty *pty = edit(home);
    press(pty, "j\"\r", "empty says");
    press(pty, "k]Agl\rGs", "Saved map.ini");
    assert_file_has(home, "map.ini",
                    ARGS("clear = 1", "parent = map", "level:link(one):open:label(A), cursor",
                         "rock:link(map):hidden", "line:path:shown", "door:gate(1 level here)",
                         "empty:says(a\\|b|c)"));
    pty_free(pty);
    home_free(home);
}

TEST(a_link_is_changed_removed_and_undone)
{
    char *home = home_new();
    home_write(home, "map.ini", MAP);
    home_write(home, "deep/other.ini", MAP);
    Pty *pty = edit(home);
    press(pty, "$>", "map.ini is already open");
    press(pty, "*f", "deep/other");
    press(pty, "j\r", "rock to deep/other (hidden)");
    press(pty, "*s", "(locked)");
    press(pty, "*llong\r", "Refused");
    pty_keys(pty, "*r");
    pty_expect_gone(pty, "rock to");
    press(pty, "zzz", "rock to map (hidden)");
    pty_expect_gone(pty, "(unsaved)");
    pty_free(pty);
    home_free(home);
}

TEST(a_hang_up_inside_a_linked_level_keeps_both_files_work)
{
    char *home = home_new();
    Pty *pty = edit(home);
    press(pty, "*one\r>trock\r", "Editing one.ini, from map.ini (unsaved)");
    pty_hang_up(pty);
    assert_int_equal(pty_expect_exit(pty), 1);
    assert_file_has(home, "map.ini.unsaved", ARGS("link(one)"));
    assert_file_has(home, "one.ini.unsaved", ARGS("text_rock"));
    pty_free(pty);
    home_free(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_is_drawn_from_nothing_and_played),
        cmocka_unit_test(editing_loses_no_part_of_a_map),
        cmocka_unit_test(a_link_is_changed_removed_and_undone),
        cmocka_unit_test(a_hang_up_inside_a_linked_level_keeps_both_files_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
