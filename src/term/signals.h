/* Signals, turned into flags and a descriptor that wakes a poll. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>

typedef enum { SIGNAL_QUIT, SIGNAL_STOP, SIGNAL_CONTINUE, SIGNAL_RESIZE, SIGNAL_NONE } SignalEvent;

/* `on_crash` runs inside a signal handler. Returns the descriptor, or -1. */
int signals_catch(bool allow_stop, void (*on_crash)(void));

/* Restores the old handlers. If the program is `ending`, SIGHUP is ignored instead: it can arrive
 * after the hang-up was noticed, and would kill the program while it saves. */
void signals_release(bool ending);

bool signals_pending(void);
SignalEvent signals_take(void); /* the most urgent first */

/* Calls `prepare` to restore the terminal, stops the process, and returns when it is continued. */
void signals_stop(void (*prepare)(void *context), void *context);

#endif
