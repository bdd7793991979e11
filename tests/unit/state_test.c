/* Snapshots and keys, on seeded random levels from the whole vocabulary. */
#include "engine/clone.h"
#include "engine/state.h"
#include "solver/hint.h"
#include "solver/scope.h"
#include "solver/search.h"
#include "support/soup.h"
#include "support/unit.h"

enum { WALKS = 12, PAST = 6, FUTURE = 6, CROWD = 300 };

static const GameOptions OPTIONS = {.undo_bytes = 1 << 20};

typedef struct {
    Move moves[PAST];
    int count;
    uint64_t key;
} Path;

static int twins_compared;

static Game *follow(Soup *soup, const Path *path)
{
    Game *game = xcheck(game_new(&soup->file->level, OPTIONS));
    buffer_puts(&soup->moves, " | ");
    for (int i = 0; i < path->count; i++) {
        game_play(game, path->moves[i]);
        buffer_putc(&soup->moves, "RULD>^<vW"[path->moves[i].action]);
    }
    return game;
}

/* The key itself is in doubt, so the units are compared apart from it. */
static uint64_t layout_of(const Game *game)
{
    KeyFilter cells = key_filter(SEES_CELLS);
    uint64_t sum = game->facts.outcome;
    EACH_UNIT (unit, &game->board)
        sum += unit_key(&unit->state, &cells);
    return sum;
}

static void compare_futures(Soup *soup, Game *a, Game *b, const KeyFilter *filter,
                            const char *claim)
{
    buffer_puts(&soup->moves, " then ");
    for (int i = 0; i < FUTURE && a->board.population < CROWD; i++) {
        Move move = soup_move(soup, ACT_WAIT);
        game_play(a, move);
        game_play(b, move);
        soup_require(soup, layout_of(a) == layout_of(b), claim);
        /* Having had a first turn can rest on a facing that no word sees. */
        if (!a->facts.turns == !b->facts.turns)
            soup_require(soup, game_key(a, filter) == game_key(b, filter), claim);
    }
}

static void compare_with_twin(Soup *soup, const Path *paths, int count, const KeyFilter *filter)
{
    const Path *newest = &paths[count - 1];
    for (const Path *path = paths; path < newest; path++) {
        if (path->key != newest->key)
            continue;
        buffer_truncate(&soup->moves, 0);
        Game *a = follow(soup, path), *b = follow(soup, newest);
        compare_futures(soup, a, b, filter, "equal keys have equal futures");
        game_free(a);
        game_free(b);
        twins_compared++;
        return;
    }
}

static void check_keys(Soup *soup, Game *start)
{
    Scope scope;
    scope_find(&scope, start, 0);
    if (scope.traits & SEES_HISTORY || !scope.provable)
        return;
    KeyFilter filter = key_filter(scope.traits);
    Path paths[WALKS * PAST + 1] = {{.key = game_key(start, &filter)}};
    int count = 1;
    for (int walk = 0; walk < WALKS; walk++) {
        Path path = {0};
        Game *game = follow(soup, &path);
        while (path.count < PAST && !game->facts.outcome && game->board.population < CROWD) {
            path.moves[path.count] = soup_move(soup, ACT_WAIT);
            game_play(game, path.moves[path.count++]);
            path.key = game_key(game, &filter);
            paths[count++] = path;
            compare_with_twin(soup, paths, count, &filter);
        }
        game_free(game);
    }
}

TEST(equal_keys_have_equal_futures)
{
    try_soups(check_keys, OPTIONS, SOUP_ANY_WORD);
    assert_true(twins_compared > 1000);
}

static void copy_by_snapshot(Game *to, Game *from)
{
    size_t limit = game_snapshot_limit(from);
    uint8_t *snapshot = xmalloc(limit);
    assert_true(game_save(from, SEES_EVERYTHING, snapshot) <= limit);
    assert_true(game_load(to, snapshot));
    free(snapshot);
}

static void check_snapshots(Soup *soup, Game *game)
{
    Scope scope;
    scope_find(&scope, game, 0);
    KeyFilter filter = key_filter(SEES_EVERYTHING);
    Game *other = xcheck(game_new(&soup->file->level, OPTIONS));
    for (int walk = 0; walk < WALKS / 2 && game->board.population < CROWD; walk++) {
        game_play(other, (Move){.action = (uint8_t)(walk % 4)});
        copy_by_snapshot(other, game);
        soup_require(soup, game_state_hash(other) == game_state_hash(game), "a load is exact");
        soup_require(soup, other->history.undos == 0, "a load leaves nothing to undo");
        if (scope.traits & SEES_HISTORY || !scope.provable)
            game_play(game, soup_move(soup, ACT_UNDO));
        else
            compare_futures(soup, game, other, &filter, "a loaded game plays like the saved one");
    }
    game_free(other);
}

TEST(a_loaded_game_plays_like_the_saved_one)
{
    try_soups(check_snapshots, OPTIONS, SOUP_ANY_WORD);
}

/* Spelling KEKE adds it to ALL for good, although the letters then part. */
TEST(a_spelled_noun_is_part_of_the_state)
{
    const char *rows = "BABA IS YOU . | . . . baba | . . . E | K E K . | . . . . | . . . .";
    Game *spelled = fixture_game("", rows, OPTIONS), *fresh = fixture_game("", rows, OPTIONS);
    fixture_play(spelled, "DZ");
    assert_true(game_hash(spelled) == game_hash(fresh));
    assert_true(game_state_hash(spelled) != game_state_hash(fresh));

    Game *clone = xcheck(game_clone(spelled, OPTIONS));
    assert_true(game_state_hash(clone) == game_state_hash(spelled));
    copy_by_snapshot(clone, fresh);
    assert_true(game_state_hash(clone) == game_state_hash(fresh));
    copy_by_snapshot(clone, spelled);
    assert_true(game_state_hash(clone) == game_state_hash(spelled));
    game_free(clone);
    game_free(spelled);
    game_free(fresh);
}

/* The starting power lasts through the first turn, which must be spent on a blocked step. */
TEST(the_first_turn_is_not_taken_for_a_later_one)
{
    Game *game =
        fixture_game("",
                     "KEKE IS YOU AND RIGHT |  "
                     "KEKE ON GRASS IS POWER | NOT POWERED DUST IS SHIFT | DUST IS DEFEAT | "
                     "LOVE IS WIN | HEDGE IS STOP | hedge*5 | grass+keke dust> love",
                     OPTIONS);
    Search *search = xcheck(search_new(game, (SearchOptions){.shortest = true}));
    search_run(search, 1000000);
    int count;
    assert_non_null(search_answer(search, &count));
    assert_int_equal(count, 2);
    search_free(search);
    game_free(game);
}

/* Each wait leaves the board as it was, and changes only the random numbers. */
TEST(a_hint_counts_down_while_only_chance_changes)
{
    Game *game = fixture_game("",
                              "KEKE IS YOU | LOVE IS WIN | HEDGE IS STOP | "
                              "NOT SELDOM FIRE IS DEFEAT | hedge*5 | keke fire love hedge",
                              OPTIONS);
    Hinter *hinter = xcheck(hinter_new());
    for (int left = INT32_MAX; !game_won(game);) {
        Hint hint;
        do
            hint = hinter_think(hinter, game, 1);
        while (hint.state == HINT_THINKING);
        assert_int_equal(hint.state, HINT_FOUND);
        assert_true(hint.moves_left < left);
        left = hint.moves_left;
        game_play(game, hint.move);
    }
    hinter_free(hinter);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_keys_have_equal_futures),
        cmocka_unit_test(a_loaded_game_plays_like_the_saved_one),
        cmocka_unit_test(a_spelled_noun_is_part_of_the_state),
        cmocka_unit_test(the_first_turn_is_not_taken_for_a_later_one),
        cmocka_unit_test(a_hint_counts_down_while_only_chance_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
