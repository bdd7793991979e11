/* One connected client. */
#ifndef NET_SERVER_GUEST_H
#define NET_SERVER_GUEST_H

#include "net/wire/link.h"

typedef struct Room Room;

typedef struct {
    Link link;
    size_t *total_backlog; /* of all guests */
    bool dismissed;        /* it is sent nothing more, and is closed after this round */
    int strikes;
    int64_t deadline; /* when its silence has lasted too long */
    int64_t paid_us;  /* its requests so far have used up its rate until then */

    PlayerName name; /* as asked for; "" before `hello` */
    char password[MAX_PASSWORD + 1];
    Room *room; /* NULL in the lobby */
    int seat;   /* from 0, or WATCHING */
} Guest;

enum { WATCHING = -1 };

/* These only queue, so they are safe in the middle of any change to a room. */
void guest_post(Guest *guest, const Buffer *lines);
void guest_tell(Guest *guest, const char *format, ...) PRINTF_LIKE(2, 3);
void guest_refuse(Guest *guest, const char *code, const char *why);
void guest_dismiss(Guest *guest, const char *code, const char *why);

/* Refuses, and dismisses a guest who has had too many such refusals. */
void guest_strike(Guest *guest, const char *code, const char *why);

void guest_flush(Guest *guest);
void guest_free(Guest *guest);

#endif
