/* Text as editors save it, made uniform. */
#ifndef FORMAT_ENCODING_H
#define FORMAT_ENCODING_H

#include <stddef.h>

enum { RUNE_NO_BREAK_SPACE = 0xA0, RUNE_BYTE_ORDER_MARK = 0xFEFF };

/* Turns UTF-8, UTF-16 or Windows-1252 into a new UTF-8 string whose lines end in '\n', with no
 * byte order mark and with plain spaces for no-break ones. NULL if the bytes are not text. */
char *encoding_normalise(const void *bytes, size_t length);

#endif
