/* Who moves in each wave. */
#include "engine/words/facing.h"
#include "engine/words/movement.h"
#include "engine/words/turn.h"

enum { YEET_STEPS = 99 };

static inline void queue_own(WordEngine *engine, Unit *unit, Dir dir, unsigned flags, int steps)
{
    if (takes_own_steps(engine, unit) && !cannot_move(engine, unit, dir))
        queue_mover(engine, unit, dir, flags, steps);
}

static bool applies_to_level(WordEngine *engine, Rule *rule)
{
    return rule->subject == W_LEVEL && applies(engine, rule, &engine->level);
}

/* Visits the units that the last recorded turn brought from another cell. */
static Stamp mark_arrivals(WordEngine *engine)
{
    const History *history = &engine->game->history;
    Stamp stamp = begin_visits(engine);
    PastTurn turn = history_turn(history, 0);
    for (int i = 0; i < turn.length && engine->game->facts.turns; i++) {
        const Change *change = history_change(history, turn, i);
        const Unit *unit = board_find(engine->board, change->slot, &change->before);
        if (unit && change->before.alive && change->before.cell != unit->cell)
            visit(engine, unit, stamp);
    }
    return stamp;
}

static void queue_slippers(WordEngine *engine, Word key, Stamp arrived)
{
    EACH_RULE (rule, engine, key)
        EACH_ACCOMPANIED_SUBJECT (ice, engine, rule)
            EACH_IN_CELL (unit, engine->board, ice->cell)
                if (touches(engine, rule, ice, unit) && was_visited(engine, unit, arrived) &&
                    !is_queued(engine, unit) && !resists(engine, unit, unit->facing))
                    queue_mover(engine, unit, unit->facing, SLIPPING, 1);
}

void move_slippers(WordEngine *engine)
{
    Stamp arrived = mark_arrivals(engine);
    begin_wave(engine);
    queue_slippers(engine, W_SLIP, arrived);
    queue_slippers(engine, W_SLIPS, arrived);
    run_wave(engine);
}

/* A rule answers to the seated players named in its sentence, or to everyone if there are none. */
static bool answers(const WordEngine *engine, const Rule *rule)
{
    unsigned seats = rule->seats & ~(unsigned)engine->game->facts.absent;
    return !seats || seats >> engine->move.seat & 1;
}

/* Most steps of EMPTY IS YOU go from one empty cell to another, and do nothing. */
static bool is_idle_step(const WordEngine *engine, const Unit *empty_cell, Dir dir)
{
    Cell step = engine->board->step[dir];
    return !engine->book.empty_collides && !has_bent_steps(engine) && !has_level_rules(engine) &&
           !square_at(engine, empty_cell->cell + step)->first &&
           !(has_pulling(engine) && square_at(engine, empty_cell->cell - step)->first);
}

static inline void queue_players(WordEngine *engine, Rule *rule, Dir dir)
{
    bool hampered = (has_restraints(engine) || has_slipping(engine));
    EACH_SUBJECT (unit, engine, rule) {
        if (is_queued(engine, unit) || (hampered && !takes_own_steps(engine, unit)) ||
            (is_empty_cell(unit) && is_idle_step(engine, unit, dir)))
            continue;
        if (!hampered || !cannot_move(engine, unit, dir))
            queue_mover(engine, unit, dir, 0, 1);
        face_move(engine, unit, dir);
    }
}

NOINLINE static void move_level_as_player(WordEngine *engine, Word key)
{
    EACH_RULE_ON (rule, engine, &engine->level, key) {
        if (answers(engine, rule)) {
            engine->game->force_record = true;
            if (engine->move.action != ACT_WAIT)
                move_level(engine, engine->move.action & 3, true);
            return;
        }
    }
}

/* The usual case: one rule that always applies, about one unit. NULL in any other. */
static inline Unit *only_player(const WordEngine *engine, Word key)
{
    const Rule *rule = engine->book.by_key[key];
    if (!rule || rule->next_of_key || rule->when || rule->seats || has_restraints(engine) ||
        has_slipping(engine))
        return NULL;
    Unit *unit = engine->board->by_noun[rule->subject].first;
    return unit && !unit->next && !(unit->status & BROKEN) ? unit : NULL;
}

/* The index of the unit that is marked as having control, or else of the first. */
static int find_controlled(Units units)
{
    for (int i = 0; i < units.count; i++)
        if (unit_at(units, i)->has_control)
            return i;
    return 0;
}

static void pass_control(WordEngine *engine, Units units, int from)
{
    for (int i = 0; i < units.count; i++) {
        bool next = i == (from + 1) % units.count;
        if (unit_at(units, i)->has_control != next) {
            board_touch(engine->board, unit_at(units, i));
            unit_at(units, i)->has_control = next;
        }
    }
}

const Unit *controlled_3d_unit(WordEngine *engine)
{
    Units units = gather(engine, W_3D);
    return units.count ? unit_at(units, find_controlled(units)) : NULL;
}

/* One 3D unit obeys at a time. Its keys are relative to its facing. */
static void steer_3d_unit(WordEngine *engine, Dir key)
{
    Units units = gather(engine, W_3D);
    if (!units.count)
        return;
    int index = find_controlled(units);
    Unit *unit = unit_at(units, index);
    bool obeys = false;
    EACH_RULE_ON (rule, engine, unit, W_3D)
        obeys |= answers(engine, rule);
    if (key == DOWN && units.count > 1)
        pass_control(engine, units, index);
    else if (key == UP && obeys && !is_queued(engine, unit))
        queue_own(engine, unit, unit->facing, 0, 1);
    else if ((key == LEFT || key == RIGHT) && obeys && takes_own_steps(engine, unit))
        board_face(engine->board, unit, dir_turned(unit->facing, key == LEFT ? 1 : 3));
}

NOINLINE static void move_all_players(WordEngine *engine, Word key, Dir dir)
{
    begin_wave(engine);
    EACH_RULE (rule, engine, key)
        if (!rule->seats || answers(engine, rule))
            queue_players(engine, rule, dir);
    if (key == W_YOU && in_use(engine, W_3D))
        steer_3d_unit(engine, dir);
    run_wave(engine);
}

void move_players(WordEngine *engine)
{
    unsigned action = engine->move.action;
    Word key = action & ACT_RIGHT2 && anything_is(engine, W_YOU2) ? W_YOU2 : W_YOU;
    if (has_level_rules(engine))
        move_level_as_player(engine, key);
    if (action == ACT_WAIT)
        return;
    Dir dir = action & 3;
    Unit *player = in_use(engine, W_3D) ? NULL : only_player(engine, key);
    if (player)
        face_move(engine, player, dir);
    if (!player || player->facing != dir || !step_alone(engine, player, false))
        move_all_players(engine, key, dir);
}

static inline void queue_walkers(WordEngine *engine, Word key, unsigned flags)
{
    EACH_RULE (rule, engine, key) {
        if (applies_to_level(engine, rule))
            move_level(engine, flags & WANDERS ? draw(engine, 4) : engine->game->facts.level_facing,
                       true);
        EACH_SUBJECT (unit, engine, rule)
            queue_own(engine, unit, is_empty_cell(unit) ? some_facing(engine, unit) : unit->facing,
                      flags, 1);
    }
}

void move_walkers(WordEngine *engine)
{
    begin_wave(engine);
    if (in_use(engine, W_MOVE))
        queue_walkers(engine, W_MOVE, BOUNCES);
    if (in_use(engine, W_AUTO))
        queue_walkers(engine, W_AUTO, 0);
    if (in_use(engine, W_CHILL))
        queue_walkers(engine, W_CHILL, BOUNCES | WANDERS);
    run_wave(engine);
}

void move_nudged(WordEngine *engine)
{
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        begin_wave(engine);
        EACH_RULE (rule, engine, W_NUDGERIGHT + dir) {
            if (applies_to_level(engine, rule))
                move_level(engine, dir, false);
            EACH_SUBJECT (unit, engine, rule)
                queue_own(engine, unit, dir, IGNORES_FACING | NEVER_BENT, 1);
        }
        run_wave(engine);
    }
}

static void queue_rider(WordEngine *engine, Unit *rider, Dir dir, int steps)
{
    if (!resists(engine, rider, dir))
        queue_mover(engine, rider, dir, STEERED | CARRIED, steps);
}

static void queue_riders(WordEngine *engine, Word key, int steps)
{
    EACH_RULE (rule, engine, key)
        EACH_ACCOMPANIED_SUBJECT (belt, engine, rule)
            EACH_IN_CELL (rider, engine->board, belt->cell)
                if (touches(engine, rule, belt, rider))
                    queue_rider(engine, rider, belt->facing, steps);
}

static void queue_level_riders(WordEngine *engine, Word key, int steps)
{
    Dir dir = engine->game->facts.level_facing;
    EACH_RULE_ON (rule, engine, &engine->level, key) {
        Units all = gather_all(engine);
        for (int i = 0; i < all.count; i++) {
            Unit *rider = unit_at(all, i);
            if (!aims_at(rule, rider) || !can_touch(engine, rider, &engine->level))
                continue;
            face_move(engine, rider, dir);
            queue_rider(engine, rider, dir, steps);
        }
    }
}

void move_riders(WordEngine *engine)
{
    static const struct {
        Word key;
        int steps;
    } CARRIERS[] = {{W_SHIFT, 1}, {W_SHIFTS, 1}, {W_YEET, YEET_STEPS}};
    begin_wave(engine);
    for (int i = 0; i < 3; i++)
        queue_riders(engine, CARRIERS[i].key, CARRIERS[i].steps);
    for (int i = 0; i < 3 && has_level_rules(engine); i++)
        queue_level_riders(engine, CARRIERS[i].key, CARRIERS[i].steps);
    run_wave(engine);
}

void move_toppled(WordEngine *engine)
{
    begin_wave(engine);
    EACH_RULE (rule, engine, W_TOPPLE) {
        EACH_SUBJECT (toppler, engine, rule) {
            Units stack = gather_cell(engine, toppler->cell);
            for (int i = 0; i < stack.count && unit_at(stack, i) != toppler && spend(engine, 1);
                 i++)
                if (is(engine, unit_at(stack, i), W_TOPPLE) &&
                    !cannot_move(engine, unit_at(stack, i), unit_at(stack, i)->facing))
                    queue_mover(engine, unit_at(stack, i), unit_at(stack, i)->facing, NEVER_BENT,
                                1);
        }
    }
    run_wave(engine);
}
