#include "term/sound.h"

#include <curses.h>

/* A terminal has only its bell, which is too loud for every turn. */
void sound_play(Sound sound)
{
    (void)sound;
}

void sound_ring_bell(void)
{
    beep();
}

void sound_play_note(int note)
{
    (void)note;
}
