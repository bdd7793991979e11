/* Share codes: a whole level as one word, short enough for a link or a chat message.
 * A code is "isyou1-" and then the level's text, deflated by zlib and written in base64url. */
#ifndef FORMAT_SHARE_H
#define FORMAT_SHARE_H

#include "format/level_file.h"

enum { SHARE_FORMAT = 1, MAX_SHARE_CODE = 32000 };

/* A new string, without the file's comments; NULL if it would be longer than MAX_SHARE_CODE. */
char *share_encode(const LevelFile *file, bool with_solution);

/* The code in an argument that is one, or a link that ends in one. NULL for any other argument,
 * such as the name of a file that exists. The code may yet prove to be damaged. */
const char *share_code_in(const char *argument);

/* Adds the level's text, unchecked. Blanks and line breaks in the code are ignored. */
bool share_decode(const char *code, Buffer *text, Diagnostics *diagnostics);

#endif
