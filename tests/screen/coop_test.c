/* The real server, and real clients on terminals of their own. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "support/pty.h"

typedef struct {
    char folder[256], socket[300];
    Pty *server;
} Host;

static int set_up(void **state)
{
    Host *host = *state = calloc(1, sizeof *host);
    snprintf(host->folder, sizeof host->folder, "%s/XXXXXX", getenv("HOME"));
    assert_non_null(mkdtemp(host->folder));
    snprintf(host->socket, sizeof host->socket, "%s/s", host->folder);
    host->server =
        pty_start((PtyOptions){.args = ARGS("serve", "--socket", host->socket, "levels/us")});
    pty_expect(host->server, "Serving");
    return 0;
}

static int tear_down(void **state)
{
    Host *host = *state;
    pty_keys(host->server, PRESS_INTERRUPT);
    assert_int_equal(pty_expect_exit(host->server), 0);
    pty_free(host->server);
    free(host);
    return 0;
}

static Pty *join(const Host *host, const char *name, const char *option)
{
    return pty_start(
        (PtyOptions){.args = ARGS("join", "--socket", host->socket, "--name", name, option),
                     .home = host->folder});
}

static void two_chat_drop_return_and_win(void **state)
{
    Pty *ada = join(*state, "ada", NULL);
    pty_expect(ada, "Waiting for 1 more player");
    Pty *bob = join(*state, "bob", NULL);
    pty_expect(ada, "ada (you), bob  room 1");
    pty_expect(bob, "BOB IS YOU");

    pty_keys(ada, "tafter you, quick" PRESS_ENTER);
    pty_expect(bob, "<ada> after you, quick");
    pty_keys(bob, PRESS_UP);
    pty_expect(ada, "WATER IS SINK broken");

    pty_hang_up(bob);
    pty_expect(ada, "bob (away)");
    pty_expect_exit(bob);
    pty_free(bob);
    pty_keys(ada, "lllllllljl");
    pty_expect(ada, "SKULL IS DEFEAT broken");
    bob = join(*state, "bob", NULL);
    pty_expect(ada, "bob is back");
    pty_expect(bob, "Two of Us");
    pty_expect(ada, "Waiting for bob to reach a WIN.");
    pty_expect(bob, "Waiting for you to reach a WIN.");
    pty_keys(bob, "lllllllll");
    pty_expect(ada, "You win!");
    pty_expect(bob, "You win!");

    pty_keys(ada, PRESS_ENTER);
    pty_expect(bob, "ada asks to go to the next level (1 of 2)");
    pty_keys(bob, PRESS_ENTER);
    pty_expect(ada, "Plus One");
    pty_expect_gone(ada, "SKULL IS DEFEAT broken");
    pty_keys(ada, "q");
    assert_int_equal(pty_expect_exit(ada), 0);
    pty_expect_sane(ada);
    pty_expect(bob, "ada has left");
    pty_free(ada);
    pty_free(bob);
}

static void a_vote_is_asked_and_answered(void **state)
{
    Pty *ada = join(*state, "ada", NULL);
    pty_expect(ada, "Waiting");
    Pty *bob = join(*state, "bob", NULL);
    pty_keys(bob, PRESS_UP);
    pty_expect(ada, "WATER IS SINK broken");
    pty_keys(ada, "r");
    pty_expect(bob, "ada asks to restart (1 of 2). Agree? y/n");
    pty_keys(bob, "n");
    pty_expect(ada, "Not agreed");
    pty_keys(bob, "z");
    pty_expect(ada, "WATER IS SINK formed");
    pty_free(ada);
    pty_free(bob);
}

static void a_player_is_told_what_is_of_use_to_them(void **state)
{
    Pty *ada = join(*state, "ada", NULL);
    pty_keys(ada, PRESS_ESCAPE);
    pty_expect(ada, "Play without the missing");
    pty_keys(ada, PRESS_ENTER "n");
    pty_expect(ada, "The rule that stands in your way");
    Pty *bob = join(*state, "bob", NULL);
    pty_keys(bob, "llllll");
    pty_expect(bob, "Nothing moved, and no figure of yours is YOU");
    pty_expect(ada, "The rule that stands in your way");
    pty_keys(ada, " " PRESS_ESCAPE);
    pty_expect(ada, "Back to the game");
    pty_expect_gone(ada, "Play without the missing");
    pty_free(ada);
    pty_free(bob);
}

static void chat_arrives_under_a_page(void **state)
{
    Pty *ada = join(*state, "ada", NULL);
    pty_expect(ada, "Waiting");
    pty_keys(ada, "?");
    pty_expect(ada, "Playing together");
    Pty *bob = join(*state, "bob", NULL);
    pty_keys(bob, "tanyone?" PRESS_ENTER);
    pty_expect(bob, "<bob> anyone?");
    pty_keys(ada, PRESS_ENTER);
    pty_expect(ada, "<bob> anyone?");
    pty_free(ada);
    pty_free(bob);
}

static void the_lobby_opens_a_locked_room_and_lets_a_friend_in(void **state)
{
    Pty *ada = join(*state, "ada", "--lobby");
    pty_expect(ada, "Group Photo");
    pty_keys(ada, "jjpshh" PRESS_ENTER);
    pty_expect(ada, "ada (you)");
    pty_expect(ada, "Plus One");

    Pty *bob = join(*state, "bob", "--lobby");
    pty_expect(bob, "1 seat free; password; with ada");
    pty_keys(bob, "j" PRESS_ENTER "sh" PRESS_ENTER);
    pty_expect(bob, "That is not the room's password.");
    pty_keys(bob, "vshh" PRESS_ENTER);
    pty_expect(bob, "watching room 1");

    pty_keys(ada, PRESS_ESCAPE);
    pty_expect(ada, "Leave for the lobby");
    pty_keys(ada, "jjj" PRESS_ENTER);
    pty_expect(ada, "Take any free seat");
    pty_expect(bob, "The last player has gone.");
    pty_free(ada);
    pty_free(bob);
}

static void a_dumb_terminal_plays_line_by_line(void **state)
{
    const Host *host = *state;
    Pty *ada = pty_start((PtyOptions){
        .args = ARGS("join", "--socket", host->socket, "--name", "ada"), .term = "dumb"});
    pty_expect_output(ada, "Room 1: After You");
    pty_keys(ada, "R\n");
    pty_expect_output(ada, "Ada moved right");
    pty_keys(ada, "quit\n");
    assert_int_equal(pty_expect_exit(ada), 0);
    pty_free(ada);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void a_cell_is_inspected_and_a_paste_is_one_message(void **state)
{
    Pty *ada = join(*state, "ada", NULL);
    pty_expect(ada, "Waiting for 1 more player");
    pty_keys(ada, "i");
    pty_expect(ada, "facing right");
    pty_keys(ada, "lll");
    pty_expect_gone(ada, "Ada, facing");
    pty_keys(ada, PRESS_ESCAPE "t" PASTE("one\rq two\r") PRESS_ENTER);
    pty_expect(ada, "<ada> one q two");
    pty_free(ada);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(two_chat_drop_return_and_win),
        TEST(a_cell_is_inspected_and_a_paste_is_one_message),
        TEST(a_vote_is_asked_and_answered),
        TEST(a_player_is_told_what_is_of_use_to_them),
        TEST(chat_arrives_under_a_page),
        TEST(the_lobby_opens_a_locked_room_and_lets_a_friend_in),
        TEST(a_dumb_terminal_plays_line_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
