#include "support/job.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

enum { REPORT = 3 };

static volatile pid_t job;

static void pass_on_hang_up(int number)
{
    kill(-job, number);
    kill(-job, SIGCONT);
}

static _Noreturn void run(char *const argv[])
{
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(STDIN_FILENO, getpid());
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(argv[0], argv);
    perror(argv[0]);
    _exit(127);
}

static void tell(int value)
{
    if (write(REPORT, &value, sizeof value) < 0)
        _exit(1);
}

_Noreturn void job_supervise(int terminal, int report, char *const argv[])
{
    if (login_tty(terminal) < 0 || dup2(report, REPORT) < 0)
        _exit(1);
    closefrom(REPORT + 1); /* another terminal's master would keep that one from hanging up */
    fcntl(REPORT, F_SETFD, FD_CLOEXEC);

    job = fork();
    if (job < 0)
        _exit(1);
    if (job == 0)
        run(argv);
    setpgid(job, job);
    signal(SIGHUP, pass_on_hang_up);
    tell(job);

    for (;;) {
        int status;
        if (waitpid(job, &status, WUNTRACED) < 0) {
            if (errno == EINTR)
                continue;
            _exit(1);
        }
        tell(status);
        if (!WIFSTOPPED(status))
            _exit(0);
    }
}
