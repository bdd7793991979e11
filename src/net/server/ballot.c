#include "net/server/ballot.h"

#define BALLOT_LINE "ballot %s %s %d %d %d\n"

static int yes_votes(const Room *room)
{
    return seats_count(room->ballot.yes_votes & room_seats(room, SEAT_TAKEN));
}

static int majority(const Room *room)
{
    return seats_count(room_seats(room, SEAT_TAKEN)) / 2 + 1;
}

static void announce(Room *room, BallotState state)
{
    const Ballot *ballot = &room->ballot;
    room->ballot.open = state == BALLOT_OPEN;
    room_broadcast(room, BALLOT_LINE, WIRE_BALLOTS[state], WIRE_MOTIONS[ballot->motion],
                   ballot->proposer + 1, yes_votes(room), majority(room));
}

void ballot_show(const Room *room, Client *client)
{
    const Ballot *ballot = &room->ballot;
    if (ballot->open)
        client_send(client, BALLOT_LINE, WIRE_BALLOTS[BALLOT_OPEN], WIRE_MOTIONS[ballot->motion],
                    ballot->proposer + 1, yes_votes(room), majority(room));
}

/* Why the motion makes no sense now, or NULL if it does. */
static const char *refusal_reason(Room *room, Motion motion)
{
    Game *game = room->match.game;
    if (game_won(game))
        return motion == MOTION_UNDO || motion == MOTION_START ? "the level is won" : NULL;
    if (motion == MOTION_UNDO && game_level_is(game, W_NOUNDO))
        return "LEVEL IS NOUNDO";
    if (motion == MOTION_UNDO && game->history.undos == 0)
        return "there is nothing to undo";
    if (motion == MOTION_RESTART && game_level_is(game, W_NORESET))
        return "LEVEL IS NORESET";
    if (motion == MOTION_START && !room_seats(room, SEAT_OPEN))
        return "no seat is being waited for";
    return NULL;
}

static void load(Room *room, int level)
{
    if (!room_load(room, level))
        room_broadcast(room, "error full the server has no memory for that level\n");
}

static void carry_out(Room *room, Motion motion, int seat)
{
    switch (motion) {
    case MOTION_UNDO:
        for (int turns = match_turns_since(&room->match, seat); turns > 0; turns--)
            match_play(&room->match, (Move){ACT_UNDO, (uint8_t)seat});
        room_publish(room, seat, ACTION_LETTERS[ACT_UNDO], false);
        break;
    case MOTION_RESTART:
        if (game_won(room->match.game)) /* a log ends at its win */
            load(room, room->level);
        else
            room_play(room, (Move){ACT_RESTART, (uint8_t)seat});
        break;
    case MOTION_NEXT:
        load(room, room_next_level(room));
        break;
    case MOTION_START:
        for (int open = 0; open < room->seat_count; open++)
            if (room->seats[open].state == SEAT_OPEN)
                room_vacate(room, open);
        break;
    }
}

/* Closes the ballot if the votes so far decide it. */
static void count(Room *room)
{
    const Ballot *ballot = &room->ballot;
    unsigned voters = room_seats(room, SEAT_TAKEN);
    if (!(voters >> ballot->proposer & 1) || refusal_reason(room, ballot->motion) ||
        seats_count(voters & ~ballot->no_votes) < majority(room)) {
        announce(room, BALLOT_FAILED);
    } else if (yes_votes(room) >= majority(room)) {
        announce(room, BALLOT_PASSED);
        carry_out(room, ballot->motion, ballot->proposer);
    }
}

void ballot_vote(Client *client, bool yes)
{
    Ballot *ballot = &client->room->ballot;
    if (!ballot->open) {
        client_refuse(client, "refused", "there is nothing to vote on");
        return;
    }
    unsigned seat = 1U << client->seat;
    ballot->yes_votes = yes ? ballot->yes_votes | seat : ballot->yes_votes & ~seat;
    ballot->no_votes = yes ? ballot->no_votes & ~seat : ballot->no_votes | seat;
    count(client->room);
    if (ballot->open)
        announce(client->room, BALLOT_OPEN);
}

static bool undo_without_vote(Room *room, int seat)
{
    bool latest = match_turns_since(&room->match, seat) == 1;
    if (!match_take_back(&room->match, seat))
        return false;
    room_publish(room, seat, ACTION_LETTERS[ACT_UNDO], latest);
    return true;
}

void ballot_propose(Client *client, Motion motion, int64_t now)
{
    Room *room = client->room;
    const char *why = refusal_reason(room, motion);
    if (!why && room->ballot.open && room->ballot.motion == motion) {
        ballot_vote(client, true);
        return;
    }
    if (!why && motion == MOTION_UNDO && undo_without_vote(room, client->seat))
        return;
    if (!why && room->ballot.open)
        why = "another vote is under way";
    if (why) {
        client_refuse(client, "refused", why);
        return;
    }
    room->ballot = (Ballot){
        .open = true, .motion = motion, .proposer = client->seat, .closes = now + BALLOT_MS};
    ballot_vote(client, true);
}

int64_t ballot_review(Room *room, int64_t now)
{
    if (room->ballot.open)
        count(room);
    if (room->ballot.open && now >= room->ballot.closes)
        announce(room, BALLOT_FAILED);
    return room->ballot.open ? room->ballot.closes : NEVER;
}
