/* The screen on which a level is played. */
#ifndef PLAY_PLAYING_H
#define PLAY_PLAYING_H

#include "play/screen.h"
#include "play/session.h"

typedef enum { GO_NOWHERE, GO_LEVEL, GO_NEXT, GO_SELECT, GO_TITLE, GO_QUIT } Destination;

/* Plays until the player leaves, and says where to. `last`: no other level follows this one.
 * In a world, GO_LEVEL means that the player has entered another, and GO_NEXT asks for the map. */
Destination play_level(Screen *screen, Session *session, const char *title, bool last);

/* Plays with no saves and no menu, until the player leaves or wins. A win fills in `win`, without
 * what was undone.
 */
bool play_test(Screen *screen, const LevelFile *file, MoveList *win);

#endif
