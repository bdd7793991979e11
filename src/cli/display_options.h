/* The options and settings that decide how a game is shown, for play and join. */
#ifndef CLI_DISPLAY_OPTIONS_H
#define CLI_DISPLAY_OPTIONS_H

#include "cli/command.h"
#include "play/printer.h"
#include "play/screen.h"

/* The way that the game is shown: one of the two. */
typedef struct {
    Screen *screen;
    Printer printer;
} DisplayOptions;

typedef struct {
    Config config;
    Buffer problems;
    bool plain, kiosk;
} DisplayFlags;

/* From --plain, --ascii, --theme, --kiosk and the config file. False after complaining. */
bool read_flags(DisplayFlags *flags, const Arguments *arguments);

DisplayOptions display_options_read(DisplayFlags *flags);

#endif
