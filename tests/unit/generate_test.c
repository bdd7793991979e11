#include "generate/generate.h"

#include <string.h>

#include "engine/scramble.h"
#include "format/level_file.h"
#include "format/moves.h"
#include "support/unit.h"

enum { SEEN_SIZE = 1 << 15, MAX_STATES = 3000 };

static LevelFile *generated(GenerateOptions options)
{
    Buffer text = {0}, error = {0};
    Diagnostics diagnostics = {0};
    options.version = 1;
    assert_true(generate_level(options, &text, &error));
    LevelFile *file = level_file_parse(text.data, text.length, &diagnostics);
    assert_non_null(file);
    diagnostics_free(&diagnostics);
    buffer_free(&text);
    return file;
}

static Game *watched_game(const LevelFile *file)
{
    return xcheck(game_new(&file->level, (GameOptions){.undo_bytes = 1 << 20, .events = true}));
}

static int rules_changed(const Game *game)
{
    int count = 0;
    for (int i = 0; i < game->event_count; i++)
        count +=
            game->events[i].type == EVENT_RULE_MADE || game->events[i].type == EVENT_RULE_BROKEN;
    return count;
}

static void check_solution(GenerateOptions options)
{
    LevelFile *file = generated(options);
    Game *game = watched_game(file);
    MoveList moves = {0};
    assert_true(moves_parse(file->solution, 0, &moves, &(MoveError){0}));
    int changes = 0;
    for (int i = 0; i < moves.count; i++) {
        assert_false(game_won(game));
        game_play(game, moves.moves[i]);
        changes += rules_changed(game);
    }
    assert_true(game_won(game));
    assert_int_equal(changes, options.changes);
    move_list_free(&moves);
    game_free(game);
    level_file_free(file);
}

TEST(each_solution_wins_on_its_last_move_with_the_changes_asked_for)
{
    for (int seed = 0; seed < 84; seed++)
        check_solution((GenerateOptions){.seed = seed,
                                         .changes = seed % (MAX_RULE_CHANGES + 1),
                                         .rules = seed % 3 ? RULES_WORDS : RULES_KITCHEN});
}

typedef struct {
    Game *game;
    uint64_t seen[SEEN_SIZE];
    int count;
} Walk;

static bool is_new(Walk *walk)
{
    uint64_t hash = game_hash(walk->game);
    size_t at = hash % SEEN_SIZE;
    while (walk->seen[at] && walk->seen[at] != hash)
        at = (at + 1) % SEEN_SIZE;
    bool new = !walk->seen[at];
    walk->seen[at] = hash;
    walk->count += new;
    return new;
}

static bool wins_unchanged(Walk *walk)
{
    for (Dir dir = RIGHT; dir <= DOWN && walk->count < MAX_STATES; dir++) {
        if (game_play(walk->game, (Move){.action = (uint8_t)dir}) != PLAY_CHANGED)
            continue;
        if (!rules_changed(walk->game) && is_new(walk) &&
            (game_won(walk->game) || wins_unchanged(walk)))
            return true;
        game_play(walk->game, (Move){.action = ACT_UNDO});
    }
    return false;
}

/* By trying moves, which the generator's own proof does not. */
static bool can_be_walked(GenerateOptions options)
{
    LevelFile *file = generated(options);
    Walk *walk = xcalloc(1, sizeof *walk);
    walk->game = watched_game(file);
    bool won = wins_unchanged(walk);
    game_free(walk->game);
    free(walk);
    level_file_free(file);
    return won;
}

TEST(a_level_with_changes_cannot_be_won_without_one)
{
    for (int seed = 0; seed < 24; seed++)
        assert_false(
            can_be_walked((GenerateOptions){.seed = seed,
                                            .changes = 1 + seed % 2,
                                            .rules = seed % 3 ? RULES_WORDS : RULES_KITCHEN}));
    assert_true(can_be_walked((GenerateOptions){.words = ""}));
}

static uint64_t digest(uint64_t sum, const char *text)
{
    for (; *text; text++)
        sum = scramble(sum + (uint8_t)*text);
    return sum;
}

/* Without `names`, it is of where the walls, words and other things are. */
static uint64_t digest_of(GenerateOptions options, bool names)
{
    LevelFile *file = generated(options);
    uint64_t sum = names ? digest(0, file->solution) : 0;
    for (int i = 0; i < file->level.thing_count; i++) {
        Thing thing = file->level.things[i];
        unsigned sort = kind_is_text(thing.kind) + 2U * (thing.kind == object_kind(N_WALL));
        sum = scramble(sum + ((thing.x * 256U + thing.y) * 4 + sort) * 4 + thing.marks);
        sum = names ? digest(sum, word_name(NULL, kind_word(thing.kind))) : sum;
    }
    level_file_free(file);
    return sum;
}

TEST(levels_differ_in_more_than_their_nouns)
{
    uint64_t shapes[100];
    for (int seed = 0; seed < COUNT_OF(shapes); seed++) {
        shapes[seed] = digest_of((GenerateOptions){.seed = seed, .changes = 1}, false);
        for (int other = 0; other < seed; other++)
            assert_int_not_equal(shapes[seed], shapes[other]);
    }
}

/* People's results rest on these levels. If this fails, restore them; do not change the number. */
TEST(version_1_gives_the_levels_that_it_was_released_with)
{
    uint64_t sum = 0;
    for (int i = 0; i < 120; i++) {
        GenerateOptions options = {.seed = i % 2 ? i : FIRST_TEST_SEED + i,
                                   .changes = i % 5,
                                   .rules = i % 4 ? RULES_WORDS : RULES_KITCHEN};
        sum = scramble(sum + digest_of(options, true));
    }
    assert_int_equal(sum, 0x32d83e56b10e3762U);
}

TEST(only_the_words_asked_for_are_used)
{
    for (int seed = 0; seed < 20; seed++) {
        LevelFile *file = generated((GenerateOptions){
            .seed = seed, .changes = 2, .width = 16, .height = 12, .words = "Defeat, float"});
        assert_int_equal(file->level.width, 16);
        assert_int_equal(file->level.height, 12);
        for (int i = 0; i < file->level.thing_count; i++) {
            Word word = kind_word(file->level.things[i].kind);
            assert_true(word >= FIRST_NOUN || word == W_IS || word == W_YOU || word == W_WIN ||
                        word == W_STOP || word == W_DEFEAT || word == W_FLOAT);
        }
        level_file_free(file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_solution_wins_on_its_last_move_with_the_changes_asked_for),
        cmocka_unit_test(a_level_with_changes_cannot_be_won_without_one),
        cmocka_unit_test(levels_differ_in_more_than_their_nouns),
        cmocka_unit_test(version_1_gives_the_levels_that_it_was_released_with),
        cmocka_unit_test(only_the_words_asked_for_are_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
