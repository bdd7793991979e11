#include "play/screen.h"

#include <string.h>

#include "util/clock.h"

/* Longer than the usual wait for a held key's first repeat, and for each later one. */
enum { FIRST_REPEAT_MS = 700, NEXT_REPEAT_MS = 300 };

Screen *screen_open(const Config *config, bool kiosk, TermStatus *status)
{
    TermOptions options = {.ascii = config->ascii, .no_suspend = kiosk, .no_mouse = !config->mouse};
    Terminal *term = term_open(options, status);
    if (!term)
        return NULL;
    Screen *screen = xcalloc(1, sizeof *screen);
    screen->term = term;
    screen->ui = (Ui){term_canvas(term), config->theme};
    screen->config = *config;
    screen->kiosk = kiosk;
    return screen;
}

void screen_close(Screen *screen)
{
    term_close(screen->term);
    free(screen);
}

/* A key that was already waiting came at some unknown time, so it may be a repeat. */
static bool is_still_held(Screen *screen, Key key, bool was_waiting)
{
    screen->holding &= key == screen->last_key && (was_waiting || clock_ms() < screen->release);
    screen->last_key = key;
    screen->release = clock_ms() + NEXT_REPEAT_MS;
    return screen->holding;
}

Press screen_wait(Screen *screen, int timeout)
{
    bool waiting = term_keys_waiting(screen->term);
    if (!waiting)
        term_show(screen->term);
    Press press = {screen->wait ? screen->wait(screen->waiter, timeout)
                                : term_wait(screen->term, timeout, NULL),
                   DO_NOTHING};
    screen->quit |= press.input.type == INPUT_QUIT;
    if (press.input.type == INPUT_PRESS)
        screen->last_key = K_NONE;
    if (press.input.type != INPUT_KEY)
        return press;

    press.control = bindings_find(&screen->config.keys, press.input.key);
    if (press.control == DO_REPAINT)
        term_repaint(screen->term);
    if (is_still_held(screen, press.input.key, waiting))
        return (Press){{.type = INPUT_TIMEOUT}, DO_NOTHING};
    return press;
}

int timeout_until(int timeout, int64_t due)
{
    int left = greater(0, (int)(due - clock_ms()));
    return timeout == FOREVER ? left : lesser(timeout, left);
}

void screen_hold(Screen *screen)
{
    screen->holding = true;
    screen->release = clock_ms() + FIRST_REPEAT_MS;
}

Input press_navigation(Press press)
{
    if (control_is_step(press.control))
        press.input.key = K_RIGHT + (press.control & 3);
    else if (press.control == DO_CONFIRM)
        press.input.key = K_ENTER;
    else if (press.control == DO_PAUSE)
        press.input.key = K_ESCAPE;
    return press.input;
}

WidgetResult press_menu(Menu *menu, Press press)
{
    bool typing = menu->searching || menu->search == SEARCH_ALWAYS;
    if (typing && key_is_character(press.input.key))
        return menu_input(menu, press.input);
    if (press.control == DO_WAIT)
        press.control = DO_CONFIRM;
    return menu_input(menu, press_navigation(press));
}
