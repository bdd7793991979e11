#include "net/wire/link.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { IDLE_CAPACITY = 16 << 10 };

static bool must_wait(void)
{
    return errno == EAGAIN || errno == EINTR;
}

void link_receive(Link *link)
{
    link->end -= link->start;
    memmove(link->in, link->in + link->start, link->end);
    link->start = 0;
    if (link->end == sizeof link->in)
        return;
    ssize_t count = read(link->fd, link->in + link->end, sizeof link->in - link->end);
    if (count > 0)
        link->end += (size_t)count;
    else if (count == 0 || !must_wait())
        link->ended = true;
}

static const char *find_newline(const Link *link)
{
    size_t unread = link->end - link->start;
    return memchr(link->in + link->start, '\n', unread < MAX_PACKET ? unread : MAX_PACKET);
}

LinkInput link_peek(const Link *link)
{
    if (find_newline(link))
        return LINK_LINE;
    return link->end - link->start >= MAX_PACKET ? LINK_OVERLONG : LINK_EMPTY;
}

const char *link_take(Link *link, size_t *length)
{
    const char *line = link->in + link->start, *newline = find_newline(link);
    *length = (size_t)(newline - line);
    link->start += *length + 1;
    return line;
}

bool link_flush(Link *link)
{
    if (link->out.length == 0)
        return true;
    ssize_t count = send(link->fd, link->out.data, link->out.length, MSG_NOSIGNAL);
    if (count < 0)
        return must_wait();
    buffer_consume(&link->out, (size_t)count);
    if (link->out.length == 0 && link->out.capacity > IDLE_CAPACITY)
        buffer_free(&link->out);
    return true;
}

void link_close(Link *link)
{
    if (link->fd >= 0)
        close(link->fd);
    buffer_free(&link->out);
    *link = (Link){.fd = -1};
}
