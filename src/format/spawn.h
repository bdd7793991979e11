/* A co-op spawn point: "spawn2" in a legend lays PLAYER2, IS, YOU and the figure in a row. */
#ifndef FORMAT_SPAWN_H
#define FORMAT_SPAWN_H

#include "engine/level.h"

enum { SPAWN_BLOCKS = 4 };

typedef struct {
    Word player; /* W_NONE for no spawn point */
    bool down;
    int x, y; /* of the name */
} Spawn;

/* Reads "spawn1" to "spawn8", and then ":right" or ":down", ignoring case. */
bool spawn_parse(const char *text, Spawn *spawn);

Thing spawn_block(const Spawn *spawn, int index);
void spawn_cell(const Spawn *spawn, int index, int *x, int *y); /* which may be off the map */

#endif
