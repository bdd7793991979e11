/* Steps that lead to steps: COPY and SIDEKICK on a promise; ZOOM, SLIDE and LAUNCH on landing. */
#include "engine/words/facing.h"
#include "engine/words/traffic.h"

static void start_copies(World *world, const Unit *model, Dir dir)
{
    EACH_RULE (rule, world, W_COPY) {
        if (rule->object != model->noun)
            continue;
        EACH_SUBJECT (unit, world, rule) {
            if (is_queued(world, unit) || !is_awake(world, unit) || is_stuck(world, unit, dir))
                continue;
            face_move(world, unit, dir);
            enlist(world, unit, dir, 0, 1);
        }
    }
}

static void recruit_sidekicks(World *world, const Unit *leader, Dir dir)
{
    for (unsigned side = 1; side <= 3 && !is(world, leader, W_LAZY); side += 2)
        EACH_IN_CELL (unit, world->board, neighbour(world, leader->cell, dir_turned(dir, side)))
            if (acts_on(world, unit, W_SIDEKICK, W_SIDEKICKS, leader) &&
                !resists(world, unit, dir) && !latest_promise(world, unit) &&
                notes_on(world, unit)->stepping != world->traffic.sweep)
                join_round(world, unit, dir);
}

void echo_step(World *world, const Trip *trip)
{
    start_copies(world, trip->unit, trip->step.dir);
    recruit_sidekicks(world, trip->unit, trip->step.dir);
}

/* The first thing under the unit that has the property, or its verb for this unit. A unit alone
 * in its cell has just entered an empty one. */
static const Unit *ground_with(World *world, const Unit *unit, Word property, Word verb)
{
    if (!in_use(world, property) && !in_use(world, verb))
        return NULL;
    Units cell = gather_cell(world, unit->cell);
    if (cell.count == 1)
        cell.at[0] = void_at(world, unit->cell);
    for (int i = 0; i < cell.count; i++) {
        const Unit *ground = cell.at[i];
        if (ground != unit && acts_on(world, ground, property, verb, unit) &&
            same_height(world, unit, ground))
            return ground;
    }
    return NULL;
}

void coast(World *world, Unit *unit, Dir travel)
{
    if (square_at(world, unit->cell)->border)
        return;
    bool yielding = !is(world, unit, W_STUBBORN);
    const Unit *pad = yielding ? ground_with(world, unit, W_LAUNCH, W_LAUNCHES) : NULL;
    Dir onward = travel_dir(world, unit, travel); /* so that REVERSE gives `travel` again */
    if (pad && !is_stuck(world, unit, unit->facing)) {
        Dir dir = some_facing(world, pad);
        face_move(world, unit, dir);
        enlist(world, unit, dir, CARRIED, 1);
    } else if (is_stuck(world, unit, onward)) {
        return;
    } else if (yielding && ground_with(world, unit, W_SLIDE, W_SLIDES)) {
        enlist(world, unit, onward, SIDLES, 1);
    } else if (is(world, unit, W_ZOOM)) {
        enlist(world, unit, onward, SIDLES | SOBER, 1);
    }
}
