/* Keeps a server's rooms on disk, a file each, so that they survive a restart or a kill. */
#ifndef NET_SERVER_ROOM_STORE_H
#define NET_SERVER_ROOM_STORE_H

#include "net/server/server.h"

/* How much of a room is in its file. */
typedef struct {
    unsigned id, loads, changes;
    int moves;
    size_t size;    /* 0 if the file must be written whole */
    int descriptor; /* for appending; -1 if it is not open */
    Buffer seats;
} RoomOnDisk;

typedef struct {
    char *folder;      /* NULL to keep nothing */
    RoomOnDisk *rooms; /* in the order of Server.rooms */
    int count;
    bool keeps_open;  /* the caller sets this if each room can have a descriptor */
    int error;        /* of the latest failed write, until all is written again */
    int64_t retry_at; /* after such a failure */
} RoomStore;

/* Gives an empty server the rooms that were last open at this address. Complains of any that it
 * cannot. Call it only once the address is bound, so that no other server has the same files. */
void room_store_open(RoomStore *store, Server *server, const char *address);

/* Writes what has changed, and deletes closed rooms. Call it before replies are sent, so that no
 * client sees a move that a restart would lose. Returns when to call it again, at the latest. */
int64_t room_store_update(RoomStore *store, const Server *server);

void room_store_close(RoomStore *store); /* the files stay */

#endif
