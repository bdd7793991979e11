/* What a client knows of its room, built from the server's replies alone. Every reply is validated.
 */
#ifndef NET_CLIENT_MIRROR_H
#define NET_CLIENT_MIRROR_H

#include "net/wire/pieces.h"

enum { MAX_MIRRORED_EVENTS = 256 };

/* All zeros is a client in the lobby. It is large. */
typedef struct {
    unsigned room; /* 0 in the lobby */
    int seat;      /* from 1, as on the wire; 0 for a watcher */
    char title[MAX_PACKET], hint[MAX_PACKET];
    int seat_count;
    SeatState seats[MAX_SEATS];

    Appearance appearance;
    Scene scene;   /* its pieces are in order of serial */
    bool mid_turn; /* part of a turn has come, so the scene is not fit to show */
    bool diverged;
    Status status;
    Facts facts; /* only turns, outcome and became */

    Event events[MAX_MIRRORED_EVENTS]; /* of the latest turn */
    RuleInfo event_rules[MAX_MIRRORED_EVENTS];
    int event_count;

    struct {
        BallotState state;
        Motion motion;
        int proposer; /* from 1; 0 if there has been no ballot */
        int yes_votes, needed;
    } ballot;
    Outlook outlook;
} Mirror;

/* An invalid reply is ignored; if that matters, the next hash will not match. */
void mirror_apply(Mirror *mirror, const Packet *reply);
void mirror_free(Mirror *mirror);

static inline bool mirror_voting(const Mirror *mirror)
{
    return mirror->ballot.proposer && mirror->ballot.state == BALLOT_OPEN;
}

int mirror_count_seats(const Mirror *mirror, SeatState state);
const char *mirror_name(const Mirror *mirror, long long seat); /* from 1 */

#endif
