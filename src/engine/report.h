/* The events of a move, for a front end to show. */
#ifndef ENGINE_REPORT_H
#define ENGINE_REPORT_H

#include "engine/game.h"

bool report_open(Game *game); /* false if memory runs out */
void report_close(Game *game);

/* Adds an event for each rule made or broken since the last call. */
void report_rules(Game *game);

#endif
