/* Which levels a list may show and offer, without giving away a secret or passing a gate. */
#ifndef WORLD_ACCESS_H
#define WORLD_ACCESS_H

#include "world/world.h"

typedef enum {
    ACCESS_SECRET, /* the player has not seen it */
    ACCESS_LOCKED, /* its icon is in sight */
    ACCESS_OPEN    /* it has been visited, the cursor can walk to it, or nothing leads to it */
} Access;

/* By level, in a new array. It loads every level. */
Access *world_access(World *world);

#endif
