/* Hints, revealed by steps: the author's, then the next rule to change, then the next move. */
#ifndef PLAY_ADVICE_H
#define PLAY_ADVICE_H

#include "format/level_file.h"
#include "solver/hint.h"
#include "store/voice.h"

/* All zeros is a fresh one. */
typedef struct {
    Hinter *hinter;
    bool author_heard;
    bool thinking;
    bool told_lost;
    char told[RULE_TEXT + 64]; /* the latest word on rules, which is not given twice running */
} Advice;

/* Returns the author's hint if its turn has come. Otherwise returns NULL and starts thinking. */
const char *advice_ask(Advice *advice, const LevelFile *file);

/* Call while `thinking` is set, and clear that if the position changes. Says what it finds. */
void advice_think(Advice *advice, const Game *game, Voice voice, double seconds);

void advice_free(Advice *advice);

#endif
