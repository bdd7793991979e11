#include "term/display.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "util/alloc.h"
#include "util/text.h"

enum { MAX_COLUMNS = 1024, MAX_ROWS = 512 };

/* Presses, drags, and coordinates in decimal. */
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1006l\033[?1002l\033[?1000l";
static const char PASTE_ON[] = "\033[?2004h", PASTE_OFF[] = "\033[?2004l";

/* Draws a block at the start of row 2, and asks where the cursor is. */
static const char MEASURE_BLOCK[] = "\033[2;1H█\033[6n\r  ";

/* "" if the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

static void send_codes(const Display *display, const char *codes)
{
    ssize_t sent = write(display->descriptor, codes, strlen(codes));
    (void)sent; /* a terminal that has gone is noticed when reading */
}

static FILE *open_tty(void)
{
    if (!isatty(STDOUT_FILENO))
        return NULL;
    /* By its own name if possible, because poll() on macOS refuses /dev/tty. */
    const char *device = ttyname(STDOUT_FILENO);
    int descriptor = device ? open(device, O_RDWR | O_CLOEXEC | O_NOCTTY) : -1;
    if (descriptor < 0) /* as after su, when the device is another user's */
        descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    FILE *tty = descriptor < 0 ? NULL : fdopen(descriptor, "r+");
    if (!tty && descriptor >= 0)
        close(descriptor);
    return tty;
}

/* A terminal too new for this machine's terminfo is almost certainly like xterm. */
static bool start_curses(Display *display, const char *name)
{
    const char *const names[] = {name, "xterm-256color", "xterm", "vt100"};
    use_env(FALSE); /* an exported LINES or COLUMNS would freeze the size */
    use_tioctl(TRUE);
    for (int i = 0; i < COUNT_OF(names) && !display->screen; i++) {
        display->name = names[i];
        display->screen = newterm(names[i], display->tty, display->tty);
    }
    return display->screen;
}

static Depth start_colour(void)
{
    const char *refused = getenv("NO_COLOR");
    if ((refused && *refused) || !has_colors() || start_color() == ERR)
        return DEPTH_NONE;
    use_default_colors();
    if (tigetflag("RGB") > 0 && COLORS >= 1 << 24)
        return DEPTH_DIRECT;
    return COLORS >= 256 ? DEPTH_256 : COLORS >= 16 ? DEPTH_16 : COLORS >= 8 ? DEPTH_8 : DEPTH_NONE;
}

/* Ctrl-C and Ctrl-Z stay signals; Ctrl-S, Ctrl-Q and Ctrl-V become keys. */
static void set_modes(const Display *display, TermOptions options)
{
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    struct termios modes;
    if (tcgetattr(display->descriptor, &modes))
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_lflag &= ~(tcflag_t)IEXTEN;
    modes.c_lflag |= NOFLSH; /* or a signal would cut a frame in mid-sequence */
    if (options.no_suspend)
        modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(display->descriptor, TCSANOW, &modes);
    def_prog_mode();
}

static bool in_cjk_locale(void)
{
    static const char *const VARIABLES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    static const char *const LANGUAGES[] = {"zh_", "ja_", "ko_"};
    for (int i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *locale = getenv(VARIABLES[i]);
        for (int j = 0; locale && j < COUNT_OF(LANGUAGES); j++)
            if (text_starts_with(locale, LANGUAGES[j]))
                return true;
    }
    return false;
}

/* A terminal set up for Chinese, Japanese or Korean may draw blocks and lines two columns wide.
 * They are avoided there until it reports that it does not. */
static void check_block_width(Display *display)
{
    Canvas *canvas = &display->canvas;
    bool known_wide = rune_columns(L'█') == 2;
    if (!canvas->unicode || canvas->console_font || !(known_wide || in_cjk_locale()))
        return;
    canvas->unicode = false;
    canvas->wide_symbols = true;
    display->measuring = display->ansi && !known_wide;
    if (display->measuring) {
        refresh(); /* onto the alternate screen */
        send_codes(display, MEASURE_BLOCK);
        display_repaint(display);
    }
}

bool display_note_width(Display *display, int column)
{
    if (!display->measuring || column != 2)
        return false;
    display->measuring = display->canvas.wide_symbols = false;
    display->canvas.unicode = true;
    return true;
}

TermStatus display_open(Display *display, TermOptions options)
{
    const char *name = getenv("TERM");
    if (!name || !*name || !strcmp(name, "dumb"))
        return TERM_DUMB;
    display->tty = open_tty();
    if (!display->tty)
        return TERM_ABSENT;
    display->descriptor = fileno(display->tty);
    tcgetattr(display->descriptor, &display->modes);
    setlocale(LC_CTYPE, "");
    if (!start_curses(display, name) || !*capability("cup")) {
        display_close(display);
        return TERM_DUMB;
    }
    display->canvas.depth = start_colour();
    display->canvas.unicode = !options.ascii && !strcmp(nl_langinfo(CODESET), "UTF-8");
    display->canvas.console_font = text_starts_with(name, "linux");
    display->mouse = !options.no_mouse && *capability("kmous");
    display->ansi = text_starts_with(capability("cup"), "\033[");
    snprintf(display->restore_codes, sizeof display->restore_codes, "%s%s\033[m%s%s%s",
             display->ansi ? PASTE_OFF : "", display->mouse ? MOUSE_OFF : "", capability("rmkx"),
             capability("cnorm"), capability("rmcup"));
    set_modes(display, options);
    display_enter(display);
    check_block_width(display);
    return TERM_OK;
}

void display_close(Display *display)
{
    if (display->screen) {
        display_leave(display);
        delscreen(display->screen);
    }
    fclose(display->tty);
    canvas_free(&display->canvas);
    free(display->shown);
}

void display_leave(Display *display)
{
    if (display->mouse)
        send_codes(display, MOUSE_OFF);
    if (display->ansi)
        send_codes(display, PASTE_OFF);
    keypad(stdscr, FALSE);
    endwin();
    /* Leaving the alternate screen restores a saved cursor, which may have been a hidden one. */
    send_codes(display, capability("cnorm"));
}

void display_enter(Display *display)
{
    reset_prog_mode();
    keypad(stdscr, TRUE); /* so that keys are sent as terminfo describes them */
    if (display->mouse)
        send_codes(display, MOUSE_ON);
    if (display->ansi)
        send_codes(display, PASTE_ON);
    display_fit(display);
}

void display_abandon(const Display *display)
{
    send_codes(display, display->restore_codes);
    tcsetattr(display->descriptor, TCSANOW, &display->modes);
}

void display_fit(Display *display)
{
    struct winsize size;
    if (!ioctl(display->descriptor, TIOCGWINSZ, &size) && size.ws_row && size.ws_col)
        resize_term(lesser(size.ws_row, MAX_ROWS), lesser(size.ws_col, MAX_COLUMNS));
    canvas_resize(&display->canvas, COLS, LINES);
    display_repaint(display);
}

void display_repaint(Display *display)
{
    free(display->shown);
    display->shown = NULL;
    clearok(curscr, TRUE);
}
