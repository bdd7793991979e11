/* Any terminal, in any locale, through whatever may befall it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "support/player.h"
#include "util/clock.h"
#include "util/file.h"

static const char UNKNOWN[] = "no-such-terminal";
static const char *const TERMS[] = {"xterm-256color", "linux", "vt100", UNKNOWN};
static const char *const LOCALES[] = {"C.UTF-8", "C"};

static void assert_ascii(Pty *pty)
{
    for (const char *byte = pty_output(pty, NULL); *byte; byte++)
        assert_true((unsigned char)*byte < 0x80);
}

static void resize_suspend_and_hang_up(const char *term, const char *locale)
{
    char *home = home_new();
    PtyOptions options = {.args = ARGS("first"), .term = term, .locale = locale, .home = home};
    const char *const *lenient = ARGS("LSAN_OPTIONS=detect_leaks=0");
    if (strcmp(term, UNKNOWN) == 0) /* ncurses leaks a block when it finds no entry */
        options.env = lenient;
    Pty *pty = player_start(options);
    pty_expect(pty, "FLAG IS WIN");
    pty_keys(pty, PRESS_RIGHT);
    player_expect_move(pty, 1);

    pty_resize(pty, 120, 40);
    pty_expect_at(pty, 1, 39, "Arrows move");
    pty_resize(pty, 14, 4);
    pty_expect(pty, "small");
    pty_resize(pty, 80, 24);
    pty_expect_at(pty, 1, 23, "Arrows move");

    pty_keys(pty, PRESS_SUSPEND);
    pty_expect_stopped(pty);
    pty_expect_sane(pty);
    pty_resize(pty, 100, 30);
    pty_continue(pty);
    pty_expect_at(pty, 1, 29, "Arrows move");
    pty_keys(pty, PRESS_RIGHT);
    player_expect_move(pty, 2);
    if (strcmp(locale, "C") == 0)
        assert_ascii(pty);

    pty_hang_up(pty);
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);

    pty = player_start(options);
    player_expect_move(pty, 2);
    pty_keys(pty, "ll");
    pty_expect(pty, "You win!");
    player_quit(pty);
    home_free(home);
}

TEST(every_terminal_plays_through_resize_suspend_and_hang_up)
{
    for (int i = 0; i < COUNT_OF(TERMS); i++)
        for (int j = 0; j < COUNT_OF(LOCALES); j++)
            resize_suspend_and_hang_up(TERMS[i], LOCALES[j]);
}

static void play_by_lines(PtyOptions options)
{
    char *home = home_new();
    options.home = home;
    Pty *pty = player_start(options);
    pty_expect_output(pty, "Rules: BABA IS YOU, FLAG IS WIN.");
    pty_keys(pty, "r\r");
    pty_expect_output(pty, "Baba moved right to column 2, row 3.");
    pty_resize(pty, 100, 30);
    pty_keys(pty, PRESS_SUSPEND);
    pty_expect_stopped(pty);
    pty_expect_sane(pty);
    pty_continue(pty);
    pty_keys(pty, PRESS_RIGHT "\r");
    pty_expect_output(pty, "Baba moved right to column 3, row 3.");
    assert_null(strchr(pty_output(pty, NULL), '\033'));
    assert_ascii(pty);
    pty_hang_up(pty);
    pty_expect_exit(pty);
    pty_free(pty);

    pty = player_start(options);
    pty_keys(pty, "r2\rquit\r");
    pty_expect_output(pty, "You win! 4 moves.");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);
    home_free(home);
}

TEST(a_dumb_terminal_plays_line_by_line)
{
    for (int i = 0; i < COUNT_OF(LOCALES); i++)
        play_by_lines((PtyOptions){.args = ARGS("first"), .term = "dumb", .locale = LOCALES[i]});
    play_by_lines((PtyOptions){.args = ARGS("first"), .env = ARGS("TERM")});
    play_by_lines((PtyOptions){.args = ARGS("--plain", "first")});
}

TEST(every_way_out_leaves_the_terminal_sane)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(signals); i++) {
        Pty *pty = player_open(NULL, "first");
        pty_keys(pty, "g");
        pty_expect(pty, "Glossary");
        pty_signal(pty, signals[i]);
        assert_int_equal(pty_expect_exit(pty), 0);
        pty_expect_sane(pty);
        pty_free(pty);
    }
}

TEST(a_crash_leaves_the_terminal_sane_too)
{
    Pty *pty = player_open(NULL, "first");
    pty_expect(pty, "restart");
    pty_signal(pty, SIGABRT);
    assert_int_equal(pty_expect_exit(pty), 128 + SIGABRT);
    pty_expect_sane(pty);
    pty_free(pty);
}

static void assert_colourless(PtyOptions options)
{
    Pty *pty = player_start(options);
    pty_expect(pty, "restart");
    for (int y = 0; y < 24; y++) {
        for (int x = 0; x < 80; x++) {
            VTermScreenCell cell = pty_cell(pty, x, y);
            assert_true(VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) && VTERM_COLOR_IS_DEFAULT_BG(&cell.bg));
        }
    }
    assert_ascii(pty);
    player_quit(pty);
}

TEST(no_color_and_ascii_are_honoured)
{
    assert_colourless((PtyOptions){.args = ARGS("--ascii", "first"), .env = ARGS("NO_COLOR=1")});
}

TEST(the_largest_usual_board_shows_its_rules_at_80x24)
{
    Pty *pty = player_open(NULL, "tests/screen/wide.ini");
    const char *const rules[] = {"BABA IS YOU",   "FLAG IS WIN",     "WALL IS STOP",
                                 "WATER IS SINK", "SKULL IS DEFEAT", "ROCK IS PUSH"};
    for (int i = 0; i < COUNT_OF(rules); i++)
        pty_expect(pty, rules[i]);
    player_quit(pty);
}

/* A loaded machine may stretch the gap past what is promised; such a try does not count. */
TEST(an_arrow_split_by_120_ms_is_still_an_arrow)
{
    for (bool fair = false; !fair;) {
        Pty *pty = player_open(NULL, "first");
        int64_t start = clock_ms();
        pty_keys(pty, "\033");
        pty_listen(120);
        pty_keys(pty, "[C");
        fair = clock_ms() - start < 150;
        if (fair)
            player_expect_cell(pty, 2, 3);
        pty_free(pty);
    }
}

/* Bytes sent, and where the system shows it, how often the game has been scheduled. */
static char *activity(Pty *pty)
{
    size_t sent;
    pty_output(pty, &sent);
    Buffer status = {0};
    char *path = xprintf("/proc/%ld/status", (long)pty_pid(pty));
    file_read(path, 1 << 16, &status);
    const char *switches = strstr(buffer_text(&status), "voluntary_ctxt_switches");
    char *text = xprintf("%zu %s", sent, switches ? switches : "");
    buffer_free(&status);
    free(path);
    return text;
}

static bool rests(Pty *pty, const void *unused)
{
    (void)unused;
    char *before = activity(pty);
    pty_listen(1200);
    char *after = activity(pty);
    bool same = strcmp(before, after) == 0;
    free(before);
    free(after);
    return same;
}

TEST(nothing_is_sent_or_computed_while_idle)
{
    Pty *pty = player_open(NULL, "first/pond");
    pty_keys(pty, "lll");
    pty_expect(pty, " sank");
    pty_listen(600);
    pty_until(pty, rests, NULL, "the game to rest");
    player_quit(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_terminal_plays_through_resize_suspend_and_hang_up),
        cmocka_unit_test(a_dumb_terminal_plays_line_by_line),
        cmocka_unit_test(every_way_out_leaves_the_terminal_sane),
        cmocka_unit_test(a_crash_leaves_the_terminal_sane_too),
        cmocka_unit_test(no_color_and_ascii_are_honoured),
        cmocka_unit_test(the_largest_usual_board_shows_its_rules_at_80x24),
        cmocka_unit_test(an_arrow_split_by_120_ms_is_still_an_arrow),
        cmocka_unit_test(nothing_is_sent_or_computed_while_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
