/* Co-op line by line, for a dumb terminal, a screen reader or a pipe. */
#ifndef NET_CLIENT_LINES_H
#define NET_CLIENT_LINES_H

#include "net/client/connection.h"
#include "play/printer.h"

/* Plays until the input ends, the player quits or the connection is over. */
void lines_run(Connection *connection, Printer *printer);

#endif
