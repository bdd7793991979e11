/* A program on a pseudo-terminal, and the screen that its output draws.
 * Whatever waits here waits for a condition, and fails the test with a picture of the screen if
 * that never comes. */
#ifndef SUPPORT_PTY_H
#define SUPPORT_PTY_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>
#include <vterm.h>

#define PRESS_UP "\033[A"
#define PRESS_DOWN "\033[B"
#define PRESS_RIGHT "\033[C"
#define PRESS_LEFT "\033[D"
#define PRESS_ESCAPE "\033[27u" /* a bare ESC sent along with a key would mean Alt */
#define PRESS_ENTER "\r"
#define PRESS_BACKSPACE "\177"
#define PRESS_SUSPEND "\032"
#define PRESS_INTERRUPT "\003"

#define PASTE(text) "\033[200~" text "\033[201~"

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Pty Pty;

/* All zeros: isyou, on an 80x24 xterm-256color in UTF-8, with an empty home of its own. */
typedef struct {
    const char *const *args; /* ARGS("edit", path) */
    const char *const *env;  /* ARGS("NO_COLOR=1"); a name alone is unset */
    const char *term;
    const char *locale;
    const char *home;    /* to share saves and config between runs */
    const char *program; /* looked for in PATH */
    int columns, rows;
} PtyOptions;

/* The binary under test, as an absolute path: $ISYOU, or else ./isyou. */
const char *pty_isyou(void);

/* The program runs as a foreground job, so that Ctrl-Z and hang-ups act as under a shell. */
Pty *pty_start(PtyOptions options);
void pty_free(Pty *pty); /* kills the program if it still runs */

void pty_keys(Pty *pty, const char *bytes);
void pty_click(Pty *pty, int x, int y, int button); /* from 0; button 0 is left, 2 right */
void pty_resize(Pty *pty, int columns, int rows);
void pty_signal(Pty *pty, int signal);
void pty_hang_up(Pty *pty);
void pty_continue(Pty *pty); /* as `fg` would */

void pty_until(Pty *pty, bool (*holds)(Pty *, const void *), const void *argument,
               const char *description);
void pty_expect(Pty *pty, const char *text); /* on one row of the screen */
void pty_expect_gone(Pty *pty, const char *text);
void pty_expect_at(Pty *pty, int x, int y, const char *text);
void pty_expect_output(Pty *pty, const char *bytes); /* after the last such match */
void pty_expect_stopped(Pty *pty);
int pty_expect_exit(Pty *pty); /* the exit status, or 128 + the signal */

/* Reads whatever any running program writes in that time: for showing that nothing happens. */
void pty_listen(int milliseconds);

bool pty_find(Pty *pty, const char *text, int *x, int *y); /* `x` and `y` may be NULL */
const char *pty_row(Pty *pty, int y); /* UTF-8, without trailing blanks; until the next call */
VTermScreenCell pty_cell(Pty *pty, int x, int y);
const char *pty_output(const Pty *pty, size_t *length); /* every byte so far */
pid_t pty_pid(const Pty *pty);

/* Echo, line editing and cursor on; alternate screen and mouse off. */
void pty_expect_sane(Pty *pty);

#endif
