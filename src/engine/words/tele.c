/* TELE, TELES and GOTO. */
#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

static bool may_travel(WordEngine *engine, const Unit *unit)
{
    return scratch_of(engine, unit)->sent != engine->turn && !is_immovable(engine, unit);
}

static void teleport(WordEngine *engine, Unit *unit, Cell to)
{
    scratch_of(engine, unit)->sent = engine->turn;
    game_move(engine->game, unit, to);
}

/* Another pad of the same kind, by chance if there are several; NULL if there is none. */
static const Unit *other_pad(WordEngine *engine, const Unit *pad, const Unit *passenger)
{
    UnitBuffer *pads = emptied(&engine->work->pads);
    EACH_OF_KIND (other, engine->board, object_kind(pad->noun))
        if (other != pad && spend(engine, 1) && acts_on(engine, other, W_TELE, W_TELES, passenger))
            add_unit(engine, pads, other);
    if (pads->count < 2)
        return pads->count ? pads->at[0] : NULL;
    return pads->at[draw(engine, (unsigned)pads->count)];
}

static void run_pad(WordEngine *engine, const Rule *rule, Unit *pad)
{
    if (about_to_die(engine, pad))
        return;
    for (Unit *unit = square_at(engine, pad->cell)->first, *next; unit; unit = next) {
        next = unit->above;
        if (unit->noun == pad->noun || !touches(engine, rule, pad, unit) ||
            !may_travel(engine, unit) || is(engine, unit, W_STUBBORN))
            continue;
        const Unit *far = other_pad(engine, pad, unit);
        if (far)
            teleport(engine, unit, far->cell);
    }
}

/* The first of the nearest targets, which may be in the unit's own cell. */
static const Unit *nearest_goal(WordEngine *engine, const Unit *unit)
{
    const Unit *best = NULL;
    int least = 0;
    EACH_RULE_ON (rule, engine, unit, W_GOTO) {
        for (const Unit *other = first_named(engine, rule->object); other && spend(engine, 1);
             other = other->next) {
            int distance = board_distance(engine->board, unit->cell, other->cell);
            if (other != unit && !(other->status & BROKEN) && (!best || distance < least)) {
                best = other;
                least = distance;
            }
        }
    }
    return best;
}

static void jump_to_goals(WordEngine *engine)
{
    Units units = gather(engine, W_GOTO);
    for (int i = 0; i < units.count; i++) {
        Unit *unit = unit_at(units, i);
        const Unit *goal = nearest_goal(engine, unit);
        if (goal && goal->cell != unit->cell && may_travel(engine, unit))
            teleport(engine, unit, goal->cell);
    }
}

static void run_pads(WordEngine *engine, Word key)
{
    EACH_RULE (rule, engine, key)
        EACH_ACCOMPANIED_SUBJECT (pad, engine, rule)
            run_pad(engine, rule, pad);
}

void teleport_units(WordEngine *engine)
{
    run_pads(engine, W_TELE);
    run_pads(engine, W_TELES);
    jump_to_goals(engine);
    engine->game->beat++;
}
