/* The latest messages. All zeros is an empty log. */
#ifndef VIEW_LOG_H
#define VIEW_LOG_H

#include "view/ui.h"

enum { LOG_LINES = 128, LOG_TEXT = 320 };

typedef struct {
    char text[LOG_TEXT];
    Ink ink;
    int repeats; /* after the first */
} Message;

typedef struct {
    Message ring[LOG_LINES];
    int count;  /* ever added */
    int stale;  /* how many of those are from earlier turns */
    int hidden; /* and how many are no longer drawn */
} Log;

/* A message equal to the last is counted, not repeated. */
void log_add(Log *log, Ink ink, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Call as a turn begins: what is there so far is dimmed, or hidden where there is one line. */
void log_age(Log *log);

/* What is there so far is no longer drawn, but is still kept. Call it as a level is left. */
void log_hide(Log *log);

/* 0 is the latest; NULL past the oldest that is kept. */
const Message *log_message(const Log *log, int ago);

/* The latest that fit, wrapped. In a single line, the fresh ones side by side. */
void log_draw(const Ui *ui, Rect area, const Log *log);

#endif
