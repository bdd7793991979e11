#include "cli/front.h"

#include <signal.h>

#include "play/pages.h"

bool read_wishes(Wishes *wishes, const Arguments *arguments)
{
    *wishes = (Wishes){.plain = option_given(arguments, "plain"),
                       .kiosk = option_given(arguments, "kiosk")};
    const char *name = option_value(arguments, "theme");
    Theme theme = THEME_DARK;
    if (name && !theme_parse(name, &theme)) {
        complain("--theme takes dark, light, terminal or colourblind, not '%s'", name);
        return false;
    }
    config_load(&wishes->config, &wishes->problems);
    wishes->config.ascii |= option_given(arguments, "ascii");
    if (name)
        wishes->config.theme = theme;
    if (wishes->kiosk) /* the host's file is not the visitor's business */
        buffer_free(&wishes->problems);
    return true;
}

Front front_open(Wishes *wishes)
{
    TermStatus status;
    Front front = {.printer = printer_new(wishes->config.ascii)};
    if (wishes->kiosk)
        signal(SIGTSTP, SIG_IGN);
    if (!wishes->plain)
        front.screen = screen_open(&wishes->config, wishes->kiosk, &status);
    if (front.screen && wishes->problems.length)
        page_notice(front.screen, "Part of your config file is ignored", wishes->problems.data);
    else
        fputs(buffer_text(&wishes->problems), stderr);
    buffer_free(&wishes->problems);
    return front;
}
