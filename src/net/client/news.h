/* What happens in a room, in words. */
#ifndef NET_CLIENT_NEWS_H
#define NET_CLIENT_NEWS_H

#include "net/client/mirror.h"
#include "store/voice.h"

/* Chat, refusals, and changes of seat. Call before the mirror hears the reply. */
void news_before(Voice voice, const Mirror *mirror, const Packet *reply);

/* Ballots and outlooks. Call after. */
void news_after(Voice voice, const Mirror *mirror, const Packet *reply);

/* For a move of the player's own that changed nothing: tells them if they have no figure to move.
 */
void news_no_effect(Voice voice, const Mirror *mirror, const char *action);

/* "ada asks to restart (1 of 2)" */
void news_ballot(Buffer *out, const Mirror *mirror);

/* Whether those who are left can win; NULL if no seat is free, or it is not yet known. */
const char *news_outlook(const Mirror *mirror);

const char *news_hint(const Mirror *mirror);

/* "Waiting for 1 more player"; nothing if the room waits for no one. */
void news_waiting(Buffer *out, const Mirror *mirror);

/* "ada (you), bob (away)" */
void news_players(Buffer *out, const Mirror *mirror);

#endif
