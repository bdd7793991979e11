/* What happens in a room, in words. */
#ifndef NET_CLIENT_ANNOUNCE_H
#define NET_CLIENT_ANNOUNCE_H

#include "net/client/mirror.h"
#include "store/message_sink.h"

/* Chat, refusals, and changes of seat. Call before the reply is applied to the mirror. */
void announce_before(MessageSink sink, const Mirror *mirror, const Packet *reply);

/* Ballots and outlooks. Call after. */
void announce_after(MessageSink sink, const Mirror *mirror, const Packet *reply);

/* For a move of the player's own that changed nothing: tells them if they have no figure to move.
 */
void announce_no_effect(MessageSink sink, const Mirror *mirror, const char *action);

/* "ada asks to restart (1 of 2)" */
void announce_ballot(Buffer *out, const Mirror *mirror);

/* Whether those who are left can win; NULL if no seat is free, or it is not yet known. */
const char *announce_outlook(const Mirror *mirror);

const char *announce_hint(const Mirror *mirror);

/* "Waiting for 1 more player"; nothing if the room waits for no one. */
void announce_waiting(Buffer *out, const Mirror *mirror);

/* "ada (you), bob (away)" */
void announce_players(Buffer *out, const Mirror *mirror);

#endif
