/* Hints, revealed by steps: the author's, then the next rule to change, then the next move. */
#ifndef PLAY_HINT_STEPS_H
#define PLAY_HINT_STEPS_H

#include "format/level_file.h"
#include "solver/hint.h"
#include "store/message_sink.h"

/* All zeros is a fresh one. */
typedef struct {
    Hinter *hinter;
    bool author_heard;
    bool thinking;
    bool told_lost;
    char told[RULE_TEXT + 64]; /* the latest word on rules, which is not given twice running */
} HintSteps;

/* Returns the author's hint if its turn has come. Otherwise returns NULL and starts thinking. */
const char *hints_ask(HintSteps *hints, const LevelFile *file);

/* Call while `thinking` is set, and clear that if the position changes. Says what it finds. */
void hints_think(HintSteps *hints, const Game *game, MessageSink sink, double seconds);

void hints_free(HintSteps *hints);

#endif
