/* Where a server is: a Unix socket or a TCP port. */
#ifndef NET_WIRE_ADDRESS_H
#define NET_WIRE_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

typedef struct {
    struct sockaddr_storage socket;
    socklen_t size;
    char name[320];    /* for people: the path, or HOST:PORT */
    char problem[480]; /* why the latest call failed */
} Address;

/* With a NULL `path`, the default socket, in a folder that only this user can enter. */
bool address_unix(Address *address, const char *path);

/* From "PORT", which means loopback, "HOST:PORT" or "[IPV6]:PORT". */
bool address_tcp(Address *address, const char *text);

/* All three return a non-blocking socket, or -1. */

/* Port 0 picks a free one and corrects the name. `mode` is that of a Unix socket's file. */
int address_listen(Address *address, unsigned mode);
int address_accept(int listener);
/* A TCP connection may still be under way: if it fails, the first read or write does. */
int address_connect(Address *address);

void address_unlisten(const Address *address, int listener);

#endif
