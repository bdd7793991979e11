#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "cli/command.h"
#include "format/level_file.h"
#include "format/moves.h"

/* Shows the moves being played, on screen or line by line as the options ask. */
void watch_moves(const Arguments *arguments, const LevelFile *file, const MoveList *moves);

#endif
