#include "play/turn_sound.h"

#include "support/fixture.h"
#include "support/unit.h"

TEST(the_most_telling_event_is_heard)
{
    const Event events[] = {{.type = EVENT_MOVED, .kind = object_kind(N_BABA)},
                            {.type = EVENT_MOVED, .kind = text_kind(W_WIN)},
                            {.type = EVENT_RULE_MADE},
                            {.type = EVENT_RULE_BROKEN},
                            {.type = EVENT_DESTROYED}};
    const Sound heard[] = {SOUND_BLOCKED,   SOUND_STEP,      SOUND_PUSH,
                           SOUND_RULE_MADE, SOUND_RULE_MADE, SOUND_DESTROYED};
    for (int count = 0; count <= 5; count++)
        assert_int_equal(turn_sound(ACT_RIGHT, events, count, false), heard[count]);
    assert_int_equal(turn_sound(ACT_UNDO, events, 5, false), SOUND_UNDO);
    assert_int_equal(turn_sound(ACT_RIGHT, events, 5, true), SOUND_WIN);
    assert_int_equal(turn_sound(ACT_WAIT, events, 0, false), SOUND_STEP);
}

TEST(units_play_their_notes)
{
    Game *game =
        fixture_game("",
                     "BIRD PLAY F SHARP 5 | ROCK PLAY C | KEKE PLAY B FLAT | FLAG PLAY D | "
                     "WALL ON ROCK PLAY E | bird rock rock keke wall",
                     (GameOptions){0});
    int notes[MAX_NOTES];
    assert_int_equal(turn_notes(game, notes), 3);
    assert_memory_equal(notes, ((int[]){78, 60, 70}), 3 * sizeof(int));
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_telling_event_is_heard),
        cmocka_unit_test(units_play_their_notes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
