/* What the playing screen adds in a world, or for a level with signs: the level under the cursor,
 * the counts, and the way on opening step by step. */
#ifndef PLAY_MAP_VIEW_H
#define PLAY_MAP_VIEW_H

#include "play/settings.h"
#include "play/travel.h"

typedef struct {
    Session *session;
    Buffer counts;  /* for the status; empty except on a map */
    Buffer caption; /* the level under the cursor, and the signs and gates nearby */

    int selected; /* the level under the cursor, or NO_LEVEL */
    Buffer summary;
    Scene *picture; /* of it; NULL if there is none */

    int revealed; /* how many of Travel.changes are shown */
    int64_t due;  /* of the next */
} MapView;

void map_view_open(MapView *view, Session *session, bool animation);
void map_view_close(MapView *view);

/* Brings `caption` and `picture` up to date, before drawing. `key` enters a level. */
void map_view_update(MapView *view, const char *key);

/* Shows whichever changes are due, and returns the shorter of `timeout` and the time to the next.
 */
int map_view_advance(MapView *view, int timeout);
void map_view_reveal_all(MapView *view);

/* Offers the transformed levels, and returns the one to restore, or NO_LEVEL. */
int map_view_ask_restore(const MapView *view, Screen *screen, Backdrop backdrop);

#endif
