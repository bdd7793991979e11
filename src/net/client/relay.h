/* The protocol itself on standard input and output, for websocketd and for bots behind SSH. */
#ifndef NET_CLIENT_RELAY_H
#define NET_CLIENT_RELAY_H

#include "net/wire/address.h"

/* Copies bytes both ways until the server closes the connection. Returns an exit status. */
int relay_run(Address *address);

#endif
