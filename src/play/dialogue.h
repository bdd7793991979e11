/* The state of the line-by-line game, shared by its commands for menus and those for play. */
#ifndef PLAY_DIALOGUE_H
#define PLAY_DIALOGUE_H

#include "play/plain.h"
#include "play/session.h"

typedef struct {
    Printer *printer;
    Voice voice;
    const Shelf *shelf;
    Place place;
    LevelFile *file;
    Session *session; /* NULL until a level is open */
    int seat;
    bool brief, quit;

    char **choices; /* the command that each number of the latest menu stands for */
    int choice_count;
} Dialogue;

/* A list of these ends with {0}. */
typedef struct {
    const char *name, *arguments, *does;
    void (*run)(Dialogue *dialogue, const char *arguments);
} Verb;

extern const Verb LEVEL_VERBS[]; /* each needs a session */

void dialogue_show_level(Dialogue *dialogue);

/* Plays a line of moves, or says why it is not one. */
void dialogue_play(Dialogue *dialogue, const char *line);

#endif
