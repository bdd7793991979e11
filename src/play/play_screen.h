/* The state of the playing screen, shared by the files that drive it, draw it and pause it. */
#ifndef PLAY_PLAY_SCREEN_H
#define PLAY_PLAY_SCREEN_H

#include "play/card.h"
#include "play/map_view.h"
#include "play/playing.h"

typedef struct {
    Screen *screen;
    Session *session;
    const char *title;
    bool last, testing;
    Destination leave;

    Camera camera;
    Effects effects;
    Card card;
    MapView map;
    HintMark marks[MAX_HINT_MARKS];
    int seat;

    MoveList walk; /* asked for by a click */
    int walked;
    Action queued; /* under LEVEL IS AUTO, for the next turn */
    bool ticking;
    int64_t due; /* of the next step or turn that plays itself */
} PlayScreen;

void play_screen_draw(PlayScreen *play);

/* `quitting` opens the menu on Quit. */
void pause_menu_run(PlayScreen *play, bool quitting);

#endif
