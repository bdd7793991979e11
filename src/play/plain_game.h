/* The state of the line-by-line game, shared by its commands for menus and those for play. */
#ifndef PLAY_PLAIN_GAME_H
#define PLAY_PLAIN_GAME_H

#include "play/plain.h"
#include "play/plain_commands.h"
#include "play/session.h"

typedef struct {
    PlainState state;
    MessageSink sink;
    const Catalog *catalog;
    CatalogPlace place;
    const LevelFile *file;
    Session *session; /* NULL until a level is open */
    int seat;

    char **choices; /* the command that each number of the latest menu stands for */
    int choice_count;
} PlainGame;

typedef void PlainHandler(PlainGame *plain, const char *arguments);

extern PlainHandler *const LEVEL_HANDLERS[CONTROL_COUNT]; /* each needs a session */

/* Opens the level to which play in a world has led. */
void plain_follow_world(PlainGame *plain);

void plain_show_level(PlainGame *plain);

/* Plays a line of moves, or says why it is not one. */
void plain_play(PlainGame *plain, const char *line);

#endif
