/* What a room's clients have been told of its board, so that only changes are sent. */
#ifndef NET_SERVER_FEED_H
#define NET_SERVER_FEED_H

#include "net/wire/pieces.h"

typedef struct {
    Piece piece; /* of kind 0 where the slot is empty */
    uint32_t checksum;
} SentUnit;

/* All zeros is one that has told nothing. */
typedef struct {
    SentUnit *slots; /* as in Board.units */
    int slot_count;
    uint32_t hash;
    bool introduced[FIRST_OWN_WORD]; /* the newer words that have been on the board */
    Buffer rules;                    /* their lines, with the kitchen's goal and the scroll */
} Feed;

/* Adds the lines that bring a client from the last update to the game as it now is. */
void feed_update(Feed *feed, Game *game, Buffer *out);

void feed_events(const Game *game, Buffer *out);

/* Adds the lines that bring a client from nothing to the last update. */
void feed_snapshot(const Feed *feed, const Lexicon *lexicon, Buffer *out);

void feed_free(Feed *feed);

#endif
