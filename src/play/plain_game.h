/* The state of the line-by-line game, shared by its commands for menus and those for play. */
#ifndef PLAY_PLAIN_GAME_H
#define PLAY_PLAIN_GAME_H

#include "play/plain.h"
#include "play/session.h"

typedef struct {
    Printer *printer;
    MessageSink sink;
    const Catalog *catalog;
    CatalogPlace place;
    LevelFile *file;
    Session *session; /* NULL until a level is open */
    int seat;
    bool brief, quit;

    char **choices; /* the command that each number of the latest menu stands for */
    int choice_count;
} PlainGame;

/* A list of these ends with {0}. */
typedef struct {
    const char *name, *arguments, *does;
    void (*run)(PlainGame *plain, const char *arguments);
} Verb;

extern const Verb LEVEL_VERBS[]; /* each needs a session */

void plain_show_level(PlainGame *plain);

/* Plays a line of moves, or says why it is not one. */
void plain_play(PlainGame *plain, const char *line);

#endif
