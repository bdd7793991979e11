#include "play/turn_sound.h"

static Sound event_sound(const Event *event)
{
    switch (event->type) {
    case EVENT_MOVED:
        return kind_is_text(event->kind) ? SOUND_PUSH : SOUND_STEP;
    case EVENT_DESTROYED:
        return SOUND_DESTROYED;
    case EVENT_RULE_MADE:
        return SOUND_RULE_MADE;
    case EVENT_RULE_BROKEN:
        return SOUND_RULE_BROKEN;
    default:
        return SOUND_TRANSFORMED;
    }
}

Sound turn_sound(Action action, const Event *events, int count, bool won)
{
    if (won)
        return SOUND_WIN;
    if (action == ACT_UNDO || action == ACT_RESTART)
        return SOUND_UNDO;
    Sound sound = action == ACT_WAIT ? SOUND_STEP : SOUND_BLOCKED;
    for (int i = 0; i < count; i++)
        if (event_sound(&events[i]) > sound)
            sound = event_sound(&events[i]);
    return sound;
}
