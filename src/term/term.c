#include "term/term.h"

#include <errno.h>

#include "term/display.h"
#include "term/keyboard.h"
#include "term/signals.h"
#include "util/alloc.h"
#include "util/clock.h"

struct Term {
    Display display;
    Keyboard keyboard;
    int bell; /* readable when a signal has come */
    bool quit;
    Rescue rescue;
};

/* For the ways out that carry no context. */
static Term *current;

static void abandon(void)
{
    if (current)
        display_abandon(&current->display);
    current = NULL;
}

static void rescue(void *context)
{
    (void)context;
    abandon();
}

Term *term_open(TermOptions options, TermStatus *status)
{
    static bool registered;
    if (!registered)
        registered = !atexit(abandon);

    /* Our handlers go in first, or ncurses would install its own. */
    int bell = signals_catch(!options.no_suspend, abandon);
    if (bell < 0)
        fatal("too many open files");
    Term *term = xcalloc(1, sizeof *term);
    *status = display_open(&term->display, options);
    if (*status != TERM_OK) {
        signals_release(false);
        free(term);
        return NULL;
    }
    term->bell = bell;

    term->rescue.run = rescue;
    rescue_add(&term->rescue);
    current = term;
    if (!keyboard_open(&term->keyboard, term->display.name))
        fatal("cannot decode the keys of this terminal");
    return term;
}

void term_close(Term *term)
{
    if (!term)
        return;
    current = NULL;
    rescue_remove(&term->rescue);
    keyboard_close(&term->keyboard);
    display_close(&term->display);
    signals_release(true);
    free(term);
}

Canvas *term_canvas(Term *term)
{
    return &term->display.canvas;
}

void term_show(Term *term)
{
    if (!term->keyboard.ended)
        display_show(&term->display);
}

void term_repaint(Term *term)
{
    display_repaint(&term->display);
}

/* True if the window must be drawn again. */
static bool heed_signals(Term *term)
{
    bool redraw = false;
    for (News news; !term->quit && (news = signals_take()) != NEWS_NONE; redraw = true) {
        if (news == NEWS_QUIT) {
            term->quit = true;
        } else if (news == NEWS_RESIZE) {
            display_fit(&term->display);
        } else {
            if (news == NEWS_STOP) {
                display_leave(&term->display);
                signals_stop();
            }
            display_enter(&term->display);
        }
    }
    return redraw;
}

/* Sleeps until `deadline` (0 for none) or news. True if `other` is ready. */
static bool listen_until(Term *term, int64_t deadline, struct pollfd *other)
{
    int64_t patience = term->keyboard.deadline;
    if (patience && (!deadline || patience < deadline))
        deadline = patience;
    struct pollfd watched[] = {{.fd = term->display.descriptor, .events = POLLIN},
                               {.fd = term->bell, .events = POLLIN},
                               other ? *other : (struct pollfd){.fd = -1}};
    int timeout = deadline ? greater(0, (int)(deadline - clock_ms())) : FOREVER;
    if (poll(watched, COUNT_OF(watched), timeout) < 0) {
        term->quit |= errno != EINTR && errno != EAGAIN;
        return false;
    }
    if (watched[0].revents & POLLIN)
        keyboard_read(&term->keyboard, watched[0].fd);
    else if (watched[0].revents)
        term->keyboard.ended = true;
    if (other)
        other->revents = watched[2].revents;
    return watched[2].revents;
}

Input term_wait(Term *term, int timeout, struct pollfd *other)
{
    int64_t deadline = timeout < 0 ? 0 : clock_ms() + timeout;
    if (other)
        other->revents = 0;
    for (bool expired = false;; expired = deadline && clock_ms() >= deadline) {
        bool redraw = heed_signals(term);
        if (term->quit || term->keyboard.ended)
            return (Input){.type = INPUT_QUIT};
        if (redraw)
            return (Input){.type = INPUT_RESIZE};
        if (keyboard_ready(&term->keyboard))
            return keyboard_take(&term->keyboard);
        if (expired)
            return (Input){.type = INPUT_TIMEOUT};
        if (listen_until(term, deadline, other))
            return (Input){.type = INPUT_READY};
    }
}

bool term_keys_waiting(Term *term)
{
    if (keyboard_ready(&term->keyboard))
        return true;
    listen_until(term, clock_ms(), NULL);
    return keyboard_ready(&term->keyboard) || term->quit || term->keyboard.ended ||
           signals_pending();
}
