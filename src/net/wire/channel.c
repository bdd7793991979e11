#include "net/wire/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { IDLE_CAPACITY = 16 << 10 };

static bool must_wait(void)
{
    return errno == EAGAIN || errno == EINTR;
}

void channel_receive(Channel *channel)
{
    channel->end -= channel->start;
    memmove(channel->in, channel->in + channel->start, channel->end);
    channel->start = 0;
    if (channel->end == sizeof channel->in)
        return;
    ssize_t count =
        read(channel->fd, channel->in + channel->end, sizeof channel->in - channel->end);
    if (count > 0)
        channel->end += (size_t)count;
    else if (count == 0 || !must_wait())
        channel->ended = true;
}

static const char *find_newline(const Channel *channel)
{
    size_t unread = channel->end - channel->start;
    return memchr(channel->in + channel->start, '\n', unread < MAX_PACKET ? unread : MAX_PACKET);
}

ChannelInput channel_peek(const Channel *channel)
{
    if (find_newline(channel))
        return CHANNEL_LINE;
    return channel->end - channel->start >= MAX_PACKET ? CHANNEL_OVERLONG : CHANNEL_EMPTY;
}

const char *channel_take(Channel *channel, size_t *length)
{
    const char *line = channel->in + channel->start, *newline = find_newline(channel);
    *length = (size_t)(newline - line);
    channel->start += *length + 1;
    return line;
}

bool channel_flush(Channel *channel)
{
    if (channel->out.length == 0)
        return true;
    ssize_t count = send(channel->fd, channel->out.data, channel->out.length, MSG_NOSIGNAL);
    if (count < 0)
        return must_wait();
    buffer_consume(&channel->out, (size_t)count);
    if (channel->out.length == 0 && channel->out.capacity > IDLE_CAPACITY)
        buffer_free(&channel->out);
    return true;
}

void channel_close(Channel *channel)
{
    if (channel->fd >= 0)
        close(channel->fd);
    buffer_free(&channel->out);
    *channel = (Channel){.fd = -1};
}
