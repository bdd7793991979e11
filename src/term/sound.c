#include "term/sound.h"

/* A terminal has only its bell, which is too loud for every turn. */
void sound_play(Sound sound)
{
    (void)sound;
}
