/* Steps that lead to steps: COPY and SIDEKICK on a promise; ZOOM, SLIDE and LAUNCH on landing. */
#include "engine/words/facing.h"
#include "engine/words/movement.h"

static void start_copies(WordEngine *engine, const Unit *model, Dir dir)
{
    EACH_RULE (rule, engine, W_COPY) {
        if (rule->object != model->noun)
            continue;
        EACH_SUBJECT (unit, engine, rule) {
            if (is_queued(engine, unit) || !takes_own_steps(engine, unit) ||
                cannot_move(engine, unit, dir))
                continue;
            face_move(engine, unit, dir);
            queue_mover(engine, unit, dir, 0, 1);
        }
    }
}

static void recruit_sidekicks(WordEngine *engine, const Unit *leader, Dir dir)
{
    for (unsigned side = 1; side <= 3 && !is(engine, leader, W_LAZY); side += 2)
        EACH_IN_CELL (unit, engine->board, neighbour(engine, leader->cell, dir_turned(dir, side)))
            if (acts_on(engine, unit, W_SIDEKICK, W_SIDEKICKS, leader) &&
                !resists(engine, unit, dir) && !latest_promise(engine, unit) &&
                scratch_of(engine, unit)->stepping != engine->work->movement.sweep)
                join_round(engine, unit, dir);
}

void trigger_followers(WordEngine *engine, const Trip *trip)
{
    start_copies(engine, trip->unit, trip->step.dir);
    recruit_sidekicks(engine, trip->unit, trip->step.dir);
}

/* The first thing under the unit that has the property, or its verb for this unit. A unit alone
 * in its cell has just entered an empty one. */
static const Unit *ground_with(WordEngine *engine, const Unit *unit, Word property, Word verb)
{
    if (!in_use(engine, property) && !in_use(engine, verb))
        return NULL;
    Units cell = gather_cell(engine, unit->cell);
    bool on_empty = cell.count == 1 && engine->book.names_empty;
    for (int i = 0; i < cell.count; i++) {
        const Unit *ground = on_empty ? empty_cell_at(engine, unit->cell) : unit_at(cell, i);
        if (ground != unit && acts_on(engine, ground, property, verb, unit) &&
            can_touch(engine, unit, ground))
            return ground;
    }
    return NULL;
}

void continue_step(WordEngine *engine, Unit *unit, Dir travel)
{
    if (square_at(engine, unit->cell)->border)
        return;
    bool yielding = !is(engine, unit, W_STUBBORN);
    const Unit *pad = yielding ? ground_with(engine, unit, W_LAUNCH, W_LAUNCHES) : NULL;
    Dir onward = travel_dir(engine, unit, travel); /* so that REVERSE gives `travel` again */
    if (pad && !cannot_move(engine, unit, unit->facing)) {
        Dir dir = some_facing(engine, pad);
        face_move(engine, unit, dir);
        queue_mover(engine, unit, dir, CARRIED, 1);
    } else if (cannot_move(engine, unit, onward)) {
        return;
    } else if (yielding && ground_with(engine, unit, W_SLIDE, W_SLIDES)) {
        queue_mover(engine, unit, onward, IGNORES_FACING, 1);
    } else if (is(engine, unit, W_ZOOM)) {
        queue_mover(engine, unit, onward, IGNORES_FACING | NEVER_BENT, 1);
    }
}
