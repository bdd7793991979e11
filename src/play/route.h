/* Move lists: whether they win, the shortest, and par. */
#ifndef PLAY_ROUTE_H
#define PLAY_ROUTE_H

#include "format/level_file.h"
#include "store/store.h"

/* How many of the moves it takes to win; 0 if they do not. */
int route_to_win(const Level *level, const MoveList *route);

/* The length of the level's own solution, the shortest known; 0 if it has none that wins. */
int route_par(const LevelFile *file);

/* The moves that changed a game, as its own history has them. */
typedef struct {
    MoveList turns;
    int in_effect; /* how many of them are not undone */
} Track;

void track_follow(Track *track, Move move);
int track_length(const Track *track); /* since the latest restart; RESET is not one */
void track_free(Track *track);

/* `played` ends in a win, and `track` followed it. Returns it without what was undone, restarted or
 * had no effect, unless the win needs those. */
MoveList route_without_undone(const Level *level, const Track *track, const MoveList *played);

/* The shortest of the wins; one on an earlier version of the level counts if it still wins. */
MoveList route_best(const Level *level, const SavedList *wins);

char *route_text(const MoveList *route); /* as a move string, in a new string */

#endif
