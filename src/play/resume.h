/* Opening a level on screen, with a page of progress if its save is long. */
#ifndef PLAY_RESUME_H
#define PLAY_RESUME_H

#include "play/screen.h"
#include "play/session.h"

/* As session_open. NULL if the player leaves before the save is replayed; it is then kept. */
Session *resume_session(Screen *screen, const LevelFile *file, Store *store, const char *key);

#endif
