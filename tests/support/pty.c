#include "support/pty.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/home.h"
#include "support/job.h"
#include "support/unit.h"

enum { PATIENCE_SECONDS = 60, AFTERMATH_MS = 5000, MAX_PTYS = 32, MAX_ARGS = 64, ROW_BYTES = 4096 };

struct Pty {
    int master; /* -1 after a hang-up */
    int slave;  /* held open, so that its modes outlive the program */
    int report; /* from the supervisor; -1 once the program has ended */
    pid_t supervisor, pid;
    bool stopped;
    int status;

    VTerm *vterm;
    VTermScreen *screen;
    bool alternate, mouse;
    char row[ROW_BYTES];

    char *output;
    size_t length, capacity, matched;
    char *own_home;
};

/* Waiting on one reads from all, or the others would block once their buffers filled. */
static Pty *running[MAX_PTYS];

const char *pty_isyou(void)
{
    static char path[PATH_MAX];
    const char *given = getenv("ISYOU");
    if (!*path && !realpath(given ? given : "isyou", path))
        fail_msg("no isyou to test: %s", strerror(errno));
    return path;
}

static void set_environment(const PtyOptions *options, const char *home)
{
    static const char *const inherited[] = {
        "SSH_CONNECTION",  "SSH_TTY",       "ESCDELAY",        "XDG_STATE_HOME",
        "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "LC_ALL",
        "LC_CTYPE",        "NO_COLOR",      "COLORTERM",       "LINES",
        "COLUMNS",         "TMUX"};
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        unsetenv(inherited[i]);
    setenv("HOME", home, 1);
    setenv("TERM", options->term ? options->term : "xterm-256color", 1);
    setenv("LANG", options->locale ? options->locale : "C.UTF-8", 1);
    for (const char *const *entry = options->env; entry && *entry; entry++) {
        if (strchr(*entry, '='))
            putenv(strdup(*entry));
        else
            unsetenv(*entry);
    }
}

static void launch(Pty *pty, const PtyOptions *options)
{
    const char *argv[MAX_ARGS] = {options->program ? options->program : pty_isyou()};
    for (int i = 0; options->args && options->args[i]; i++) {
        assert_true(i + 2 < MAX_ARGS);
        argv[i + 1] = options->args[i];
    }
    int report[2];
    assert_return_code(pipe(report), errno);
    fcntl(report[0], F_SETFD, FD_CLOEXEC);
    pty->supervisor = fork();
    assert_return_code(pty->supervisor, errno);
    if (pty->supervisor == 0) {
        set_environment(options, options->home ? options->home : pty->own_home);
        job_supervise(pty->slave, report[1], (char *const *)argv);
    }
    close(report[1]);
    pty->report = report[0];
    assert_int_equal(read(pty->report, &pty->pid, sizeof pty->pid), sizeof pty->pid);
}

static int note_mode(VTermProp property, VTermValue *value, void *data)
{
    Pty *pty = data;
    if (property == VTERM_PROP_ALTSCREEN)
        pty->alternate = value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        pty->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return 1;
}

static void open_screen(Pty *pty, struct winsize size)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = note_mode};
    pty->vterm = vterm_new(size.ws_row, size.ws_col);
    vterm_set_utf8(pty->vterm, 1);
    pty->screen = vterm_obtain_screen(pty->vterm);
    vterm_screen_set_callbacks(pty->screen, &callbacks, pty);
    vterm_screen_enable_altscreen(pty->screen, 1);
    vterm_screen_reset(pty->screen, 1);
}

static Pty **place_of(const Pty *pty)
{
    int i = 0;
    while (running[i] != pty)
        assert_true(++i < MAX_PTYS);
    return &running[i];
}

Pty *pty_start(PtyOptions options)
{
    Pty *pty = calloc(1, sizeof *pty);
    assert_non_null(pty);
    pty->own_home = options.home ? NULL : home_new();
    struct winsize size = {.ws_row = (unsigned short)(options.rows ? options.rows : 24),
                           .ws_col = (unsigned short)(options.columns ? options.columns : 80)};
    assert_return_code(openpty(&pty->master, &pty->slave, NULL, NULL, &size), errno);
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    fcntl(pty->master, F_SETFL, O_NONBLOCK);
    fcntl(pty->slave, F_SETFD, FD_CLOEXEC);
    open_screen(pty, size);
    launch(pty, &options);
    return *place_of(NULL) = pty;
}

void pty_free(Pty *pty)
{
    if (pty->report >= 0) {
        kill(-pty->pid, SIGKILL);
        pty_expect_exit(pty);
    }
    pty_hang_up(pty);
    waitpid(pty->supervisor, NULL, 0);
    if (pty->own_home)
        home_free(pty->own_home);
    *place_of(pty) = NULL;
    vterm_free(pty->vterm);
    free(pty->output);
    free(pty);
}

static void read_output(Pty *pty)
{
    enum { CHUNK = 4096 };
    while (pty->master >= 0) {
        if (pty->length + CHUNK >= pty->capacity) {
            pty->capacity = 2 * (pty->capacity + CHUNK);
            pty->output = realloc(pty->output, pty->capacity);
            assert_non_null(pty->output);
        }
        char *end = pty->output + pty->length;
        *end = '\0';
        ssize_t count = read(pty->master, end, CHUNK);
        if (count <= 0)
            return;
        vterm_input_write(pty->vterm, end, (size_t)count);
        pty->length += (size_t)count;
    }
}

static void read_report(Pty *pty)
{
    int status;
    assert_int_equal(read(pty->report, &status, sizeof status), sizeof status);
    pty->stopped = WIFSTOPPED(status);
    if (pty->stopped)
        return;
    pty->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    close(pty->report);
    pty->report = -1;
}

static void pump(int milliseconds)
{
    struct pollfd fds[MAX_PTYS][2];
    for (int i = 0; i < MAX_PTYS; i++) {
        fds[i][0] = (struct pollfd){running[i] ? running[i]->report : -1, POLLIN, 0};
        fds[i][1] = (struct pollfd){running[i] ? running[i]->master : -1, POLLIN, 0};
    }
    poll((struct pollfd *)fds, 2 * MAX_PTYS, milliseconds);
    for (int i = 0; i < MAX_PTYS; i++) {
        if (fds[i][0].revents)
            read_report(running[i]);
        if (fds[i][0].revents || fds[i][1].revents)
            read_output(running[i]);
    }
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

void pty_listen(int milliseconds)
{
    for (int64_t end = now() + milliseconds, left = milliseconds; left > 0; left = end - now())
        pump((int)left);
}

static int row_count(const Pty *pty)
{
    int rows, columns;
    vterm_get_size(pty->vterm, &rows, &columns);
    return rows;
}

static void give_up(Pty *pty, const char *description)
{
    for (int y = 0; y < row_count(pty); y++)
        fprintf(stderr, "%2d|%s\n", y, pty_row(pty, y));
    if (pty->report < 0)
        fprintf(stderr, "The program had ended with status %d.\n", pty->status);
    fail_msg("waited in vain for: %s", description);
}

static bool is_running(pid_t pid)
{
    char path[64], line[512] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    const char *state = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    return state && (strncmp(state, ") R", 3) == 0 || strncmp(state, ") D", 3) == 0);
}

/* A condition can come true halfway through a frame, and the next one must not be tested on the
 * half. A program that is thinking never comes to rest, so this gives up after a second. */
static void finish_frame(Pty *pty)
{
    for (int64_t end = now() + 1000; now() < end;) {
        size_t length = pty->length;
        bool busy = is_running(pty->pid);
        pump(busy);
        if (!busy && pty->length == length)
            return;
    }
}

void pty_until(Pty *pty, bool (*holds)(Pty *, const void *), const void *argument,
               const char *description)
{
    int64_t end = now() + 1000 * PATIENCE_SECONDS;
    pump(0);
    while (!holds(pty, argument)) {
        if (pty->report < 0 && end > now() + AFTERMATH_MS) /* its last bytes may be on their way */
            end = now() + AFTERMATH_MS;
        if (now() > end)
            give_up(pty, description);
        pump(20); /* the condition may be about something other than the screen */
    }
    finish_frame(pty);
}

void pty_keys(Pty *pty, const char *bytes)
{
    int64_t end = now() + 1000 * PATIENCE_SECONDS;
    while (*bytes) {
        ssize_t count = write(pty->master, bytes, strlen(bytes));
        if (count > 0)
            bytes += count;
        else if (now() > end)
            give_up(pty, "the keys to be read");
        else
            pump(5);
    }
}

void pty_click(Pty *pty, int x, int y, int button)
{
    char bytes[96];
    snprintf(bytes, sizeof bytes, "\033[<%d;%d;%dM\033[<%d;%d;%dm", button, x + 1, y + 1, button,
             x + 1, y + 1);
    pty_keys(pty, bytes);
}

void pty_resize(Pty *pty, int columns, int rows)
{
    struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    read_output(pty);
    vterm_set_size(pty->vterm, rows, columns);
    assert_return_code(ioctl(pty->master, TIOCSWINSZ, &size), errno);
}

void pty_signal(Pty *pty, int signal)
{
    assert_return_code(kill(pty->pid, signal), errno);
}

void pty_hang_up(Pty *pty)
{
    if (pty->master < 0)
        return;
    close(pty->slave);
    close(pty->master);
    pty->master = pty->slave = -1;
}

void pty_continue(Pty *pty)
{
    pty->stopped = false;
    pty_signal(pty, SIGCONT);
}

VTermScreenCell pty_cell(Pty *pty, int x, int y)
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(pty->screen, (VTermPos){.row = y, .col = x}, &cell);
    return cell;
}

/* The text of a row from column `x` on. */
static const char *text_from(Pty *pty, int x, int y)
{
    int rows, columns;
    vterm_get_size(pty->vterm, &rows, &columns);
    VTermRect rest = {.start_row = y, .end_row = y + 1, .start_col = x, .end_col = columns};
    size_t length = vterm_screen_get_text(pty->screen, pty->row, ROW_BYTES - 1, rest);
    pty->row[length < ROW_BYTES ? length : ROW_BYTES - 1] = '\0';
    return pty->row;
}

const char *pty_row(Pty *pty, int y)
{
    size_t length = strlen(text_from(pty, 0, y));
    while (length && pty->row[length - 1] == ' ')
        pty->row[--length] = '\0';
    return pty->row;
}

typedef struct {
    int x, y;
    const char *text;
} Placed;

static bool shows_at(Pty *pty, const void *argument)
{
    const Placed *placed = argument;
    return !strncmp(text_from(pty, placed->x, placed->y), placed->text, strlen(placed->text));
}

bool pty_find(Pty *pty, const char *text, int *x, int *y)
{
    for (Placed at = {0, 0, text}; at.y < row_count(pty); at.y++) {
        if (!strstr(text_from(pty, 0, at.y), text))
            continue;
        while (!shows_at(pty, &at))
            at.x++;
        if (x)
            *x = at.x;
        if (y)
            *y = at.y;
        return true;
    }
    return false;
}

static bool shows(Pty *pty, const void *text)
{
    return pty_find(pty, text, NULL, NULL);
}

static bool lacks(Pty *pty, const void *text)
{
    return !shows(pty, text);
}

void pty_expect(Pty *pty, const char *text)
{
    pty_until(pty, shows, text, text);
}

void pty_expect_gone(Pty *pty, const char *text)
{
    char description[256];
    snprintf(description, sizeof description, "the end of \"%s\"", text);
    pty_until(pty, lacks, text, description);
}

void pty_expect_at(Pty *pty, int x, int y, const char *text)
{
    char description[256];
    snprintf(description, sizeof description, "\"%s\" at column %d, row %d", text, x, y);
    pty_until(pty, shows_at, &(Placed){x, y, text}, description);
}

static bool has_written(Pty *pty, const void *bytes)
{
    if (pty->length == pty->matched)
        return false;
    char *found = strstr(pty->output + pty->matched, bytes);
    if (found)
        pty->matched = (size_t)(found - pty->output) + strlen(bytes);
    return found;
}

void pty_expect_output(Pty *pty, const char *bytes)
{
    pty_until(pty, has_written, bytes, bytes);
}

static bool is_stopped(Pty *pty, const void *unused)
{
    (void)unused;
    return pty->stopped;
}

void pty_expect_stopped(Pty *pty)
{
    pty_until(pty, is_stopped, NULL, "the program to stop");
}

static bool has_ended(Pty *pty, const void *unused)
{
    (void)unused;
    return pty->report < 0;
}

int pty_expect_exit(Pty *pty)
{
    pty_until(pty, has_ended, NULL, "the program to end");
    return pty->status;
}

/* From the output, since libvterm, unlike terminals, restores this along with a saved cursor. */
static bool hides_cursor(const Pty *pty)
{
    bool hidden = false;
    for (const char *mode = pty_output(pty, NULL); (mode = strstr(mode, "\033[?25")); mode++)
        hidden = mode[strlen("\033[?25")] == 'l';
    return hidden;
}

static bool is_sane(Pty *pty, const void *unused)
{
    (void)unused;
    const tcflag_t cooked = ECHO | ICANON | ISIG;
    struct termios modes;
    assert_return_code(tcgetattr(pty->master, &modes), errno);
    return (modes.c_lflag & cooked) == cooked && modes.c_iflag & ICRNL && modes.c_oflag & ONLCR &&
           !pty->alternate && !pty->mouse && !hides_cursor(pty);
}

void pty_expect_sane(Pty *pty)
{
    pty_until(pty, is_sane, NULL, "the terminal to be put back as it was");
}

const char *pty_output(const Pty *pty, size_t *length)
{
    if (length)
        *length = pty->length;
    return pty->output ? pty->output : "";
}

pid_t pty_pid(const Pty *pty)
{
    return pty->pid;
}
