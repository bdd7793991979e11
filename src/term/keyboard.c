#include "term/keyboard.h"

#include <errno.h>
#include <string.h>
#include <termkey.h>
#include <unistd.h>

#include "util/alloc.h"
#include "util/clock.h"

/* A slow link can split an arrow's bytes by more than 120 ms. A lone Escape waits this long. */
enum { SEQUENCE_PATIENCE = 220 };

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

bool keyboard_open(Keyboard *keyboard, const char *terminal)
{
    int flags = TERMKEY_FLAG_NOTERMIOS | TERMKEY_FLAG_UTF8 | TERMKEY_FLAG_CONVERTKP;
    *keyboard = (Keyboard){.decoder = termkey_new_abstract(terminal, flags | TERMKEY_FLAG_NOSTART)};
    if (!keyboard->decoder)
        return false;
    termkey_hook_terminfo_getstr(keyboard->decoder, hide_mouse_key, NULL);
    return termkey_start(keyboard->decoder);
}

void keyboard_close(Keyboard *keyboard)
{
    if (keyboard->decoder)
        termkey_destroy(keyboard->decoder);
}

void keyboard_read(Keyboard *keyboard, int descriptor)
{
    char bytes[256];
    size_t room = termkey_get_buffer_remaining(keyboard->decoder);
    if (!room) { /* an endless sequence: give up on it */
        keyboard->deadline = clock_ms();
        return;
    }
    ssize_t length = read(descriptor, bytes, room < sizeof bytes ? room : sizeof bytes);
    if (length > 0) {
        termkey_push_bytes(keyboard->decoder, bytes, (size_t)length);
        keyboard->deadline = 0;
    } else if (!length || (errno != EINTR && errno != EAGAIN)) {
        keyboard->ended = true;
    }
}

static void enqueue(Keyboard *keyboard, Input input)
{
    keyboard->queue[keyboard->queued++] = input;
}

static void decode_mouse(Keyboard *keyboard, const TermKeyKey *raw)
{
    enum { WHEEL_UP = 4, WHEEL_DOWN };
    TermKeyMouseEvent event;
    int button, row, column;
    termkey_interpret_mouse(keyboard->decoder, raw, &event, &button, &row, &column);
    Input input = {.x = column - 1, .y = row - 1, .button = button};
    if (event == TERMKEY_MOUSE_UNKNOWN || button > WHEEL_DOWN)
        return;
    if (event == TERMKEY_MOUSE_RELEASE) {
        input.type = INPUT_RELEASE;
    } else if (button >= WHEEL_UP) {
        input.type = INPUT_WHEEL;
        input.wheel = button == WHEEL_UP ? -1 : 1;
    } else {
        input.type = event == TERMKEY_MOUSE_DRAG ? INPUT_DRAG : INPUT_PRESS;
    }
    enqueue(keyboard, input);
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

static void decode_key(Keyboard *keyboard, const TermKeyKey *raw)
{
    Key key = bare_key(raw);
    if (!key)
        return;
    if (raw->modifiers & TERMKEY_KEYMOD_SHIFT && !key_is_character(key))
        key |= KEY_SHIFT;
    if (raw->modifiers & TERMKEY_KEYMOD_CTRL)
        key = key == 'j' ? K_ENTER : key == 'h' ? K_BACKSPACE : key | KEY_CTRL;
    if (raw->modifiers & TERMKEY_KEYMOD_ALT)
        enqueue(keyboard, (Input){.type = INPUT_KEY, .key = K_ESCAPE});
    enqueue(keyboard, (Input){.type = INPUT_KEY, .key = key});
}

bool keyboard_ready(Keyboard *keyboard)
{
    while (!keyboard->queued) {
        TermKeyKey raw;
        TermKeyResult result = termkey_getkey(keyboard->decoder, &raw);
        if (result == TERMKEY_RES_AGAIN) {
            if (!keyboard->deadline)
                keyboard->deadline = clock_ms() + SEQUENCE_PATIENCE;
            if (clock_ms() < keyboard->deadline)
                return false;
            result = termkey_getkey_force(keyboard->decoder, &raw);
        }
        keyboard->deadline = 0;
        if (result != TERMKEY_RES_KEY)
            return false;
        if (raw.type == TERMKEY_TYPE_MOUSE)
            decode_mouse(keyboard, &raw);
        else
            decode_key(keyboard, &raw);
    }
    return true;
}

Input keyboard_take(Keyboard *keyboard)
{
    Input input = keyboard->queue[0];
    keyboard->queue[0] = keyboard->queue[1];
    keyboard->queued--;
    return input;
}
