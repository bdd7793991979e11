/* The options and settings that decide how a game is shown, for play and join. */
#ifndef CLI_FRONT_H
#define CLI_FRONT_H

#include "cli/command.h"
#include "play/printer.h"
#include "play/screen.h"

/* The way that the game is shown: one of the two. */
typedef struct {
    Screen *screen;
    Printer printer;
} Front;

typedef struct {
    Config config;
    Buffer problems;
    bool plain, kiosk;
} Wishes;

/* From --plain, --ascii, --theme, --kiosk and the config file. False after complaining. */
bool read_wishes(Wishes *wishes, const Arguments *arguments);

Front front_open(Wishes *wishes);

#endif
