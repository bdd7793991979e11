/* The terminal together with the user's settings: what every full-screen page works with.
 * A page is a function with a loop of its own. INPUT_QUIT repeats, so each just returns on it. */
#ifndef PLAY_SCREEN_H
#define PLAY_SCREEN_H

#include "store/config.h"
#include "view/effects.h"
#include "view/log.h"
#include "view/widgets.h"

/* A key that is ignored until it is let go. Terminals report no releases, so that is judged from
 * the time between its repeats. */
typedef struct {
    Key key;         /* K_NONE if there is none */
    int64_t release; /* when it counts as let go */
    bool repeating;
} HeldKey;

typedef struct {
    Terminal *term;
    Ui ui;
    Config config;
    Log log;
    bool kiosk; /* the user must not reach a shell or the host's files */
    bool quit;  /* INPUT_QUIT has come */

    /* If set, it stands in for term_wait, so that a connection stays alive under any page. */
    Input (*wait)(void *waiter, int timeout);
    void *waiter;

    Key last_key;
    HeldKey held[2]; /* the latest, and one that is still down from before it */
} Screen;

typedef struct {
    Input input;
    Control control; /* DO_NOTHING unless it is a bound key */
} Press;

/* NULL, with the reason in `status`, if full-screen play is impossible. */
Screen *screen_open(const Config *config, bool kiosk, TermStatus *status);
void screen_close(Screen *screen);

/* Shows what has been drawn, unless keys are waiting, and then waits as term_wait does. */
Press screen_wait(Screen *screen, int timeout);

/* Starts idle motion afresh, if the settings allow any. Call it after each key. */
void screen_wake_effects(const Screen *screen, Effects *effects);

/* Rings the terminal's bell, if the settings ask for it. */
void screen_ring(const Screen *screen);

/* The shorter of a timeout and the time until `due`, by clock_ms. */
int timeout_until(int timeout, int64_t due);

/* Ignores the latest key for as long as it is held down, so that its repeats do not act on
 * the next screen. */
void screen_hold(Screen *screen);

/* The press as widgets know it: the user's own keys to move, confirm and go back become the
 * arrows, Enter and Escape. */
Input press_navigation(Press press);

/* As menu_input, with the user's own keys unless a search is being typed. */
WidgetResult press_menu(Menu *menu, Press press);

static inline const char *screen_key(const Screen *screen, Control control)
{
    return bindings_label(&screen->config.keys, control);
}

/* The control's first key, as a menu item's shortcut; K_NONE if it has none. */
static inline Key screen_shortcut(const Screen *screen, Control control)
{
    return bindings_first(&screen->config.keys, control);
}

#endif
