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
enum { LINES_PER_ROUND = 8, ACCEPTS_PER_ROUND = 32 };

/* Out of descriptors, a listener stays ready, and would spin the loop if it were still polled. */
enum { LISTENER_PAUSE_MS = 100 };

typedef struct {
    Server *server;
    RoomStore *store;
    const int *listeners;
    int listener_count;
    int64_t paused_until;
    struct pollfd *polled; /* the signal pipe, the listeners, then the clients in order */
    struct pollfd *polled_clients;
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

/* Sends what it can, and returns when the client needs attention even if its socket is quiet. A
 * client with a line waiting is not read from, so one who sends too fast is slowed, and loses
 * nothing. */
static int64_t prepare_client(Client *client, struct pollfd *polled)
{
    if (!(polled->events & POLLOUT) || polled->fd != client->channel.fd || polled->revents)
        client_flush(client);
    bool waiting = channel_peek(&client->channel) != CHANNEL_EMPTY;
    short events = (short)((waiting ? 0 : POLLIN) | (client->channel.out.length ? POLLOUT : 0));
    *polled = (struct pollfd){.fd = events ? client->channel.fd : -1, .events = events};
    if (client->dismissed || (client->lagging && !client->channel.out.length))
        return 0;
    return waiting ? server_ready_at(client) : NEVER;
}

static int64_t prepare(Loop *loop)
{
    Server *server = loop->server;
    bool paused = server->now < loop->paused_until;
    int64_t due = paused ? loop->paused_until : NEVER;
    for (int i = 0; i < loop->listener_count; i++)
        loop->polled[1 + i] = (struct pollfd){paused ? -1 : loop->listeners[i], POLLIN, 0};
    for (int i = 0; i < server->client_count; i++)
        due = sooner(due, prepare_client(server->clients[i], &loop->polled_clients[i]));
    return due;
}

static void serve_client(Server *server, Client *client, const struct pollfd *polled)
{
    Channel *channel = &client->channel;
    if ((polled->events & POLLIN) && (polled->revents & ~POLLOUT))
        channel_receive(channel);
    for (int lines = 0; lines < LINES_PER_ROUND && !client->dismissed; lines++) {
        ChannelInput input = channel_peek(channel);
        if (input == CHANNEL_OVERLONG)
            client_disconnect(client, "syntax", "a line has at most 512 bytes");
        else if (input == CHANNEL_EMPTY && channel->ended)
            client->dismissed = true;
        if (input != CHANNEL_LINE || server->now < server_ready_at(client))
            break;
        size_t length;
        const char *line = channel_take(channel, &length);
        server_receive(server, client, line, length);
    }
}

static void accept_clients(Loop *loop, int listener)
{
    for (int i = 0; i < ACCEPTS_PER_ROUND; i++) {
        int fd = address_accept(listener);
        if (fd < 0) {
            if (errno != EAGAIN && errno != ECONNABORTED)
                loop->paused_until = loop->server->now + LISTENER_PAUSE_MS;
            return;
        }
        server_accept(loop->server, fd);
    }
}

/* False once a signal has come. */
static bool run_round(Loop *loop)
{
    Server *server = loop->server;
    int64_t due = server_expire(server);
    due = sooner(due, room_store_update(loop->store, server));
    due = sooner(due, prepare(loop));
    bool searched = server_search(server); /* only now that every answer is on its way */

    int64_t wait = searched || due <= server->now ? 0 : due == NEVER ? -1 : due - server->now;
    int clients = server->client_count;
    nfds_t count = (nfds_t)(loop->polled_clients + clients - loop->polled);
    if (poll(loop->polled, count, (int)wait) < 0 && errno != EINTR)
        fatal("cannot wait for clients: %s", strerror(errno));

    server->now = clock_ms();
    for (int i = 0; i < clients; i++)
        serve_client(server, server->clients[i], &loop->polled_clients[i]);
    for (int i = 0; i < loop->listener_count; i++)
        if (loop->polled[1 + i].revents)
            accept_clients(loop, loop->listeners[i]);
    return !loop->polled[0].revents;
}

void loop_run(Server *server, RoomStore *store, const int *listeners, int listener_count)
{
    Loop loop = {
        .server = server, .store = store, .listeners = listeners, .listener_count = listener_count};
    int most = 1 + listener_count + server->limits.clients;
    loop.polled = xcalloc((size_t)most, sizeof *loop.polled);
    loop.polled[0] = (struct pollfd){.fd = signal_pipe[0], .events = POLLIN};
    loop.polled_clients = loop.polled + 1 + listener_count;
    server->now = clock_ms();
    while (run_round(&loop))
        continue;
    store->retry_at = 0;
    room_store_update(store, server);
    free(loop.polled);
}
