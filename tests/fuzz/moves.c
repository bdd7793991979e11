/* Move strings: where the input is split makes no difference, and what is written reads back. */
#include "format/moves.h"

#include <string.h>

#include "support/fuzz.h"

enum { SEATS = 3, LONGEST_RUN = 20 };

static bool collect(void *list, Move move, int count)
{
    REQUIRE(count >= 1 && count <= MAX_REPEAT && move.action <= ACT_JOIN && move.seat < SEATS);
    for (int i = 0; i < count && i < LONGEST_RUN; i++)
        move_list_add(list, move);
    return true;
}

static MoveReader read_in_pieces(const char *bytes, size_t size, size_t piece, MoveList *list)
{
    MoveReader reader = move_reader(size % 2 ? SEATS : 0, collect, list);
    for (size_t at = 0; at < size && !reader.failed; at += piece)
        move_reader_feed(&reader, bytes + at, size - at < piece ? size - at : piece);
    if (!reader.failed)
        move_reader_finish(&reader);
    return reader;
}

static bool same(const MoveList *a, const MoveList *b)
{
    return a->count == b->count &&
           (!a->count || memcmp(a->moves, b->moves, (size_t)a->count * sizeof(Move)) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    MoveList whole = {0}, split = {0}, again = {0};
    MoveError error = read_in_pieces((const char *)data, size, size, &whole).error;
    MoveError other = read_in_pieces((const char *)data, size, 1, &split).error;
    REQUIRE(same(&whole, &split) && strcmp(error.message, other.message) == 0);
    REQUIRE(error.at.line == other.at.line && error.at.column == other.at.column);
    require_clean(error.message);

    Buffer text = {0};
    moves_format(&text, whole.moves, whole.count);
    REQUIRE(moves_parse(buffer_text(&text), SEATS, &again, &error) && same(&whole, &again));
    buffer_free(&text);
    move_list_free(&whole);
    move_list_free(&split);
    move_list_free(&again);
    return 0;
}
