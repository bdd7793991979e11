#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "util/alloc.h"

static const struct {
    int number;
    SignalEvent event; /* SIGNAL_NONE for a crash */
} CAUGHT[] = {
    {SIGHUP, SIGNAL_QUIT},     {SIGINT, SIGNAL_QUIT},  {SIGTERM, SIGNAL_QUIT},
    {SIGQUIT, SIGNAL_QUIT},    {SIGTSTP, SIGNAL_STOP}, {SIGCONT, SIGNAL_CONTINUE},
    {SIGWINCH, SIGNAL_RESIZE}, {SIGSEGV, SIGNAL_NONE}, {SIGBUS, SIGNAL_NONE},
    {SIGFPE, SIGNAL_NONE},     {SIGILL, SIGNAL_NONE},  {SIGABRT, SIGNAL_NONE},
};

static struct sigaction old_actions[COUNT_OF(CAUGHT)];
static volatile sig_atomic_t raised[SIGNAL_NONE];
static int wake_pipe[2];
static void (*crash_hook)(void);

static void handle(int number)
{
    int saved_errno = errno, i = 0;
    while (CAUGHT[i].number != number)
        i++;
    if (CAUGHT[i].event == SIGNAL_NONE) {
        crash_hook();
        sigaction(number, &old_actions[i], NULL);
        raise(number);
    } else {
        if (number == SIGTSTP || number == SIGCONT) /* each cancels the other */
            raised[SIGNAL_STOP] = raised[SIGNAL_CONTINUE] = 0;
        raised[CAUGHT[i].event] = 1;
        ssize_t written = write(wake_pipe[1], "", 1); /* a full pipe wakes the poll just as well */
        (void)written;
    }
    errno = saved_errno;
}

int signals_catch(bool allow_stop, void (*on_crash)(void))
{
    if (pipe(wake_pipe))
        return -1;
    for (int i = 0; i < 2; i++) {
        fcntl(wake_pipe[i], F_SETFL, O_NONBLOCK);
        fcntl(wake_pipe[i], F_SETFD, FD_CLOEXEC);
    }
    crash_hook = on_crash;
    for (int i = 0; i < COUNT_OF(CAUGHT); i++) {
        struct sigaction action = {.sa_flags = SA_RESTART};
        action.sa_handler = CAUGHT[i].event == SIGNAL_STOP && !allow_stop ? SIG_IGN : handle;
        sigemptyset(&action.sa_mask);
        sigaction(CAUGHT[i].number, &action, &old_actions[i]);
    }
    return wake_pipe[0];
}

void signals_release(bool ending)
{
    for (int i = 0; i < COUNT_OF(CAUGHT); i++) {
        if (ending && CAUGHT[i].number == SIGHUP)
            signal(SIGHUP, SIG_IGN);
        else
            sigaction(CAUGHT[i].number, &old_actions[i], NULL);
    }
    close(wake_pipe[0]);
    close(wake_pipe[1]);
}

static SignalEvent most_urgent(void)
{
    SignalEvent event = SIGNAL_QUIT;
    while (event < SIGNAL_NONE && !raised[event])
        event++;
    return event;
}

bool signals_pending(void)
{
    return most_urgent() != SIGNAL_NONE;
}

SignalEvent signals_take(void)
{
    char bytes[64];
    while (read(wake_pipe[0], bytes, sizeof bytes) > 0)
        continue;
    SignalEvent event = most_urgent();
    if (event != SIGNAL_NONE)
        raised[event] = 0;
    return event;
}

void signals_stop(void (*prepare)(void *context), void *context)
{
    /* A parent such as make may have stopped first, and the shell taken the terminal back. Setting
     * its modes would then stop us early, with SIGTTOU, unless that is blocked. */
    sigset_t blocked, old_mask;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    sigaddset(&blocked, SIGTSTP);
    sigprocmask(SIG_BLOCK, &blocked, &old_mask);
    prepare(context);

    /* The stop stays pending until the mask is restored. If `fg` has come already, drop it. */
    struct sigaction ours, stop = {.sa_handler = SIG_DFL};
    sigemptyset(&stop.sa_mask);
    sigaction(SIGTSTP, &stop, &ours);
    raise(SIGTSTP);
    if (raised[SIGNAL_CONTINUE])
        signal(SIGTSTP, SIG_IGN);
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    sigaction(SIGTSTP, &ours, NULL);
    raised[SIGNAL_CONTINUE] = 0;
}
