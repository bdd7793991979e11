#include "net/client/relay.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "net/wire/channel.h"
#include "util/file.h"

enum { CHUNK = 4096 };

/* False at the end of the input. */
static bool copy_to_server(Channel *channel)
{
    char bytes[CHUNK];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count > 0)
        buffer_add(&channel->out, bytes, (size_t)count);
    return count > 0;
}

/* False once the server has closed. */
static bool copy_from_server(const Channel *channel)
{
    char bytes[CHUNK];
    ssize_t count = read(channel->fd, bytes, sizeof bytes);
    if (count < 0 && errno == ECONNREFUSED)
        fatal("cannot reach the server: %s", strerror(errno));
    int error = count > 0 ? file_write_all(STDOUT_FILENO, bytes, (size_t)count) : 0;
    if (error)
        fatal("cannot write the output: %s", strerror(error));
    return count > 0 || (count < 0 && errno == EAGAIN);
}

int relay_run(Address *address)
{
    Channel channel = {.fd = address_connect(address)};
    if (channel.fd < 0) {
        complain("cannot reach %s", address->problem);
        return EXIT_UNUSABLE;
    }
    /* Input is read only once the last has been sent, so the rate limit slows the writer too. */
    for (bool reading = true;;) {
        bool sending = channel.out.length > 0;
        struct pollfd polled[] = {{channel.fd, sending ? POLLIN | POLLOUT : POLLIN, 0},
                                  {reading && !sending ? STDIN_FILENO : -1, POLLIN, 0}};
        poll(polled, COUNT_OF(polled), -1);
        if ((polled[0].revents & ~POLLOUT) && !copy_from_server(&channel))
            break;
        if (polled[1].revents && !(reading = copy_to_server(&channel)))
            shutdown(channel.fd, SHUT_WR);
        channel_flush(&channel);
    }
    channel_close(&channel);
    return EXIT_YES;
}
