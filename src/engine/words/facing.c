#include "engine/words/facing.h"

#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

/* The direction with the most rules. A tie goes to the first clockwise from `facing`. */
static unsigned ruled_facing(World *world, const Unit *unit, unsigned facing)
{
    unsigned best = facing;
    int most = 0;
    for (unsigned turns = 1; turns <= 4; turns++) {
        Dir dir = dir_turned(facing, 4 - turns);
        int count = times(world, unit, (Word)(W_RIGHT + dir));
        if (count > most) {
            most = count;
            best = dir;
        }
    }
    return best;
}

static unsigned turned_by_rules(World *world, const Unit *unit, unsigned facing)
{
    facing = ruled_facing(world, unit, facing);
    if (facing == NO_FACING)
        return facing;
    return dir_turned(facing,
                      (unsigned)(times(world, unit, W_DETURN) - times(world, unit, W_TURN)));
}

void face_by_rules(World *world, Unit *unit)
{
    if (!(traits_of(world, unit)->wakes & AT(FACE)) || is(world, unit, W_SLEEP))
        return;
    if (unit == &world->level) {
        Facts *facts = &world->game->facts;
        facts->level_facing = (uint8_t)turned_by_rules(world, unit, facts->level_facing);
    } else {
        board_face(world->board, unit, (Dir)turned_by_rules(world, unit, unit->facing));
    }
}

void turn_units(World *world)
{
    Stamp stamp = new_stamp(world);
    world->gathered.count = 0;
    for (Word key = W_RIGHT; key <= W_DETURN; key++)
        gather_more(world, key, stamp);
    for (int i = 0; i < world->gathered.count; i++)
        face_by_rules(world, world->gathered.at[i]);
    face_by_rules(world, &world->level);
}

typedef struct {
    const Unit *unit;
    int distance, rank;
    Dir dir;
} Quarry;

/* Among adjacent targets: the last one chosen, then ahead, left, right, behind. */
static int preference(const Unit *follower, const Unit *target, Dir dir)
{
    static const int BY_LEFT_TURNS[] = {3, 2, 0, 1};
    if (follower->followed && (uint16_t)target->serial == follower->followed)
        return 4;
    return BY_LEFT_TURNS[(dir - follower->facing) & 3];
}

static void consider(const World *world, const Unit *follower, const Unit *target, Quarry *best)
{
    int dx = square_at(world, target->cell)->x - square_at(world, follower->cell)->x;
    int dy = square_at(world, target->cell)->y - square_at(world, follower->cell)->y;
    Quarry quarry = {target, abs(dx) + abs(dy), 0, RIGHT};
    if (!quarry.distance || target->status & BROKEN ||
        (best->unit && quarry.distance > best->distance))
        return;
    if (abs(dx) > abs(dy))
        quarry.dir = dx > 0 ? RIGHT : LEFT;
    else
        quarry.dir = dy > 0 ? DOWN : UP;
    if (quarry.distance == 1)
        quarry.rank = preference(follower, target, quarry.dir);
    if (!best->unit || quarry.distance < best->distance || quarry.rank >= best->rank)
        *best = quarry;
}

static Quarry find_quarry(World *world, const Unit *follower)
{
    Quarry best = {0};
    EACH_RULE_ON (rule, world, follower, W_FOLLOW)
        for (const Unit *target = first_named(world, rule->object); target && spend(world, 1);
             target = target->next)
            consider(world, follower, target, &best);
    return best;
}

void face_targets(World *world)
{
    Units followers = gather(world, W_FOLLOW);
    for (int i = 0; i < followers.count; i++) {
        Unit *unit = followers.at[i];
        Quarry quarry = is(world, unit, W_SLEEP) ? (Quarry){0} : find_quarry(world, unit);
        if (!quarry.unit)
            continue;
        uint16_t followed = quarry.distance == 1 ? (uint16_t)quarry.unit->serial : 0;
        if (unit->followed != followed) {
            board_touch(world->board, unit);
            unit->followed = followed;
        }
        board_face(world->board, unit, quarry.dir);
    }
}

void face_at_start(World *world)
{
    Facts *facts = &world->game->facts;
    facts->level_facing = (uint8_t)ruled_facing(world, &world->level, facts->level_facing);
    face_targets(world);
}

unsigned facing_of(World *world, const Unit *unit)
{
    if (unit == &world->level)
        return world->game->facts.level_facing;
    if (!is_void(unit))
        return unit->facing;
    Quarry quarry = find_quarry(world, unit);
    return turned_by_rules(world, unit, quarry.unit ? quarry.dir : NO_FACING);
}

Dir some_facing(World *world, const Unit *unit)
{
    unsigned facing = facing_of(world, unit);
    return (Dir)(facing == NO_FACING ? draw(world, 4) : facing);
}

void steer_riders(World *world)
{
    EACH_RULE (rule, world, W_SHIFT) {
        EACH_SUBJECT (belt, world, rule) {
            if (is_void(belt) || is_alone(world, belt) || is(world, belt, W_SLEEP) ||
                about_to_die(world, belt))
                continue;
            EACH_IN_CELL (rider, world->board, belt->cell)
                if (touches(world, rule, belt, rider)) {
                    board_touch(world->board, rider); /* a turn spent on a belt always counts */
                    face_move(world, rider, belt->facing);
                }
        }
    }
}
