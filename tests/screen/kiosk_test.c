/* --kiosk, alone and behind a real sshd. */
#include <arpa/inet.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "support/player.h"
#include "util/file.h"

TEST(a_visitor_reaches_no_file_shell_or_save)
{
    char *home = home_new();
    Pty *pty = player_open(home, "first");
    pty_keys(pty, "ll");
    player_quit(pty);
    char *saved = home_read(home, SAVES "/first/stroll/attempt-*");

    pty = player_start((PtyOptions){.home = home, .args = ARGS("--kiosk", "first")});
    assert_int_equal(pty_expect_exit(pty), 2);
    pty_free(pty);

    pty = player_start((PtyOptions){.home = home, .args = ARGS("--kiosk")});
    pty_expect(pty, "Level select");
    pty_keys(pty, PRESS_SUSPEND);
    pty_keys(pty, "kk" PRESS_ENTER PRESS_ENTER);
    pty_expect(pty, "light");
    pty_keys(pty, PRESS_ESCAPE "jj" PRESS_ENTER);
    player_expect_move(pty, 0);
    pty_keys(pty, "llll" PRESS_ENTER "l" PRESS_ESCAPE "j" PRESS_ENTER);
    pty_expect(pty, "1 of 3 solved");
    pty_keys(pty, "kj" PRESS_ENTER);
    player_expect_move(pty, 1);
    player_quit(pty);

    char *after = home_read(home, SAVES "/first/stroll/attempt-*");
    assert_string_equal(after, saved);
    assert_int_equal(home_count(home, SAVES "/*/*/*"), 1);
    assert_int_equal(home_count(home, CONFIG), 0);
    free(after);
    free(saved);
    home_free(home);
}

TEST(a_kiosk_on_a_dumb_terminal_cannot_be_suspended_either)
{
    Pty *pty = player_start((PtyOptions){.args = ARGS("--kiosk"), .term = "dumb"});
    pty_expect_output(pty, "4. Quit.\r\n> ");
    pty_keys(pty, PRESS_SUSPEND "4\r");
    assert_int_equal(pty_expect_exit(pty), 0);
    pty_free(pty);
}

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int probe = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(probe, (struct sockaddr *)&address, &size), 0);
    close(probe);
    return ntohs(address.sin_port);
}

#define FIND_SSHD "PATH=$PATH:${SBIN-/usr/sbin:/sbin} command -v sshd"

static bool can_run_openssh(void)
{
    static const char CHECK[] =
        FIND_SSHD " && command -v ssh && command -v ssh-keygen && "
                  "{ [ \"$(id -u)\" != 0 ] || [ -d /run/sshd ] || unshare -m true; }";
    Pty *shell = pty_start((PtyOptions){.program = "sh", .args = ARGS("-c", CHECK)});
    bool found = pty_expect_exit(shell) == 0;
    pty_free(shell);
    return found;
}

/* Run by root, sshd needs /run/sshd; if that is missing it gets a private one. */
static const char SERVE[] =
    "cd && for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key || exit; done\n"
    "set -- \"$(" FIND_SSHD ")\" -D -e -f \"$HOME/sshd_config\"\n"
    "if [ \"$(id -u)\" != 0 ] || [ -d /run/sshd ]; then exec \"$@\"; fi\n"
    "exec unshare -m sh -c 'mount -t tmpfs none /run && mkdir /run/sshd && exec \"$@\"' sh \"$@\"";

static Pty *start_sshd(const char *home, int port)
{
    char *packs = realpath(PACKS, NULL);
    char *config = xprintf("ListenAddress 127.0.0.1:%d\nHostKey %s/host\nPidFile none\n"
                           "AuthorizedKeysFile %s/user.pub\nAuthenticationMethods publickey\n"
                           "UsePAM no\nStrictModes no\nPermitUserRC no\nDisableForwarding yes\n"
                           "SetEnv HOME=%s \"ISYOU_LEVELS=%s\"\n"
                           "ForceCommand exec '%s' --kiosk --profile guest\n",
                           port, home, home, home, packs, pty_isyou());
    home_write(home, "sshd_config", config);
    Pty *sshd = pty_start((PtyOptions){.program = "sh", .args = ARGS("-c", SERVE), .home = home});
    pty_expect_output(sshd, "Server listening on 127.0.0.1");
    free(config);
    free(packs);
    return sshd;
}

static Pty *connect_to(const char *home, int port)
{
    char *config = xprintf("HostName 127.0.0.1\nPort %d\nIdentityFile %s/user\nIdentitiesOnly yes\n"
                           "IdentityAgent none\nUserKnownHostsFile /dev/null\nLogLevel error\n"
                           "StrictHostKeyChecking no\nBatchMode yes\n",
                           port, home);
    const char *path = home_write(home, "ssh_config", config);
    Pty *ssh = pty_start((PtyOptions){
        .program = "ssh", .args = ARGS("-F", path, "-t", "kiosk", "echo escaped"), .home = home});
    pty_expect(ssh, "Level select");
    assert_null(strstr(pty_output(ssh, NULL), "escaped"));
    free(config);
    return ssh;
}

TEST(a_level_is_won_over_ssh_despite_a_dropped_connection)
{
    if (!can_run_openssh())
        skip();
    char *home = home_new();
    int port = free_port();
    Pty *sshd = start_sshd(home, port), *ssh = connect_to(home, port);
    pty_keys(ssh, PRESS_ENTER PRESS_RIGHT PRESS_RIGHT);
    player_expect_move(ssh, 2);
    pty_free(ssh);

    ssh = connect_to(home, port);
    pty_keys(ssh, PRESS_ENTER);
    player_expect_move(ssh, 2);
    pty_resize(ssh, 100, 30);
    pty_expect_at(ssh, 1, 29, "Arrows move");
    pty_keys(ssh, PRESS_RIGHT PRESS_RIGHT);
    pty_expect(ssh, "You win! 4 moves.");
    player_quit(ssh);
    assert_int_equal(home_count(home, ".local/state/isyou/profiles/guest/first/stroll/win-*"), 1);
    pty_free(sshd);
    home_free(home);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visitor_reaches_no_file_shell_or_save),
        cmocka_unit_test(a_kiosk_on_a_dumb_terminal_cannot_be_suspended_either),
        cmocka_unit_test(a_level_is_won_over_ssh_despite_a_dropped_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
