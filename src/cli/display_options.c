#include "cli/display_options.h"

#include <signal.h>

#include "play/pages.h"

bool read_flags(DisplayFlags *flags, const Arguments *arguments)
{
    *flags = (DisplayFlags){.plain = option_given(arguments, "plain"),
                            .kiosk = option_given(arguments, "kiosk")};
    const char *name = option_value(arguments, "theme");
    Theme theme = THEME_DARK;
    if (name && !theme_parse(name, &theme)) {
        complain("--theme takes dark, light, terminal or colourblind, not '%s'", name);
        return false;
    }
    config_load(&flags->config, &flags->problems);
    flags->config.ascii |= option_given(arguments, "ascii");
    if (name)
        flags->config.theme = theme;
    if (flags->kiosk) /* the host's file is not the visitor's business */
        buffer_free(&flags->problems);
    return true;
}

DisplayOptions display_options_read(DisplayFlags *flags)
{
    TermStatus status;
    DisplayOptions display = {.printer = printer_new(flags->config.ascii)};
    if (flags->kiosk)
        signal(SIGTSTP, SIG_IGN);
    if (!flags->plain)
        display.screen = screen_open(&flags->config, flags->kiosk, &status);
    if (display.screen && flags->problems.length)
        page_notice(display.screen, "Part of your config file is ignored", flags->problems.data);
    else
        fputs(buffer_text(&flags->problems), stderr);
    buffer_free(&flags->problems);
    return display;
}
