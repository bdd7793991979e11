/* Who moves in each wave. */
#include "engine/words/facing.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

enum { YEET_STEPS = 99 };

static void enlist_own(World *world, Unit *unit, Dir dir, unsigned manner, int steps)
{
    if (is_awake(world, unit) && !is_stuck(world, unit, dir))
        enlist(world, unit, dir, manner, steps);
}

static bool level_obeys(World *world, Rule *rule)
{
    return rule->subject == W_LEVEL && applies(world, rule, &world->level);
}

/* Marks as `picked` the units that the last recorded turn brought from another cell. */
static Stamp mark_arrivals(World *world)
{
    const History *history = &world->game->history;
    Stamp stamp = new_stamp(world);
    PastTurn turn = history_turn(history, 0);
    for (int i = 0; i < turn.length && world->game->facts.turns; i++) {
        const Change *change = history_change(history, turn, i);
        const Unit *unit = board_find(world->board, change->slot, &change->before);
        if (unit && change->before.alive && change->before.cell != unit->cell)
            notes_on(world, unit)->picked = stamp;
    }
    return stamp;
}

static void enlist_slippers(World *world, Word key, Stamp arrived)
{
    EACH_RULE (rule, world, key)
        EACH_SUBJECT (ice, world, rule)
            EACH_IN_CELL (unit, world->board, ice->cell)
                if (touches(world, rule, ice, unit) && notes_on(world, unit)->picked == arrived &&
                    !is_queued(world, unit) && !resists(world, unit, unit->facing))
                    enlist(world, unit, unit->facing, SLIPPING, 1);
}

void move_slippers(World *world)
{
    Stamp arrived = mark_arrivals(world);
    begin_wave(world);
    enlist_slippers(world, W_SLIP, arrived);
    enlist_slippers(world, W_SLIPS, arrived);
    run_wave(world);
}

/* A rule answers to the seated players named in its sentence, or to everyone if there are none. */
static bool answers(const World *world, const Rule *rule)
{
    unsigned seats = rule->seats & ~(unsigned)world->game->facts.absent;
    return !seats || seats >> world->move.seat & 1;
}

static inline void enlist_players(World *world, Rule *rule, Dir dir)
{
    bool hampered = world->book.wakes & (RESTRAINS | AT(SLIP));
    EACH_SUBJECT (unit, world, rule) {
        if (is_queued(world, unit) || (hampered && !is_awake(world, unit)))
            continue;
        if (!hampered || !is_stuck(world, unit, dir))
            enlist(world, unit, dir, 0, 1);
        face_move(world, unit, dir);
    }
}

NOINLINE static void move_level_as_player(World *world, Word key)
{
    EACH_RULE_ON (rule, world, &world->level, key) {
        if (answers(world, rule)) {
            world->game->eventful = true;
            if (world->move.action != ACT_WAIT)
                move_level(world, world->move.action & 3, true);
            return;
        }
    }
}

void move_players(World *world)
{
    unsigned action = world->move.action;
    Word key = action & ACT_RIGHT2 && anything_is(world, W_YOU2) ? W_YOU2 : W_YOU;
    if (world->book.wakes & AT(LEVEL))
        move_level_as_player(world, key);
    if (action == ACT_WAIT)
        return;
    begin_wave(world);
    EACH_RULE (rule, world, key)
        if (!rule->seats || answers(world, rule))
            enlist_players(world, rule, action & 3);
    run_wave(world);
}

static void enlist_walkers(World *world, Word key, unsigned manner)
{
    EACH_RULE (rule, world, key) {
        if (level_obeys(world, rule))
            move_level(world, manner & WANDERS ? draw(world, 4) : world->game->facts.level_facing,
                       true);
        EACH_SUBJECT (unit, world, rule)
            enlist_own(world, unit, some_facing(world, unit), manner, 1);
    }
}

void move_walkers(World *world)
{
    begin_wave(world);
    enlist_walkers(world, W_MOVE, BOUNCES);
    enlist_walkers(world, W_AUTO, 0);
    enlist_walkers(world, W_CHILL, BOUNCES | WANDERS);
    run_wave(world);
}

void move_nudged(World *world)
{
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        begin_wave(world);
        EACH_RULE (rule, world, W_NUDGERIGHT + dir) {
            if (level_obeys(world, rule))
                move_level(world, dir, false);
            EACH_SUBJECT (unit, world, rule)
                enlist_own(world, unit, dir, SIDLES | SOBER, 1);
        }
        run_wave(world);
    }
}

static void enlist_rider(World *world, Unit *rider, Dir dir, int steps)
{
    if (!resists(world, rider, dir))
        enlist(world, rider, dir, STEERED | CARRIED, steps);
}

static void enlist_riders(World *world, Word key, int steps)
{
    EACH_RULE (rule, world, key)
        EACH_SUBJECT (belt, world, rule)
            EACH_IN_CELL (rider, world->board, belt->cell)
                if (touches(world, rule, belt, rider))
                    enlist_rider(world, rider, belt->facing, steps);
}

static void enlist_level_riders(World *world, Word key, int steps)
{
    Dir dir = world->game->facts.level_facing;
    EACH_RULE_ON (rule, world, &world->level, key) {
        Units all = gather_all(world);
        for (int i = 0; i < all.count; i++) {
            Unit *rider = all.at[i];
            if (!aims_at(rule, rider) || !same_height(world, rider, &world->level))
                continue;
            face_move(world, rider, dir);
            enlist_rider(world, rider, dir, steps);
        }
    }
}

void move_riders(World *world)
{
    static const struct {
        Word key;
        int steps;
    } CARRIERS[] = {{W_SHIFT, 1}, {W_SHIFTS, 1}, {W_YEET, YEET_STEPS}};
    begin_wave(world);
    for (int i = 0; i < 3; i++)
        enlist_riders(world, CARRIERS[i].key, CARRIERS[i].steps);
    for (int i = 0; i < 3; i++)
        enlist_level_riders(world, CARRIERS[i].key, CARRIERS[i].steps);
    run_wave(world);
}

void move_toppled(World *world)
{
    begin_wave(world);
    EACH_RULE (rule, world, W_TOPPLE) {
        EACH_SUBJECT (toppler, world, rule) {
            Units stack = gather_cell(world, toppler->cell);
            for (int i = 0; i < stack.count && stack.at[i] != toppler && spend(world, 1); i++)
                if (is(world, stack.at[i], W_TOPPLE) &&
                    !is_stuck(world, stack.at[i], stack.at[i]->facing))
                    enlist(world, stack.at[i], stack.at[i]->facing, SOBER, 1);
        }
    }
    run_wave(world);
}
