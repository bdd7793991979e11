/* How a value is spelled in an INI file: its quotes, and the comment that may follow it. */
#ifndef FORMAT_VALUE_H
#define FORMAT_VALUE_H

#include "util/buffer.h"

bool is_blank_or_comment(const char *text);

/* What follows a key's '=', in a new string. It ends at " ;" or "  # ", unless it is in double
 * quotes. */
char *value_read(const char *text);

/* Adds "key = value\n", quoted if that is needed to read the value back. */
void value_write(Buffer *out, const char *key, const char *value);

#endif
