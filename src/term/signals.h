/* Signals, turned into flags and a descriptor that wakes a poll. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>

typedef enum { SIGNAL_QUIT, SIGNAL_STOP, SIGNAL_CONTINUE, SIGNAL_RESIZE, SIGNAL_NONE } SignalEvent;

/* `on_crash` runs inside a signal handler. Returns the descriptor, or -1. */
int signals_catch(bool allow_stop, void (*on_crash)(void));

/* A lost terminal can be noticed before its SIGHUP comes. So that this cannot kill a program that
 * is `ending` and may still have things to save, it is then ignored. */
void signals_release(bool ending);

bool signals_pending(void);
SignalEvent signals_take(void); /* the most urgent first */

/* Really stops the process, and returns when it is continued. */
void signals_stop(void);

#endif
