/* Works out, a slice at a time, whether a room that has lost a player can still win. One room is
 * searched at once, which bounds the memory. */
#ifndef NET_SERVER_FORECAST_H
#define NET_SERVER_FORECAST_H

#include "net/server/room.h"
#include "solver/search.h"

/* All zeros is an idle one. */
typedef struct {
    Search *search;
    unsigned room, outlook_serial; /* what the search is about */
    bool from_start;
    Verdict from_here; /* once `from_start` */
    int slices;
} Forecast;

/* Spends about a millisecond on a room whose outlook is OUTLOOK_SEARCHING, and sets the outlook
 * when it knows. Turning to another room starts again. */
void forecast_advance(Forecast *forecast, Room *room);

void forecast_stop(Forecast *forecast);

#endif
