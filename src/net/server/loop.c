#include "net/server/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "net/wire/address.h"
#include "util/clock.h"

/* What one client or listener may do before everyone else has had a turn. */
enum { LINES_PER_ROUND = 8, ARRIVALS_PER_ROUND = 32 };

/* Out of descriptors, a listener stays ready, and would spin the loop if it were still polled. */
enum { LISTENER_REST_MS = 100 };

typedef struct {
    Hall *hall;
    const int *listeners;
    int listener_count;
    int64_t resting_until;
    struct pollfd *polled; /* the signal pipe, the listeners, then the guests in order */
    struct pollfd *polled_guests;
} Loop;

static int signal_pipe[2];

static void on_signal(int number)
{
    int error = errno;
    (void)!write(signal_pipe[1], &number, 1);
    errno = error;
}

void loop_catch_signals(void)
{
    if (pipe(signal_pipe))
        fatal("cannot make a pipe: %s", strerror(errno));
    fcntl(signal_pipe[1], F_SETFL, O_NONBLOCK);
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction old, action = {.sa_handler = on_signal};
        sigaction(SIGNALS[i], NULL, &old);
        if (SIGNALS[i] != SIGHUP || old.sa_handler != SIG_IGN) /* as nohup leaves it */
            sigaction(SIGNALS[i], &action, NULL);
    }
}

/* Sends what it can, and returns when the guest needs attention even if its socket is quiet. A
 * guest with a line waiting is not read from, so one who sends too fast is slowed, and loses
 * nothing. */
static int64_t prepare_guest(Guest *guest, struct pollfd *polled)
{
    if (!(polled->events & POLLOUT) || polled->fd != guest->link.fd || polled->revents)
        guest_flush(guest);
    bool waiting = link_peek(&guest->link) != LINK_EMPTY;
    short events = (short)((waiting ? 0 : POLLIN) | (guest->link.out.length ? POLLOUT : 0));
    *polled = (struct pollfd){.fd = events ? guest->link.fd : -1, .events = events};
    if (guest->dismissed)
        return 0;
    return waiting ? hall_ready_at(guest) : NEVER;
}

static int64_t prepare(Loop *loop)
{
    Hall *hall = loop->hall;
    bool resting = hall->now < loop->resting_until;
    int64_t due = resting ? loop->resting_until : NEVER;
    for (int i = 0; i < loop->listener_count; i++)
        loop->polled[1 + i] = (struct pollfd){resting ? -1 : loop->listeners[i], POLLIN, 0};
    for (int i = 0; i < hall->guest_count; i++)
        due = sooner(due, prepare_guest(hall->guests[i], &loop->polled_guests[i]));
    return due;
}

static void attend(Hall *hall, Guest *guest, const struct pollfd *polled)
{
    Link *link = &guest->link;
    if ((polled->events & POLLIN) && (polled->revents & ~POLLOUT))
        link_receive(link);
    for (int lines = 0; lines < LINES_PER_ROUND && !guest->dismissed; lines++) {
        LinkInput input = link_peek(link);
        if (input == LINK_OVERLONG)
            guest_dismiss(guest, "syntax", "a line has at most 512 bytes");
        else if (input == LINK_EMPTY && link->ended)
            guest->dismissed = true;
        if (input != LINK_LINE || hall->now < hall_ready_at(guest))
            break;
        size_t length;
        const char *line = link_take(link, &length);
        hall_hear(hall, guest, line, length);
    }
}

static void admit(Loop *loop, int listener)
{
    for (int i = 0; i < ARRIVALS_PER_ROUND; i++) {
        int fd = address_accept(listener);
        if (fd < 0) {
            if (errno != EAGAIN && errno != ECONNABORTED)
                loop->resting_until = loop->hall->now + LISTENER_REST_MS;
            return;
        }
        hall_greet(loop->hall, fd);
    }
}

/* False once a signal has come. */
static bool run_round(Loop *loop)
{
    Hall *hall = loop->hall;
    int64_t due = hall_tidy(hall);
    due = sooner(due, prepare(loop));
    bool pondered = hall_ponder(hall); /* only now that every answer is on its way */

    int64_t wait = pondered || due <= hall->now ? 0 : due == NEVER ? -1 : due - hall->now;
    int guests = hall->guest_count;
    nfds_t count = (nfds_t)(loop->polled_guests + guests - loop->polled);
    if (poll(loop->polled, count, (int)wait) < 0 && errno != EINTR)
        fatal("cannot wait for clients: %s", strerror(errno));

    hall->now = clock_ms();
    for (int i = 0; i < guests; i++)
        attend(hall, hall->guests[i], &loop->polled_guests[i]);
    for (int i = 0; i < loop->listener_count; i++)
        if (loop->polled[1 + i].revents)
            admit(loop, loop->listeners[i]);
    return !loop->polled[0].revents;
}

void loop_run(Hall *hall, const int *listeners, int listener_count)
{
    Loop loop = {.hall = hall, .listeners = listeners, .listener_count = listener_count};
    int most = 1 + listener_count + hall->limits.clients;
    loop.polled = xcalloc((size_t)most, sizeof *loop.polled);
    loop.polled[0] = (struct pollfd){.fd = signal_pipe[0], .events = POLLIN};
    loop.polled_guests = loop.polled + 1 + listener_count;
    hall->now = clock_ms();
    while (run_round(&loop))
        continue;
    free(loop.polled);
}
