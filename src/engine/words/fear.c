/* The wave of FEAR, WANT and HATES. */
#include "engine/words/facing.h"
#include "engine/words/movement.h"
#include "engine/words/turn.h"

/* For each side of a unit, how many of its rules are matched there. */
typedef struct {
    int sides[4];
    int most, tied; /* the highest count, and how many sides have it */
} SideCounts;

/* To FEAR, the border is as EMPTY as any bare cell. */
static bool holds_object(const WordEngine *engine, Cell cell, const Rule *rule)
{
    const Square *square = square_at(engine, cell);
    if (rule->object == W_EMPTY)
        return !square->first && (rule->verb == W_FEAR || !square->border);
    EACH_IN_CELL (unit, engine->board, cell)
        if (unit->noun == rule->object && !(unit->status & BROKEN))
            return true;
    return false;
}

static SideCounts count_sides(WordEngine *engine, const Unit *unit, Word verb)
{
    SideCounts sides_matched = {0};
    EACH_RULE_ON (rule, engine, unit, verb)
        for (Dir dir = RIGHT; dir <= DOWN && spend(engine, 1); dir++)
            sides_matched.sides[dir] +=
                holds_object(engine, neighbour(engine, unit->cell, dir), rule);
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        if (sides_matched.sides[dir] > sides_matched.most)
            sides_matched.most = sides_matched.sides[dir];
    for (Dir dir = RIGHT; dir <= DOWN; dir++)
        sides_matched.tied += sides_matched.sides[dir] == sides_matched.most;
    return sides_matched;
}

/* Ahead, right, left, behind. */
static const unsigned LEFT_TURNS[] = {0, 3, 1, 2};

static unsigned flee_direction(WordEngine *engine, Unit *unit, const SideCounts *fears, Dir facing)
{
    if (fears->tied == 1) {
        for (unsigned turns = 1;; turns += 3)
            if (fears->sides[dir_turned(facing, turns)])
                return dir_opposite(dir_turned(facing, turns));
    }
    for (int i = 0; i < 4; i++) {
        Dir dir = dir_turned(facing, LEFT_TURNS[i]);
        Trip trip = make_trip(engine, unit, straight_step(dir), dir);
        if (!(fears->most == 1 && fears->sides[dir]) && can_go(engine, &trip))
            return dir;
    }
    return NO_FACING;
}

static unsigned approach_direction(const SideCounts *wants, Dir facing)
{
    int i = 0;
    while (wants->sides[dir_turned(facing, LEFT_TURNS[i])] != wants->most)
        i++;
    return dir_turned(facing, LEFT_TURNS[i]);
}

static void queue_by_neighbours(WordEngine *engine, Word verb)
{
    Stamp visits = begin_visits(engine);
    EACH_RULE (rule, engine, verb) {
        EACH_SUBJECT (unit, engine, rule) {
            if (was_visited(engine, unit, visits) || is(engine, unit, W_SLEEP) ||
                is_queued(engine, unit))
                continue;
            visit(engine, unit, visits);
            SideCounts sides_matched = count_sides(engine, unit, verb);
            if (!sides_matched.most)
                continue;
            Dir facing = facing_of(engine, unit) & 3;
            unsigned dir = verb == W_FEAR ? flee_direction(engine, unit, &sides_matched, facing)
                                          : approach_direction(&sides_matched, facing);
            if (dir == NO_FACING)
                continue;
            face_move(engine, unit, (Dir)dir);
            if (!cannot_move(engine, unit, (Dir)dir))
                queue_mover(engine, unit, (Dir)dir, NEVER_BENT,
                            verb == W_FEAR ? sides_matched.most : 1);
        }
    }
}

static void queue_haters(WordEngine *engine)
{
    EACH_RULE (rule, engine, W_HATES)
        EACH_SUBJECT (unit, engine, rule)
            EACH_IN_CELL (other, engine->board, unit->cell)
                if (other != unit && spend(engine, 1) && aims_at(rule, other) &&
                    !cannot_move(engine, unit, unit->facing))
                    queue_mover(engine, unit, unit->facing, NEVER_BENT, 1);
}

void move_by_neighbours(WordEngine *engine)
{
    begin_wave(engine);
    engine->work->movement.carried = false;
    queue_by_neighbours(engine, W_FEAR);
    queue_by_neighbours(engine, W_WANT);
    queue_haters(engine);
    run_wave(engine);
}
