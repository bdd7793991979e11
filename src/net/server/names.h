/* A name is only shown in place of a seat's noun, so it cannot change what a sentence means. It
 * could still mislead, and one that would is given a number. */
#ifndef NET_SERVER_NAMES_H
#define NET_SERVER_NAMES_H

#include "engine/level.h"
#include "net/wire/protocol.h"

/* Sets `names[seat]` to `wanted`, or to the first of wanted2, wanted3... that looks like no word
 * of the language, no noun of this level and no other seat's name. */
void name_make_distinct(PlayerName names[MAX_SEATS], int seat, const char *wanted,
                        const Level *level);

#endif
