/* A small sound for each turn, where there is a way to make one: the web page has. */
#ifndef TERM_SOUND_H
#define TERM_SOUND_H

/* When a turn calls for several, the last of them here is played. */
typedef enum {
    SOUND_BLOCKED,
    SOUND_STEP,
    SOUND_PUSH,
    SOUND_TRANSFORMED,
    SOUND_RULE_BROKEN,
    SOUND_RULE_MADE,
    SOUND_DESTROYED,
    SOUND_UNDO,
    SOUND_WIN
} Sound;

void sound_play(Sound sound);
void sound_play_note(int note); /* numbered as in MIDI: middle C is 60 */

/* Only while a terminal is open. */
void sound_ring_bell(void);

#endif
