/* What units do to each other by sharing a cell. Each effect lists its victims first and removes
 * them afterwards, so the result is the same whichever unit is looked at first. */
#include "engine/words/create_destroy.h"
#include "engine/words/turn.h"

typedef void Effect(WordEngine *engine, const Rule *rule, Unit *unit);

/* Which of a rule's subjects its effect can do anything for. */
typedef enum { IF_ACCOMPANIED, IF_EXPOSED, EVERY_TURN } Trigger;

static void run_effect(WordEngine *engine, Word key, Trigger trigger, Effect *effect)
{
    if (!in_use(engine, key))
        return;
    if (trigger == IF_ACCOMPANIED && engine->overlap_scope == UNSETTLED) {
        EACH_RULE (rule, engine, key)
            EACH_ACCOMPANIED_SUBJECT (unit, engine, rule)
                effect(engine, rule, unit);
    } else if (trigger == EVERY_TURN || engine->overlap_scope == UNSETTLED) {
        EACH_RULE (rule, engine, key)
            EACH_OF_KIND (unit, engine->board, object_kind(rule->subject))
                if (spend(engine, 1) && applies(engine, rule, unit))
                    effect(engine, rule, unit);
    } else {
        Units exposed = exposed_units(engine, key);
        EACH_RULE (rule, engine, key)
            for (int i = 0; i < exposed.count && spend(engine, 1); i++)
                if (unit_at(exposed, i)->noun == rule->subject &&
                    applies(engine, rule, unit_at(exposed, i)))
                    effect(engine, rule, unit_at(exposed, i));
    }
    remove_scheduled(engine);
}

void remove_done_units(WordEngine *engine)
{
    Units units = gather(engine, W_DONE);
    int objects = engine->board->population - engine->board->by_noun[W_TEXT].count;
    bool all = false;
    EACH_RULE (rule, engine, W_DONE)
        all |= rule->source->subject.word == W_ALL && !rule->source->subject.negated;
    for (int i = 0; i < units.count; i++) {
        objects -= !kind_is_text(unit_at(units, i)->kind);
        erase(engine, unit_at(units, i), W_DONE);
    }
    if (all && objects == 0 && units.count)
        end_level(engine, OUTCOME_DONE);
}

static void sink(WordEngine *engine, const Rule *rule, Unit *unit)
{
    bool filled = false;
    EACH_IN_CELL (other, engine->board, unit->cell) {
        if (!touches(engine, rule, unit, other))
            continue;
        filled |= !scratch_of(engine, other)->to_remove;
        harm(engine, other, W_SINK);
    }
    if (filled)
        harm(engine, unit, W_SINK);
}

void sink_units(WordEngine *engine)
{
    run_effect(engine, W_SINK, IF_ACCOMPANIED, sink);
    run_effect(engine, W_SINKS, IF_ACCOMPANIED, sink);
}

void blast(WordEngine *engine, const Rule *rule, Unit *unit)
{
    const Board *board = engine->board;
    const Square *centre = square_at(engine, unit->cell);
    int reach = count_rules(engine, unit, rule->key, rule->object) - 1;
    bool goes_off = rule->verb == W_IS;
    for (int x = centre->x - reach; x <= centre->x + reach && spend(engine, 2 * reach + 1); x++) {
        for (int y = centre->y - reach; y <= centre->y + reach; y++) {
            if (x < 0 || y < 0 || x >= board->width || y >= board->height)
                continue;
            EACH_IN_CELL (other, board, board_cell(board, x, y)) {
                if (touches(engine, rule, unit, other)) {
                    harm(engine, other, W_BOOM);
                    goes_off = true;
                }
            }
        }
    }
    if (goes_off)
        harm(engine, unit, W_BOOM);
}

void explode_units(WordEngine *engine)
{
    run_effect(engine, W_BOOM, EVERY_TURN, blast);
    run_effect(engine, W_BOOMS, EVERY_TURN, blast);
}

static void break_if_touched(WordEngine *engine, const Rule *rule, Unit *unit)
{
    if (scratch_of(engine, unit)->spared == engine->turn)
        return;
    EACH_IN_CELL (other, engine->board, unit->cell)
        if (touches(engine, rule, unit, other))
            harm(engine, unit, W_WEAK);
}

void break_weak(WordEngine *engine)
{
    run_effect(engine, W_WEAK, IF_ACCOMPANIED, break_if_touched);
}

static void melt(WordEngine *engine, const Rule *rule, Unit *unit)
{
    EACH_IN_CELL (other, engine->board, unit->cell)
        if (is(engine, other, W_HOT) && hits(engine, rule, unit, other))
            harm(engine, unit, W_MELT);
}

static void melt_other(WordEngine *engine, const Rule *rule, Unit *unit)
{
    EACH_IN_CELL (other, engine->board, unit->cell)
        if (hits(engine, rule, unit, other))
            harm(engine, other, W_MELT);
}

void melt_units(WordEngine *engine)
{
    run_effect(engine, W_MELT, IF_EXPOSED, melt);
    run_effect(engine, W_MELTS, IF_EXPOSED, melt_other);
}

/* Seen from the player, since there are usually far fewer of those. */
static void defeat(WordEngine *engine, Word key)
{
    for (Word you = W_YOU; you <= W_3D && in_use(engine, key); you++)
        EACH_RULE (rule, engine, you)
            EACH_SUBJECT (player, engine, rule)
                EACH_IN_CELL (other, engine->board, player->cell)
                    EACH_RULE_ON (threat, engine, other, key)
                        if (hits(engine, threat, other, player))
                            harm(engine, player, W_DEFEAT);
    remove_scheduled(engine);
}

void defeat_players(WordEngine *engine)
{
    defeat(engine, W_DEFEAT);
    defeat(engine, W_DEFEATS);
}

static void open_with_first(WordEngine *engine, Unit *unit, Word noun, Rule *key)
{
    Units cell = gather_cell(engine, unit->cell);
    for (int i = 0; i < cell.count; i++) {
        Unit *other = unit_at(cell, i);
        if (other->noun != noun || (key && !applies(engine, key, other)) ||
            other->status & BROKEN || !can_touch(engine, unit, other))
            continue;
        harm(engine, unit, W_OPEN);
        harm(engine, other, W_OPEN);
        return;
    }
}

static void unlock(WordEngine *engine, const Rule *rule, Unit *unit)
{
    if (rule->verb != W_IS) {
        open_with_first(engine, unit, rule->object, NULL);
    } else if (!is_alone(engine, unit) || is(engine, unit, W_OPEN)) {
        EACH_RULE (key, engine, W_OPEN)
            if (spend(engine, 1))
                open_with_first(engine, unit, key->subject, key);
    }
}

void open_shut_units(WordEngine *engine)
{
    run_effect(engine, W_SHUT, IF_EXPOSED, unlock);
    run_effect(engine, W_OPENS, IF_EXPOSED, unlock);
}

static void eat(WordEngine *engine, const Rule *rule, Unit *unit)
{
    EACH_IN_CELL (other, engine->board, unit->cell)
        if (touches(engine, rule, unit, other))
            harm(engine, other, W_EAT);
}

void eat_units(WordEngine *engine)
{
    run_effect(engine, W_EAT, IF_ACCOMPANIED, eat);
}

static bool is_fatal_to(WordEngine *engine, const Unit *other, const Unit *unit)
{
    if ((is(engine, other, W_DEFEAT) && is_player(engine, unit)) ||
        (is(engine, other, W_HOT) && is(engine, unit, W_MELT)) ||
        (is(engine, other, W_OPEN) && is(engine, unit, W_SHUT)) ||
        (is(engine, other, W_SHUT) && is(engine, unit, W_OPEN)))
        return true;
    return other != unit && (is(engine, unit, W_WEAK) || is(engine, unit, W_SINK) ||
                             is(engine, other, W_SINK) || does(engine, other, W_EAT, unit->noun));
}

bool about_to_die(WordEngine *engine, Unit *unit)
{
    EACH_IN_CELL (other, engine->board, unit->cell)
        if (spend(engine, 1) && is_fatal_to(engine, other, unit) && can_touch(engine, unit, other))
            return !is(engine, unit, W_SAFE);
    return false;
}
