/* Walking to a cell, tidying a win, resuming, and narration. */
#include <string.h>

#include "format/level_file.h"
#include "play/narrate.h"
#include "play/pathfind.h"
#include "play/route.h"
#include "play/session.h"
#include "support/unit.h"

static const char LEGEND[] =
    "[legend]\nB = text_baba\n= = text_is\nY = text_you\nF = text_flag\n! = text_win\n"
    "R = text_rock\nP = text_push\nW = text_wall\nS = text_stop\nH = text_skull\nD = text_defeat\n"
    "K = text_keke\nM = text_move\nU = text_noundo\nL = text_level\nE = text_reset\nN = text_sink\n"
    "O = text_often\nC = text_chill\n"
    "b = baba\nf = flag\nr = rock\n# = wall\nh = skull\nk = keke\n[map]\n";

static LevelFile *level(const char *map)
{
    char *text = xprintf("%s%s", LEGEND, map);
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(text, strlen(text), &diagnostics);
    assert_non_null(file);
    diagnostics_free(&diagnostics);
    free(text);
    return file;
}

static MoveList moves(const char *text)
{
    MoveList list = {0};
    MoveError error;
    assert_true(moves_parse(text, 0, &list, &error));
    return list;
}

static void assert_route(MoveList route, const char *expected)
{
    char *text = route_text(&route);
    assert_string_equal(text, expected);
    free(text);
    move_list_free(&route);
}

static void assert_path(const char *map, int x, int y, const char *expected)
{
    LevelFile *file = level(map);
    Game *game = game_new(&file->level, (GameOptions){0});
    assert_route(pathfind(game, 0, x, y), expected);
    game_free(game);
    level_file_free(file);
}

TEST(a_walk_goes_round_what_would_stop_move_hurt_or_end_it)
{
    const char *const rules[][2] = {{"W=S", "#"}, {"R=P", "r"}, {"H=D", "h"},
                                    {"F=!", "f"}, {"R=E", "r"}, {"...", "K"}};
    for (int i = 0; i < COUNT_OF(rules); i++) {
        char *map = xprintf("B=Y%s\nb%s....\n......\n", rules[i][0], rules[i][1]);
        assert_path(map, 2, 1, "DR2U");
        free(map);
    }
}

TEST(a_walk_may_end_in_a_win_but_not_in_a_loss)
{
    assert_path("B=YF=!\nb..f..\n", 3, 1, "R3");
    assert_path("B=YH=D\nb..h..\n", 3, 1, "");
    assert_path("B=YW=S\nb.#...\n", 4, 1, "");
}

TEST(a_walk_copes_with_noundo_and_with_things_that_move)
{
    assert_path("B=YB=UW=S\nb.#......\n..#......\n.........\n", 3, 1, "D2R3U2");
    assert_path("B=YL=UW=S\nb.#......\n..#......\n.........\n", 3, 1, "D2R3U2");
    assert_path("B=YK=M\nb.....\nk.....\n", 4, 1, "R4");
}

TEST(planning_a_walk_leaves_the_history_alone)
{
    LevelFile *file = level("B=Y...\nb.....\n");
    Game *game = game_new(&file->level, (GameOptions){0});
    game_play(game, (Move){ACT_RIGHT, 0});
    uint64_t moved = game_hash(game);
    game_play(game, (Move){ACT_UNDO, 0});
    assert_route(pathfind(game, 0, 5, 1), "R5");
    assert_int_equal(game_play(game, (Move){ACT_REDO, 0}), PLAY_CHANGED);
    assert_int_equal(game_hash(game), moved);
    game_free(game);
    level_file_free(file);
}

static void assert_tidy(const char *map, const char *played, const char *expected)
{
    LevelFile *file = level(map);
    MoveList list = moves(played);
    Log log = {0};
    Store nowhere = {.sink = log_sink(&log)};
    Session *session = session_open(file, &nowhere, "level", nowhere.sink);
    for (int i = 0; i < list.count; i++)
        session_play(session, list.moves[i]);
    char *win = route_text(&session->win);
    assert_string_equal(win, expected);
    free(win);
    session_close(session);
    store_close(&nowhere);
    move_list_free(&list);
    level_file_free(file);
}

TEST(a_win_drops_what_it_does_not_need)
{
    assert_tidy("B=YF=!\nb..f..\n", "R3", "R3");
    assert_tidy("B=YF=!\nb..f..\n", "RLXRRZZYRR", "R3");
    assert_tidy("B=YF=!\nb..f..\n", "RRXDZZR", "R3");
    assert_tidy("B=YF=!\nb..f..\n", "WR3ZLR2", "R2LR2");
    assert_tidy("B=YF=!B=U\nb..f.....\n", "RRZZR", "R2Z2R");
}

static void note(void *heard, Ink ink, const char *sentence)
{
    (void)ink;
    buffer_printf(heard, "%s|", sentence);
}

TEST(a_session_resumes_exactly_even_under_chance_and_noundo)
{
    LevelFile *file = level("B=Y.OR=M.R=U\n............\n.b..r...K=C.\n......k.....\n");
    Buffer heard = {0};
    Store store = {.sink = {note, &heard}};
    Game *twin = game_new(&file->level, (GameOptions){0});
    unsigned seed = 1;
    for (int visit = 0; visit < 30; visit++) {
        Session *session = session_open(file, &store, "level", store.sink);
        assert_int_equal(game_hash(session->game), game_hash(twin));
        assert_int_equal(session->game->facts.rng, twin->facts.rng);
        assert_int_equal(session->game->history.undos, twin->history.undos);
        for (int i = 0; i < 40; i++) {
            Move move = {(uint8_t)(rand_r(&seed) % (ACT_RESTART + 1)), 0};
            assert_int_equal(session_play(session, move), game_play(twin, move));
        }
        session_close(session);
    }
    store_close(&store);
    buffer_free(&heard);
    game_free(twin);
    level_file_free(file);
}

static void assert_story(const char *map, Action action, const char *expected)
{
    LevelFile *file = level(map);
    Game *game = game_new(&file->level, (GameOptions){.events = true});
    Scene *scene = xcalloc(1, sizeof *scene);
    Buffer heard = {0};
    game_play(game, (Move){(uint8_t)action, 0});
    scene_capture(scene, game);
    narrate_move((MessageSink){note, &heard}, scene, action, game->events, game->event_count);
    narrate_events((MessageSink){note, &heard}, scene, game->events, game->event_count);
    assert_string_equal(buffer_text(&heard), expected);
    buffer_free(&heard);
    scene_free(scene);
    free(scene);
    game_free(game);
    level_file_free(file);
}

TEST(events_become_sentences)
{
    assert_story("B=YW=S\nb#....\n", ACT_RIGHT, "Nothing moved|");
    assert_story("B=YH=D\nbh....\nbh....\n", ACT_RIGHT,
                 "2 babas moved right|2 babas were defeated|");
    assert_story("B=YR=K\nbrr...\n", ACT_WAIT, "You waited|2 rocks became keke|");
    assert_story("B=Y...\nbR=P..\nk.....\n", ACT_DOWN, "Baba moved down to column 1, row 3|");
}

TEST(each_verdict_has_its_words)
{
    const char *const expected[] = {[OUTCOME_NONE] = "Stuck: nothing is YOU.",
                                    [OUTCOME_WIN] = "You win!",
                                    [OUTCOME_END] = "END was reached. You win!",
                                    [OUTCOME_DONE] = "ALL IS DONE. You win!",
                                    [OUTCOME_TRANSFORMED] = "Stuck: LEVEL IS ROCK, so it is gone.",
                                    [OUTCOME_DESTROYED] = "Stuck: the level was destroyed.",
                                    [OUTCOME_LOOP] = "Stuck: the rules make an infinite loop.",
                                    [OUTCOME_COMPLEX] = "Stuck: the level became too complex."};
    Scene *scene = xcalloc(1, sizeof *scene);
    for (int i = 0; i < COUNT_OF(expected); i++) {
        Buffer text = {0};
        verdict_format(&text, scene, &(Facts){.outcome = (uint8_t)i, .became = N_ROCK},
                       strstr(expected[i], "win") ? STATUS_WON : STATUS_STUCK);
        assert_string_equal(text.data, expected[i]);
        buffer_free(&text);
    }
    free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_goes_round_what_would_stop_move_hurt_or_end_it),
        cmocka_unit_test(a_walk_may_end_in_a_win_but_not_in_a_loss),
        cmocka_unit_test(a_walk_copes_with_noundo_and_with_things_that_move),
        cmocka_unit_test(planning_a_walk_leaves_the_history_alone),
        cmocka_unit_test(a_win_drops_what_it_does_not_need),
        cmocka_unit_test(a_session_resumes_exactly_even_under_chance_and_noundo),
        cmocka_unit_test(events_become_sentences),
        cmocka_unit_test(each_verdict_has_its_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
