/* What a player gains by touching things: BONUS, END, RESET and WIN. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

void finish(World *world, Outcome outcome)
{
    if (!world->game->facts.outcome)
        world->game->facts.outcome = (uint8_t)outcome;
}

void collect(World *world, Unit *bonus)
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

static bool wins_on(World *world, const Unit *player, const Unit *goal)
{
    return (is(world, goal, W_WIN) || does(world, player, W_WINS, goal->noun)) &&
           !is(world, goal, W_END) && !is(world, goal, W_DONE);
}

/* The level touches everything of its height, and itself. */
static bool level_touches(World *world, const Unit *unit)
{
    return floats(world, unit) == floats(world, &world->level);
}

typedef bool Touch(World *world, Unit *player, Unit *other);

/* Calls `touch` on all that the player touches, itself included. True if any call was. */
static bool touch_all(World *world, Unit *player, Touch *touch)
{
    Unit *level = &world->level;
    bool any = world->book.wakes & AT(LEVEL) && level_touches(world, player) &&
               touch(world, player, level);
    if (player != level) {
        EACH_OCCUPANT (other, world, player->cell)
            any |=
                spend(world, 1) && same_height(world, player, other) && touch(world, player, other);
        return any;
    }
    EACH_UNIT (other, world->board)
        any |= level_touches(world, other) && touch(world, player, other);
    for (Unit *other = first_void(world); other; other = other->next)
        any |= level_touches(world, other) && touch(world, player, other);
    return any;
}

/* The seats, and one bit above them for anyone at all, whose players touch what is sought. */
static unsigned touch_by_players(World *world, Touch *touch)
{
    unsigned seats = 0;
    for (Word key = W_YOU; key <= W_YOU2; key++) {
        EACH_RULE (rule, world, key) {
            bool any = rule->subject == W_LEVEL && applies(world, rule, &world->level) &&
                       touch_all(world, &world->level, touch);
            EACH_SUBJECT (player, world, rule)
                any |= touch_all(world, player, touch);
            seats |= any ? rule->seats | 1U << MAX_SEATS : 0;
        }
    }
    return seats;
}

static bool touch_win(World *world, Unit *player, Unit *other)
{
    return wins_on(world, player, other);
}

static bool touch_prize(World *world, Unit *player, Unit *other)
{
    if (is(world, other, W_BONUS))
        collect(world, other);
    if (is(world, other, W_END))
        finish(world, OUTCOME_END);
    if (is(world, other, W_RESET) && !is_void(other) && player != &world->level)
        world->resetting = true;
    return false;
}

void test_win(World *world)
{
    const Game *game = world->game;
    unsigned everyone = ((1U << game->seats) - 1) | 1U << MAX_SEATS;
    unsigned there = touch_by_players(world, touch_win) | game->facts.absent;
    if ((there & everyone) == everyone)
        finish(world, OUTCOME_WIN);
}

void reach_goals(World *world)
{
    if (in_use(world, W_BONUS) || in_use(world, W_END) || in_use(world, W_RESET))
        touch_by_players(world, touch_prize);
    test_win(world);
    reap(world);
}
