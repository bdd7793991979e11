/* Handing text to the user, while a terminal is open. */
#ifndef TERM_CLIPBOARD_H
#define TERM_CLIPBOARD_H

#include <stdbool.h>

/* True if the user surely has the text now. A terminal never says whether it took it. */
bool clipboard_offer(const char *text);

#endif
