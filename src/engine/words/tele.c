/* TELE, TELES and GOTO. */
#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

static bool may_travel(World *world, const Unit *unit)
{
    return notes_on(world, unit)->sent != world->turn && !is_rooted(world, unit);
}

static void send(World *world, Unit *unit, Cell to)
{
    notes_on(world, unit)->sent = world->turn;
    game_move(world->game, unit, to);
}

static bool serves(World *world, const Unit *pad, const Unit *passenger)
{
    return is(world, pad, W_TELE) || does(world, pad, W_TELES, passenger->noun);
}

/* Another pad of the same kind, by chance if there are several; NULL if there is none. */
static const Unit *other_pad(World *world, const Unit *pad, const Unit *passenger)
{
    Units *pads = &world->gathered;
    pads->count = 0;
    EACH_OF_KIND (other, world->board, object_kind(pad->noun))
        if (other != pad && spend(world, 1) && serves(world, other, passenger))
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
        const Unit *exit = other_pad(world, pad, unit);
        if (exit)
            send(world, unit, exit->cell);
    }
}

/* The oldest of the nearest, which may be in the unit's own cell. */
static const Unit *nearest(World *world, const Unit *unit, Word noun)
{
    const Square *here = square_at(world, unit->cell);
    const Unit *best = NULL;
    int least = 0;
    for (const Unit *other = first_named(world, noun); other && spend(world, 1);
         other = other->next) {
        const Square *there = square_at(world, other->cell);
        int distance = abs(there->x - here->x) + abs(there->y - here->y);
        if (other != unit && (!best || distance < least)) {
            best = other;
            least = distance;
        }
    }
    return best;
}

void teleport_units(World *world)
{
    for (int i = 0; i < 2; i++)
        EACH_RULE (rule, world, i ? W_TELES : W_TELE)
            EACH_SUBJECT (pad, world, rule)
                run_pad(world, rule, pad);
    EACH_RULE (rule, world, W_GOTO) {
        EACH_SUBJECT (unit, world, rule) {
            const Unit *goal = is_void(unit) ? NULL : nearest(world, unit, rule->object);
            if (goal && goal->cell != unit->cell && may_travel(world, unit))
                send(world, unit, goal->cell);
        }
    }
    world->game->beat++;
}
