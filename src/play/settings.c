#include "play/settings.h"

#include <string.h>

enum { THEME, ANIMATION, MOTION, BELL, SETTING_COUNT };

static const char *const NAMES[] = {
    [THEME] = "theme", [ANIMATION] = "animation", [MOTION] = "idle_motion", [BELL] = "bell"};

static const char *value_of(const Config *config, int setting)
{
    if (setting == THEME)
        return THEME_NAMES[config->theme];
    if (setting == MOTION)
        return IDLE_MOTION_NAMES[config->idle_motion];
    return (setting == BELL ? config->bell : config->animation) ? "on" : "off";
}

/* Returns 0 or an errno value. */
static int change(Screen *screen, int setting, int step)
{
    Config *config = &screen->config;
    if (setting == THEME)
        screen->ui.theme = config->theme = (config->theme + THEME_COUNT + step) % THEME_COUNT;
    else if (setting == MOTION)
        config->idle_motion = (config->idle_motion + IDLE_MOTION_COUNT + step) % IDLE_MOTION_COUNT;
    else if (setting == BELL)
        config->bell = !config->bell;
    else
        config->animation = !config->animation;
    return screen->kiosk ? 0 : config_store(NAMES[setting], value_of(config, setting));
}

void dialog_settings(Screen *screen, Backdrop backdrop)
{
    MenuItem items[] = {[THEME] = {.label = "Theme"},
                        [ANIMATION] = {.label = "Animation"},
                        [MOTION] = {.label = "Idle motion"},
                        [BELL] = {.label = "Bell"}};
    Menu menu = {.items = items, .count = SETTING_COUNT};
    const KeyHint hints[] = {
        {screen_key(screen, DO_CONFIRM), "change"}, {screen_key(screen, DO_PAUSE), "back"}, {0}};
    int error = 0;
    for (WidgetResult result = WIDGET_IGNORED; result != WIDGET_CANCELLED && !screen->quit;) {
        for (int i = 0; i < SETTING_COUNT; i++)
            items[i].detail = value_of(&screen->config, i);
        char *text = error ? xprintf("Cannot write the config file: %s.", strerror(error)) : NULL;
        backdrop.draw(backdrop.context);
        dialog_draw(&screen->ui,
                    (Dialog){.title = "Settings", .text = text, .menu = &menu, .hints = hints});
        free(text);

        Press press = screen_wait(screen, FOREVER);
        Key key = press_navigation(press).key;
        result = press_menu(&menu, press);
        if (result == WIDGET_ACCEPTED || key == K_RIGHT || key == K_LEFT)
            error = change(screen, menu.selected, key == K_LEFT ? -1 : 1);
    }
}
