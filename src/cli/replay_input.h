/* Where `isyou replay` gets its moves. Both functions return false if they cannot be read. */
#ifndef CLI_REPLAY_INPUT_H
#define CLI_REPLAY_INPUT_H

#include "cli/replayer.h"

/* Plays `moves`, or standard input if that is NULL or "-". */
bool replay_moves(Replay *replay, const char *moves);

/* Answers the start and then each line of standard input, until that ends. */
bool replay_lines(Replay *replay, const LevelFile *file);

#endif
