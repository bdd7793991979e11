/* UTF-8, whatever the locale. A rune is a Unicode code point. */
#ifndef UTIL_UTF8_H
#define UTIL_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_SIZE = 5,          /* the longest rune and a NUL */
    RUNE_INVALID = 0x110000 /* stands for one byte that is not UTF-8 */
};

/* Returns the rune at `*text` and steps past it; at the final NUL it returns 0 and stays. */
uint32_t utf8_next(const char **text);

/* Writes the rune and a NUL, and returns the rune's length. */
size_t utf8_encode(uint32_t rune, char bytes[UTF8_SIZE]);

int utf8_count(const char *text, size_t length); /* of the runes in the first `length` bytes */

/* False for control codes, marks that reorder text, and RUNE_INVALID. */
bool rune_is_printable(uint32_t rune);

#endif
