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

/* A rule of PLAY ends with its note: a letter, perhaps SHARP or FLAT, and perhaps an octave. */
static int note_of(const RuleInfo *rule)
{
    static const int SEMITONES_ABOVE_C[] = {9, 11, 0, 2, 4, 5, 7}; /* from A to G */
    int semitone = SEMITONES_ABOVE_C[rule->object.word - W_A], octave = 4;
    for (int i = rule->word_count - 1; i > 0 && rule->words[i] != W_PLAY; i--) {
        Word word = rule->words[i];
        semitone += (word == W_SHARP) - (word == W_FLAT);
        if (word >= W_0 && word <= W_9)
            octave = (int)(word - W_0);
    }
    return 12 * (octave + 1) + semitone;
}

static bool plays_a_note(const RuleInfo *rule)
{
    return rule->verb == W_PLAY && !rule->cancelled && !rule->object.negated &&
           rule->object.word >= W_A && rule->object.word <= W_G;
}

static int add_note(int notes[MAX_NOTES], int count, int note)
{
    for (int i = 0; i < count; i++)
        if (notes[i] == note)
            return count;
    if (count < MAX_NOTES)
        notes[count++] = note;
    return count;
}

int turn_notes(Game *game, int notes[MAX_NOTES])
{
    enum { MAX_UNITS_HEARD = 256, MAX_UNIT_RULES = 64 }; /* so that no board makes a key slow */
    if (!game_any_is(game, W_PLAY))
        return 0;
    RuleInfo rules[MAX_UNIT_RULES];
    int count = 0, heard = 0;
    EACH_UNIT (unit, &game->board) {
        if (!game_unit_is(game, unit, W_PLAY) || ++heard > MAX_UNITS_HEARD)
            continue;
        int rule_count = game_rules(game, unit, rules, MAX_UNIT_RULES);
        for (int i = 0; i < rule_count; i++)
            if (plays_a_note(&rules[i]))
                count = add_note(notes, count, note_of(&rules[i]));
    }
    return count;
}
