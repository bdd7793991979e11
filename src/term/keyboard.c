#include "term/keyboard.h"

#include <errno.h>
#include <string.h>
#include <termkey.h>
#include <unistd.h>

#include "util/alloc.h"
#include "util/clock.h"
#include "util/text.h"

enum {
    ESC = '\033',
    LOCAL_ESCAPE_MS = 25,
    SEQUENCE_MS = 220,       /* a slow link can split an arrow's bytes by more than 120 ms */
    PASTE_SILENCE_MS = 2000, /* ends a paste whose closing mark was lost */
    MAX_SEQUENCE = 64,
    MAX_PASTE = 64 << 10
};

static const char PASTE_START[] = "\033[200~", PASTE_END[] = "\033[201~";

static const struct {
    TermKeySym symbol;
    Key key;
} SYMBOLS[] = {
    {TERMKEY_SYM_RIGHT, K_RIGHT},    {TERMKEY_SYM_UP, K_UP},
    {TERMKEY_SYM_LEFT, K_LEFT},      {TERMKEY_SYM_DOWN, K_DOWN},
    {TERMKEY_SYM_ENTER, K_ENTER},    {TERMKEY_SYM_ESCAPE, K_ESCAPE},
    {TERMKEY_SYM_TAB, K_TAB},        {TERMKEY_SYM_BACKSPACE, K_BACKSPACE},
    {TERMKEY_SYM_DEL, K_BACKSPACE},  {TERMKEY_SYM_DELETE, K_DELETE},
    {TERMKEY_SYM_INSERT, K_INSERT},  {TERMKEY_SYM_SPACE, ' '},
    {TERMKEY_SYM_HOME, K_HOME},      {TERMKEY_SYM_FIND, K_HOME},
    {TERMKEY_SYM_END, K_END},        {TERMKEY_SYM_SELECT, K_END},
    {TERMKEY_SYM_PAGEUP, K_PAGE_UP}, {TERMKEY_SYM_PAGEDOWN, K_PAGE_DOWN},
    {TERMKEY_SYM_KPENTER, K_ENTER},
};

/* xterm's entry gives the start of an SGR report as its mouse key, which libtermkey would then
 * read in the old three-byte form. Left to itself, it decodes both. */
static const char *hide_mouse_key(const char *name, const char *value, void *unused)
{
    (void)unused;
    return strcmp(name, "key_mouse") == 0 ? NULL : value;
}

/* ESCDELAY is the variable that ncurses programs read for this. */
static int escape_delay(void)
{
    const char *chosen = getenv("ESCDELAY");
    long long delay;
    if (chosen && text_to_integer(chosen, 0, 5000, &delay))
        return (int)delay;
    return getenv("SSH_CONNECTION") || getenv("SSH_TTY") ? SEQUENCE_MS : LOCAL_ESCAPE_MS;
}

bool keyboard_open(Keyboard *keyboard, const char *terminal)
{
    int flags = TERMKEY_FLAG_NOTERMIOS | TERMKEY_FLAG_UTF8 | TERMKEY_FLAG_CONVERTKP;
    *keyboard = (Keyboard){.decoder = termkey_new_abstract(terminal, flags | TERMKEY_FLAG_NOSTART)};
    keyboard->escape_ms = escape_delay();
    if (!keyboard->decoder)
        return false;
    termkey_hook_terminfo_getstr(keyboard->decoder, hide_mouse_key, NULL);
    return termkey_start(keyboard->decoder);
}

void keyboard_close(Keyboard *keyboard)
{
    if (keyboard->decoder)
        termkey_destroy(keyboard->decoder);
    buffer_free(&keyboard->bytes);
    buffer_free(&keyboard->paste);
}

/* Whether these bytes are the rest of a sequence whose Escape has just been taken for a key. */
static bool is_late_tail(const Keyboard *keyboard, const char *bytes, ssize_t length)
{
    return keyboard->escape_time && clock_ms() - keyboard->escape_time < SEQUENCE_MS &&
           length > 1 && (bytes[0] == '[' || bytes[0] == 'O');
}

void keyboard_read(Keyboard *keyboard, int descriptor)
{
    char bytes[1024];
    ssize_t length = read(descriptor, bytes, sizeof bytes);
    if (length <= 0) {
        keyboard->ended |= !length || (errno != EINTR && errno != EAGAIN);
        return;
    }
    if (is_late_tail(keyboard, bytes, length)) { /* a slow link after all */
        keyboard->escape_ms = greater(keyboard->escape_ms, SEQUENCE_MS);
        buffer_putc(&keyboard->bytes, ESC);
    }
    keyboard->escape_time = 0;
    if (keyboard->bytes.length == 1 && keyboard->bytes.data[0] == ESC) {
        keyboard->escape_alone = true;
        keyboard->deadline = 0;
    }
    if (keyboard->pasting)
        keyboard->deadline = 0;
    buffer_add(&keyboard->bytes, bytes, (size_t)length);
}

/* Finding the end of a sequence. Each function returns its length, or 0 if more is to come. */

static size_t character_length(const unsigned char *bytes, size_t count)
{
    size_t length = bytes[0] < 0xC0 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length && i < count; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return i;
    return length <= count ? length : 0;
}

/* For bytes that start with ESC [ or ESC O. */
static size_t control_length(const unsigned char *bytes, size_t count)
{
    if (count > 2 && bytes[1] == '[' && bytes[2] == 'M') /* an old-style mouse report */
        return count >= 6 ? 6 : 0;
    if (count > 2 && bytes[1] == '[' && bytes[2] == '[') /* F1 to F5 on the Linux console */
        return count >= 4 ? 4 : 0;
    for (size_t i = 2; i < count; i++) {
        if (bytes[i] < ' ' || bytes[i] > '~' || i == MAX_SEQUENCE)
            return i;
        if (bytes[i] >= '@' || bytes[i] == '$') /* rxvt ends shifted keys with '$' */
            return i + 1;
    }
    return 0;
}

static size_t sequence_length(const char *text, size_t count)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] != ESC)
        return character_length(bytes, count);
    if (count == 1)
        return 0;
    return bytes[1] == '[' || bytes[1] == 'O' ? control_length(bytes, count) : 1;
}

/* Decoding. An Input of type INPUT_TIMEOUT stands for bytes that mean nothing to us. */

static Input decode_mouse(Keyboard *keyboard, const TermKeyKey *raw)
{
    enum { WHEEL_UP = 4, WHEEL_DOWN };
    TermKeyMouseEvent event;
    int button, row, column;
    termkey_interpret_mouse(keyboard->decoder, raw, &event, &button, &row, &column);
    Input input = {.x = column - 1, .y = row - 1, .button = button};
    if (event == TERMKEY_MOUSE_UNKNOWN || button > WHEEL_DOWN)
        return (Input){0};
    if (event == TERMKEY_MOUSE_RELEASE) {
        input.type = INPUT_RELEASE;
    } else if (button >= WHEEL_UP) {
        input.type = INPUT_WHEEL;
        input.wheel = button == WHEEL_UP ? -1 : 1;
    } else {
        input.type = event == TERMKEY_MOUSE_DRAG ? INPUT_DRAG : INPUT_PRESS;
    }
    return input;
}

static Key bare_key(const TermKeyKey *raw)
{
    if (raw->type == TERMKEY_TYPE_UNICODE)
        return key_is_character((Key)raw->code.codepoint) ? (Key)raw->code.codepoint : K_NONE;
    if (raw->type == TERMKEY_TYPE_FUNCTION && raw->code.number >= 1 && raw->code.number <= 12)
        return K_F1 + (Key)raw->code.number - 1;
    for (int i = 0; raw->type == TERMKEY_TYPE_KEYSYM && i < COUNT_OF(SYMBOLS); i++)
        if (SYMBOLS[i].symbol == raw->code.sym)
            return SYMBOLS[i].key;
    return K_NONE;
}

static Input decode_key(const TermKeyKey *raw)
{
    Key key = bare_key(raw);
    if (!key || raw->modifiers & TERMKEY_KEYMOD_ALT)
        return (Input){0};
    if (raw->modifiers & TERMKEY_KEYMOD_SHIFT && !key_is_character(key))
        key |= KEY_SHIFT;
    if (raw->modifiers & TERMKEY_KEYMOD_CTRL)
        key = key == 'j' ? K_ENTER : key == 'h' ? K_BACKSPACE : key | KEY_CTRL;
    return (Input){.type = INPUT_KEY, .key = key};
}

static Input decode(Keyboard *keyboard, const char *bytes, size_t length)
{
    TermKeyKey raw, rest;
    termkey_push_bytes(keyboard->decoder, bytes, length);
    if (termkey_getkey_force(keyboard->decoder, &raw) != TERMKEY_RES_KEY)
        return (Input){0};
    while (termkey_getkey_force(keyboard->decoder, &rest) == TERMKEY_RES_KEY)
        continue; /* what is left of an unknown sequence is not typing */
    return raw.type == TERMKEY_TYPE_MOUSE ? decode_mouse(keyboard, &raw) : decode_key(&raw);
}

/* Starts the wait if it has not begun. Later bytes do not extend it. */
static bool still_waiting(Keyboard *keyboard, int milliseconds)
{
    if (!keyboard->deadline)
        keyboard->deadline = clock_ms() + milliseconds;
    return clock_ms() < keyboard->deadline;
}

/* Moves bytes into the paste. False while its end is still to come. */
static bool read_paste(Keyboard *keyboard)
{
    const char *bytes = buffer_text(&keyboard->bytes);
    size_t count = keyboard->bytes.length, mark = sizeof PASTE_END - 1, at = 0;
    for (; at < count && memcmp(bytes + at, PASTE_END, count - at < mark ? count - at : mark) != 0;
         at++)
        if (bytes[at] && keyboard->paste.length < MAX_PASTE)
            buffer_putc(&keyboard->paste, bytes[at]);
    bool closed = count - at >= mark;
    keyboard->pasting = !closed && still_waiting(keyboard, PASTE_SILENCE_MS);
    buffer_consume(&keyboard->bytes, closed ? at + mark : keyboard->pasting ? at : count);
    if (!keyboard->pasting)
        keyboard->next = (Input){.type = INPUT_PASTE, .text = buffer_text(&keyboard->paste)};
    return !keyboard->pasting;
}

/* A terminal sends Alt with a key as Escape and that key, together. Returns the length of both,
 * or 0 if the bytes do not start that way. */
static size_t alt_key_length(Keyboard *keyboard)
{
    const char *bytes = keyboard->bytes.data;
    size_t count = keyboard->bytes.length;
    if (keyboard->escape_alone || bytes[0] != ESC || count == 1)
        return 0;
    size_t length = sequence_length(bytes + 1, count - 1);
    if (bytes[1] != ESC)
        return 1 + length;
    Key key = length ? decode(keyboard, bytes + 1, length).key : K_NONE;
    return key && key != K_ESCAPE ? 1 + length : 0;
}

/* Decodes the first sequence of a buffer that is not empty. False while its end is to come. */
static bool read_sequence(Keyboard *keyboard)
{
    const char *bytes = keyboard->bytes.data;
    size_t count = keyboard->bytes.length, length = sequence_length(bytes, count);
    bool lone_escape = count == 1 && bytes[0] == ESC;
    if (!length && still_waiting(keyboard, lone_escape ? keyboard->escape_ms : SEQUENCE_MS))
        return false;
    if (lone_escape)
        keyboard->escape_time = clock_ms();
    length += !length;

    size_t alt_length = length == 1 ? alt_key_length(keyboard) : 0;
    if (alt_length) {
        length = alt_length;
    } else if (text_starts_with(bytes, PASTE_START)) {
        keyboard->pasting = true;
        buffer_truncate(&keyboard->paste, 0);
    } else if (length == 6 && text_starts_with(bytes, "\033[2;") && bytes[5] == 'R') {
        keyboard->cursor_column = bytes[4] - '0'; /* on row 1 it would look like Shift-F3 */
    } else {
        keyboard->next = decode(keyboard, bytes, length);
    }
    buffer_consume(&keyboard->bytes, length);
    return true;
}

bool keyboard_ready(Keyboard *keyboard)
{
    while (keyboard->next.type == INPUT_TIMEOUT) {
        if (keyboard->pasting ? !read_paste(keyboard)
                              : !keyboard->bytes.length || !read_sequence(keyboard))
            return false;
        keyboard->deadline = 0;
        keyboard->escape_alone = false;
    }
    return true;
}

Input keyboard_take(Keyboard *keyboard)
{
    Input input = keyboard->next;
    keyboard->next = (Input){0};
    return input;
}
