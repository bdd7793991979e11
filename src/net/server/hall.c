#include "net/server/hall.h"

#include "net/server/ballot.h"
#include "net/server/requests.h"

static int64_t timeout_ms(const Hall *hall)
{
    return hall->limits.timeout * INT64_C(1000);
}

Guest *hall_greet(Hall *hall, int fd)
{
    Guest *guest = xcalloc(1, sizeof *guest);
    guest->link.fd = fd;
    guest->total_backlog = &hall->backlog;
    guest->deadline = hall->now + sooner(GREETING_MS, timeout_ms(hall));
    guest->paid_us = (hall->now - BURST_MS) * 1000;
    *APPEND(hall->guests, hall->guest_count) = guest;
    if (hall->guest_count > hall->limits.clients)
        guest_dismiss(guest, "full", "the server has all the clients that it can take");
    return guest;
}

int64_t hall_ready_at(const Guest *guest)
{
    return guest->paid_us / 1000;
}

static void charge(const Hall *hall, Guest *guest, int cost)
{
    int64_t earliest = (hall->now - BURST_MS) * 1000;
    if (guest->paid_us < earliest)
        guest->paid_us = earliest;
    guest->paid_us += cost * INT64_C(1000000) / hall->limits.rate;
}

void hall_hear(Hall *hall, Guest *guest, const char *line, size_t length)
{
    Packet packet;
    PacketStatus status = request_parse(&packet, line, length);
    charge(hall, guest, status == PACKET_OK ? request_cost(packet.verb) : 1);
    if (status == PACKET_BLANK)
        return;
    /* At once, so that a web page cannot slip requests in after an HTTP header. */
    if (!guest->name[0] && (status != PACKET_OK || packet.verb > ASK_HELLO))
        guest_dismiss(guest, "syntax", "this is an isyou server: begin with hello 1 NAME");
    else if (status == PACKET_UNKNOWN)
        guest_strike(guest, "syntax", "there is no such request");
    else if (status == PACKET_MALFORMED)
        guest_strike(guest, "syntax", "that request has the wrong fields");
    else
        request_serve(hall, guest, &packet);
    if (guest->name[0])
        guest->deadline = hall->now + timeout_ms(hall);
}

static int64_t tidy_guests(Hall *hall)
{
    int64_t due = NEVER;
    int kept = 0;
    for (int i = 0; i < hall->guest_count; i++) {
        Guest *guest = hall->guests[i];
        if (hall->now >= guest->deadline)
            guest_dismiss(guest, "silent", "nothing was heard from you for too long");
        if (!guest->dismissed) {
            due = sooner(due, guest->deadline);
            hall->guests[kept++] = guest;
            continue;
        }
        if (guest->room)
            room_hold(guest->room, guest, hall->now + hall->limits.hold * INT64_C(1000));
        guest_flush(guest);
        guest_free(guest);
    }
    hall->guest_count = kept;
    return due;
}

static int64_t tidy_seats(Room *room, int64_t now)
{
    int64_t due = NEVER;
    for (int seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state != SEAT_HELD)
            continue;
        if (now >= room->seats[seat].held_until)
            room_vacate(room, seat);
        else
            due = sooner(due, room->seats[seat].held_until);
    }
    return due;
}

int64_t hall_tidy(Hall *hall)
{
    int64_t due = tidy_guests(hall);
    int kept = 0;
    for (int i = 0; i < hall->room_count; i++) {
        Room *room = hall->rooms[i];
        due = sooner(due, tidy_seats(room, hall->now));
        due = sooner(due, ballot_review(room, hall->now));
        if (room_players(room))
            hall->rooms[kept++] = room;
        else
            room_free(room);
    }
    hall->room_count = kept;
    return due;
}

bool hall_ponder(Hall *hall)
{
    Room *chosen = NULL;
    for (int i = 0; i < hall->room_count; i++) {
        Room *room = hall->rooms[i];
        if (room->outlook == OUTLOOK_SEARCHING && (!chosen || room->id == hall->forecast.room))
            chosen = room;
    }
    if (chosen)
        forecast_advance(&hall->forecast, chosen);
    else
        forecast_stop(&hall->forecast);
    return chosen != NULL;
}

void hall_close(Hall *hall)
{
    for (int i = 0; i < hall->guest_count; i++)
        guest_dismiss(hall->guests[i], "closing", "the host has stopped the server");
    for (int i = 0; i < hall->room_count; i++)
        room_free(hall->rooms[i]);
    for (int i = 0; i < hall->guest_count; i++) {
        guest_flush(hall->guests[i]);
        guest_free(hall->guests[i]);
    }
    forecast_stop(&hall->forecast);
    free(hall->guests);
    free(hall->rooms);
}
