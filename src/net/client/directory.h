/* The server's levels and rooms, as the lobby shows them. */
#ifndef NET_CLIENT_DIRECTORY_H
#define NET_CLIENT_DIRECTORY_H

#include "net/wire/protocol.h"

typedef struct {
    bool is_room; /* or else a level, on which a room can be opened */
    unsigned number;
    int vacancies;
    bool locked;
    char *title;
    char *detail; /* "2 players", or "ada, bob; full" */
} DirectoryEntry;

/* All zeros is an empty one. */
typedef struct {
    DirectoryEntry *entries; /* the levels, then the rooms */
    int count;
    bool complete;
} Directory;

void directory_apply(Directory *directory, const Packet *reply);
void directory_free(Directory *directory);

#endif
