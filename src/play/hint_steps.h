/* Hints, revealed by steps: the author's, the next rule to change, where to change it, and then
 * the next move. */
#ifndef PLAY_HINT_STEPS_H
#define PLAY_HINT_STEPS_H

#include "format/level_file.h"
#include "play/hint_places.h"
#include "store/message_sink.h"

/* All zeros is a fresh one. */
typedef struct {
    Hinter *hinter;
    bool author_heard;
    bool thinking;
    bool checking;  /* only whether the position is lost, behind the author's hint */
    double checked; /* for so many seconds */
    bool told_lost, told_where;
    char told[RULE_TEXT + 64]; /* the latest hint on rules, which is not given twice in a row */
    HintPlaces places;         /* to mark on the board */
} HintSteps;

/* Starts thinking, and returns the author's hint if its turn has come, or else NULL. */
const char *hints_ask(HintSteps *hints, const LevelFile *file);

/* Call while `thinking` is set. Says what it finds. */
void hints_think(HintSteps *hints, const Game *game, MessageSink sink, double seconds);

/* Call when the position has changed. The marks stay for as long as the rules do. */
void hints_follow_move(HintSteps *hints, const Game *game, Action action);

void hints_free(HintSteps *hints);

#endif
