/* The glossary's examples. */
#include <string.h>

#include "play/describe.h"
#include "play/example.h"
#include "support/unit.h"
#include "util/alloc.h"
#include "util/text.h"

/* A hash of all that happens on the part of the board that is shown, whatever the words say. */
static uint64_t play_through(ExampleText text, bool with_looks)
{
    Example *example = example_new(text);
    uint64_t hash = 0;
    while (example->played < example->moves.count) {
        example_step(example);
        hash = hash * 31 + example->game->facts.outcome + 16 * example->game->facts.bonuses;
        for (int i = 0; i < example->scene.piece_count; i++) {
            Piece piece = example->scene.pieces[i];
            bool text_tile = kind_is_text(piece.kind);
            if (piece.y >= example->height)
                continue;
            uint64_t mixed = (uint64_t)piece.x << 8 | (uint64_t)piece.y << 16 | piece.look.colour;
            if (!text_tile)
                mixed ^= (uint64_t)word_name(&example->scene.lexicon, kind_word(piece.kind))[0]
                             << 24 |
                         (uint64_t)piece.facing << 32 | (uint64_t)piece.marks << 34;
            if (!text_tile && with_looks)
                mixed ^= (uint64_t)(piece.look.flags ^ piece.properties << 11) << 36;
            hash += (mixed ^ mixed >> 17) * 0x9E3779B97F4A7C15U >> 7;
        }
    }
    example_free(example);
    return hash;
}

/* A new string: the board with the word's tiles replaced by a word that can make no rule there, or
 * in the kitchen with something that does nothing. */
static char *without(const char *board, Word word)
{
    char *name = xstrdup(word_name(NULL, word));
    const char *other = word == N_KNIFE ? "onion" : word >= FIRST_NOUN ? "." : "ZZ:inert";
    size_t length = strlen(word >= FIRST_NOUN ? name : text_upper(name));
    Buffer out = {0};
    for (size_t span; *board; board += span) {
        span = strcspn(board, " +");
        span += !span;
        if (span == length && !strncmp(board, name, length))
            buffer_puts(&out, other);
        else
            buffer_printf(&out, "%.*s", (int)span, board);
    }
    free(name);
    return buffer_take(&out);
}

TEST(every_word_has_an_example_that_fits)
{
    for (Word word = W_NONE + 1; word < FIRST_OWN_WORD; word++) {
        ExampleText text = example_text(word);
        if (!word_meaning(word))
            continue;
        if (!text.board) {
            fail_msg("play/examples.def lacks %s", word_name(NULL, word));
            return;
        }
        Example *example = example_new(text);
        if (example->scene.width > 7 || example->height > 4 || !example->moves.count)
            fail_msg("the example of %s is too large, or has no moves", word_name(NULL, word));
        example_free(example);
    }
}

TEST(every_example_plays_differently_without_its_word)
{
    int failures = 0;
    for (Word word = W_NONE + 1; word < FIRST_OWN_WORD; word++) {
        ExampleText text = example_text(word), altered = text;
        if (!text.board || (VOCABULARY[word].class == CLASS_LETTER && word != W_A))
            continue;
        char *board = without(text.board, word);
        altered.board = board;
        bool looks = word < FIRST_NOUN && (word_traits(word) & TRAIT_INERT || word == W_HIDE);
        if (play_through(text, looks) == play_through(altered, looks)) {
            print_error("%s does nothing in its example\n", word_name(NULL, word));
            failures++;
        }
        free(board);
    }
    assert_int_equal(failures, 0);
}

TEST(reset_warns_that_undo_is_wiped_and_shows_it)
{
    assert_non_null(strstr(word_meaning(W_RESET), "wipes undo"));
    Example *example = example_new(example_text(W_RESET));
    PlayResult last = PLAY_CHANGED;
    while (example->played < example->moves.count)
        last = example_step(example);
    assert_int_equal(example->moves.moves[example->played - 1].action, ACT_UNDO);
    assert_int_equal(last, PLAY_UNCHANGED);
    example_free(example);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_word_has_an_example_that_fits),
        cmocka_unit_test(every_example_plays_differently_without_its_word),
        cmocka_unit_test(reset_warns_that_undo_is_wiped_and_shows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
