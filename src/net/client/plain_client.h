/* Co-op line by line, for a dumb terminal, a screen reader or a pipe. */
#ifndef NET_CLIENT_PLAIN_CLIENT_H
#define NET_CLIENT_PLAIN_CLIENT_H

#include "net/client/connection.h"
#include "play/printer.h"

/* Plays until the input ends, the player quits or the connection is over. */
void plain_client_run(Connection *connection, Printer *printer);

#endif
