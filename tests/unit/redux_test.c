/* Every word of the mod is needed by some level of the redux pack: the level can be won as it
 * stands, and the solver proves that it cannot once that word's tiles mean nothing. */
#include "format/moves.h"
#include "format/pack.h"
#include "play/route.h"
#include "solver/search.h"
#include "support/unit.h"
#include "util/alloc.h"

enum { WORK = 3000000 }; /* for each proof; see Effort.work */

static const Word MOD_WORDS[] = {
    W_SLIP,   W_SLIDE,    W_ZOOM,   W_YEET,    W_LAUNCH, W_COPY,  W_SIDEKICK, W_TOPPLE,
    W_STICKY, W_MOONWALK, W_DRUNK,  W_DRUNKER, W_SKIP,   W_HATES, W_LIKES,    W_ONEWAY,
    W_LAZY,   W_TALL,     W_PUSHES, W_PULLS,   W_STOPS,  W_SINKS, W_DEFEATS,  W_OPENS,
    W_SHIFTS, W_SWAPS,    W_MELTS,  W_PRINT,   W_SCRAWL, W_RESET, W_NOUNDO,   W_NORESET,
};

/* Returns whether the level has any such tile. */
static bool make_inert(Level *level, Word word)
{
    Word inert = lexicon_add(&level->lexicon, "inert", true);
    assert_int_not_equal(inert, W_NONE);
    bool found = false;
    for (int i = 0; i < level->thing_count; i++) {
        if (level->things[i].kind == text_kind(word)) {
            level->things[i].kind = text_kind(inert);
            found = true;
        }
    }
    return found;
}

static bool solution_wins(const LevelFile *file)
{
    MoveList list = {0};
    MoveError error;
    assert_true(moves_parse(file->solution, 0, &list, &error));
    bool won = route_to_win(&file->level, &list) > 0;
    move_list_free(&list);
    return won;
}

static bool proven_unsolvable(const Level *level)
{
    Game *game = xcheck(game_new(level, (GameOptions){0}));
    Search *search = xcheck(search_new(game, (SearchOptions){.shortest = true}));
    Verdict verdict = search_run(search, WORK);
    search_free(search);
    game_free(game);
    return verdict == SEARCH_UNSOLVABLE;
}

static bool level_needs(const char *path, Word word)
{
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_load(path, &diagnostics);
    assert_non_null(file);
    bool needs = solution_wins(file) && make_inert(&file->level, word) && !solution_wins(file) &&
                 proven_unsolvable(&file->level);
    level_file_free(file);
    diagnostics_free(&diagnostics);
    return needs;
}

static bool pack_needs(const Pack *pack, Word word)
{
    for (int i = 0; i < pack->level_count; i++)
        if (level_needs(pack->levels[i].path, word))
            return true;
    print_error("no level is proven to need %s\n", VOCABULARY[word].name);
    return false;
}

TEST(every_mod_word_is_needed_by_some_level)
{
    Diagnostics diagnostics = {0};
    Pack *pack = pack_load("levels/redux", &diagnostics);
    assert_non_null(pack);
    int needed = 0;
    for (int i = 0; i < COUNT_OF(MOD_WORDS); i++)
        needed += pack_needs(pack, MOD_WORDS[i]);
    pack_free(pack);
    diagnostics_free(&diagnostics);
    assert_int_equal(needed, COUNT_OF(MOD_WORDS));
}

TEST(a_word_that_only_hinders_is_not_needed)
{
    assert_false(level_needs("levels/redux/ice/stepping-stones.ini", W_SINK));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mod_word_is_needed_by_some_level),
        cmocka_unit_test(a_word_that_only_hinders_is_not_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
