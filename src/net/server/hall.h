/* All the guests and rooms of a server. It is handed lines and the time, and queues lines in
 * return; it opens no file and reads no socket. */
#ifndef NET_SERVER_HALL_H
#define NET_SERVER_HALL_H

#include "net/server/forecast.h"

/* Fill in the first three fields, and zero the rest. */
typedef struct {
    Stock stock;
    Limits limits;
    const char *password; /* that every client needs; NULL for none */

    int64_t now; /* in milliseconds; the caller keeps it up to date */
    Guest **guests;
    int guest_count;
    Room **rooms; /* oldest first */
    int room_count;
    unsigned last_room_id;
    size_t backlog;
    Forecast forecast;
} Hall;

/* The guest owns `fd`. One too many is told so and dismissed. */
Guest *hall_greet(Hall *hall, int fd);

/* When the guest's rate next allows it a request. */
int64_t hall_ready_at(const Guest *guest);

/* Acts on one line, which may hold any bytes. */
void hall_hear(Hall *hall, Guest *guest, const char *line, size_t length);

/* Drops dismissed and silent guests, frees seats, ends ballots and closes rooms. Returns when it
 * next has something to do. */
int64_t hall_tidy(Hall *hall);

/* A slice of work that can wait until nothing else does. False if there was none. */
bool hall_ponder(Hall *hall);

void hall_close(Hall *hall);

#endif
