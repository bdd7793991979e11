/* The calls that would block or use a socket. The linker's --wrap sends the program's own here. */
#include "web/posix.h"

#include <emscripten.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/clock.h"
#include "web/host.h"

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker chooses these names. */
int __wrap_poll(struct pollfd *polled, nfds_t count, int timeout);
ssize_t __wrap_read(int descriptor, void *bytes, size_t room);
ssize_t __real_read(int descriptor, void *bytes, size_t room);
ssize_t __wrap_send(int descriptor, const void *bytes, size_t length, int flags);
int __wrap_close(int descriptor);
int __real_close(int descriptor);
int __wrap_getchar(void);
_Noreturn void __wrap_exit(int status);
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

int program_main(int count, char **words); /* cli/main.c's main, renamed by web.mk */
void start(int count, char **words);

int poll_now(struct pollfd *polled, nfds_t count)
{
    int ready = 0;
    for (struct pollfd *each = polled; each < polled + count; each++) {
        int state = each->fd < 0 ? 0 : POLLOUT | (host_can_read(each->fd) ? POLLIN : 0);
        each->revents = (short)(state & each->events);
        ready += each->revents != 0;
    }
    return ready;
}

int time_left(int timeout, int64_t deadline)
{
    return timeout < 0 ? FOREVER : greater(0, (int)(deadline - clock_ms()));
}

int __wrap_poll(struct pollfd *polled, nfds_t count, int timeout)
{
    int64_t deadline = clock_ms() + timeout;
    for (bool slept = false;; slept = true) {
        int ready = poll_now(polled, count), left = time_left(timeout, deadline);
        if (ready || (slept && !left))
            return ready;
        host_sleep(left);
    }
}

ssize_t __wrap_read(int descriptor, void *bytes, size_t room)
{
    if (descriptor != STDIN_FILENO && descriptor != SOCKET_DESCRIPTOR)
        return __real_read(descriptor, bytes, room);
    while (descriptor == STDIN_FILENO && !host_can_read(descriptor))
        host_sleep(FOREVER);
    int count = host_read(descriptor, bytes, room);
    if (count < 0)
        errno = EAGAIN;
    return count;
}

ssize_t __wrap_send(int descriptor, const void *bytes, size_t length, int flags)
{
    (void)descriptor, (void)flags;
    host_send(bytes, length);
    return (ssize_t)length;
}

int __wrap_close(int descriptor)
{
    if (descriptor != SOCKET_DESCRIPTOR)
        return __real_close(descriptor);
    host_disconnect();
    return 0;
}

int __wrap_getchar(void)
{
    unsigned char byte;
    return __wrap_read(STDIN_FILENO, &byte, 1) == 1 ? byte : EOF;
}

void __wrap_exit(int status)
{
    fflush(NULL);
    host_exit(status);
}

EMSCRIPTEN_KEEPALIVE void start(int count, char **words)
{
    umask(022); /* Emscripten begins with 0777, and so with files that nobody can read */
    __wrap_exit(program_main(count, words));
}
