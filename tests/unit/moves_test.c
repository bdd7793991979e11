#include <string.h>

#include "format/moves.h"
#include "support/unit.h"

static bool collect(void *context, Move move, int count)
{
    while (count-- > 0)
        move_list_add(context, move);
    return true;
}

/* Reads the bytes in pieces of every size, and checks the moves as written back, or the error. */
static void expect_bytes(const char *bytes, size_t length, int seats, const char *expected)
{
    for (size_t piece = 1; piece <= length; piece++) {
        MoveList list = {0};
        MoveReader reader = move_reader(seats, collect, &list);
        bool ok = true;
        for (size_t at = 0; ok && at < length; at += piece)
            ok = move_reader_feed(&reader, bytes + at, length - at < piece ? length - at : piece);
        Buffer out = {0};
        if (ok && move_reader_finish(&reader))
            moves_format(&out, list.moves, list.count);
        else
            buffer_printf(&out, "%d:%d: %.*s", reader.error.at.line, reader.error.at.column,
                          (int)strcspn(reader.error.message, ";"), reader.error.message);
        assert_string_equal(buffer_text(&out), expected);
        buffer_free(&out);
        move_list_free(&list);
    }
}

#define EXPECT(text, seats, expected) expect_bytes(text, sizeof(text) - 1, seats, expected)

TEST(every_letter_reads_in_either_case)
{
    EXPECT("RULD>^<VWZYX", 0, "RULD>^<vWZYX");
    EXPECT("ruld>^<vwzyx", 0, "RULD>^<vWZYX");
}

TEST(counts_separators_and_comments)
{
    EXPECT("R12 r-R,\tU0 L007 # D9 \xC3\xA9\r\nD", 0, "R14L7D");
    EXPECT("R1000000R", 0, "R1000000R");
    EXPECT("# old Mac\rU", 0, "U");
}

TEST(files_from_windows_read_the_same)
{
    EXPECT("\xEF\xBB\xBFR2\xC2\xA0U\r\n", 0, "R2U");
    EXPECT("\xFF\xFER\0001\0002\0\r\0\n\0U\0", 0, "R12U");
    EXPECT("\xFE\xFF\0R\0002", 0, "R2");
}

TEST(a_mistake_has_its_position)
{
    EXPECT("RR\n Uq", 0, "2:3: 'q' is not a move");
    EXPECT("R \xE2\x86\x92", 0, "1:3: '\xE2\x86\x92' is not a move");
    EXPECT("R\033", 0, "1:2: byte 0x1B is not a move");
    EXPECT("R\0", 0, "1:2: byte 0x00 is not a move");
    EXPECT("R\xE2U", 0, "1:2: byte 0xE2 is not a move");
    EXPECT("R\xC2\x9B", 0, "1:2: byte 0xC2 is not a move");
    EXPECT("R 3", 0, "1:3: a count with no move");
    EXPECT("UR1000001", 0, "1:2: the count is too large");
    EXPECT("R99999999999999999999", 0, "1:1: the count is too large");
}

TEST(seats_exist_only_in_co_op)
{
    EXPECT("R @2U2 ! + @1 L", 2, "@1 R @2 U2!+ @1 L");
    EXPECT("@1 R", 2, "R");
    EXPECT("@3R", 2, "1:1: no such seat");
    EXPECT("R@0", 2, "1:2: no such seat");
    EXPECT("@ R", 2, "1:1: no such seat");
    EXPECT("@99999999999", 2, "1:1: no such seat");
    EXPECT("@1", 0, "1:1: '@' is a move only in a co-op level");
    EXPECT("R!", 0, "1:2: '!' is a move only in a co-op level");
}

TEST(a_list_has_a_limit)
{
    MoveList list = {0};
    MoveError error;
    assert_false(moves_parse("R1000000 L1000000 R1000000 L1000000 U", 0, &list, &error));
    assert_int_equal(list.count, MAX_MOVE_LIST);
    assert_string_equal(error.message, "too many moves; the limit is 4000000");
    move_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_letter_reads_in_either_case),
        cmocka_unit_test(counts_separators_and_comments),
        cmocka_unit_test(files_from_windows_read_the_same),
        cmocka_unit_test(a_mistake_has_its_position),
        cmocka_unit_test(seats_exist_only_in_co_op),
        cmocka_unit_test(a_list_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
