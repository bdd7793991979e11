/* One level being played: the game, who made each recent turn, and the log of every move. */
#ifndef NET_SERVER_MATCH_H
#define NET_SERVER_MATCH_H

#include "format/moves.h"

enum { REMEMBERED_TURNS = 256 };

typedef struct {
    Move move;
    uint64_t effect; /* a hash of what it changed */
} TurnRecord;

typedef struct {
    Game *game;
    MoveList log;
    bool log_overflowed;
    TurnRecord turns[REMEMBERED_TURNS]; /* the turns that are not undone, oldest first */
    int turn_count;
} Match;

bool match_open(Match *match, const Level *level); /* false if memory runs out */
void match_close(Match *match);

PlayResult match_play(Match *match, Move move);

/* How many turns there have been since the seat's latest move, with that one; 1 if it is not
 * remembered. A restart ends the count. */
int match_turns_since(const Match *match, int seat);

/* Takes back the seat's latest move alone, if the later moves have the same effect without it. If
 * not, returns false and does nothing. */
bool match_take_back(Match *match, int seat);

#endif
