/* Loads a real server over loopback TCP: coop PROGRAM LEVEL [SECONDS]. LEVEL has four seats.
 * It fails if a move is lost or reordered; time and memory are only reported. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "engine/scramble.h"
#include "net/wire/address.h"
#include "net/wire/channel.h"
#include "util/text.h"

enum { ROOMS = 125, SEATS = 4, CLIENTS = ROOMS * SEATS, RATE = 10 };
enum { SECOND_US = 1000000, PATIENCE_US = 30 * SECOND_US };

typedef struct {
    Channel channel;
    bool seated;
    long long sequence;
    int heard[SEATS]; /* how many moves of each seat in its room */
    int64_t *sent_at; /* each of its own */
} Client;

static Client clients[CLIENTS];
static int poller, moves_each, seated;
static int64_t *delays;
static int delay_count;

static int64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * (int64_t)SECOND_US + now.tv_nsec / 1000;
}

static char move_of(int client, int number)
{
    return "UDLR"[scramble((uint64_t)client << 32 | (uint64_t)number) & 3];
}

static void hear_turn(int index, const WireField *fields, int64_t now)
{
    Client *client = &clients[index];
    int seat = (int)fields[1].number - 1, mover = index - index % SEATS + seat;
    if (!client->seated) {
        client->seated = true;
        seated++;
    } else if (fields[0].number != client->sequence + 1 || client->heard[seat] == moves_each ||
               fields[2].text[0] != move_of(mover, client->heard[seat])) {
        fatal("client %d was sent turn %s out of order", index, fields[0].text);
    } else {
        delays[delay_count++] = now - clients[mover].sent_at[client->heard[seat]++];
    }
    client->sequence = fields[0].number;
}

static void hear(int index)
{
    Channel *channel = &clients[index].channel;
    channel_receive(channel);
    int64_t now = now_us();
    while (channel_peek(channel) == CHANNEL_LINE) {
        size_t length;
        const char *line = channel_take(channel, &length);
        Packet reply;
        if (reply_parse(&reply, line, length) != PACKET_OK || reply.verb == TELL_ERROR)
            fatal("client %d was sent: %.*s", index, (int)length, line);
        if (reply.verb == TELL_TURN)
            hear_turn(index, reply.fields, now);
    }
    if (channel->ended)
        fatal("client %d was dropped", index);
}

static void listen_once(void)
{
    struct epoll_event events[CLIENTS];
    for (int i = 0, count = epoll_wait(poller, events, CLIENTS, 1); i < count; i++)
        hear((int)events[i].data.u32);
}

/* One at a time, so that each four fill a room in order. */
static void seat_clients(Address *address)
{
    for (int i = 0; i < CLIENTS; i++) {
        Client *client = &clients[i];
        client->sent_at = xcalloc((size_t)moves_each, sizeof *client->sent_at);
        if ((client->channel.fd = address_connect(address)) < 0)
            fatal("%s", address->problem);
        struct epoll_event event = {.events = EPOLLIN, .data.u32 = (uint32_t)i};
        epoll_ctl(poller, EPOLL_CTL_ADD, client->channel.fd, &event);
        buffer_printf(&client->channel.out, "hello 1 bot%d\njoin\n", i);
        while (seated <= i) {
            channel_flush(&client->channel);
            listen_once();
        }
    }
}

/* Moves leave on a fixed schedule, whether or not earlier ones have been answered. */
static void play(void)
{
    int total = CLIENTS * moves_each, sent = 0;
    int64_t start = now_us(), end = start + moves_each * (int64_t)SECOND_US / RATE;
    while (delay_count < total * SEATS) {
        for (; sent < total && start + sent * (end - start) / total <= now_us(); sent++) {
            int index = sent % CLIENTS * 37 % CLIENTS, number = sent / CLIENTS; /* mixes rooms */
            Client *client = &clients[index];
            buffer_printf(&client->channel.out, "move %c\n", move_of(index, number));
            client->sent_at[number] = now_us();
            channel_flush(&client->channel);
        }
        listen_once();
        if (now_us() > end + PATIENCE_US)
            fatal("%d broadcasts never came", total * SEATS - delay_count);
    }
}

static pid_t server;

static void stop_server(void *unused)
{
    (void)unused;
    kill(server, SIGTERM);
}

static void start_server(const char *program, const char *level, Address *address)
{
    int ends[2];
    if (pipe(ends) || (server = fork()) < 0)
        fatal("cannot start the server: %s", strerror(errno));
    if (server == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(program, program, "serve", "--tcp", "0", "--timeout", "3600", level, (char *)NULL);
        fatal("%s: %s", program, strerror(errno));
    }
    close(ends[1]);
    char where[64];
    if (fscanf(fdopen(ends[0], "r"), "Listening on %63s", where) != 1 ||
        !address_tcp(address, where))
        fatal("the server did not start");
}

static int by_value(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static double delay_ms(double share)
{
    return (double)delays[(int)(share * (delay_count - 1))] / 1000;
}

static void report(double seconds)
{
    struct rusage usage;
    wait4(server, NULL, 0, &usage);
    double busy = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                  (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / SECOND_US;
    qsort(delays, (size_t)delay_count, sizeof *delays, by_value);
    printf("%d clients in %d rooms, %d moves a second each, for %.1f s\n", CLIENTS, ROOMS, RATE,
           seconds);
    printf("%d moves, %d broadcasts, none lost or reordered\n", delay_count / SEATS, delay_count);
    printf("input to broadcast: median %.2f ms, 99th percentile %.2f ms, worst %.2f ms\n",
           delay_ms(0.5), delay_ms(0.99), delay_ms(1));
    printf("server: %.1f MiB at its peak, %.0f%% of a core\n", (double)usage.ru_maxrss / 1024,
           100 * busy / seconds);
}

int main(int count, char **words)
{
    long long seconds = 10;
    if (count < 3 || count > 4 || (count == 4 && !text_to_integer(words[3], 1, 600, &seconds)))
        fatal("usage: coop PROGRAM LEVEL [SECONDS]");
    Address address;
    start_server(words[1], words[2], &address);
    Rescue rescue = {.run = stop_server};
    rescue_add(&rescue);

    moves_each = (int)seconds * RATE;
    delays = xcalloc((size_t)moves_each * CLIENTS * SEATS, sizeof *delays);
    poller = epoll_create1(0);
    seat_clients(&address);
    int64_t start = now_us();
    play();
    double elapsed = (double)(now_us() - start) / SECOND_US;
    stop_server(NULL);
    report(elapsed);
    return EXIT_YES;
}
