#include "net/client/announce.h"

#include <ctype.h>
#include <string.h>

static const char *const MOTIONS[] = {
    [MOTION_UNDO] = "undo back to their last move",
    [MOTION_RESTART] = "restart",
    [MOTION_NEXT] = "go to the next level",
    [MOTION_START] = "play without the missing",
};

static const struct {
    Ink ink;
    const char *sentence;
} OUTLOOKS[] = {
    [OUTLOOK_WINNABLE] = {INK_GOOD, "Those who are left can still win from here."},
    [OUTLOOK_RESTART] = {INK_WARN, "Those who are left can win if they restart."},
    [OUTLOOK_LOST] = {INK_BAD, "This level cannot be won until someone joins."},
    [OUTLOOK_UNKNOWN] = {INK_WARN, "No way was found to win until someone joins."},
};

void announce_ballot(Buffer *out, const Mirror *mirror)
{
    buffer_printf(out, "%s asks to %s (%d of %d)", mirror_name(mirror, mirror->ballot.proposer),
                  MOTIONS[mirror->ballot.motion], mirror->ballot.yes_votes, mirror->ballot.needed);
}

const char *announce_outlook(const Mirror *mirror)
{
    return OUTLOOKS[mirror->outlook].sentence;
}

const char *announce_hint(const Mirror *mirror)
{
    return mirror->hint[0] ? mirror->hint : "This level has no hint.";
}

void announce_waiting(Buffer *out, const Mirror *mirror)
{
    int open = mirror_count_seats(mirror, SEAT_OPEN);
    if (open)
        buffer_printf(out, "Waiting for %d more player%s.", open, open == 1 ? "" : "s");
}

void announce_players(Buffer *out, const Mirror *mirror)
{
    static const char *const NOTES[] = {[SEAT_OPEN] = " (open)",
                                        [SEAT_TAKEN] = "",
                                        [SEAT_HELD] = " (away)",
                                        [SEAT_FREE] = " (free)"};
    for (int seat = 1; seat <= mirror->seat_count; seat++)
        buffer_printf(out, "%s%s%s", seat > 1 ? ", " : "", mirror_name(mirror, seat),
                      seat == mirror->seat ? " (you)" : NOTES[mirror->seats[seat - 1]]);
}

void announce_no_effect(MessageSink sink, const Mirror *mirror, const char *action)
{
    const Scene *scene = &mirror->scene;
    if (!scene->follow || mirror->status != STATUS_PLAYING || !strpbrk(action, "UDLR"))
        return;
    for (int i = 0; i < scene->piece_count; i++)
        if (scene->pieces[i].kind == scene->follow && scene->pieces[i].look.flags & LOOK_PLAYER)
            return;
    say(sink, INK_WARN, "Nothing moved, and no figure of yours is YOU");
}

static void announce_seat(MessageSink sink, const Mirror *mirror, const WireField *fields)
{
    long long seat = fields[0].number;
    if (mirror->mid_turn || seat < 1 || seat > mirror->seat_count)
        return;
    SeatState was = mirror->seats[seat - 1];
    int state = WIRE_FIND(WIRE_SEATS, fields[1].text);
    if (state == SEAT_TAKEN && was != SEAT_TAKEN)
        say(sink, INK_GOOD, was == SEAT_HELD ? "%s is back" : "%s has joined", fields[2].text);
    else if (state == SEAT_HELD)
        say(sink, INK_WARN, "%s has dropped; the seat is kept for a while", fields[2].text);
    else if (state == SEAT_FREE && was != SEAT_OPEN)
        say(sink, INK_WARN, "%s has left", mirror_name(mirror, seat));
}

/* The server's reasons are in lower case. */
static void announce_reason(MessageSink sink, const char *reason)
{
    if (*reason)
        say(sink, INK_WARN, "%c%s.", *reason & 0x80 ? *reason : toupper(*reason), reason + 1);
}

void announce_before(MessageSink sink, const Mirror *mirror, const Packet *reply)
{
    const WireField *fields = reply->fields;
    if (reply->verb == TELL_SEAT)
        announce_seat(sink, mirror, fields);
    else if (reply->verb == TELL_CHAT) /* the brackets tell chat from the game's messages */
        say(sink, INK_ACCENT, "<%s%s> %s", fields[1].text, fields[0].number ? "" : ", watching",
            fields[2].text);
    else if (reply->verb == TELL_ERROR || reply->verb == TELL_BYE)
        announce_reason(sink, fields[1].text);
    else if (reply->verb == TELL_LEFT)
        announce_reason(sink, fields[0].text);
}

void announce_after(MessageSink sink, const Mirror *mirror, const Packet *reply)
{
    if (reply->verb == TELL_OUTLOOK && announce_outlook(mirror))
        say(sink, OUTLOOKS[mirror->outlook].ink, "%s", announce_outlook(mirror));
    if (reply->verb != TELL_BALLOT || !mirror->ballot.proposer)
        return;
    const char *name = mirror_name(mirror, mirror->ballot.proposer);
    const char *motion = MOTIONS[mirror->ballot.motion];
    if (mirror->ballot.state == BALLOT_FAILED)
        say(sink, INK_WARN, "Not agreed: %s asked to %s", name, motion);
    else if (mirror->ballot.state == BALLOT_PASSED && mirror->ballot.needed > 1)
        say(sink, INK_GOOD, "Agreed: %s asked to %s", name, motion);
}
