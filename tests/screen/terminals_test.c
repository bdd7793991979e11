/* Any terminal, in any locale, through whatever may befall it. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "support/player.h"
#include "util/file.h"
#include "util/utf8.h"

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

/* The parent, like make, stops before the game has restored the terminal. */
TEST(a_game_run_by_another_program_suspends_and_resumes)
{
    Pty *pty = player_start((PtyOptions){.program = "bash", .args = ARGS("--norc", "-i")});
    char *command = xprintf("PS1='shell''> '; sh -c '\"$0\" first; :' '%s'\r", pty_isyou());
    pty_keys(pty, command);
    for (int round = 0; round < 4; round++) {
        player_expect_move(pty, round);
        pty_keys(pty, PRESS_SUSPEND);
        pty_expect_output(pty, "Stopped");
        pty_expect_gone(pty, "Arrows move");
        pty_keys(pty, "fg\r");
        pty_expect(pty, "Arrows move");
        pty_keys(pty, round % 2 ? "j" : "k");
    }
    player_expect_move(pty, 4);
    pty_keys(pty, "qq");
    pty_expect_gone(pty, "Arrows move");
    free(command);
    pty_free(pty);
}

static void assert_only(Pty *pty, const wchar_t *allowed)
{
    for (const char *text = pty_output(pty, NULL); *text;) {
        uint32_t rune = utf8_next(&text);
        if (rune >= 0x2190 && rune != RUNE_INVALID && !wcschr(allowed, (wchar_t)rune))
            fail_msg("U+%04X was drawn", (unsigned)rune);
    }
}

TEST(the_linux_console_gets_only_what_its_fonts_have)
{
    Pty *pty = player_start((PtyOptions){.term = "linux", .columns = 160, .rows = 50});
    pty_expect(pty, "Level select");
    pty_keys(pty, PRESS_ENTER "l");
    player_expect_move(pty, 1);
    pty_keys(pty, "lll");
    pty_expect(pty, "You win");
    assert_only(pty, L"←↑→↓─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬█░▒■▲▶▼◀♦");
    player_quit(pty);
}

static Pty *start_in_japanese(char *home, const char *report)
{
    const char *path =
        home_write(home, "a.ini", "[level]\nname = 岩\n[legend]\nb = baba\n[map]\nb.\n");
    Pty *pty = player_start(
        (PtyOptions){.args = ARGS(path), .locale = "ja_JP.UTF-8", .env = ARGS("LC_ALL=C.UTF-8")});
    pty_expect_output(pty, "█\033[6n");
    pty_keys(pty, report);
    pty_expect(pty, "岩");
    return pty;
}

TEST(blocks_and_lines_are_used_in_cjk_locales_only_if_they_prove_narrow)
{
    char *home = home_new();
    Pty *pty = start_in_japanese(home, "\033[2;3R");
    pty_keys(pty, "g");
    pty_expect(pty, "Glossary");
    assert_only(pty, L"█岩");
    pty_free(pty);

    pty = start_in_japanese(home, "\033[2;2R");
    pty_expect(pty, "─");
    pty_free(pty);
    home_free(home);
}

TEST(combining_marks_reach_the_terminal)
{
    char *home = home_new();
    const char *path =
        home_write(home, "a.ini", "[level]\nname = น้ำ नमस्ते\n[legend]\nb = baba\n[map]\nb.\n");
    Pty *pty = player_open(home, path);
    pty_expect_output(pty, "น้ำ नमस्ते");
    player_quit(pty);
    home_free(home);
}

/* On macOS, poll() answers POLLNVAL for /dev/tty, which would look like a hang-up. */
TEST(the_terminal_is_opened_by_its_own_name)
{
    if (!path_exists("/proc/self/fd"))
        skip();
    Pty *pty = player_open(NULL, "first");
    for (int descriptor = 0; descriptor < 16; descriptor++) {
        char *link = xprintf("/proc/%ld/fd/%d", (long)pty_pid(pty), descriptor);
        char *device = realpath(link, NULL);
        assert_string_not_equal(device ? device : "", "/dev/tty");
        free(device);
        free(link);
    }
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
        cmocka_unit_test(nothing_is_sent_or_computed_while_idle),
        cmocka_unit_test(a_game_run_by_another_program_suspends_and_resumes),
        cmocka_unit_test(the_linux_console_gets_only_what_its_fonts_have),
        cmocka_unit_test(blocks_and_lines_are_used_in_cjk_locales_only_if_they_prove_narrow),
        cmocka_unit_test(combining_marks_reach_the_terminal),
        cmocka_unit_test(the_terminal_is_opened_by_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
