/* The settings that can be changed during play. */
#ifndef PLAY_SETTINGS_H
#define PLAY_SETTINGS_H

#include "play/screen.h"

/* Draws whatever lies behind a dialog, so that a change of theme shows at once. */
typedef struct {
    void (*draw)(void *context);
    void *context;
} Backdrop;

/* Each change is written to the config file, except in a kiosk. */
void dialog_settings(Screen *screen, Backdrop backdrop);

#endif
