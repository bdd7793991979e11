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

static struct sigaction former[COUNT_OF(CAUGHT)];
static volatile sig_atomic_t raised[SIGNAL_NONE];
static int bell[2];
static void (*crash_hook)(void);

static void handle(int number)
{
    int saved_errno = errno, i = 0;
    while (CAUGHT[i].number != number)
        i++;
    if (CAUGHT[i].event == SIGNAL_NONE) {
        crash_hook();
        sigaction(number, &former[i], NULL);
        raise(number);
    } else {
        raised[CAUGHT[i].event] = 1;
        ssize_t rung = write(bell[1], "", 1); /* a full pipe wakes the poll just as well */
        (void)rung;
    }
    errno = saved_errno;
}

int signals_catch(bool allow_stop, void (*on_crash)(void))
{
    if (pipe(bell))
        return -1;
    for (int i = 0; i < 2; i++) {
        fcntl(bell[i], F_SETFL, O_NONBLOCK);
        fcntl(bell[i], F_SETFD, FD_CLOEXEC);
    }
    crash_hook = on_crash;
    for (int i = 0; i < COUNT_OF(CAUGHT); i++) {
        struct sigaction action = {.sa_flags = SA_RESTART};
        action.sa_handler = CAUGHT[i].event == SIGNAL_STOP && !allow_stop ? SIG_IGN : handle;
        sigemptyset(&action.sa_mask);
        sigaction(CAUGHT[i].number, &action, &former[i]);
    }
    return bell[0];
}

void signals_release(bool ending)
{
    for (int i = 0; i < COUNT_OF(CAUGHT); i++) {
        if (ending && CAUGHT[i].number == SIGHUP)
            signal(SIGHUP, SIG_IGN);
        else
            sigaction(CAUGHT[i].number, &former[i], NULL);
    }
    close(bell[0]);
    close(bell[1]);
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
    char rings[64];
    while (read(bell[0], rings, sizeof rings) > 0)
        continue;
    SignalEvent event = most_urgent();
    if (event != SIGNAL_NONE)
        raised[event] = 0;
    return event;
}

void signals_stop(void)
{
    struct sigaction ours, stop = {.sa_handler = SIG_DFL};
    sigemptyset(&stop.sa_mask);
    sigaction(SIGTSTP, &stop, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    raised[SIGNAL_CONTINUE] = 0;
}
