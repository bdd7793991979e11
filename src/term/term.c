#include "term/term.h"

#include <errno.h>

#include "term/display.h"
#include "term/keyboard.h"
#include "term/signals.h"
#include "util/alloc.h"
#include "util/clock.h"

struct Terminal {
    Display display;
    Keyboard keyboard;
    int signal_fd; /* readable when a signal has come */
    bool quit;
    Rescue rescue;
};

/* For exit() and crashes, whose handlers get no context. */
static Terminal *current;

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

Terminal *term_open(TermOptions options, TermStatus *status)
{
    static bool registered;
    if (!registered)
        registered = !atexit(abandon);

    /* Our handlers go in first, or ncurses would install its own. */
    int signal_fd = signals_catch(!options.no_suspend, abandon);
    if (signal_fd < 0)
        fatal("too many open files");
    Terminal *term = xcalloc(1, sizeof *term);
    *status = display_open(&term->display, options);
    if (*status != TERM_OK) {
        signals_release(false);
        free(term);
        return NULL;
    }
    term->signal_fd = signal_fd;

    term->rescue.run = rescue;
    rescue_add(&term->rescue);
    current = term;
    if (!keyboard_open(&term->keyboard, term->display.name))
        fatal("cannot decode the keys of this terminal");
    return term;
}

void term_close(Terminal *term)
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

Canvas *term_canvas(Terminal *term)
{
    return &term->display.canvas;
}

void term_show(Terminal *term)
{
    if (!term->keyboard.ended)
        display_show(&term->display);
}

void term_repaint(Terminal *term)
{
    display_repaint(&term->display);
}

static void leave_display(void *display)
{
    display_leave(display);
}

/* True if the window must be drawn again. */
static bool handle_signals(Terminal *term)
{
    bool redraw = false;
    for (SignalEvent event; !term->quit && (event = signals_take()) != SIGNAL_NONE; redraw = true) {
        if (event == SIGNAL_QUIT) {
            term->quit = true;
        } else if (event == SIGNAL_RESIZE) {
            display_fit(&term->display);
        } else {
            if (event == SIGNAL_STOP)
                signals_stop(leave_display, &term->display);
            display_enter(&term->display);
        }
    }
    return redraw;
}

/* Sleeps until `deadline` (0 for none) or an event. True if `other` is ready. */
static bool poll_until(Terminal *term, int64_t deadline, struct pollfd *other)
{
    int64_t key_deadline = term->keyboard.deadline;
    if (key_deadline && (!deadline || key_deadline < deadline))
        deadline = key_deadline;
    struct pollfd watched[] = {{.fd = term->display.descriptor, .events = POLLIN},
                               {.fd = term->signal_fd, .events = POLLIN},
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

Input term_wait(Terminal *term, int timeout, struct pollfd *other)
{
    int64_t deadline = timeout < 0 ? 0 : clock_ms() + timeout;
    if (other)
        other->revents = 0;
    for (bool expired = false;; expired = deadline && clock_ms() >= deadline) {
        bool redraw = handle_signals(term);
        if (term->quit || term->keyboard.ended)
            return (Input){.type = INPUT_QUIT};
        if (redraw)
            return (Input){.type = INPUT_RESIZE};
        if (keyboard_ready(&term->keyboard))
            return keyboard_take(&term->keyboard);
        if (display_note_width(&term->display, term->keyboard.cursor_column))
            return (Input){.type = INPUT_RESIZE};
        if (expired)
            return (Input){.type = INPUT_TIMEOUT};
        if (poll_until(term, deadline, other))
            return (Input){.type = INPUT_READY};
    }
}

bool term_keys_waiting(Terminal *term)
{
    if (keyboard_ready(&term->keyboard))
        return true;
    poll_until(term, clock_ms(), NULL);
    return keyboard_ready(&term->keyboard) || term->quit || term->keyboard.ended ||
           signals_pending();
}
