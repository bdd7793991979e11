/* The wave of FEAR, WANT and HATES. */
#include "engine/words/facing.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

/* How strongly a unit feels about each side: the number of its rules that are matched there. */
typedef struct {
    int sides[4];
    int most, tied; /* the strongest feeling, and on how many sides */
} Feelings;

/* To FEAR, the border is as EMPTY as any bare cell. */
static bool holds_object(const World *world, Cell cell, const Rule *rule)
{
    const Square *square = square_at(world, cell);
    if (rule->object == W_EMPTY)
        return !square->first && (rule->verb == W_FEAR || !square->border);
    EACH_IN_CELL (unit, world->board, cell)
        if (unit->noun == rule->object && !(unit->status & BROKEN))
            return true;
    return false;
}

static Feelings feel(World *world, const Unit *unit, Word verb)
{
    Feelings feelings = {0};
    EACH_RULE_ON (rule, world, unit, verb)
        for (Dir dir = RIGHT; dir <= DOWN && spend(world, 1); dir++)
            feelings.sides[dir] += holds_object(world, neighbour(world, unit->cell, dir), rule);
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        if (feelings.sides[dir] > feelings.most)
            feelings.most = feelings.sides[dir];
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        feelings.tied += feelings.sides[dir] == feelings.most;
    return feelings;
}

/* Ahead, right, left, behind. */
static const unsigned LEFT_TURNS[] = {0, 3, 1, 2};

static unsigned way_out(World *world, Unit *unit, const Feelings *fears, Dir facing)
{
    if (fears->tied == 1) {
        for (unsigned turns = 1;; turns += 3)
            if (fears->sides[dir_turned(facing, turns)])
                return dir_opposite(dir_turned(facing, turns));
    }
    for (int i = 0; i < 4; i++) {
        Dir dir = dir_turned(facing, LEFT_TURNS[i]);
        Trip trip = make_trip(world, unit, straight_step(dir), dir);
        if (!(fears->most == 1 && fears->sides[dir]) && can_go(world, &trip))
            return dir;
    }
    return NO_FACING;
}

static unsigned way_in(const Feelings *wants, Dir facing)
{
    int i = 0;
    while (wants->sides[dir_turned(facing, LEFT_TURNS[i])] != wants->most)
        i++;
    return dir_turned(facing, LEFT_TURNS[i]);
}

static void enlist_moved(World *world, Word verb)
{
    Stamp stamp = new_stamp(world);
    EACH_RULE (rule, world, verb) {
        EACH_SUBJECT (unit, world, rule) {
            if (notes_on(world, unit)->sent == stamp || is(world, unit, W_SLEEP) ||
                is_queued(world, unit))
                continue;
            notes_on(world, unit)->sent = stamp;
            Feelings feelings = feel(world, unit, verb);
            if (!feelings.most)
                continue;
            Dir facing = facing_of(world, unit) & 3;
            unsigned dir = verb == W_FEAR ? way_out(world, unit, &feelings, facing)
                                          : way_in(&feelings, facing);
            if (dir == NO_FACING)
                continue;
            face_move(world, unit, (Dir)dir);
            if (!is_stuck(world, unit, (Dir)dir))
                enlist(world, unit, (Dir)dir, SOBER, verb == W_FEAR ? feelings.most : 1);
        }
    }
}

static void enlist_haters(World *world)
{
    EACH_RULE (rule, world, W_HATES)
        EACH_SUBJECT (unit, world, rule)
            EACH_IN_CELL (other, world->board, unit->cell)
                if (other != unit && spend(world, 1) && aims_at(rule, other) &&
                    !is_stuck(world, unit, unit->facing))
                    enlist(world, unit, unit->facing, SOBER, 1);
}

void move_fearful(World *world)
{
    begin_wave(world);
    world->traffic.carried = false;
    enlist_moved(world, W_FEAR);
    enlist_moved(world, W_WANT);
    enlist_haters(world);
    run_wave(world);
}
