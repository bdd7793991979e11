/* Decoding the terminal's bytes. */
#include <string.h>
#include <unistd.h>

#include "support/unit.h"
#include "term/keyboard.h"
#include "util/clock.h"

static void feed(Keyboard *keyboard, const char *bytes, size_t length)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], bytes, length), length);
    keyboard_read(keyboard, ends[0]);
    close(ends[0]);
    close(ends[1]);
}

static void drain(Keyboard *keyboard, Buffer *names)
{
    while (keyboard_ready(keyboard)) {
        char name[KEY_NAME];
        Input input = keyboard_take(keyboard);
        if (input.type == INPUT_PASTE)
            buffer_printf(names, "<%s> ", input.text);
        else
            buffer_printf(names, "%s ", input.key ? key_text(input.key, name) : "mouse");
    }
}

/* In `script`, '|' separates reads, and '#' also lets the present wait run out. */
static void assert_decodes(const char *script, const char *expected)
{
    Keyboard keyboard;
    Buffer names = {0};
    assert_true(keyboard_open(&keyboard, "xterm"));
    for (size_t length; *script; script += length + (script[length] != 0)) {
        length = strcspn(script, "|#");
        feed(&keyboard, script, length);
        keyboard.deadline = INT64_MAX; /* however slow this machine is */
        drain(&keyboard, &names);
        if (script[length] == '#') {
            keyboard.deadline = 1;
            drain(&keyboard, &names);
        }
        keyboard.escape_time = 0;
    }
    assert_string_equal(buffer_text(&names), expected);
    buffer_free(&names);
    keyboard_close(&keyboard);
}

TEST(alt_with_a_key_is_ignored)
{
    assert_decodes("\033xl", "l ");
    assert_decodes("\033я\033\r\033[1;3A\033\033[Al", "l ");
    assert_decodes("\033Pabc", "a b c ");
}

TEST(escape_and_a_later_key_are_two_keys)
{
    assert_decodes("\033#", "Esc ");
    assert_decodes("\033|x", "Esc x ");
    assert_decodes("\033|P|a|b", "Esc P a b ");
    assert_decodes("\033|]|a", "Esc ] a ");
    assert_decodes("\033|[|1#2", "Esc [ 1 2 ");
    assert_decodes("\033\033#", "Esc Esc ");
    assert_decodes("\033\033[<0;1;1M", "Esc mouse ");
}

TEST(sequences_may_be_split_anywhere)
{
    assert_decodes("\033|[|C\033O|A\xd1|\x8f", "Right Up я ");
    assert_decodes("\033[2|00~a\033[A|\r\033[20|1~z", "<a\033[A\r> z ");
    assert_decodes("\033[200~lost#z", "<lost> z ");
    assert_decodes("\033[99;99Xz", "z ");
}

static int64_t escape_wait(const char *variable, const char *value)
{
    Keyboard keyboard;
    setenv(variable, value, 1);
    assert_true(keyboard_open(&keyboard, "xterm"));
    unsetenv(variable);
    int wait = keyboard.escape_ms;
    keyboard_close(&keyboard);
    return wait;
}

TEST(escape_waits_long_only_on_a_remote_link)
{
    unsetenv("SSH_CONNECTION");
    unsetenv("SSH_TTY");
    assert_int_equal(escape_wait("ESCDELAY", "nonsense"), 25);
    assert_int_equal(escape_wait("ESCDELAY", "400"), 400);
    assert_int_equal(escape_wait("SSH_TTY", "/dev/pts/1"), 220);
}

TEST(a_late_end_of_an_arrow_lengthens_the_wait)
{
    Keyboard keyboard;
    assert_true(keyboard_open(&keyboard, "xterm"));
    keyboard.escape_time = clock_ms() + 60000; /* as if just now, however slow this machine is */
    feed(&keyboard, "[C", 2);
    assert_true(keyboard_ready(&keyboard));
    assert_int_equal(keyboard_take(&keyboard).key, K_RIGHT);
    assert_int_equal(keyboard.escape_ms, 220);
    keyboard_close(&keyboard);
}

TEST(letters_of_other_layouts_name_their_keys)
{
    const Key z[] = {L'я', L'ζ', 0x5d6, 0x626, L'ผ', L'ზ', L'ㅋ', L'ｚ'};
    for (int i = 0; i < COUNT_OF(z); i++)
        assert_int_equal(key_in_latin(z[i], ""), 'z');
    assert_int_equal(key_in_latin(L'Я', "en_US.UTF-8"), 'Z');
    assert_int_equal(key_in_latin(L'і', ""), 's');
    assert_int_equal(key_in_latin(L'ю', "bg_BG.UTF-8"), 'z');
    assert_int_equal(key_in_latin(L'é', ""), L'é');
    assert_int_equal(key_in_latin(' ', ""), ' ');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alt_with_a_key_is_ignored),
        cmocka_unit_test(escape_and_a_later_key_are_two_keys),
        cmocka_unit_test(sequences_may_be_split_anywhere),
        cmocka_unit_test(escape_waits_long_only_on_a_remote_link),
        cmocka_unit_test(a_late_end_of_an_arrow_lengthens_the_wait),
        cmocka_unit_test(letters_of_other_layouts_name_their_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
