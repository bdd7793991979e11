/* Waiting, for a program that may not block. */
#ifndef WEB_POSIX_H
#define WEB_POSIX_H

#include <poll.h>
#include <stdint.h>

/* As poll with no timeout, for standard input and the socket, but without sleeping. */
int poll_now(struct pollfd *polled, nfds_t count);

/* Milliseconds until `deadline`, or FOREVER if `timeout` is that. */
int time_left(int timeout, int64_t deadline);

#endif
