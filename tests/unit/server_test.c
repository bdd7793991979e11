/* The server's rules, without sockets or a real clock. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "engine/scramble.h"
#include "support/party.h"

#define LEGEND                                                                                     \
    "[legend]\n1 = spawn1\n2 = spawn2\n3 = spawn3\nF = text_flag\n= = text_is\n! = text_win\n"     \
    "f = flag\nR = text_rock\nr = rock\nP = text_push\n# = wall\nW = text_wall\nS = text_stop\n"   \
    "~ = water\nT = text_water\nN = text_sink\nM = text_move\nU = text_noundo\nc = cat\n"          \
    "C = text_cat\nZ = text_zork:inert\n[map]\n"

static const char *const LEVELS[] = {
    "[level]\nname = Pair\n" LEGEND "1....f.\n....r..\n2....f.\nF=!.R=P\n",
    "[level]\nname = Trio\n" LEGEND "1....f\n2....f\n3....f\nF=!...\n",
    /* Only the second player can reach the flag. */
    "[level]\nname = Cell\n" LEGEND "1...#.\n######\n2....f\nF=!W=S\n",
    /* The first player can drown. */
    "[level]\nname = Pit\n" LEGEND "1....~\n####f#\n2...##\nF=!T=N\nW=S###\n",
    "[level]\nname = Busy\n" LEGEND "1....c.~.\n.C=M.r.Z.\n2....R=P.\n.T=N~.=U.\nF=!.....f\n",
    NULL,
};

enum { PAIR = 1, TRIO, CELL, PIT, BUSY };
enum { ADA, BOB, CY, DI };

static int set_up(void **state)
{
    *state = party_new(LEVELS);
    return 0;
}

static int tear_down(void **state)
{
    party_free(*state);
    return 0;
}

#define assert_heard(party, who, text)                                                             \
    do {                                                                                           \
        if (!strstr(buffer_text(&(party)->heard[who]), text))                                      \
            fail_msg("expected '%s' in:\n%s", text, buffer_text(&(party)->heard[who]));            \
    } while (0)

static void arrive(Party *party, int who, const char *request)
{
    static const char *const NAMES[] = {"ada", "bob", "cy", "di"};
    party_send(party, who, "hello 1 %s", NAMES[who]);
    party_send(party, who, "%s", request);
}

static void gather(Party *party, int level, int players)
{
    party_send(party, ADA, "hello 1 ada");
    party_send(party, ADA, "create %d", level);
    for (int who = BOB; who < players; who++)
        arrive(party, who, "join");
}

static void play(Party *party, int who, const char *moves)
{
    for (; *moves; moves++)
        party_send(party, who, "move %c", *moves);
}

/* As 10 * x + y, in Ada's mirror. */
static int place_of(const Party *party, Word noun)
{
    const Scene *scene = &party->mirrors[ADA].scene;
    for (int i = 0; i < scene->piece_count; i++)
        if (scene->pieces[i].kind == object_kind(noun))
            return 10 * scene->pieces[i].x + scene->pieces[i].y;
    return -1;
}

static void wait_awake(Party *party, int seconds)
{
    for (; seconds > 0; seconds--) {
        for (int who = 0; who < PARTY_SIZE; who++)
            if (party->clients[who])
                party_send(party, who, "ping");
        party_wait(party, 1000);
    }
}

static Outlook outlook(Party *party, int who)
{
    while (server_search(&party->server))
        continue;
    party_wait(party, 0);
    return party->mirrors[who].outlook;
}

static void a_key_moves_only_its_own_player_and_all_must_win(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 2);
    play(party, ADA, "RR");
    assert_int_equal(place_of(party, N_PLAYER1), 50);
    assert_int_equal(place_of(party, N_PLAYER2), 32);
    assert_int_equal(party->mirrors[BOB].status, STATUS_PLAYING);
    play(party, BOB, "RR");
    assert_int_equal(party->mirrors[ADA].status, STATUS_WON);
    play(party, BOB, "R");
    assert_heard(party, BOB, "error over");
}

static void no_request_names_a_seat_or_a_file(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 2);
    static const char *const TRIES[] = {"move @2", "move R 2", "move !", "create /etc/passwd"};
    for (int i = 0; i < COUNT_OF(TRIES); i++) {
        party_send(party, ADA, "%s", TRIES[i]);
        assert_heard(party, ADA, "error syntax");
        assert_int_equal(party->heard[BOB].length, 0);
    }
    party_send(party, ADA, "move Z");
    assert_heard(party, ADA, "bye syntax");
    assert_heard(party, BOB, "seat 1 held ada");
}

static void the_next_player_gets_a_room_or_watches_or_is_told(void **state)
{
    Party *party = *state;
    party->server.limits.rooms = 2;
    gather(party, PAIR, 2);
    arrive(party, CY, "join 1");
    assert_heard(party, CY, "error full every seat");
    party_send(party, CY, "join");
    assert_heard(party, CY, "entered 2 1 ");
    arrive(party, DI, "create 1");
    assert_heard(party, DI, "error full the server cannot open another room");
    party_send(party, DI, "list");
    assert_heard(party, DI, "room 1 1 0 public ada bob\nroom 2 1 1 public cy\nlisted\n");
    party_send(party, DI, "watch 1");
    party_send(party, DI, "move R");
    assert_heard(party, DI, "error place you are only watching");
    party_send(party, DI, "say go on");
    assert_heard(party, ADA, "chat 0 di go on");
    party_send(party, ADA, "leave");
    party_send(party, BOB, "leave");
    assert_heard(party, DI, "left the last player has gone");
    assert_int_equal(party->server.room_count, 1);
}

static void a_password_locks_a_room_and_brings_friends_together(void **state)
{
    Party *party = *state;
    party_send(party, ADA, "password open sesame");
    gather(party, PAIR, 1);
    arrive(party, BOB, "watch 1");
    assert_heard(party, BOB, "error password that room needs");
    party_send(party, BOB, "password open");
    party_send(party, BOB, "join 1");
    assert_heard(party, BOB, "error password that is not");
    party_send(party, BOB, "join");
    assert_heard(party, BOB, "entered 2 ");
    party_send(party, CY, "password open sesame");
    arrive(party, CY, "join");
    assert_heard(party, CY, "entered 1 2 ");
}

static void misleading_names_are_numbered(void **state)
{
    static const char *const CASES[][2] = {
        {"ADA", "ADA2"},   {"win", "win2"},   {"you", "you3"},         {"R0CK", "R0CK2"},
        {"fIag", "fIag2"}, {"rose", "rose"},  {"player1", "player12"}, {"player2", "player2"},
        {"x", "x2"},       {"St0p", "St0p2"},
    };
    Party *party = *state;
    gather(party, PAIR, 1);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        party_send(party, BOB, "hello 1 %s", CASES[i][0]);
        party_send(party, BOB, "join");
        assert_string_equal(mirror_name(&party->mirrors[ADA], 2), CASES[i][1]);
        party_send(party, BOB, "leave");
        party_drop(party, BOB);
    }
    party_send(party, BOB, "hello 1 twelveletter");
    party_send(party, BOB, "create 1");
    party_send(party, CY, "hello 1 twelveletter");
    party_send(party, CY, "join 2");
    assert_heard(party, BOB, "seat 2 taken twelvelette2\n");
}

static void names_and_chat_stay_text(void **state)
{
    Party *party = *state;
    party_send(party, BOB, "hello 1 \033[2J");
    assert_heard(party, BOB, "bye name");
    gather(party, PAIR, 2);
    party_send(party, ADA, "say \033[2Jcaf\xc3\xa9\xc2\x9b\xff\rseat 1 free -");
    assert_string_equal(party->heard[BOB].data, "chat 1 ada ?[2Jcaf\xc3\xa9?? seat 1 free -\n");
    party_send(party, ADA, "say %0241d", 0);
    assert_heard(party, ADA, "error refused");
}

static void your_own_move_is_undone_at_once(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 2);
    play(party, ADA, "R");
    play(party, BOB, "RRR");
    party_send(party, ADA, "propose undo");
    assert_int_equal(place_of(party, N_PLAYER1), 30);
    assert_int_equal(place_of(party, N_PLAYER2), 62);
    assert_false(mirror_voting(&party->mirrors[BOB]));

    party_send(party, ADA, "propose undo"); /* all that is left is Bob's */
    assert_heard(party, BOB, "ballot open undo 1 1 2");
    assert_int_equal(place_of(party, N_PLAYER2), 62);
}

static void a_move_that_others_built_on_needs_a_vote(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 2);
    play(party, ADA, "DR"); /* pushes the rock */
    play(party, BOB, "URR");
    assert_int_equal(place_of(party, N_ROCK), 61);
    party_send(party, ADA, "propose undo");
    assert_heard(party, BOB, "ballot open undo");
    party_send(party, BOB, "vote no");
    assert_heard(party, ADA, "ballot failed undo");
    assert_int_equal(place_of(party, N_PLAYER1), 41);
    assert_int_equal(place_of(party, N_ROCK), 61);

    party_send(party, ADA, "propose undo");
    party_send(party, BOB, "vote yes");
    assert_int_equal(place_of(party, N_PLAYER1), 31);
    assert_int_equal(place_of(party, N_PLAYER2), 32);
    assert_int_equal(place_of(party, N_ROCK), 41);
}

static void a_refused_undo_leaves_no_trace_after_a_seat_changes_hands(void **state)
{
    Party *party = *state;
    gather(party, TRIO, 3);
    play(party, ADA, "R");
    play(party, BOB, "R");
    party_send(party, CY, "leave"); /* Bob's move would now move Cy's figure too */
    party_send(party, ADA, "propose undo");
    assert_heard(party, BOB, "ballot open undo");
    party_send(party, ADA, "log");
    assert_heard(party, ADA, "moves @1 R @2 R @3 !\n");
}

static void a_restart_needs_most_of_those_connected(void **state)
{
    Party *party = *state;
    gather(party, TRIO, 3);
    play(party, ADA, "R");
    party_send(party, BOB, "propose restart");
    party_send(party, BOB, "vote yes");
    party_send(party, CY, "propose next");
    assert_heard(party, CY, "error refused another vote");
    wait_awake(party, 30);
    assert_heard(party, ADA, "ballot failed restart");
    assert_int_equal(place_of(party, N_PLAYER1), 40);

    party_send(party, BOB, "propose restart");
    party_send(party, ADA, "vote no");
    party_send(party, CY, "propose restart");
    assert_int_equal(place_of(party, N_PLAYER1), 30);
}

static void the_next_level_has_seats_for_all(void **state)
{
    Party *party = *state;
    gather(party, TRIO, 3);
    party_send(party, ADA, "propose next");
    party_send(party, BOB, "vote yes");
    assert_string_equal(party->mirrors[CY].title, "Trio");

    party_send(party, ADA, "leave");
    party_send(party, BOB, "propose next");
    party_send(party, CY, "vote yes");
    assert_string_equal(party->mirrors[CY].title, "Cell");
    assert_int_equal(party->mirrors[BOB].seat, 2);
    assert_int_equal(party->mirrors[CY].seat, 1);
}

static void only_the_token_takes_a_held_seat_back(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 2);
    char token[TOKEN_LENGTH + 1];
    memcpy(token, party->server.rooms[0]->seats[1].token, sizeof token);
    party_drop(party, BOB);
    assert_heard(party, ADA, "seat 2 held bob");
    party_send(party, CY, "hello 1 bob");
    party_send(party, CY, "join 1");
    assert_heard(party, CY, "error full");
    party_send(party, CY, "resume %.31s", token);
    assert_heard(party, CY, "error expired");

    wait_awake(party, 119);
    party_send(party, BOB, "hello 1 robert");
    party_send(party, BOB, "resume %s", token);
    assert_heard(party, ADA, "seat 2 taken bob");
    party_send(party, DI, "hello 1 bob"); /* the old connection may not yet be known dead */
    party_send(party, DI, "resume %s", token);
    assert_heard(party, BOB, "bye replaced");

    party_drop(party, DI);
    wait_awake(party, 120);
    assert_heard(party, ADA, "seat 2 free -");
    party_send(party, CY, "resume %s", token);
    assert_heard(party, CY, "error expired");
}

static void a_room_waits_for_an_open_seat_but_not_a_freed_one(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 1);
    play(party, ADA, "RR");
    assert_int_equal(party->mirrors[ADA].status, STATUS_PLAYING);
    party_send(party, ADA, "propose start");
    assert_int_equal(party->mirrors[ADA].status, STATUS_WON);
}

static void those_left_are_told_whether_they_can_win(void **state)
{
    Party *party = *state;
    gather(party, CELL, 2);
    party_send(party, BOB, "leave");
    assert_int_equal(outlook(party, ADA), OUTLOOK_LOST);
    party_send(party, BOB, "join");
    assert_int_equal(outlook(party, ADA), OUTLOOK_NONE);
    party_send(party, ADA, "leave");
    assert_int_equal(outlook(party, BOB), OUTLOOK_WINNABLE);
}

static void or_that_they_must_restart(void **state)
{
    Party *party = *state;
    gather(party, PIT, 2);
    play(party, ADA, "RR");
    party_send(party, BOB, "leave");
    assert_int_equal(outlook(party, ADA), OUTLOOK_RESTART);
}

static void the_silent_are_dropped(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 1);
    party_send(party, BOB, "password stalling");
    party_wait(party, GREETING_MS - 1);
    party_send(party, BOB, "password stalling");
    party_wait(party, 1);
    assert_null(party->clients[BOB]);
    party_wait(party, 60000 - GREETING_MS - 1);
    assert_non_null(party->clients[ADA]);
    party_wait(party, 1);
    assert_null(party->clients[ADA]);
}

static void the_rate_allows_a_burst_and_then_a_steady_flow(void **state)
{
    Party *party = *state;
    party_send(party, ADA, "hello 1 ada");
    for (int second = 0; second < 3; second++, party_wait(party, 1000)) {
        int sent = 0;
        for (; server_ready_at(party->clients[ADA]) <= party->server.now; sent++)
            party_send(party, ADA, "ping");
        assert_int_equal(sent, second ? 60 : 120);
    }
}

static void a_backlog_past_the_limit_ends_a_connection(void **state)
{
    Party *party = *state;
    gather(party, PAIR, 1);
    Client *client = party->clients[ADA];
    while (!client->dismissed)
        server_receive(&party->server, client, "sync", 4);
    assert_in_range(client->channel.out.length, MAX_BACKLOG, MAX_BACKLOG + 2000);
}

static void assert_mirror_shows(const Mirror *mirror, Game *game)
{
    Scene *scene = xcalloc(1, sizeof *scene);
    scene_capture(scene, game);
    assert_int_equal(mirror->scene.piece_count, scene->piece_count);
    int matched = 0;
    for (int i = 0; i < scene->piece_count; i++) {
        for (int j = 0; j < scene->piece_count; j++) {
            const Piece *a = &scene->pieces[i], *b = &mirror->scene.pieces[j];
            matched += a->serial == b->serial && a->kind == b->kind && a->x == b->x &&
                       a->y == b->y && a->facing == b->facing && a->look.flags == b->look.flags;
        }
    }
    assert_int_equal(matched, scene->piece_count);
    scene_free(scene);
    free(scene);
}

static void replay_log(Party *party, Game *game)
{
    party_send(party, ADA, "log");
    Buffer text = {0};
    for (const char *line = party->heard[ADA].data; *line == 'm'; line = strchr(line, '\n') + 1)
        buffer_add(&text, line + 6, strcspn(line + 6, "\n"));
    MoveList list = {0};
    assert_true(moves_parse(buffer_text(&text), game->seats, &list, &(MoveError){0}));
    for (int i = 0; i < list.count && !game_won(game); i++)
        game_play(game, list.moves[i]);
    move_list_free(&list);
    buffer_free(&text);
}

static void after_any_play_the_log_replays_to_what_clients_see(void **state)
{
    static const char *const REQUESTS[] = {
        "move U", "move D",       "move L",       "move R",   "move R",  "move W",
        "move v", "propose undo", "propose undo", "vote yes", "vote no", "propose restart",
    };
    for (uint64_t seed = 0; seed < 40; seed++) {
        int level = seed % 2 ? BUSY : PAIR;
        party_free(*state);
        Party *party = *state = party_new(LEVELS);
        gather(party, level, 2);
        for (uint64_t step = 0; step < 300 && party->mirrors[ADA].status != STATUS_WON; step++) {
            uint64_t rng = scramble(seed << 32 | step);
            if (rng % 50 == 0)
                party_send(party, BOB, party->mirrors[BOB].room ? "leave" : "join");
            else
                party_send(party, rng >> 8 & 1, "%s", REQUESTS[(rng >> 16) % COUNT_OF(REQUESTS)]);
        }
        Game *game = game_new(&party->server.level_set.files[level - 1]->level, (GameOptions){0});
        replay_log(party, game);
        assert_mirror_shows(&party->mirrors[ADA], game);
        assert_int_equal(game_status(game), party->mirrors[ADA].status);
        game_free(game);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_key_moves_only_its_own_player_and_all_must_win),
        TEST(no_request_names_a_seat_or_a_file),
        TEST(the_next_player_gets_a_room_or_watches_or_is_told),
        TEST(a_password_locks_a_room_and_brings_friends_together),
        TEST(misleading_names_are_numbered),
        TEST(names_and_chat_stay_text),
        TEST(your_own_move_is_undone_at_once),
        TEST(a_move_that_others_built_on_needs_a_vote),
        TEST(a_refused_undo_leaves_no_trace_after_a_seat_changes_hands),
        TEST(a_restart_needs_most_of_those_connected),
        TEST(the_next_level_has_seats_for_all),
        TEST(only_the_token_takes_a_held_seat_back),
        TEST(a_room_waits_for_an_open_seat_but_not_a_freed_one),
        TEST(those_left_are_told_whether_they_can_win),
        TEST(or_that_they_must_restart),
        TEST(the_silent_are_dropped),
        TEST(the_rate_allows_a_burst_and_then_a_steady_flow),
        TEST(a_backlog_past_the_limit_ends_a_connection),
        TEST(after_any_play_the_log_replays_to_what_clients_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
