/* The terminal, its sounds and its clipboard, on the page. */
#include "term/term.h"

#include "term/clipboard.h"
#include "term/sound.h"
#include "util/alloc.h"
#include "util/clock.h"
#include "web/host.h"
#include "web/posix.h"

_Static_assert(sizeof(Glyph) == 16 && offsetof(Glyph, style.attributes) == 12 &&
                   (COLOUR_RGB | COLOUR_ANSI) == 3 << 24 && REVERSE == 8 && CLUSTER_RUNES == 5,
               "page/screen.ts reads glyphs in place");

struct Terminal {
    Canvas canvas;
    TermOptions options;
    bool quit;
};

static void fit(Terminal *term)
{
    canvas_resize(&term->canvas, host_columns(), host_rows());
}

Terminal *term_open(TermOptions options, TermStatus *status)
{
    Terminal *term = xcalloc(1, sizeof *term);
    term->options = options;
    term->canvas.depth = DEPTH_DIRECT;
    term->canvas.unicode = !options.ascii;
    host_open_screen();
    fit(term);
    *status = TERM_OK;
    return term;
}

void term_close(Terminal *term)
{
    if (!term)
        return;
    canvas_free(&term->canvas);
    free(term);
}

Canvas *term_canvas(Terminal *term)
{
    return &term->canvas;
}

void term_show(Terminal *term)
{
    const Canvas *canvas = &term->canvas;
    host_show(canvas->glyphs, canvas->width, canvas->height, canvas->caret_x, canvas->caret_y,
              canvas->clusters, canvas->cluster_count);
}

void term_repaint(Terminal *term)
{
    (void)term;
    host_repaint();
}

/* The page has sounds of its own. */
void sound_ring_bell(void)
{
}

void sound_play(Sound sound)
{
    static const char *const NAMES[] = {
        [SOUND_STEP] = "step",
        [SOUND_PUSH] = "push",
        [SOUND_BLOCKED] = "blocked",
        [SOUND_UNDO] = "undo",
        [SOUND_TRANSFORMED] = "transformed",
        [SOUND_RULE_BROKEN] = "broken",
        [SOUND_RULE_MADE] = "made",
        [SOUND_DESTROYED] = "destroyed",
        [SOUND_WIN] = "win",
    };
    host_sound(NAMES[sound]);
}

void sound_play_note(int note)
{
    host_note(note);
}

bool clipboard_offer(const char *text)
{
    host_copy(text);
    return true;
}

static Input take_input(Terminal *term)
{
    HostInput raw = {0};
    host_take_input(&raw);
    Input mouse = {.x = raw.x, .y = raw.y, .button = raw.value};
    switch (raw.type) {
    case 'k':
        return (Input){.type = key_parse(raw.key) ? INPUT_KEY : INPUT_TIMEOUT,
                       .key = key_parse(raw.key)};
    case 's':
        fit(term);
        return (Input){.type = INPUT_RESIZE};
    case 'q':
        term->quit = true;
        return (Input){.type = INPUT_QUIT};
    case 'w':
        return (Input){.type = INPUT_WHEEL, .x = raw.x, .y = raw.y, .wheel = raw.value};
    default:
        mouse.type = raw.type == 'p' ? INPUT_PRESS : raw.type == 'd' ? INPUT_DRAG : INPUT_RELEASE;
        return term->options.no_mouse ? (Input){.type = INPUT_TIMEOUT} : mouse;
    }
}

/* It sleeps at least once before a timeout, even of 0, so that a search cannot freeze the page. */
Input term_wait(Terminal *term, int timeout, struct pollfd *other)
{
    int64_t deadline = clock_ms() + timeout;
    if (other)
        other->revents = 0;
    for (bool slept = false; !term->quit; slept = true) {
        if (host_has_input())
            return take_input(term);
        if (other && poll_now(other, 1))
            return (Input){.type = INPUT_READY};
        int left = time_left(timeout, deadline);
        if (slept && !left)
            return (Input){.type = INPUT_TIMEOUT};
        host_sleep(left);
    }
    return (Input){.type = INPUT_QUIT};
}

bool term_keys_waiting(Terminal *term)
{
    return term->quit || host_has_input();
}
