/* What a player gains by touching things: BONUS, END, RESET and WIN. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

void finish(World *world, Outcome outcome)
{
    if (!world->game->facts.outcome)
        world->game->facts.outcome = (uint8_t)outcome;
}

static void collect(World *world, Unit *bonus)
{
    Facts *facts = &world->game->facts;
    if (notes_on(world, bonus)->doomed)
        return;
    facts->bonuses += facts->bonuses < UINT16_MAX;
    if (bonus == &world->level)
        harm(world, bonus, W_BONUS);
    else
        doom(world, bonus, W_BONUS);
}

typedef bool Touch(World *world, Unit *player, Unit *other);
/* Calls `touch` on all that a player meets in one way. True if any call was. */
typedef bool Reach(World *world, Unit *player, Touch *touch);

static bool reach_in_cell(World *world, Unit *player, Touch *touch)
{
    bool any = false;
    EACH_IN_CELL (other, world->board, player->cell)
        any |= spend(world, 1) && same_height(world, player, other) && touch(world, player, other);
    return any;
}

/* Meetings in which the level or an empty cell takes part. */
static bool reach_at_large(World *world, Unit *player, Touch *touch)
{
    Unit *level = &world->level;
    bool any = same_height(world, player, level) && touch(world, player, level);
    if (player != level)
        return (is_void(player) && touch(world, player, player)) || any;
    Units all = gather_all(world);
    for (int i = 0; i < all.count; i++)
        any |= same_height(world, all.at[i], level) && touch(world, player, all.at[i]);
    for (Unit *other = world->book.wakes & AT(EMPTY) ? first_void(world) : NULL; other;
         other = other->next)
        any |= same_height(world, other, level) && touch(world, player, other);
    return any;
}

/* A level that is to be destroyed gains nothing, as a defeated unit does not. */
static bool level_plays(World *world, Rule *rule)
{
    return rule->subject == W_LEVEL && !world->verdict && applies(world, rule, &world->level);
}

/* The seats, and one bit above them for anyone at all, whose players touch what is sought. */
static unsigned touch_by_players(World *world, Reach *reach, Touch *touch)
{
    unsigned seats = 0;
    for (Word key = W_YOU; key <= W_YOU2; key++) {
        EACH_RULE (rule, world, key) {
            bool any = level_plays(world, rule) && reach(world, &world->level, touch);
            EACH_SUBJECT (player, world, rule)
                any |= reach(world, player, touch);
            seats |= any ? rule->seats | 1U << MAX_SEATS : 0;
        }
    }
    return seats;
}

static bool touch_win(World *world, Unit *player, Unit *other)
{
    return (is(world, other, W_WIN) ||
            (does(world, player, W_WINS, other->noun) && !(other->status & BROKEN))) &&
           !is(world, other, W_END) && !is(world, other, W_DONE);
}

static bool touch_prize(World *world, Unit *player, Unit *other)
{
    if (is(world, other, W_BONUS))
        collect(world, other);
    if (is(world, other, W_END))
        finish(world, OUTCOME_END);
    if (is(world, other, W_RESET) && !is_void(other) && player != &world->level &&
        !is(world, &world->level, W_NORESET))
        world->game->epilogue = reset_level;
    return false;
}

static void test_win(World *world, Reach *reach)
{
    const Game *game = world->game;
    unsigned everyone = ((1U << game->seats) - 1) | 1U << MAX_SEATS;
    world->arrived |= touch_by_players(world, reach, touch_win);
    if (((world->arrived | game->facts.absent) & everyone) == everyone)
        finish(world, OUTCOME_WIN);
}

static void reach_by(World *world, Reach *reach)
{
    if (in_use(world, W_BONUS) || in_use(world, W_END) || in_use(world, W_RESET))
        touch_by_players(world, reach, touch_prize);
    test_win(world, reach);
    reap(world);
}

void reach_wide_goals(World *world)
{
    if (world->book.wakes & AT(GOAL))
        reach_by(world, reach_at_large);
    /* A seat that has arrived here counts towards a win that others make in their cells. */
    world->due |= world->book.wakes & AT(GOAL);
}

void reach_goals(World *world)
{
    reach_by(world, reach_in_cell);
}

void recount_seats(World *world)
{
    world->arrived = 0;
    test_win(world, reach_at_large);
    test_win(world, reach_in_cell);
}
