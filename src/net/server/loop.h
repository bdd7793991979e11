/* The server's one loop: sockets, signals and the clock, on behalf of a Server. */
#ifndef NET_SERVER_LOOP_H
#define NET_SERVER_LOOP_H

#include "net/server/room_store.h"

/* From here on, SIGINT, SIGTERM and SIGHUP end loop_run rather than the program. */
void loop_catch_signals(void);

/* Serves clients from the listening sockets, until such a signal. */
void loop_run(Server *server, RoomStore *store, const int *listeners, int listener_count);

#endif
