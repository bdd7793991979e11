#include "play/screen.h"

#include <string.h>

#include "term/sound.h"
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

/* A key that was already waiting came at some unknown time, so it may be a repeat. A key that has
 * been seen to repeat stays held through a press that goes on to the next screen. */
static bool is_still_held(Screen *screen, Press press, bool was_waiting)
{
    bool found = false, goes_on = press.control == DO_CONFIRM || press.control == DO_WAIT;
    screen->last_key = press.input.key;
    for (HeldKey *held = screen->held; held < screen->held + COUNT_OF(screen->held); held++) {
        bool same = held->key == press.input.key, down = was_waiting || clock_ms() < held->release;
        if (down && (same || (held->repeating && goes_on)))
            *held = (HeldKey){held->key, clock_ms() + NEXT_REPEAT_MS, true};
        else
            *held = (HeldKey){0};
        found |= same && down;
    }
    return found;
}

static const char *locale_name(void)
{
    static const char *const VARIABLES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *name = getenv(VARIABLES[i]);
        if (name && strchr(name, '_'))
            return name;
    }
    return "";
}

/* A letter of a non-Latin layout acts as the key that it is on, unless the user has bound it. */
static void apply_layout(const Config *config, Input *input)
{
    Key latin = key_in_latin(input->key, locale_name());
    if (latin == input->key || bindings_find(&config->keys, input->key) != DO_NOTHING ||
        bindings_find(&config->editor_keys, input->key) != EDIT_NOTHING)
        return;
    input->typed = input->key;
    input->key = latin;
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

    apply_layout(&screen->config, &press.input);
    press.control = bindings_find(&screen->config.keys, press.input.key);
    if (press.control == DO_REPAINT)
        term_repaint(screen->term);
    if (is_still_held(screen, press, waiting))
        return (Press){{.type = INPUT_TIMEOUT}, DO_NOTHING};
    return press;
}

void screen_wake_effects(const Screen *screen, Effects *effects)
{
    IdleMotion motion = screen->config.idle_motion;
    bool remote = getenv("SSH_CONNECTION") || getenv("SSH_TTY");
    if (screen->config.animation &&
        (motion == IDLE_MOTION_ON || (motion == IDLE_MOTION_AUTO && !remote)))
        effects_wake(effects, clock_ms());
}

void screen_ring(const Screen *screen)
{
    if (screen->config.bell)
        sound_ring_bell();
}

int timeout_until(int timeout, int64_t due)
{
    int left = greater(0, (int)(due - clock_ms()));
    return timeout == FOREVER ? left : lesser(timeout, left);
}

void screen_hold(Screen *screen)
{
    if (screen->held[0].key != screen->last_key)
        screen->held[1] = screen->held[0];
    screen->held[0] = (HeldKey){screen->last_key, clock_ms() + FIRST_REPEAT_MS, false};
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
