/* Moves played back on screen, with pause, step and speed. */
#ifndef PLAY_WATCH_H
#define PLAY_WATCH_H

#include "format/level_file.h"
#include "format/moves.h"
#include "play/screen.h"

/* Returns when the watcher leaves. Moves after a win are not played. */
void play_watch(Screen *screen, const LevelFile *file, const MoveList *moves);

#endif
