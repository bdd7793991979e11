/* The search and the hints, on levels small enough to see through. */
#include <string.h>

#include "format/level_file.h"
#include "format/moves.h"
#include "solver/explorer.h"
#include "solver/hint.h"
#include "solver/plan.h"
#include "solver/search.h"
#include "solver/steer.h"
#include "solver/tactics.h"
#include "support/unit.h"

enum { PLENTY = 5000000 };

static const char LEGEND[] = "[legend]\n"
                             "B = text_baba\nF = text_flag\nR = text_rock\nW = text_wall\n"
                             "K = text_keke\nI = text_ice\n= = text_is\nY = text_you\n"
                             "Z = text_you2\n! = text_win\nS = text_stop\nP = text_push\n"
                             "D = text_defeat\nM = text_move\nL = text_slip\nN = text_noundo\n"
                             "O = text_player1\nT = text_player2\n1 = player1\n2 = player2\n"
                             "X = text_text\nA = text_float\n@ = ice, text_win\n"
                             "H = text_shut\nE = text_open\n& = text_and\n"
                             "Q = text_weak\nU = text_pull\nw = text_w\nj = text_i\nn = text_n\n"
                             "V = text_reverse\n3 = text_3d\ne = text_eat\np = text_phantom\n"
                             "o = text_on\n- = text_not\n+ = text_power\n* = text_powered\n"
                             "m = text_empty\nx = text_broken\nd = text_drunk\nu = text_auto\n"
                             "b = baba\nf = flag\nr = rock\n# = wall\nk = keke\ni = ice\n";

static Game *open_map(const char *map)
{
    char *text = xprintf("%s[map]\n%s", LEGEND, map);
    Diagnostics diagnostics = {0};
    LevelFile *file = level_file_parse(text, strlen(text), &diagnostics);
    assert_non_null(file);
    Game *game = xcheck(game_new(&file->level, (GameOptions){.undo_bytes = 1 << 20}));
    level_file_free(file);
    diagnostics_free(&diagnostics);
    free(text);
    return game;
}

static MoveList parse(const Game *game, const char *text)
{
    MoveList list = {0};
    assert_true(moves_parse(text, game->seats, &list, &(MoveError){0}));
    return list;
}

static void play(Game *game, const char *text)
{
    MoveList list = parse(game, text);
    for (int i = 0; i < list.count; i++)
        game_play(game, list.moves[i]);
    move_list_free(&list);
}

typedef struct {
    Verdict verdict;
    Effort effort;
    int length;
    char moves[256];
} Result;

/* Searches in slices of the given work, and checks that the game is left alone. */
static Result solve_in_slices(const Game *game, SearchOptions options, uint64_t slice)
{
    uint64_t before = game_hash(game);
    Search *search = xcheck(search_new(game, options));
    Result result = {0};
    while (result.verdict == SEARCH_RUNNING && search_effort(search).work < PLENTY)
        result.verdict = search_run(search, slice);
    result.effort = search_effort(search);
    const Move *moves = search_answer(search, &result.length);
    Buffer text = {0};
    moves_format(&text, moves, result.length);
    snprintf(result.moves, sizeof result.moves, "%s", buffer_text(&text));
    buffer_free(&text);
    search_free(search);
    assert_int_equal(game_hash(game), before);
    return result;
}

static Result solve(const char *map, const char *first, SearchOptions options)
{
    Game *game = open_map(map);
    play(game, first);
    Result result = solve_in_slices(game, options, PLENTY);
    play(game, result.moves);
    assert_int_equal(game_won(game), result.length > 0);
    game_free(game);
    return result;
}

static const SearchOptions ANY = {0}, SHORTEST = {.shortest = true};

/* The wall must be let go of, and three far-flung words brought together. */
static const char SCATTERED[] = "B=Y.......#.........\n"
                                "..........#....!....\n"
                                "...W=S....#.........\n"
                                "..........#.........\n"
                                "..b.......#..=......\n"
                                "..........#.......f.\n"
                                "....F.....#.........\n"
                                "..........#.........\n";

TEST(a_sentence_is_built_from_across_the_board)
{
    Result result = solve(SCATTERED, "", ANY);
    assert_int_equal(result.verdict, SEARCH_SOLVED);
    assert_in_range(result.length, result.effort.at_least, 70);
}

TEST(slices_do_not_change_the_result)
{
    Game *game = open_map(SCATTERED);
    Result whole = solve_in_slices(game, ANY, PLENTY), sliced = solve_in_slices(game, ANY, 7);
    assert_string_equal(whole.moves, sliced.moves);
    assert_int_equal(whole.effort.work, sliced.effort.work);
    game_free(game);
}

TEST(the_search_starts_where_the_game_stands)
{
    const char *map = "B=Y.F=!\nb.....f\n";
    assert_string_equal(solve(map, "", SHORTEST).moves, "R6");
    assert_string_equal(solve(map, "R4", SHORTEST).moves, "R2");
}

TEST(a_wall_that_cannot_be_broken_is_proof)
{
    assert_int_equal(solve("B=YF=!W=S\nb..#....f\n", "", ANY).verdict, SEARCH_UNSOLVABLE);
}

TEST(a_cornered_word_is_proof_however_much_else_can_move)
{
    const char *map = "B=Y.W=S.R=P.\n"
                      "############\n"
                      "#.!b........\n"
                      "#...r.r.r.r.\n"
                      "#.F.=.r.r...\n"
                      "#.........f.\n";
    Result result = solve(map, "L", ANY);
    assert_int_equal(result.verdict, SEARCH_UNSOLVABLE);
    assert_in_range(result.effort.positions, 1, 1000);
    assert_int_equal(solve(map, "", ANY).verdict, SEARCH_SOLVED);
}

TEST(running_out_of_memory_is_no_proof)
{
    Result result = solve(SCATTERED, "", (SearchOptions){.shortest = true, .memory = 1 << 20});
    assert_int_equal(result.verdict, SEARCH_NO_MEMORY);
    assert_in_range(result.effort.memory, 0, 1 << 20);
}

TEST(a_walker_is_waited_for)
{
    const char *map = "B=YK=MK=!I=D\n"
                      "iiiiiiiiiiii\n"
                      "k...ibi.....\n"
                      "iiiiiiiiiiii\n";
    assert_string_equal(solve(map, "", SHORTEST).moves, "W5");
}

/* Too deep for breadth first, so the answer must be the explorer's. */
TEST(a_sentence_is_built_from_scattered_words_among_walkers)
{
    Result result = solve("B=Y.........K=M\n"
                          "...............\n"
                          "..!.........F..\n"
                          "k......b.......\n"
                          "...............\n"
                          "..............k\n"
                          ".=..........f..\n"
                          "...............\n",
                          "", (SearchOptions){0});
    assert_int_equal(result.verdict, SEARCH_SOLVED);
    assert_true(result.effort.at_least < result.length);
}

/* These too are beyond the prover, and each needs one of the explorer's means. */
static void assert_explored(const char *map)
{
    Result result = solve(map, "", ANY);
    assert_int_equal(result.verdict, SEARCH_SOLVED);
    assert_true(result.effort.at_least < result.length);
}

TEST(a_word_is_spelled_from_scattered_letters)
{
    assert_explored("B=Y............\n"
                    "...............\n"
                    "..n.......F=...\n"
                    "......b........\n"
                    "...w......j....\n"
                    "...............\n"
                    "............f..\n");
}

TEST(a_word_is_pushed_over_a_deadly_strip_by_a_train)
{
    assert_explored("B=YI=DR=P..ii..\n"
                    "...........ii..\n"
                    "..r....r...iiB.\n"
                    ".....b.....ii=.\n"
                    "..!....r...ii..\n"
                    "....r......ii..\n"
                    "...........ii..\n");
}

TEST(two_words_go_down_one_lane_in_order)
{
    assert_explored("B=YI=DR=P..iiiii\n"
                    "...........iiiii\n"
                    "..=......r.iiiii\n"
                    ".....b.....iiii!\n"
                    "..r....B...iiiii\n"
                    "....r......iiiii\n"
                    "...........iiiii\n");
}

/* The explorer's parts, driven by hand. */
typedef struct {
    Allowance allowance;
    Arena arena;
    Sandbox box;
    Rollout rollout;
    Archive archive;
} Rig;

static Rig *rig_new(const char *map)
{
    Rig *rig = xcheck(calloc(1, sizeof *rig));
    rig->allowance.limit = 16 << 20;
    rig->arena.allowance = &rig->allowance;
    Game *game = open_map(map);
    assert_true(sandbox_open(&rig->box, game, 0));
    game_free(game);
    sandbox_rewind(&rig->box);
    assert_true(rollout_open(&rig->rollout, &rig->box, &rig->arena));
    assert_true(archive_open(&rig->archive, &rig->rollout.survey, &rig->arena));
    return rig;
}

static void rig_free(Rig *rig)
{
    archive_close(&rig->archive);
    arena_clear(&rig->arena);
    sandbox_close(&rig->box);
    free(rig);
}

/* Starts the rollout afresh at the root. It keeps the traps that it has met. */
static Rollout *rig_rollout(Rig *rig)
{
    static const ArchivedPosition root;
    sandbox_rewind(&rig->box);
    rig->rollout.room = MAX_ANSWER;
    rollout_start(&rig->rollout, &root, sandbox_save(&rig->box, &rig->arena));
    return &rig->rollout;
}

static Delivery rock_to(const Rig *rig, int x, int y)
{
    const Board *board = &rig->box.game->board;
    return (Delivery){board->by_noun[N_ROCK].first, board_cell(board, x, y), ANY_WAY};
}

/* Surveys the position that the moves reach from the root. */
static const Survey *rig_survey(Rig *rig, const char *moves)
{
    sandbox_rewind(&rig->box);
    play(rig->box.game, moves);
    survey_measure(&rig->rollout.survey);
    return &rig->rollout.survey;
}

/* And has the archive keep it. */
static const ArchivedPosition *rig_keep_after(Rig *rig, const char *moves, int length)
{
    rig_survey(rig, moves);
    static const Answer none;
    const ArchivedPosition *kept =
        archive_offer(&rig->archive, situations_find(&rig->archive.situations),
                      &(ArchivedPosition){.length = length}, &none);
    assert_non_null(kept);
    return kept;
}

static const ArchivedPosition *rig_keep(Rig *rig, const char *moves)
{
    return rig_keep_after(rig, moves, 0);
}

TEST(a_thing_that_can_also_be_pulled_is_pushed_into_a_door)
{
    Rig *rig = rig_new("B=YR=P&U&EW=S&H\n"
                       "###############\n"
                       ".b.r..#........\n");
    const Board *board = rig->rollout.survey.board;
    const Unit *rock = board->by_noun[N_ROCK].first;
    assert_true(survey_can_haul(&rig->rollout.survey, rock, board_cell(board, 6, 2)));
    assert_false(survey_can_haul(&rig->rollout.survey, rock, board_cell(board, 7, 2)));
    rig_free(rig);
}

/* Pushing K down makes KEKE IS YOU in place of BABA IS YOU, and leaves the walls as they were. */
TEST(a_kept_area_is_not_used_for_a_player_elsewhere)
{
    Rig *rig = rig_new(".b..#..\n"
                       ".K..#.k\n"
                       ".B=Y#..\n"
                       "....#..\n"
                       "#######\n"
                       "W=S....\n");
    for (int round = 0; round < 2; round++) {
        assert_int_equal(rig_survey(rig, "R")->area.count, 16);
        assert_int_equal(rig_survey(rig, "D")->area.count, 8);
    }
    rig_free(rig);
}

TEST(a_position_with_a_word_against_the_edge_waits_for_one_without)
{
    Rig *rig = rig_new("B=Y.....\n"
                       "........\n"
                       "....b!..\n"
                       "........\n"
                       "........\n");
    const ArchivedPosition *root = rig_keep(rig, "W"), *stuck = rig_keep(rig, "R2"),
                           *loose = rig_keep(rig, "R");
    assert_ptr_equal(stuck->situation, loose->situation);
    int takes[3] = {0};
    for (int i = 0; i < 4; i++) {
        const ArchivedPosition *taken = archive_take(&rig->archive, BY_PLACE);
        takes[taken == root ? 0 : taken == loose ? 1 : 2]++;
    }
    assert_memory_equal(takes, ((int[]){2, 2, 0}), sizeof takes);
    rig_free(rig);
}

TEST(a_position_reached_in_fewer_moves_goes_first)
{
    for (int first = 0; first < 2; first++) {
        Rig *rig = rig_new("B=Y.....\n"
                           "........\n"
                           "..b!....\n"
                           "........\n"
                           "........\n");
        rig_keep_after(rig, "W", 200);
        const ArchivedPosition *kept[] = {rig_keep_after(rig, "R", first ? 90 : 10),
                                          rig_keep_after(rig, "R2", first ? 10 : 90)};
        assert_ptr_equal(archive_take(&rig->archive, BY_PLACE), kept[first]);
        rig_free(rig);
    }
}

/* Gives the sweep all of the work, until it has an answer or nothing left. */
static void sweep_alone(Explorer *explorer, Rig *rig)
{
    explorer_open(explorer, &rig->box, &rig->allowance, (Move[1]){0}, 0, MAX_ANSWER, 0);
    for (int strategy = 0; strategy < BY_SWEEP; strategy++)
        explorer->work[strategy] = UINT32_MAX;
    while (!explorer->answer && explorer->archive.unswept.count)
        assert_false(explorer_step(explorer));
}

TEST(the_sweep_reaches_every_position_of_a_cramped_room)
{
    Rig *rig = rig_new("B=Y#....\n"
                       "R=P#.br.\n"
                       "W=S#....\n"
                       "####....\n");
    Explorer explorer;
    sweep_alone(&explorer, rig);
    assert_null(explorer.answer);
    /* The rock's cell and the player's; and the start, for the first turn is unlike any other. */
    assert_int_equal(explorer.archive.kept.count, 16 * 15 + 1);
    explorer_close(&explorer);
    rig_free(rig);
}

TEST(the_sweep_wins_with_two_players_that_one_key_moves)
{
    Rig *rig = rig_new("B=Y#.b.b.\n"
                       "W=S#.!.=.\n"
                       "####.....\n"
                       "####.F..f\n");
    Explorer explorer;
    sweep_alone(&explorer, rig);
    assert_non_null(explorer.answer);
    Answer *answer = &rig->rollout.played;
    assert_true(trail_read(explorer.answer, answer));
    assert_int_equal(sandbox_replay(&rig->box, answer->moves, answer->count), answer->count);
    explorer_close(&explorer);
    rig_free(rig);
}

/* Pushing K down hands play to Keke, in its closet. */
TEST(a_level_that_starts_roomy_is_never_swept)
{
    Rig *rig = rig_new(".b..................#..\n"
                       ".K..................#.k\n"
                       ".B=Y................#..\n"
                       "....................#..\n"
                       "#######################\n"
                       "W=S....................\n");
    rig_keep(rig, "W");
    rig_keep(rig, "D");
    assert_int_equal(rig->rollout.survey.area.count, 8);
    assert_null(archive_take(&rig->archive, BY_SWEEP));
    rig_free(rig);
}

TEST(a_broken_rule_is_a_handicap_and_new_ground_makes_up_for_it)
{
    Rig *rig = rig_new("B=Y.#.......\n"
                       "....#.......\n"
                       "R=P.#...r...\n"
                       ".b..#.......\n"
                       "W=S.#.......\n"
                       "....#.......\n"
                       "....#.......\n");
    assert_int_equal(rig_keep(rig, "W")->situation->handicap, 0);
    int pointless = rig_keep(rig, "U")->situation->handicap;
    int opening = rig_keep(rig, "D")->situation->handicap;
    assert_true(pointless > 0);
    assert_true(opening < pointless);
    rig_free(rig);
}

TEST(a_tally_stops_at_its_limit_and_forgets_rather_than_confuses)
{
    Tally tally = {(uint16_t[4]){0}, 4, 0};
    const uint64_t first = 1ULL << 60 | 2, rival = 2ULL << 60 | 2, apart = 1ULL << 60 | 3;
    for (int i = 0; i < 2 * MAX_COUNT; i++)
        tally_add(&tally, first);
    tally_add(&tally, apart);
    assert_int_equal(tally_count(&tally, first), MAX_COUNT);
    assert_int_equal(tally_count(&tally, rival), 0);
    tally_add(&tally, rival);
    assert_int_equal(tally_count(&tally, first), 0);
    assert_int_equal(tally_count(&tally, rival), 1);
    assert_int_equal(tally_count(&tally, apart), 1);
}

TEST(a_situation_is_handicapped_by_what_it_has_lost)
{
    Rig *rig = rig_new("B=Y..R=Q.\n"
                       ".........\n"
                       ".brr.....\n");
    int whole = rig_keep(rig, "W")->situation->handicap;
    int fewer = rig_keep(rig, "R")->situation->handicap;
    int none = rig_keep(rig, "R2")->situation->handicap;
    assert_true(whole < fewer && fewer < none);
    rig_free(rig);
}

TEST(a_player_that_changes_every_turn_is_steered)
{
    assert_explored("B=YK=YB=KK=B#.....\n"
                    "#############.....\n"
                    "..!............F..\n"
                    ".......b..........\n"
                    "..................\n"
                    ".=...........f....\n"
                    "..................\n");
}

TEST(words_are_pulled_out_of_corners)
{
    assert_explored("............B=Y\n"
                    "..........X=U..\n"
                    "...............\n"
                    "......b....f...\n"
                    "...............\n"
                    "F..............\n"
                    "=.............!\n");
}

TEST(a_player_in_reverse_is_steered)
{
    assert_explored("B=Y&V.............\n"
                    "..!............F..\n"
                    ".......b..........\n"
                    "..................\n"
                    ".=...........f....\n"
                    "..................\n");
}

TEST(a_player_that_turns_on_the_spot_is_steered)
{
    assert_explored("B=3...............\n"
                    "..!............F..\n"
                    ".......b..........\n"
                    "..................\n"
                    ".=...........f....\n"
                    "..................\n");
}

TEST(a_player_that_swerves_pushes_by_trial_and_error)
{
    for (const char *word = "Mud"; *word; word++) {
        char *map = xprintf("B=Y&%c..................\n"
                            ".......................\n"
                            "...!...................\n"
                            "................=......\n"
                            ".......................\n"
                            "...b......F............\n"
                            "...................f...\n"
                            ".......................\n",
                            *word);
        Result result = solve(map, "", (SearchOptions){.shortening = SHORTEN_BRIEFLY});
        assert_int_equal(result.verdict, SEARCH_SOLVED);
        assert_in_range(result.effort.work, 0, 500000);
        free(map);
    }
}

TEST(moves_that_were_taken_back_are_left_out)
{
    Rig *rig = rig_new("B=Y&d.R=P\n"
                       ".........\n"
                       ".b.r.....\n"
                       ".........\n");
    Rollout *rollout = rig_rollout(rig);
    Delivery delivery = rock_to(rig, 7, 2);
    assert_false(rollout_haul(rollout, delivery));
    assert_true(rollout->swerved);
    assert_true(steer_load(rollout, delivery));
    assert_int_equal(delivery.load->cell, delivery.cell);

    uint64_t reached = game_hash(rig->box.game);
    sandbox_replay(&rig->box, rollout->played.moves, rollout->played.count);
    assert_int_equal(game_hash(rig->box.game), reached);
    rig_free(rig);
}

/* ICE NOT ON ROCK IS POWER, and NOT POWERED FLAG IS WIN. */
TEST(each_rock_is_taken_to_a_place_of_its_own)
{
    assert_explored("I-oR=+.-*F=!.B=Y\n"
                    "R=P.W=S.........\n"
                    "################\n"
                    "................\n"
                    "..r..i...r...i..\n"
                    ".......b........\n"
                    ".i...r.....i.r..\n"
                    "...r.....i....f.\n"
                    "................\n");
}

TEST(each_part_of_a_condition_that_is_met_makes_a_new_situation)
{
    Rig *rig = rig_new("B=Y.R=P.FoR&K=!\n"
                       "...............\n"
                       "br.f.....k.....\n");
    const Situation *neither = rig_keep(rig, "W")->situation, *one = rig_keep(rig, "R2")->situation;
    assert_ptr_equal(rig_keep(rig, "R")->situation, neither);
    assert_ptr_not_equal(one, neither);
    assert_ptr_equal(rig_keep(rig, "R3")->situation, neither);
    rig_free(rig);
}

TEST(the_area_goes_through_what_does_not_stop_the_player)
{
    static const struct {
        const char *rule;
        int area;
    } CASES[] = {{".....", 2}, {"BeW..", 25}, {"KeW..", 2}, {"B=p..", 25}, {"W=x..", 25}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char *map = xprintf("%s\nB=Y..\nW=S..\n#####\nb.#..\n", CASES[i].rule);
        Rig *rig = rig_new(map);
        assert_int_equal(rig_survey(rig, "")->area.count, CASES[i].area);
        rig_free(rig);
        free(map);
    }
}

TEST(empty_cells_that_are_stop_bound_the_area)
{
    Rig *rig = rig_new("B=Y.m=S\n"
                       ".......\n"
                       "biii.ii\n");
    assert_int_equal(rig_survey(rig, "")->area.count, 4);
    rig_free(rig);
}

/* BABA ON ICE IS DEFEAT does not apply until it is too late. */
TEST(a_walk_goes_round_a_trap_once_it_has_been_met)
{
    Rig *rig = rig_new("B=Y.BoI=D\n"
                       ".........\n"
                       "b..i.....\n");
    for (int walk = 0; walk < 2; walk++) {
        Rollout *rollout = rig_rollout(rig);
        assert_int_equal(rollout_walk(rollout, board_cell(rollout->survey.board, 6, 2)), walk);
    }
    assert_int_equal(rig->rollout.played.count, 8);
    rig_free(rig);
}

/* Keke steps into the way after the haul has been planned. */
TEST(a_haul_that_goes_astray_is_planned_again)
{
    Rig *rig = rig_new("B=YR=PK=M&S\n"
                       "....b......\n"
                       "...........\n"
                       "...k.......\n"
                       "...........\n"
                       "....r......\n"
                       "...........\n");
    Rollout *rollout = rig_rollout(rig);
    Delivery delivery = rock_to(rig, 4, 6);
    plan_play(&(Plan){.parts = {delivery}, .count = 1}, rollout);
    assert_int_equal(delivery.load->cell, delivery.cell);
    assert_int_equal(rollout->played.count, 5);
    rig_free(rig);
}

/* No two rocks are in line, so no shove could do it. */
TEST(one_tactic_can_take_several_keys_through_a_thick_door)
{
    Rig *rig = rig_new("B=YR=P&EW=S&H\n"
                       "#############\n"
                       ".......######\n"
                       "..r....######\n"
                       "b...r..######\n"
                       "...r...######\n"
                       ".......######\n");
    const Board *board = &rig->box.game->board;
    int tunnels = 0;
    for (int i = 0; i < 20000; i++) {
        play_tactic(rig_rollout(rig));
        for (int y = 2; y < board->height; y++)
            tunnels += !board->squares[board_cell(board, 9, y)].first;
    }
    assert_in_range(tunnels, 20, 2000);
    rig_free(rig);
}

TEST(a_haul_is_likely_only_with_a_first_step_and_a_last)
{
    Rig *rig = rig_new("B=YR=PW=S\n"
                       "#########\n"
                       "b.r....#.\n"
                       ".......#.\n"
                       "r......#.\n");
    Rollout *rollout = rig_rollout(rig);
    assert_true(rollout_look(rollout));
    const Board *board = rollout->survey.board;
    const Unit *loose = board->squares[board_cell(board, 2, 2)].first,
               *cornered = board->squares[board_cell(board, 0, 4)].first;
    Cell floor = board_cell(board, 5, 2), wall = board_cell(board, 7, 3);
    assert_true(haul_is_likely(&rollout->haul, (Delivery){loose, floor, ANY_WAY}));
    assert_false(haul_is_likely(&rollout->haul, (Delivery){loose, floor, DOWN}));
    assert_false(haul_is_likely(&rollout->haul, (Delivery){loose, wall, ANY_WAY}));
    assert_false(haul_is_likely(&rollout->haul, (Delivery){cornered, floor, ANY_WAY}));
    rig_free(rig);
}

/* Of 2,000 tactics from the start, how many leave no player. */
static int count_fatal_tactics(bool learning)
{
    Rig *rig = rig_new(".......\n"
                       "..B=Y..\n"
                       "...b...\n"
                       ".!...P.\n"
                       ".......\n");
    const ArchivedPosition *root = rig_keep(rig, "W");
    Rollout *rollout = rig_rollout(rig);
    rollout->archive = learning ? &rig->archive : NULL;
    int fatal = 0;
    for (int i = 0; i < 2000; i++) {
        rollout_start(rollout, root, root->position);
        play_tactic(rollout);
        fatal += game_status(rig->box.game) == STATUS_STUCK;
    }
    rig_free(rig);
    return fatal;
}

TEST(a_push_that_has_done_harm_is_tried_less_but_still_tried)
{
    int unwary = count_fatal_tactics(false);
    assert_in_range(count_fatal_tactics(true), unwary / 8, unwary * 7 / 8);
}

static int shortened_length(const char *map, const char *moves)
{
    Game *game = open_map(map);
    MoveList list = parse(game, moves);
    Search *search = xcheck(search_new(game, (SearchOptions){.shortening = SHORTEN_ALWAYS}));
    int length = -1;
    if (search_offer(search, list.moves, list.count)) {
        search_run(search, PLENTY / 10);
        const Move *answer = search_answer(search, &length);
        for (int i = 0; i < length; i++)
            game_play(game, answer[i]);
        assert_true(game_won(game));
    }
    search_free(search);
    move_list_free(&list);
    game_free(game);
    return length;
}

/* The given moves take WIN the long way round, with undos and a restart. */
TEST(a_given_answer_loses_its_detours)
{
    const char *map = "B=Y.................\n"
                      "....................\n"
                      ".b.!..............F.\n"
                      "..................=.\n"
                      "....................\n"
                      "...................f\n"
                      "....................\n";
    assert_int_equal(shortened_length(map, "R2"), -1);
    /* At best: 3 steps to get above WIN, 2 down, 2 to turn, 15 across and 3 to the flag. */
    assert_int_equal(shortened_length(map, "D3X R5Z2Y URD3LDR4 DRU LUR8 DR2"), 25);
}

TEST(a_rare_sighting_is_taken_up_more_than_a_common_one)
{
    Allowance allowance = {.limit = 1 << 20};
    Arena arena = {.allowance = &allowance};
    Sightings all;
    assert_true(sightings_open(&all, &arena));
    Game *game = open_map("B=Y.\nb...\n");
    const Unit *baba = game->board.by_noun[N_BABA].first;
    const ArchivedPosition *common = &(ArchivedPosition){.length = 5},
                           *rare = &(ArchivedPosition){.length = 5};
    for (int i = 0; i < 200; i++) {
        play(game, i % 2 ? "L" : "R");
        sightings_count_turn(&all, game);
    }
    sightings_keep(&all, sightings_find(&all, baba), common);
    assert_false(sighting_wants(sightings_find(&all, baba), 1));
    play(game, "R2");
    sightings_count_turn(&all, game);
    sightings_keep(&all, sightings_find(&all, baba), rare);
    assert_true(sighting_wants(sightings_find(&all, baba), 1));

    int rare_takes = 0;
    for (int i = 0; i < 200; i++)
        rare_takes += sightings_take(&all) == rare;
    assert_in_range(rare_takes, 180, 199);
    heap_clear(&all.queue);
    arena_clear(&arena);
    game_free(game);
}

TEST(the_second_keys_are_tried)
{
    assert_string_equal(solve("B=YK=ZF=!W=S\nb#k..f......\n", "", SHORTEST).moves, ">3");
}

TEST(the_last_turn_counts_on_ice)
{
    Game *game = open_map("B=YI=LF=!\nbiiif....\n");
    play(game, "R");
    Result result = solve_in_slices(game, SHORTEST, PLENTY);
    assert_int_equal(result.length, 3);
    game_free(game);
}

/* The push that finishes FLAG IS WIN is fatal. Only Baba's part of it is undone. */
TEST(undo_is_a_move_beside_noundo)
{
    Result result = solve("B=YX=NI=DF\n"
                          "W=S######=\n"
                          "####f.b.@.\n",
                          "", SHORTEST);
    assert_int_equal(result.length, 6);
    assert_non_null(strchr(result.moves, 'Z'));
}

static const char TWO_SEATS[] = "O=YT=YF=!\n1.f...f.2\n";

TEST(every_seat_must_reach_a_win)
{
    assert_int_equal(solve(TWO_SEATS, "", SHORTEST).length, 4);
    assert_int_equal(solve(TWO_SEATS, "", (SearchOptions){.frozen_seats = 2}).verdict,
                     SEARCH_UNSOLVABLE);
}

TEST(an_empty_seat_neither_moves_nor_is_waited_for)
{
    Game *game = open_map(TWO_SEATS);
    game_play(game, (Move){ACT_LEAVE, 1});
    assert_string_equal(solve_in_slices(game, SHORTEST, PLENTY).moves, "R2");
    game_free(game);
}

/* Loading a position reuses slots as undo does. Here Keke returns to one that floating ice held. */
TEST(a_unit_put_back_does_not_inherit_a_height)
{
    Game *game = open_map("R=KK=FF=II=A\nr...........\n");
    play(game, "W3Z2");
    const Unit *keke = game->board.by_noun[N_KEKE].first;
    assert_non_null(keke);
    assert_int_equal(keke->status, 0);
    game_free(game);
}

static Hint think(Hinter *hinter, const Game *game)
{
    Hint hint;
    do
        hint = hinter_think(hinter, game, 0);
    while (hint.state == HINT_THINKING || hint.looking_back);
    return hint;
}

TEST(hints_name_each_rule_and_lead_to_the_win)
{
    Game *game = open_map("B=Y.#.F=.!.\n"
                          "....#......\n"
                          ".W=S#...f..\n"
                          ".b..#......\n");
    Hinter *hinter = xcheck(hinter_new());
    Hint hint = think(hinter, game);
    assert_string_equal(hint.rule, "WALL IS STOP");
    assert_true(hint.breaks);
    bool told_to_make = false;
    for (int left = hint.moves_left; left > 0; left--) {
        hint = hinter_think(hinter, game, 0);
        assert_int_equal(hint.state, HINT_FOUND);
        assert_int_equal(hint.moves_left, left);
        told_to_make |= !hint.breaks && strstr(hint.rule, "IS WIN");
        game_play(game, hint.move);
    }
    assert_true(told_to_make && game_won(game));
    hinter_free(hinter);
    game_free(game);
}

/* ROCK IS FLAG stands already, but ROCK IS ROCK cancels it. */
TEST(a_hint_breaks_what_cancels_a_rule_that_stands)
{
    Game *game = open_map("B=YF=!R=F\n"
                          ".........\n"
                          ".R=R.....\n"
                          "..b....r.\n");
    Hinter *hinter = xcheck(hinter_new());
    MoveList moves = parse(game, "UDR5");
    hinter_learn(hinter, game, moves.moves, moves.count);
    Hint hint = think(hinter, game);
    assert_string_equal(hint.rule, "ROCK IS ROCK");
    assert_true(hint.breaks);
    move_list_free(&moves);
    hinter_free(hinter);
    game_free(game);
}

TEST(a_lost_position_is_told_how_far_back_to_go)
{
    Game *game = open_map("B=YW=SF#\n"
                          "######=#\n"
                          "f.b.!...\n");
    Hinter *hinter = xcheck(hinter_new());
    play(game, "R4L3");
    Hint hint = think(hinter, game);
    assert_int_equal(hint.state, HINT_LOST);
    assert_int_equal(hint.undos, 4);
    play(game, "Z4");
    assert_int_equal(think(hinter, game).state, HINT_FOUND);
    hinter_free(hinter);
    game_free(game);
}

TEST(a_known_solution_is_followed_and_a_false_one_is_not)
{
    Game *game = open_map("B=Y.F=!\nb.....f\n.......\n");
    Hinter *hinter = xcheck(hinter_new());
    MoveList wrong = parse(game, "R2"), roundabout = parse(game, "DR6U");
    hinter_learn(hinter, game, wrong.moves, wrong.count);
    hinter_learn(hinter, game, roundabout.moves, roundabout.count);
    Hint hint = hinter_think(hinter, game, 0);
    assert_int_equal(hint.moves_left, 8);
    assert_int_equal(hint.move.action, ACT_DOWN);
    assert_string_equal(hint.rule, "");
    move_list_free(&wrong);
    move_list_free(&roundabout);
    hinter_free(hinter);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sentence_is_built_from_across_the_board),
        cmocka_unit_test(slices_do_not_change_the_result),
        cmocka_unit_test(the_search_starts_where_the_game_stands),
        cmocka_unit_test(a_wall_that_cannot_be_broken_is_proof),
        cmocka_unit_test(a_cornered_word_is_proof_however_much_else_can_move),
        cmocka_unit_test(running_out_of_memory_is_no_proof),
        cmocka_unit_test(a_walker_is_waited_for),
        cmocka_unit_test(a_sentence_is_built_from_scattered_words_among_walkers),
        cmocka_unit_test(a_word_is_spelled_from_scattered_letters),
        cmocka_unit_test(a_word_is_pushed_over_a_deadly_strip_by_a_train),
        cmocka_unit_test(two_words_go_down_one_lane_in_order),
        cmocka_unit_test(a_thing_that_can_also_be_pulled_is_pushed_into_a_door),
        cmocka_unit_test(a_kept_area_is_not_used_for_a_player_elsewhere),
        cmocka_unit_test(a_position_with_a_word_against_the_edge_waits_for_one_without),
        cmocka_unit_test(a_position_reached_in_fewer_moves_goes_first),
        cmocka_unit_test(the_sweep_reaches_every_position_of_a_cramped_room),
        cmocka_unit_test(the_sweep_wins_with_two_players_that_one_key_moves),
        cmocka_unit_test(a_level_that_starts_roomy_is_never_swept),
        cmocka_unit_test(a_broken_rule_is_a_handicap_and_new_ground_makes_up_for_it),
        cmocka_unit_test(a_tally_stops_at_its_limit_and_forgets_rather_than_confuses),
        cmocka_unit_test(a_situation_is_handicapped_by_what_it_has_lost),
        cmocka_unit_test(a_player_that_changes_every_turn_is_steered),
        cmocka_unit_test(words_are_pulled_out_of_corners),
        cmocka_unit_test(a_player_in_reverse_is_steered),
        cmocka_unit_test(a_player_that_turns_on_the_spot_is_steered),
        cmocka_unit_test(a_player_that_swerves_pushes_by_trial_and_error),
        cmocka_unit_test(moves_that_were_taken_back_are_left_out),
        cmocka_unit_test(each_rock_is_taken_to_a_place_of_its_own),
        cmocka_unit_test(each_part_of_a_condition_that_is_met_makes_a_new_situation),
        cmocka_unit_test(the_area_goes_through_what_does_not_stop_the_player),
        cmocka_unit_test(empty_cells_that_are_stop_bound_the_area),
        cmocka_unit_test(a_walk_goes_round_a_trap_once_it_has_been_met),
        cmocka_unit_test(a_haul_that_goes_astray_is_planned_again),
        cmocka_unit_test(one_tactic_can_take_several_keys_through_a_thick_door),
        cmocka_unit_test(a_haul_is_likely_only_with_a_first_step_and_a_last),
        cmocka_unit_test(a_push_that_has_done_harm_is_tried_less_but_still_tried),
        cmocka_unit_test(a_given_answer_loses_its_detours),
        cmocka_unit_test(a_rare_sighting_is_taken_up_more_than_a_common_one),
        cmocka_unit_test(the_second_keys_are_tried),
        cmocka_unit_test(the_last_turn_counts_on_ice),
        cmocka_unit_test(undo_is_a_move_beside_noundo),
        cmocka_unit_test(every_seat_must_reach_a_win),
        cmocka_unit_test(an_empty_seat_neither_moves_nor_is_waited_for),
        cmocka_unit_test(a_unit_put_back_does_not_inherit_a_height),
        cmocka_unit_test(hints_name_each_rule_and_lead_to_the_win),
        cmocka_unit_test(a_hint_breaks_what_cancels_a_rule_that_stands),
        cmocka_unit_test(a_lost_position_is_told_how_far_back_to_go),
        cmocka_unit_test(a_known_solution_is_followed_and_a_false_one_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
