/* Key bindings, the config file and the save format. */
#include <string.h>

#include "format/level_file.h"
#include "play/session.h"
#include "store/attempt.h"
#include "store/config.h"
#include "support/home.h"
#include "support/unit.h"
#include "util/file.h"

#define HEADER "[save]\nformat = 1\nboard = 00000000000000ab\n"

static Buffer compat(const char *name)
{
    Buffer text = {0};
    char *path = path_join("tests/compat", name);
    assert_int_equal(file_read(path, MAX_FILE_SIZE, &text), 0);
    free(path);
    return text;
}

/* `mistake` is part of the one message expected, or NULL if there should be none. */
static Config parsed(const char *text, const char *mistake)
{
    Config config;
    Diagnostics diagnostics = {0};
    config_parse(&config, text, strlen(text), &diagnostics);
    assert_int_equal(diagnostics.count, mistake != NULL);
    if (mistake && !strstr(diagnostics.items[0].message, mistake))
        fail_msg("%s", diagnostics.items[0].message);
    diagnostics_free(&diagnostics);
    return config;
}

static void assert_moves(const Save *save, const char *expected)
{
    Buffer text = {0};
    moves_format(&text, save->moves.moves, save->moves.count);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

TEST(no_two_controls_share_a_usual_key)
{
    const ControlInfo *tables[] = {CONTROLS, EDIT_CONTROLS};
    for (int i = 0; i < COUNT_OF(tables); i++) {
        Bindings keys;
        bindings_reset(&keys, tables[i]);
        for (int control = 0; control < keys.count; control++)
            for (const Key *key = tables[i][control].usual; *key; key++)
                assert_int_equal(bindings_find(&keys, *key), control);
    }
}

TEST(every_control_can_be_rebound)
{
    for (Control control = 0; control < DO_NOTHING; control++) {
        char *text = xprintf("[keys]\n%s = F9\n", CONTROLS[control].name);
        Config config = parsed(text, NULL);
        assert_int_equal(bindings_find(&config.keys, K_F1 + 8), control);
        assert_int_equal(bindings_find(&config.keys, CONTROLS[control].usual[0]), DO_NOTHING);
        assert_int_equal(bindings_find(&config.editor_keys, K_F1 + 8), EDIT_NOTHING);
        free(text);
    }
    for (EditControl control = 0; control < EDIT_NOTHING; control++) {
        char *text = xprintf("[editor]\n%s = F9\n", EDIT_CONTROLS[control].name);
        Config config = parsed(text, NULL);
        assert_int_equal(bindings_find(&config.editor_keys, K_F1 + 8), control);
        assert_int_equal(bindings_find(&config.keys, K_F1 + 8), DO_NOTHING);
        free(text);
    }
}

TEST(keys_can_be_swapped_listed_and_removed)
{
    Config config =
        parsed("[keys]\nundo = r, Z ,\nrestart = z\nhint = \"; #\"\nquit = none\n", NULL);
    assert_int_equal(bindings_find(&config.keys, 'r'), DO_UNDO);
    assert_int_equal(bindings_find(&config.keys, 'Z'), DO_UNDO);
    assert_int_equal(bindings_find(&config.keys, ','), DO_UNDO);
    assert_int_equal(bindings_find(&config.keys, 'z'), DO_RESTART);
    assert_int_equal(bindings_find(&config.keys, ';'), DO_HINT);
    assert_int_equal(bindings_find(&config.keys, 'q'), DO_NOTHING);
}

TEST(a_line_with_a_mistake_is_named_and_has_no_effect)
{
    const char *const cases[][2] = {
        {"[keys]\nundo = F5 Banana\n", "no key is called 'Banana'"},
        {"[keys]\nhint = F6\nundo = F6\n", "already a key for hint"},
        {"[keys]\nundo = 1 2 3 4 5 6 7 8 9\n", "at most 8"},
        {"[keys]\nundoo = F5\n", "did you mean 'undo'"},
        {"[keys]\nundo = ;\n", "double quotes"},
        {"[settings]\ntheme = mauve\n", "expected dark, light"},
        {"[settings]\nformat = 2\ntheme = light\n", "newer isyou"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Config config = parsed(cases[i][0], cases[i][1]);
        assert_string_equal(bindings_label(&config.keys, DO_UNDO), "z");
        assert_int_equal(config.theme, THEME_DARK);
    }
}

TEST(version_1_of_the_config_file_reads)
{
    Buffer text = compat("config-1.ini");
    Config config = parsed(text.data, NULL);
    assert_int_equal(config.theme, THEME_COLOURBLIND);
    assert_true(config.ascii && !config.animation && !config.mouse);
    assert_int_equal(bindings_find(&config.keys, KEY_CTRL | 'u'), DO_UNDO);
    assert_int_equal(bindings_find(&config.keys, K_PAGE_UP), DO_ZOOM_IN);
    buffer_free(&text);
}

TEST(version_1_of_a_save_reads_and_still_fits_its_level)
{
    Buffer text = compat("save-1.save");
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_load("tests/compat/level-1.ini", &diagnostics);
    Save save;
    assert_int_equal(save_parse(&save, text.data, text.length), SAVE_GOOD);
    assert_int_equal(save.board, board_fingerprint(&file->level));
    assert_moves(&save, "R2UZYXZW");
    save_free(&save);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
}

TEST(a_save_cut_anywhere_is_damaged_or_a_true_prefix)
{
    const char whole[] = HEADER "count = 12\n[moves]\nR12\nU\n@2 L\n";
    for (size_t length = 0; length < sizeof whole; length++) {
        Save save;
        size_t missing = sizeof whole - 1 - length;
        assert_int_equal(save_parse(&save, whole, length), missing > 7 ? SAVE_DAMAGED : SAVE_GOOD);
        assert_int_equal(save.moves.count, missing > 7 ? 0 : missing > 5 ? 12 : missing ? 13 : 14);
        save_free(&save);
    }
}

static void note(void *heard, Ink ink, const char *sentence)
{
    (void)ink;
    buffer_puts(heard, sentence);
}

TEST(a_newer_save_is_left_alone)
{
    char *home = home_new();
    Buffer heard = {0};
    Store store = {.folder = xstrdup(home), .sink = {note, &heard}};
    home_write(home, "level/attempt-1.save", "[save]\nformat = 2\n");
    Attempt attempt;
    attempt_open(&attempt, &store, "level", 1);
    attempt_close(&attempt, true);
    assert_non_null(strstr(buffer_text(&heard), "newer isyou"));
    assert_int_equal(home_count(home, "level/attempt-1.save"), 1);
    store_close(&store);
    buffer_free(&heard);
    home_free(home);
}

TEST(an_attempt_keeps_seats_and_is_compacted_at_the_size_limit)
{
    char *home = home_new();
    Buffer heard = {0}, text = {0};
    Store store = {.folder = xstrdup(home), .sink = {note, &heard}};
    Attempt attempt;
    attempt_open(&attempt, &store, "level", 1);
    attempt_add(&attempt, (Move){ACT_UP, 1});
    attempt_add(&attempt, (Move){ACT_LEFT, 0});
    attempt.size = MAX_SAVE_SIZE;
    attempt_add(&attempt, (Move){ACT_LEFT, 0});
    assert_true(attempt.size < 100);
    attempt_add(&attempt, (Move){ACT_WAIT, 2});
    moves_format(&text, attempt.save.moves.moves, 4);
    attempt_close(&attempt, false);

    attempt_open(&attempt, &store, "level", 1);
    assert_moves(&attempt.save, text.data);
    attempt_close(&attempt, false);
    assert_int_equal(heard.length, 0);
    store_close(&store);
    buffer_free(&text);
    home_free(home);
}

TEST(names_stay_inside_the_store_and_apart)
{
    const char *const texts[] = {"", ".", "..", "../x", "a/b", "a_b", "a b"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        char *name = store_name(texts[i]);
        assert_true(*name && !strpbrk(name, "./"));
        for (int j = 0; j < i; j++) {
            char *other = store_name(texts[j]);
            assert_string_not_equal(name, other);
            free(other);
        }
        free(name);
    }
}

TEST(an_attempt_of_several_mebibytes_is_saved_and_read)
{
    enum { COUNT = 3 << 20 };
    char *home = home_new();
    Store store = {.folder = xstrdup(home)};
    Attempt attempt;
    attempt_open(&attempt, &store, "level", 1);
    for (int i = 0; i < COUNT; i++)
        move_list_add(&attempt.save.moves, (Move){i % 2 ? ACT_LEFT : ACT_RIGHT, 0});
    attempt.size = 0;
    attempt_add(&attempt, (Move){ACT_UP, 0});
    attempt_add(&attempt, (Move){ACT_DOWN, 0});
    assert_true(attempt.size > COUNT);
    attempt_close(&attempt, false);

    attempt_open(&attempt, &store, "level", 1);
    assert_int_equal(attempt.save.moves.count, COUNT + 2);
    assert_int_equal(attempt.save.moves.moves[COUNT + 1].action, ACT_DOWN);
    attempt_close(&attempt, false);
    assert_int_equal(store_close(&store), 0);
    home_free(home);
}

TEST(a_restart_saves_an_attempt_that_had_grown_too_long)
{
    char *home = home_new();
    Log *log = xcalloc(1, sizeof *log);
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_load("tests/screen/packs/first/stroll.ini", &diagnostics);
    Store store = {.folder = xstrdup(home), .sink = log_sink(log)};
    Session *session = session_open(file, &store, "level", store.sink);
    for (int i = 0; i < MAX_MOVE_LIST; i++)
        move_list_add(&session->attempt.save.moves, (Move){ACT_WAIT, 0});
    session_play(session, (Move){ACT_RIGHT, 0});
    assert_int_not_equal(store.error, 0);
    session_play(session, (Move){ACT_RESTART, 0});
    session_play(session, (Move){ACT_UP, 0});
    assert_int_equal(store.error, 0);
    session_close(session);

    SavedList attempts = store_list(&store, "level", SAVED_ATTEMPT);
    assert_int_equal(attempts.count, 1);
    assert_moves(&attempts.items[0].save, "U");
    saved_list_free(&attempts);
    store_close(&store);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    free(log);
    home_free(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_controls_share_a_usual_key),
        cmocka_unit_test(every_control_can_be_rebound),
        cmocka_unit_test(keys_can_be_swapped_listed_and_removed),
        cmocka_unit_test(a_line_with_a_mistake_is_named_and_has_no_effect),
        cmocka_unit_test(version_1_of_the_config_file_reads),
        cmocka_unit_test(version_1_of_a_save_reads_and_still_fits_its_level),
        cmocka_unit_test(a_save_cut_anywhere_is_damaged_or_a_true_prefix),
        cmocka_unit_test(a_newer_save_is_left_alone),
        cmocka_unit_test(an_attempt_keeps_seats_and_is_compacted_at_the_size_limit),
        cmocka_unit_test(names_stay_inside_the_store_and_apart),
        cmocka_unit_test(an_attempt_of_several_mebibytes_is_saved_and_read),
        cmocka_unit_test(a_restart_saves_an_attempt_that_had_grown_too_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
