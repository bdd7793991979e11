/* What the engine tells a front end: events, looks, rules and goals. */
#include <string.h>

#include "format/rule_text.h"
#include "support/fixture.h"
#include "support/unit.h"

#define KITCHEN "rules = kitchen"

static Game *watch(const char *keys, const char *rows)
{
    return fixture_game(keys, rows, (GameOptions){.undo_bytes = 1 << 20, .events = true});
}

static int count_events(const Game *game, EventType type)
{
    int count = 0;
    for (int i = 0; i < game->event_count; i++)
        count += game->events[i].type == type;
    return count;
}

static const Event *only_event(const Game *game, EventType type)
{
    assert_int_equal(count_events(game, type), 1);
    const Event *event = game->events;
    while (event->type != type)
        event++;
    return event;
}

static Look look_at(Game *game, int x, int y)
{
    return game_look(game, fixture_unit(game, x, y));
}

static const char *rule_in(const Game *game, EventType type)
{
    static char text[RULE_TEXT];
    rule_format(text, &game->level.lexicon, only_event(game, type)->rule);
    return text;
}

TEST(a_rule_is_data_and_its_text_reads_back)
{
    Game *game = watch("", "LONELY NOT ROCK ON TILE IS NOT HOT");
    RuleLine lines[4];
    assert_int_equal(rule_lines(game, NULL, lines, 4), 3);
    Lexicon lexicon = {0};
    RuleInfo both[] = {lines[2].info, rule_parse(lines[2].text, &lexicon)};
    for (const RuleInfo *rule = both; rule < both + 2; rule++) {
        assert_true(rule->subject.word == N_ROCK && rule->subject.negated && rule->verb == W_IS);
        assert_true(rule->object.word == W_HOT && rule->object.negated && rule->conditional);
        assert_int_equal(rule->word_count, 8);
    }
    game_free(game);
}

TEST(a_result_tells_what_changed_without_a_turn)
{
    Game *game = watch("", "BABA IS YOU | baba<");
    assert_int_equal(game_play(game, (Move){.action = ACT_LEFT}), PLAY_UNCHANGED);
    assert_int_equal(game_play(game, (Move){.action = ACT_WAIT}), PLAY_UNRECORDED);
    assert_int_equal(game_play(game, (Move){.action = ACT_WAIT}), PLAY_UNCHANGED);
    game_free(game);
    game = watch("", "OFTEN ROCK IS HOT");
    assert_int_equal(game_play(game, (Move){.action = ACT_LEFT}), PLAY_UNRECORDED);
    game_free(game);
}

TEST(invalid_moves_are_refused)
{
    Game *game = watch("", "BABA IS YOU | baba");
    uint64_t before = game_hash(game);
    assert_int_equal(game_play(game, (Move){200, 0}), PLAY_INVALID);
    assert_int_equal(game_play(game, (Move){ACT_RIGHT, 1}), PLAY_INVALID);
    assert_int_equal(game_play(game, (Move){ACT_LEAVE, 0}), PLAY_INVALID);
    assert_true(game_hash(game) == before);
    game_free(game);
}

TEST(rules_are_reported_made_and_broken_by_moves_and_by_undo)
{
    Game *game = watch("", "BABA IS YOU | . . baba | . . HOT | ROCK IS STOP | .");
    assert_int_equal(game->event_count, 0);
    fixture_play(game, "D");
    assert_string_equal(rule_in(game, EVENT_RULE_BROKEN), "ROCK IS STOP");
    assert_string_equal(rule_in(game, EVENT_RULE_MADE), "ROCK IS HOT");
    fixture_play(game, "Z");
    assert_string_equal(rule_in(game, EVENT_RULE_BROKEN), "ROCK IS HOT");
    assert_string_equal(rule_in(game, EVENT_RULE_MADE), "ROCK IS STOP");
    fixture_play(game, "W");
    assert_int_equal(game->event_count, 0);
    game_free(game);
}

TEST(a_cancelled_rule_is_reported_broken)
{
    Game *game = watch("", "BABA IS YOU | ROCK IS HOT | ROCK IS NOT . HOT baba");
    fixture_play(game, "L");
    assert_string_equal(rule_in(game, EVENT_RULE_BROKEN), "ROCK IS HOT");
    assert_string_equal(rule_in(game, EVENT_RULE_MADE), "ROCK IS NOT HOT");
    game_free(game);
}

TEST(a_destruction_names_its_victim_its_cell_and_its_cause)
{
    static const struct {
        const char *rules;
        Word cause;
    } CASES[] = {
        {"BOX IS DEFEAT | .", W_DEFEAT},       {"BOX IS SINK AND SAFE | .", W_SINK},
        {"BOX IS HOT | BABA IS MELT", W_MELT}, {"BOX IS SHUT AND SAFE | BABA IS OPEN", W_OPEN},
        {"BABA IS WEAK | .", W_WEAK},          {"BOX IS BOOM AND SAFE | .", W_BOOM},
        {"BOX EAT BABA | .", W_EAT},           {"BABA IS DONE | .", W_DONE},
        {"BABA IS BONUS | .", W_BONUS},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        char *rows = xprintf("BABA IS YOU | %s | . box+baba", CASES[i].rules);
        Game *game = watch("", rows);
        fixture_play(game, "W");
        const Event *event = only_event(game, EVENT_DESTROYED);
        assert_int_equal(event->kind, object_kind(N_BABA));
        assert_true(event->x == 1 && event->y == 3);
        assert_int_equal(event->cause, CASES[i].cause);
        game_free(game);
        free(rows);
    }
}

TEST(drops_transformations_and_resets_are_reported)
{
    Game *game = watch("", "BABA IS YOU | ORB IS RESET | BABA EAT BOX | BOX HAS KEY | "
                           "KEY IS ROCK | baba box . orb");
    fixture_play(game, "R");
    assert_int_equal(only_event(game, EVENT_CREATED)->cause, W_HAS);
    fixture_play(game, "R");
    assert_int_equal(only_event(game, EVENT_TRANSFORMED)->kind, object_kind(N_KEY));
    assert_int_equal(only_event(game, EVENT_TRANSFORMED)->into, object_kind(N_ROCK));
    fixture_play(game, "R");
    assert_int_equal(count_events(game, EVENT_RESET), 1);
    game_free(game);
}

TEST(a_slide_takes_a_beat_a_step_and_a_push_shares_one)
{
    Game *game = watch("", "BABA IS YOU AND ZOOM | baba WIN");
    fixture_play(game, "R");
    assert_int_equal(count_events(game, EVENT_MOVED), 6);
    for (const Event *pair = game->events; pair < game->events + 6; pair += 2) {
        assert_int_equal(pair[0].beat, pair[1].beat);
        assert_true(pair == game->events || pair[0].beat > pair[-1].beat);
    }
    game_free(game);
}

TEST(long_slides_do_not_crowd_out_their_consequences)
{
    Game *game = watch("", "BABA IS YOU AND ZOOM | SKULL IS DEFEAT | baba*50 .*200 skull");
    fixture_play(game, "R");
    assert_in_range(game->event_count, MAX_EVENTS / 2, MAX_EVENTS);
    assert_true(count_events(game, EVENT_DESTROYED) >= 50);
    game_free(game);
}

TEST(words_look_active_cancelled_or_idle)
{
    Game *game = watch("", "ROCK IS HOT AND STOP | ROCK IS NOT HOT | WIN | M E IS YOU Q");
    assert_int_equal(look_at(game, 0, 0).flags, LOOK_ACTIVE);
    assert_int_equal(look_at(game, 2, 0).flags, LOOK_CANCELLED);
    assert_int_equal(look_at(game, 4, 0).flags, LOOK_ACTIVE);
    assert_int_equal(look_at(game, 2, 1).flags, LOOK_ACTIVE);
    assert_int_equal(look_at(game, 0, 2).flags, 0);
    assert_int_equal(look_at(game, 1, 3).flags, LOOK_ACTIVE);
    assert_int_equal(look_at(game, 4, 3).flags, 0);
    game_free(game);
}

TEST(objects_look_as_their_rules_say)
{
    Game *game = watch("", "BABA IS YOU AND FLOAT | KEKE IS MOVE AND SLEEP | BOX IS BEST AND HIDE |"
                           "baba keke box rock");
    assert_int_equal(look_at(game, 0, 3).flags, LOOK_PLAYER | LOOK_FLOATING);
    assert_int_equal(look_at(game, 1, 3).flags, LOOK_DIRECTED | LOOK_ASLEEP);
    assert_int_equal(look_at(game, 2, 3).flags, LOOK_BEST | LOOK_HIDDEN);
    assert_int_equal(look_at(game, 3, 3).flags, 0);
    game_free(game);
}

TEST(every_colour_colours_the_units_that_meet_its_rule)
{
    for (int colour = W_RED; colour <= W_BLACK; colour++) {
        char *rows = xprintf("LONELY ROCK IS text_%s | rock tile+rock", VOCABULARY[colour].name);
        Game *game = watch("", rows);
        assert_int_equal(look_at(game, 0, 1).colour, colour);
        assert_int_equal(look_at(game, 1, 1).colour, W_NONE);
        game_free(game);
        free(rows);
    }
}

TEST(a_unit_is_told_only_the_rules_that_apply_to_it_now)
{
    Game *game = watch("", "ROCK ON TILE IS HOT | ALL IS STOP | KEY IS OPEN | rock tile+rock");
    RuleLine lines[8];
    assert_int_equal(rule_lines(game, fixture_unit(game, 0, 3), lines, 8), 1);
    assert_string_equal(lines[0].text, "ALL IS STOP");
    assert_int_equal(rule_lines(game, fixture_unit(game, 1, 3), lines, 8), 2);
    assert_int_equal(rule_lines(game, fixture_unit(game, 0, 0), lines, 8), 1);
    assert_string_equal(lines[0].text, "TEXT IS PUSH");
    assert_true(lines[0].info.base);
    assert_int_equal(rule_lines(game, NULL, lines, 2), 2);
    assert_true(game_unit_is(game, fixture_unit(game, 1, 3), W_HOT));
    assert_false(game_unit_is(game, fixture_unit(game, 0, 3), W_HOT));
    assert_true(game_any_is(game, W_HOT));
    assert_false(game_any_is(game, W_OPEN));
    assert_true(game_level_is(game, W_STOP));
    assert_int_equal(game_goal(game, NULL, 0), 0);
    game_free(game);
}

TEST(a_very_long_rule_is_cut_short)
{
    Buffer rows = {0};
    buffer_puts(&rows, "ROCK ON");
    for (int i = 0; i < 30; i++)
        buffer_puts(&rows, " TILE AND");
    buffer_puts(&rows, " BOX IS HOT");
    Game *game = watch("", buffer_text(&rows));
    RuleLine lines[8];
    int cut = 0;
    for (int i = 0, count = rule_lines(game, NULL, lines, 8); i < count; i++)
        cut += strlen(lines[i].text) < RULE_TEXT && strstr(lines[i].text, " ...");
    assert_int_equal(cut, 1);
    game_free(game);
    buffer_free(&rows);
}

TEST(the_kitchen_reports_cuts_rules_and_destruction)
{
    Game *game = watch(KITCHEN, "_you+knife _cold+fish | knife egg _hot . | knife . fish");
    fixture_play(game, "R");
    assert_int_equal(only_event(game, EVENT_MARKED)->kind, object_kind(N_EGG));
    assert_int_equal(only_event(game, EVENT_MARKED)->into, MARK_CUT);
    assert_string_equal(rule_in(game, EVENT_RULE_MADE), "EGG IS HOT");
    game_free(game);

    game = watch(KITCHEN, "_you+egg _hot+egg _cold+fish | egg fish");
    fixture_play(game, "R");
    assert_int_equal(count_events(game, EVENT_DESTROYED), 2);
    game_free(game);
}

TEST(the_kitchen_shows_its_properties_and_its_pattern)
{
    Game *game = watch(KITCHEN, "_you+egg _hot+egg _cold+fish _heavy+fish | egg fish | "
                                ". _win+bread | . _win");
    assert_int_equal(look_at(game, 0, 1).flags, LOOK_PLAYER | LOOK_HOT);
    assert_int_equal(look_at(game, 1, 1).flags, LOOK_COLD | LOOK_HEAVY);
    assert_int_equal(look_at(game, 0, 0).flags, 0);
    RuleLine lines[8];
    assert_int_equal(rule_lines(game, NULL, lines, 8), 4);
    assert_int_equal(rule_lines(game, fixture_unit(game, 1, 1), lines, 8), 2);
    GoalPiece pieces[4];
    assert_int_equal(game_goal(game, pieces, 4), 2);
    assert_ptr_equal(pieces[0].unit, fixture_unit(game, 1, 2));
    assert_null(pieces[1].unit);
    assert_true(pieces[1].x == 0 && pieces[1].y == 1 && pieces[1].pattern == 0);
    game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_is_data_and_its_text_reads_back),
        cmocka_unit_test(a_result_tells_what_changed_without_a_turn),
        cmocka_unit_test(invalid_moves_are_refused),
        cmocka_unit_test(rules_are_reported_made_and_broken_by_moves_and_by_undo),
        cmocka_unit_test(a_cancelled_rule_is_reported_broken),
        cmocka_unit_test(a_destruction_names_its_victim_its_cell_and_its_cause),
        cmocka_unit_test(drops_transformations_and_resets_are_reported),
        cmocka_unit_test(a_slide_takes_a_beat_a_step_and_a_push_shares_one),
        cmocka_unit_test(long_slides_do_not_crowd_out_their_consequences),
        cmocka_unit_test(words_look_active_cancelled_or_idle),
        cmocka_unit_test(objects_look_as_their_rules_say),
        cmocka_unit_test(every_colour_colours_the_units_that_meet_its_rule),
        cmocka_unit_test(a_unit_is_told_only_the_rules_that_apply_to_it_now),
        cmocka_unit_test(a_very_long_rule_is_cut_short),
        cmocka_unit_test(the_kitchen_reports_cuts_rules_and_destruction),
        cmocka_unit_test(the_kitchen_shows_its_properties_and_its_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
