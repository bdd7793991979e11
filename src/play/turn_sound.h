/* Which sound a turn makes. */
#ifndef PLAY_TURN_SOUND_H
#define PLAY_TURN_SOUND_H

#include "engine/game.h"
#include "term/sound.h"

Sound turn_sound(Action action, const Event *events, int count, bool won);

#endif
