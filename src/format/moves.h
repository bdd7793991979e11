/* Move strings: "R8 U2 z", and in a level with seats "@1 R3 @2 U !". */
#ifndef FORMAT_MOVES_H
#define FORMAT_MOVES_H

#include "engine/game.h"
#include "format/diagnostics.h"
#include "util/utf8.h"

enum {
    MAX_REPEAT = 1000000,   /* the count after one letter */
    MAX_MOVE_LIST = 4000000 /* in a list; a stream has no limit */
};

/* Q, which leaves for the map. It is for a World to play, and the engine refuses it. */
enum { ACT_EXIT = ACT_JOIN + 1 };

extern const char ACTION_LETTERS[]; /* by Action */

typedef struct {
    Position at;
    char message[160]; /* safe to show */
} MoveError;

/* Takes a run of `count` equal moves, at least one; returns false to stop reading. */
typedef bool MoveSink(void *context, Move move, int count);

/* Reads a move string that arrives in pieces, split anywhere. */
typedef struct {
    MoveSink *sink;
    void *context;
    int seats;
    bool in_world; /* Q is a move too; set it before reading */
    bool failed;
    MoveError error;

    /* The reader's own. */
    enum { MOVES_BETWEEN, MOVES_IN_RUN, MOVES_IN_SEAT, MOVES_IN_RUNE, MOVES_IN_COMMENT } state;
    Move move;
    int number; /* -1 until a digit comes */
    Position at, token;
    char rune[UTF8_SIZE]; /* the bytes so far of a character beyond ASCII */
    bool utf16;
} MoveReader;

/* `seats` is level_seats: 0 for a solo level. */
MoveReader move_reader(int seats, MoveSink *sink, void *context);

/* Both return false once the sink has asked to stop or `failed` is set. A run reaches the sink
 * with the character after it. A piece is less than 1 GiB. */
bool move_reader_feed(MoveReader *reader, const char *bytes, size_t length);
bool move_reader_finish(MoveReader *reader);

/* All zeros is an empty one. */
typedef struct {
    Move *moves;
    int count;
} MoveList;

void move_list_add(MoveList *list, Move move);
void move_list_free(MoveList *list);

/* Adds a whole string's moves to `list`. On failure it holds those before the error. */
bool moves_parse(const char *text, int seats, MoveList *list, MoveError *error);

/* Adds the moves with counts for repeats, as in "R8U2L". Seats appear where they change, and
 * not at all if the first seat makes every move. */
void moves_format(Buffer *out, const Move *moves, int count);

#endif
