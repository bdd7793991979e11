/* Votes. An action that affects other players needs more than half of those who are connected. */
#ifndef NET_SERVER_BALLOT_H
#define NET_SERVER_BALLOT_H

#include "net/server/room.h"

/* Both are for a client with a seat. To propose what is already proposed is to vote for it. */
void ballot_propose(Client *client, Motion motion, int64_t now);
void ballot_vote(Client *client, bool yes);

/* Call after anything that could decide or outdate a ballot: a move, a departure, time passing.
 * Returns when it must next be called. */
int64_t ballot_review(Room *room, int64_t now);

/* Tells a newcomer of the ballot that is open, if one is. */
void ballot_show(const Room *room, Client *client);

#endif
