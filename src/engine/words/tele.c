/* TELE, TELES and GOTO. */
#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

static bool may_travel(World *world, const Unit *unit)
{
    return notes_on(world, unit)->sent != world->turn && !is_rooted(world, unit);
}

static void teleport(World *world, Unit *unit, Cell to)
{
    notes_on(world, unit)->sent = world->turn;
    game_move(world->game, unit, to);
}

/* Another pad of the same kind, by chance if there are several; NULL if there is none. */
static const Unit *other_pad(World *world, const Unit *pad, const Unit *passenger)
{
    Units *pads = &world->gathered;
    pads->count = 0;
    EACH_OF_KIND (other, world->board, object_kind(pad->noun))
        if (other != pad && spend(world, 1) && acts_on(world, other, W_TELE, W_TELES, passenger))
            add_unit(world, pads, other);
    if (pads->count < 2)
        return pads->count ? pads->at[0] : NULL;
    return pads->at[draw(world, (unsigned)pads->count)];
}

static void run_pad(World *world, const Rule *rule, Unit *pad)
{
    if (is_void(pad) || is_alone(world, pad) || about_to_die(world, pad))
        return;
    for (Unit *unit = square_at(world, pad->cell)->first, *next; unit; unit = next) {
        next = unit->above;
        if (unit->noun == pad->noun || !touches(world, rule, pad, unit) ||
            !may_travel(world, unit) || is(world, unit, W_STUBBORN))
            continue;
        const Unit *far = other_pad(world, pad, unit);
        if (far)
            teleport(world, unit, far->cell);
    }
}

/* The first of the nearest targets, which may be in the unit's own cell. */
static const Unit *nearest_goal(World *world, const Unit *unit)
{
    const Unit *best = NULL;
    int least = 0;
    EACH_RULE_ON (rule, world, unit, W_GOTO) {
        for (const Unit *other = first_named(world, rule->object); other && spend(world, 1);
             other = other->next) {
            int distance = board_distance(world->board, unit->cell, other->cell);
            if (other != unit && !(other->status & BROKEN) && (!best || distance < least)) {
                best = other;
                least = distance;
            }
        }
    }
    return best;
}

static void jump_to_goals(World *world)
{
    Units units = gather(world, W_GOTO);
    for (int i = 0; i < units.count; i++) {
        Unit *unit = units.at[i];
        const Unit *goal = nearest_goal(world, unit);
        if (goal && goal->cell != unit->cell && may_travel(world, unit))
            teleport(world, unit, goal->cell);
    }
}

static void run_pads(World *world, Word key)
{
    EACH_RULE (rule, world, key)
        EACH_SUBJECT (pad, world, rule)
            run_pad(world, rule, pad);
}

void teleport_units(World *world)
{
    run_pads(world, W_TELE);
    run_pads(world, W_TELES);
    jump_to_goals(world);
    world->game->beat++;
}
