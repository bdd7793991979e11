/* Which sound a turn makes. */
#ifndef PLAY_TURN_SOUND_H
#define PLAY_TURN_SOUND_H

#include "engine/game.h"
#include "term/sound.h"

Sound turn_sound(Action action, const Event *events, int count, bool won);

enum { MAX_NOTES = 12 };

/* The notes that units PLAY now, each once, as sound_play_note takes them. Returns how many. */
int turn_notes(Game *game, int notes[MAX_NOTES]);

#endif
