/* Height, BROKEN and BACK, which a unit keeps from one refresh to the next whatever the rules. */
#include "engine/words/query.h"
#include "engine/words/turn.h"

void set_status(WordEngine *engine, Unit *unit)
{
    unit->status = 0;
    if (is(engine, unit, W_BROKEN))
        unit->status = BROKEN;
    else if (is(engine, unit, W_FLOAT))
        unit->status = FLOATING;
}

static void track(WordEngine *engine, Word noun)
{
    if (!engine->book.noun_rules[noun].tracked) {
        engine->book.noun_rules[noun].tracked = true;
        engine->status_nouns[engine->status_noun_count++] = noun;
    }
}

/* Adds to the nouns whose units need refreshing. None ever leaves, so that a status is cleared
 * when its rule is gone. */
static void track_nouns(WordEngine *engine)
{
    EACH_RULE (rule, engine, W_FLOAT)
        track(engine, rule->subject);
    EACH_RULE (rule, engine, W_BROKEN)
        track(engine, rule->subject);
    /* Undo can bring back a unit that was BACK under rules that this game has never seen. */
    if (engine->may_use_back) {
        track(engine, W_TEXT);
        track(engine, W_LEVEL);
        for (int i = 0; i < engine->book.noun_count; i++)
            track(engine, engine->book.nouns[i]);
    }
}

static void update_back_turn(WordEngine *engine, Unit *unit)
{
    bool back = is(engine, unit, W_BACK);
    if (back == (unit->back != 0))
        return;
    board_touch(engine->board, unit);
    unit->back = back ? engine->game->facts.turns + 2 : 0;
}

static bool status_can_change(const NounRules *noun_rules)
{
    return noun_rules->has[W_FLOAT] == SOMETIMES || noun_rules->has[W_BROKEN] == SOMETIMES ||
           noun_rules->has[W_BACK];
}

/* Under the same rules as last time, only conditions and BACK can change a status. */
static void refresh(WordEngine *engine, bool everything, bool in_turn)
{
    if (everything)
        track_nouns(engine);
    for (int i = 0; i < engine->status_noun_count; i++) {
        Word noun = engine->status_nouns[i];
        if (!everything && !status_can_change(&engine->book.noun_rules[noun]))
            continue;
        EACH_OF_KIND (unit, engine->board, object_kind(noun)) {
            set_status(engine, unit);
            if (in_turn)
                update_back_turn(engine, unit);
        }
    }
}

void refresh_status(WordEngine *engine)
{
    if (engine->status_stale || engine->book.conditional || in_use(engine, W_BACK))
        refresh(engine, engine->status_stale, true);
    engine->status_stale = false;
    for (int i = 0; i < 3 && engine->phase == PHASE_STATUS && engine->game->facts.turns == 0; i++)
        engine->powered[i] = anything_is(engine, (Word)(W_POWER + i));
}

void catch_up_status(WordEngine *engine)
{
    bool new_units = engine->appearances_seen != engine->board->appearances;
    engine->appearances_seen = engine->board->appearances;
    refresh(engine, engine->status_stale || new_units, false);
    engine->status_stale = engine->may_use_back;
}
