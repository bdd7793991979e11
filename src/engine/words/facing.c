#include "engine/words/facing.h"

#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

/* The direction with the most rules. A tie goes to the first clockwise from `facing`. */
static unsigned ruled_facing(WordEngine *engine, const Unit *unit, unsigned facing)
{
    unsigned best = facing;
    int most = 0;
    for (unsigned turns = 1; turns <= 4; turns++) {
        Dir dir = dir_turned(facing, 4 - turns);
        int count = times(engine, unit, (Word)(W_RIGHT + dir));
        if (count > most) {
            most = count;
            best = dir;
        }
    }
    return best;
}

static inline unsigned turned_by_rules(WordEngine *engine, const Unit *unit, unsigned facing)
{
    facing = ruled_facing(engine, unit, facing);
    if (facing == NO_FACING)
        return facing;
    return dir_turned(facing,
                      (unsigned)(times(engine, unit, W_DETURN) - times(engine, unit, W_TURN)));
}

static bool has_facing_rules(const NounRules *noun_rules)
{
    return noun_rules->wakes & AT(FACE);
}

void face_by_rules(WordEngine *engine, Unit *unit)
{
    if (!has_facing_rules(noun_rules_of(engine, unit)) || is(engine, unit, W_SLEEP))
        return;
    if (unit == &engine->level) {
        Facts *facts = &engine->game->facts;
        facts->level_facing = (uint8_t)turned_by_rules(engine, unit, facts->level_facing);
    } else {
        board_face(engine->board, unit, (Dir)turned_by_rules(engine, unit, unit->facing));
    }
}

void turn_units(WordEngine *engine)
{
    Units units = gather_range(engine, W_RIGHT, W_DETURN);
    for (int i = 0; i < units.count; i++)
        face_by_rules(engine, unit_at(units, i));
    face_by_rules(engine, &engine->level);
}

typedef struct {
    const Unit *unit;
    int distance, rank;
    Dir dir;
} FollowTarget;

/* Among adjacent targets: the last one chosen, then ahead, left, right, behind. */
static int preference(const Unit *follower, const Unit *target, Dir dir)
{
    static const int BY_LEFT_TURNS[] = {3, 2, 0, 1};
    if (follower->followed && (uint16_t)target->serial == follower->followed)
        return 4;
    return BY_LEFT_TURNS[(dir - follower->facing) & 3];
}

static void consider(const WordEngine *engine, const Unit *follower, const Unit *target,
                     FollowTarget *best)
{
    int dx = square_at(engine, target->cell)->x - square_at(engine, follower->cell)->x;
    int dy = square_at(engine, target->cell)->y - square_at(engine, follower->cell)->y;
    FollowTarget found = {target, abs(dx) + abs(dy), 0, RIGHT};
    if (!found.distance || target->status & BROKEN ||
        (best->unit && found.distance > best->distance))
        return;
    if (abs(dx) > abs(dy))
        found.dir = dx > 0 ? RIGHT : LEFT;
    else
        found.dir = dy > 0 ? DOWN : UP;
    if (found.distance == 1)
        found.rank = preference(follower, target, found.dir);
    if (!best->unit || found.distance < best->distance || found.rank >= best->rank)
        *best = found;
}

static FollowTarget find_follow_target(WordEngine *engine, const Unit *follower)
{
    FollowTarget best = {0};
    EACH_RULE_ON (rule, engine, follower, W_FOLLOW)
        for (const Unit *target = first_named(engine, rule->object); target && spend(engine, 1);
             target = target->next)
            consider(engine, follower, target, &best);
    return best;
}

void face_targets(WordEngine *engine)
{
    Units followers = gather(engine, W_FOLLOW);
    for (int i = 0; i < followers.count; i++) {
        Unit *unit = unit_at(followers, i);
        FollowTarget target =
            is(engine, unit, W_SLEEP) ? (FollowTarget){0} : find_follow_target(engine, unit);
        if (!target.unit)
            continue;
        uint16_t followed = target.distance == 1 ? (uint16_t)target.unit->serial : 0;
        if (unit->followed != followed) {
            board_touch(engine->board, unit);
            unit->followed = followed;
        }
        board_face(engine->board, unit, target.dir);
    }
}

void face_at_start(WordEngine *engine)
{
    Facts *facts = &engine->game->facts;
    facts->level_facing = (uint8_t)ruled_facing(engine, &engine->level, facts->level_facing);
    face_targets(engine);
}

unsigned facing_of(WordEngine *engine, const Unit *unit)
{
    if (unit == &engine->level)
        return engine->game->facts.level_facing;
    if (!is_empty_cell(unit))
        return unit->facing;
    FollowTarget target = find_follow_target(engine, unit);
    return turned_by_rules(engine, unit, target.unit ? target.dir : NO_FACING);
}

Dir some_facing(WordEngine *engine, const Unit *unit)
{
    unsigned facing = facing_of(engine, unit);
    return (Dir)(facing == NO_FACING ? draw(engine, 4) : facing);
}

void steer_riders(WordEngine *engine)
{
    EACH_RULE (rule, engine, W_SHIFT) {
        EACH_ACCOMPANIED_SUBJECT (belt, engine, rule) {
            if (is(engine, belt, W_SLEEP) || about_to_die(engine, belt))
                continue;
            EACH_IN_CELL (rider, engine->board, belt->cell)
                if (touches(engine, rule, belt, rider)) {
                    board_touch(engine->board, rider); /* a turn spent on a belt always counts */
                    face_move(engine, rider, belt->facing);
                }
        }
    }
}
