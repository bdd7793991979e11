#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/unit.h"
#include "util/file.h"
#include "util/text.h"
#include "util/utf8.h"

static void expect_new(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    free(text);
}

TEST(every_rune_survives_encoding)
{
    for (uint32_t rune = 1; rune < RUNE_INVALID; rune++) {
        char bytes[UTF8_SIZE];
        const char *at = bytes;
        size_t length = utf8_encode(rune, bytes);
        bool surrogate = rune >= 0xD800 && rune <= 0xDFFF;
        assert_int_equal(utf8_next(&at), surrogate ? 0xFFFD : rune);
        assert_ptr_equal(at, bytes + length);
    }
}

TEST(malformed_utf8_is_refused)
{
    const char *const bad[] = {"\x80",         "\xC0\xAF",         "\xE0\x80\xAF", "\xE2\x82",
                               "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(utf8_next(&(const char *){bad[i]}), RUNE_INVALID);
    assert_int_equal(utf8_next(&(const char *){"\xF0\x9F\x90\x91"}), 0x1F411);
}

TEST(cleaning_leaves_only_text)
{
    expect_new(text_clean(xstrdup("a\033[2Jb\a")), "a?[2Jb?");
    expect_new(text_clean(xstrdup("\xC2\x9B-\x9B-\x7F")), "?-?-?");
    expect_new(text_clean(xstrdup("one\ttwo\r\n")), "one two  ");
    expect_new(text_clean(xprintf("caf\xC3\xA9\xE2\x80%c", 0xAE)), "caf\xC3\xA9?");
}

TEST(names_sort_as_people_count)
{
    const char *const ordered[] = {"1", "01-a", "2-b", "10-a", "a", "B", "b", "b9", "b10"};
    for (int i = 0; i < COUNT_OF(ordered); i++) {
        for (int j = 0; j < COUNT_OF(ordered); j++) {
            int order = text_compare_naturally(ordered[i], ordered[j]);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
}

TEST(numbers_must_be_whole_and_in_range)
{
    long long value = 7;
    const char *const bad[] = {"", "x", "3x", "1.5", "11", "-1", "99999999999999999999"};
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(text_to_integer(bad[i], 0, 10, &value));
    assert_int_equal(value, 7);
    assert_true(text_to_integer("010", 0, 10, &value));
    assert_int_equal(value, 10);
}

TEST(only_a_near_name_is_suggested)
{
    Suggestion near = {.typed = "psuh"}, far = {.typed = "zebra"};
    const char *const names[] = {"pull", "push", "stop"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        suggestion_offer(&near, names[i]);
        suggestion_offer(&far, names[i]);
    }
    assert_string_equal(near.best, "push");
    assert_null(far.best);
}

TEST(a_buffer_grows_and_shrinks)
{
    Buffer buffer = {0};
    assert_string_equal(buffer_text(&buffer), "");
    for (int i = 0; i < 1000; i++)
        buffer_printf(&buffer, "%03d", i);
    buffer_consume(&buffer, 2991);
    buffer_truncate(&buffer, 6);
    expect_new(buffer_take(&buffer), "997998");
    assert_int_equal(buffer.length, 0);
}

TEST(paths_come_apart)
{
    expect_new(path_parent("a/b/c.ini"), "a/b");
    expect_new(path_parent("/c"), "/");
    expect_new(path_parent("c"), ".");
    expect_new(path_stem("a.d/c.x.ini"), "c.x");
    expect_new(path_stem(".hidden"), ".hidden");
    expect_new(path_join("a/", "b"), "a/b");
}

TEST(an_atomic_write_keeps_links_and_permissions)
{
    char folder[] = "/tmp/isyou-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char *file = path_join(folder, "file"), *link = path_join(folder, "link");
    assert_int_equal(file_write_atomic(file, "old", 3), 0);
    assert_int_equal(chmod(file, 0640), 0);
    assert_int_equal(symlink(file, link), 0);
    assert_int_equal(file_write_atomic(link, "newer", 5), 0);

    Buffer contents = {0};
    struct stat status;
    assert_int_equal(file_read(file, 4, &contents), EFBIG);
    assert_int_equal(file_read(file, 5, &contents), 0);
    expect_new(buffer_take(&contents), "newer");
    assert_int_equal(stat(file, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_int_equal(file_write_atomic(folder, "", 0), EISDIR);
    assert_int_equal(folder_make(file), ENOTDIR);

    assert_int_equal(unlink(link) | unlink(file) | rmdir(folder), 0); /* so nothing else is left */
    free(link);
    free(file);
}

static void say_context(void *context)
{
    fputs(context, stderr);
}

TEST(running_out_of_memory_rescues_and_then_says_so)
{
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        static char names[][8] = {"first ", "gone ", "last "};
        static Rescue rescues[3];
        dup2(ends[1], STDERR_FILENO);
        for (int i = 0; i < 3; i++) {
            rescues[i] = (Rescue){.run = say_context, .context = names[i]};
            rescue_add(&rescues[i]);
        }
        rescue_remove(&rescues[1]);
        free(xcheck(NULL));
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    char said[64] = "";
    assert_true(read(ends[0], said, sizeof said - 1) > 0);
    assert_string_equal(said, "last first isyou: out of memory\n");
    assert_int_equal(WEXITSTATUS(status), EXIT_UNUSABLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rune_survives_encoding),
        cmocka_unit_test(malformed_utf8_is_refused),
        cmocka_unit_test(cleaning_leaves_only_text),
        cmocka_unit_test(names_sort_as_people_count),
        cmocka_unit_test(numbers_must_be_whole_and_in_range),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(a_buffer_grows_and_shrinks),
        cmocka_unit_test(paths_come_apart),
        cmocka_unit_test(an_atomic_write_keeps_links_and_permissions),
        cmocka_unit_test(running_out_of_memory_rescues_and_then_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
