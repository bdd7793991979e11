/* Keys, and their names in the config file and on screen. */
#ifndef TERM_KEY_H
#define TERM_KEY_H

#include <stdbool.h>
#include <stdint.h>

/* A character ('a', 'A', ' ', '?') or one of these, perhaps with modifiers: KEY_CTRL | 's'.
 * There is no Alt: a key pressed with it is ignored. */
typedef uint32_t Key;

enum {
    K_NONE,
    K_RIGHT = 0x110000, /* the arrows are in the order of enum Dir */
    K_UP,
    K_LEFT,
    K_DOWN,
    K_ENTER,
    K_ESCAPE,
    K_TAB,
    K_BACKSPACE,
    K_DELETE,
    K_INSERT,
    K_HOME,
    K_END,
    K_PAGE_UP,
    K_PAGE_DOWN,
    K_F1, /* K_F1 + 11 is F12 */

    KEY_CTRL = 1 << 24,
    KEY_SHIFT = 1 << 25 /* never on a character */
};

enum { KEY_NAME = 24 };

static inline bool key_is_character(Key key)
{
    return key >= ' ' && key < K_RIGHT;
}

/* "a", "A", "Space", "Up", "Esc", "PageDown", "F5", "Ctrl-r", "Shift-Tab". Only a lone
 * character is case-sensitive. K_NONE if there is no such key. */
Key key_parse(const char *name);
const char *key_text(Key key, char name[KEY_NAME]); /* returns `name` */

/* For a letter of a non-Latin layout, the character on the same key of a US keyboard: 'z' for the
 * Russian letter ya. Any other key is returned as it is. `locale` is a name such as "bg_BG.UTF-8",
 * and decides between layouts that share an alphabet. */
Key key_in_latin(Key key, const char *locale);

#endif
