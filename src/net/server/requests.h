/* What each request costs, who may make it, and what it does. */
#ifndef NET_SERVER_REQUESTS_H
#define NET_SERVER_REQUESTS_H

#include "net/server/server.h"

/* How much of a client's rate it uses; a move uses 1. */
int request_cost(Request request);

void request_serve(Server *server, Client *client, const Packet *packet);

#endif
