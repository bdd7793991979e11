#include "view/effects.h"

#include <stdlib.h>

#include "term/canvas.h"
#include "util/alloc.h"

enum { FRAME = 40, LONGEST_MOTION = 400, FLASH = 6 * FRAME, IDLE_FRAME = 280 };

static void add(Effects *effects, Effect effect)
{
    if (effects->count == MAX_EFFECTS)
        return;
    effects->list[effects->count++] = effect;
    effects->length = greater(effects->length, effect.until);
}

static Effect effect_of(EffectType type, const Event *event)
{
    return (Effect){
        .type = type, .x = event->x, .y = event->y, .kind = event->kind, .serial = event->serial};
}

/* A turn's beats of motion, spread over time. The first is shown at once. */
typedef struct {
    const Event *events;
    int count;
    int *ranks; /* for each event, how many beats of motion came before its own */
    int beats;
} Timeline;

static Timeline timeline_of(const Event *events, int count)
{
    Timeline line = {events, count, xcalloc((size_t)count, sizeof(int)), 0};
    for (int i = 0, beat = -1; i < count; i++) {
        if (events[i].type == EVENT_MOVED && events[i].beat != beat) {
            beat = events[i].beat;
            line.beats++;
        }
        line.ranks[i] = greater(0, line.beats - 1);
    }
    return line;
}

static int time_of(const Timeline *line, int index)
{
    return line->ranks[index] * lesser(FRAME * line->beats, LONGEST_MOTION) /
           greater(1, line->beats);
}

/* A unit that moves again, or is destroyed, later in the turn is drawn here until then. */
static void add_step(Effects *effects, const Timeline *line, int index)
{
    const Event *event = &line->events[index];
    for (int i = index + 1; i < line->count; i++) {
        const Event *later = &line->events[i];
        if (later->serial != event->serial ||
            (later->type != EVENT_MOVED && later->type != EVENT_DESTROYED))
            continue;
        Effect step = effect_of(EFFECT_STEP, event);
        step.from = time_of(line, index);
        step.until = time_of(line, i);
        if (step.until > step.from)
            add(effects, step);
        return;
    }
}

static void add_events(Effects *effects, const Event *events, int count)
{
    Timeline line = timeline_of(events, count);
    for (int i = 0; i < count && effects->count < MAX_EFFECTS; i++) {
        EventType type = events[i].type;
        if (type == EVENT_MOVED && line.ranks[i] < line.beats - 1) {
            add_step(effects, &line, i);
        } else if (type == EVENT_DESTROYED || type == EVENT_TRANSFORMED || type == EVENT_MARKED) {
            Effect effect =
                effect_of(type == EVENT_DESTROYED ? EFFECT_BURST : EFFECT_CHANGE, &events[i]);
            effect.from = time_of(&line, i);
            effect.until = effect.from + FLASH;
            add(effects, effect);
        }
    }
    free(line.ranks);
}

/* Two captures of one game list nearly the same pieces in the same order. */
static const Piece *find_same_piece(const Scene *scene, const Piece *piece, int *from)
{
    for (int n = 0; n < lesser(scene->piece_count, MAX_EFFECTS); n++) {
        int i = (*from + n) % scene->piece_count;
        if (scene->pieces[i].serial == piece->serial) {
            *from = i;
            return &scene->pieces[i];
        }
    }
    return NULL;
}

static void add_rules(Effects *effects, const Scene *before, const Scene *after)
{
    for (int i = 0, from = 0; i < after->piece_count; i++) {
        const Piece *now = &after->pieces[i], *then = find_same_piece(before, now, &from);
        if (then && (then->look.flags ^ now->look.flags) & LOOK_ACTIVE)
            add(effects, (Effect){now->look.flags & LOOK_ACTIVE ? EFFECT_MADE : EFFECT_BROKEN,
                                  now->x, now->y, now->kind, now->serial, 0, FLASH});
    }
}

void effects_start(Effects *effects, const Scene *before, const Scene *after, const Event *events,
                   int count, bool won, int64_t now)
{
    effects_stop(effects);
    effects->start = now;
    if (before)
        add_rules(effects, before, after);
    add_events(effects, events, count);
    effects->won = won;
    if (won)
        effects->length = greater(effects->length, CELEBRATION);
}

void effects_wake(Effects *effects, int64_t now)
{
    effects->next_phase = now + IDLE_FRAME;
    effects->idle_until = now + IDLE_MOTION;
}

static int advance_idle_motion(Effects *effects, int64_t now)
{
    if (now >= effects->idle_until) {
        effects->phase = 0;
        return -1;
    }
    if (now >= effects->next_phase) {
        effects->phase++;
        effects->next_phase = now + IDLE_FRAME;
    }
    return (int)(effects->next_phase - now);
}

int effects_advance(Effects *effects, int64_t now)
{
    if (now - effects->start >= effects->length) {
        effects_stop(effects);
        return advance_idle_motion(effects, now);
    }
    effects->age = (int)(now - effects->start);
    return FRAME - effects->age % FRAME;
}

void effects_stop(Effects *effects)
{
    effects->count = effects->age = effects->length = 0;
    effects->won = false;
}
