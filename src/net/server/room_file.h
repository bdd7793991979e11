/* The file in which a room outlasts its server. It is written whole when a level starts, and
 * lines are appended after that; a later `seat` line replaces an earlier one.
 *
 *     isyou-room 1
 *     level 3 5f0c3a9e1b7d2c48 Plus One      its number, board_fingerprint and name
 *     password sesame                        only in a locked room
 *     seat 1 held 0123...cdef ada            state, token and name; "-" for none
 *     moves 17 @2 R3                         the number of the latest turn, and more of the log
 *     overflow                               the log is full, so the level must start again
 *
 * A last line with no line break was cut short, and is ignored. */
#ifndef NET_SERVER_ROOM_FILE_H
#define NET_SERVER_ROOM_FILE_H

#include "net/server/room.h"

enum { ROOM_FORMAT = 1 };

void room_file_header(Buffer *out, const Room *room);
void room_file_seats(Buffer *out, const Room *room);
void room_file_moves(Buffer *out, const Room *room, int first); /* from that index in the log */

typedef enum {
    ROOM_FILE_GOOD,
    ROOM_FILE_DAMAGED,
    ROOM_FILE_NEWER,
    ROOM_FILE_NOT_SERVED, /* its level is not in the set */
    ROOM_FILE_NO_MEMORY
} RoomFileStatus;

/* Takes any bytes. If they are good, `*room` is a new room in which every player's seat is held
 * until `held_until`. A level that has been edited since starts again. */
RoomFileStatus room_file_parse(Room **room, unsigned id, const LevelSet *level_set,
                               const Buffer *text, int64_t held_until);

#endif
