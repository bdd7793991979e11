/* What `isyou replay` plays its moves in, a level or a world, and how it prints them. */
#ifndef CLI_REPLAYER_H
#define CLI_REPLAYER_H

#include "format/moves.h"
#include "format/trace.h"
#include "lib/handle.h"
#include "world/layout.h"

typedef struct {
    isyou_game *handle; /* moves go through the library... */
    Game *game;         /* ...and are shown from the game behind it */
    enum { SHOW_END, SHOW_TRACE, SHOW_JSON, SHOW_WATCH } show;
    MoveList to_watch;
    long long played, forbidden;
    Trace trace;
    Buffer out;

    World *world;  /* NULL for a single level */
    bool just_won; /* by the latest move in the world */
} Replay;

/* A new game of the level at which the world stands. */
isyou_game *replay_start_here(World *world);
void replay_free(Replay *replay);

/* Plays what it is fed, and prints each move if `show` asks for that. */
MoveReader replay_reader(Replay *replay);

/* Plays one move, even after a win, and prints nothing. */
PlayResult replay_move(Replay *replay, Move move);

/* Describes the present level of the world, as of move `number`. */
TraceStep replay_world_step(const Replay *replay, long long number);

void replay_show_start(Replay *replay);
void replay_show_end(Replay *replay, const LevelFile *file);
void replay_write_out(Replay *replay); /* prints `out`, and empties it */

#endif
