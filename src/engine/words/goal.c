/* What happens when a player touches BONUS, END, RESET and WIN. */
#include "engine/words/create_destroy.h"
#include "engine/words/turn.h"

void end_level(WordEngine *engine, Outcome outcome)
{
    if (!engine->game->facts.outcome)
        engine->game->facts.outcome = (uint8_t)outcome;
}

static void collect(WordEngine *engine, Unit *bonus)
{
    Facts *facts = &engine->game->facts;
    if (scratch_of(engine, bonus)->to_remove)
        return;
    facts->bonuses += facts->bonuses < UINT16_MAX;
    if (bonus == &engine->level)
        harm(engine, bonus, W_BONUS);
    else
        schedule_removal(engine, bonus, W_BONUS);
}

typedef bool Touch(WordEngine *engine, Unit *player, Unit *other);
/* Calls `touch` on all that a player meets in one way. True if any call was. */
typedef bool TouchAll(WordEngine *engine, Unit *player, Touch *touch);

static bool touch_in_cell(WordEngine *engine, Unit *player, Touch *touch)
{
    bool any = false;
    EACH_IN_CELL (other, engine->board, player->cell)
        any |= spend(engine, 1) && can_touch(engine, player, other) && touch(engine, player, other);
    return any;
}

/* Meetings in which the level or an empty cell takes part. */
static bool touch_across_level(WordEngine *engine, Unit *player, Touch *touch)
{
    Unit *level = &engine->level;
    bool any = can_touch(engine, player, level) && touch(engine, player, level);
    if (player != level)
        return (is_empty_cell(player) && touch(engine, player, player)) || any;
    Units all = gather_all(engine);
    for (int i = 0; i < all.count; i++)
        any |= can_touch(engine, unit_at(all, i), level) && touch(engine, player, unit_at(all, i));
    for (Unit *other = has_empty_rules(engine) ? first_empty_cell(engine) : NULL; other;
         other = other->next)
        any |= can_touch(engine, other, level) && touch(engine, player, other);
    return any;
}

/* A level that is to be destroyed gains nothing, as a defeated unit does not. */
static bool level_plays(WordEngine *engine, Rule *rule)
{
    return rule->subject == W_LEVEL && !engine->pending_outcome &&
           applies(engine, rule, &engine->level);
}

/* The seats, and one bit above them for anyone at all, whose players touch what is sought. */
static unsigned touch_by_players(WordEngine *engine, TouchAll *reach, Touch *touch)
{
    unsigned seats = 0;
    for (Word key = W_YOU; key <= W_3D; key++) {
        EACH_RULE (rule, engine, key) {
            if (rule->subject == W_EMPTY && reach == touch_in_cell)
                continue;
            bool any = level_plays(engine, rule) && reach(engine, &engine->level, touch);
            EACH_SUBJECT (player, engine, rule)
                any |= reach(engine, player, touch);
            seats |= any ? rule->seats | 1U << MAX_SEATS : 0;
        }
    }
    return seats;
}

static bool touch_win(WordEngine *engine, Unit *player, Unit *other)
{
    return (is(engine, other, W_WIN) ||
            (does(engine, player, W_WINS, other->noun) && !(other->status & BROKEN))) &&
           !is(engine, other, W_END) && !is(engine, other, W_DONE);
}

static bool touch_bonus_end_reset(WordEngine *engine, Unit *player, Unit *other)
{
    if (is(engine, other, W_BONUS))
        collect(engine, other);
    if (is(engine, other, W_END))
        end_level(engine, OUTCOME_END);
    if (is(engine, other, W_RESET) && !is_empty_cell(other) && player != &engine->level &&
        !is(engine, &engine->level, W_NORESET))
        engine->game->after_turn = reset_level;
    return false;
}

static void test_win(WordEngine *engine, TouchAll *reach)
{
    const Game *game = engine->game;
    unsigned everyone = ((1U << game->seats) - 1) | 1U << MAX_SEATS;
    engine->arrived |= touch_by_players(engine, reach, touch_win);
    if (((engine->arrived | game->facts.absent) & everyone) == everyone)
        end_level(engine, OUTCOME_WIN);
}

static void test_goals_by(WordEngine *engine, TouchAll *reach)
{
    if (in_use(engine, W_BONUS) || in_use(engine, W_END) || in_use(engine, W_RESET))
        touch_by_players(engine, reach, touch_bonus_end_reset);
    test_win(engine, reach);
    remove_scheduled(engine);
}

static bool has_goal_rules(const NounRules *noun_rules)
{
    return noun_rules->wakes & AT(GOAL);
}

void test_level_and_empty_goals(WordEngine *engine)
{
    if (!has_level_rules(engine) && !has_goal_rules(&engine->book.noun_rules[W_EMPTY]))
        return;
    if (has_goals(engine))
        test_goals_by(engine, touch_across_level);
    /* A seat that has arrived here counts towards a win that others make in their cells. */
    engine->due |= has_goals(engine) ? AT(GOAL) : 0;
}

void test_goals(WordEngine *engine)
{
    test_goals_by(engine, touch_in_cell);
}

void recount_seats(WordEngine *engine)
{
    engine->arrived = 0;
    test_win(engine, touch_across_level);
    test_win(engine, touch_in_cell);
}
