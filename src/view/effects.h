/* Brief animation over a board that already shows the result of a move, so no key ever waits.
 * All zeros is none; to switch effects off, never start any. Times are in milliseconds. */
#ifndef VIEW_EFFECTS_H
#define VIEW_EFFECTS_H

#include "view/scene.h"

typedef enum { EFFECT_STEP, EFFECT_BURST, EFFECT_CHANGE, EFFECT_MADE, EFFECT_BROKEN } EffectType;

typedef struct {
    EffectType type;
    int16_t x, y;
    Kind kind;
    uint32_t serial;
    int from, until; /* since the move */
} Effect;

enum { MAX_EFFECTS = 512, CELEBRATION = 1600, IDLE_MOTION = 5000 };

typedef struct {
    Effect list[MAX_EFFECTS];
    int count;
    bool won;
    int64_t start;
    int age, length;

    int phase; /* of idle motion; 0 at rest */
    int64_t next_phase, idle_until;
} Effects;

/* Replaces what was running. `before` and `after` are the scenes round the move; `before` may be
 * NULL, and then rules do not flash. `events` may be NULL if `count` is 0. */
void effects_start(Effects *effects, const Scene *before, const Scene *after, const Event *events,
                   int count, bool won, int64_t now);

/* Call after each key for idle motion: water stirs and goals glint, until IDLE_MOTION has passed.
 * Its next frame is put off, so that the frame which answers a key holds nothing else. */
void effects_wake(Effects *effects, int64_t now);

/* Call before each frame. Returns how long until the next is due: a timeout for term_wait,
 * which is -1 once all is still. */
int effects_advance(Effects *effects, int64_t now);

void effects_stop(Effects *effects); /* all but idle motion */

#endif
