/* Falling. */
#include "engine/words/create_destroy.h"
#include "engine/words/movement.h"
#include "engine/words/turn.h"

static bool is_grounded(WordEngine *engine, const Trip *trip)
{
    if (passage(engine, trip, NULL) != CLEAR)
        return true;
    if (!in_use(engine, W_GROUND) || passes_through(engine, trip))
        return false;
    EACH_OCCUPANT (other, engine, trip->to)
        if (is(engine, other, W_GROUND) && !ignores(engine, trip->unit, other))
            return true;
    return false;
}

static void break_weak_ahead(WordEngine *engine, const Trip *trip)
{
    if (passes_through(engine, trip))
        return;
    EACH_IN_CELL (other, engine->board, trip->to)
        if (is(engine, other, W_WEAK) && can_touch(engine, trip->unit, other))
            harm(engine, other, W_WEAK);
    remove_scheduled(engine);
}

/* Returns whether the unit moved at all. */
static bool fall(WordEngine *engine, Unit *unit, Dir pull)
{
    Dir dir = travel_dir(engine, unit, pull);
    int cells = 0;
    for (; unit->alive && !cannot_move(engine, unit, pull) && spend(engine, 3); cells++) {
        Trip trip = make_trip(engine, unit, straight_step(dir), dir);
        if (square_at(engine, unit->cell)->border || is_grounded(engine, &trip))
            break;
        if (cells > MAX_SIDE)
            abort_turn(engine, OUTCOME_LOOP);
        if (has_collision_rules(engine)) {
            engine->work->movement.newest = engine->board->serial;
            if (!collide(engine, &trip))
                return true;
            break_weak_ahead(engine, &trip);
        }
        game_move(engine->game, unit, trip.to);
        engine->game->beat++;
        if (square_at(engine, unit->cell)->border)
            engine->due |= AT(BORDER);
    }
    return cells > 0;
}

static void list_fallers(WordEngine *engine, MoverList *fallers)
{
    static const Dir ORDER[] = {DOWN, RIGHT, UP, LEFT};
    fallers->count = 0;
    for (int i = 0; i < 4; i++) {
        Word key = (Word)(W_FALLRIGHT + ORDER[i]);
        Word opposite = (Word)(W_FALLRIGHT + dir_opposite(ORDER[i]));
        if (!in_use(engine, key))
            continue;
        Units units = gather(engine, key);
        for (int j = 0; j < units.count; j++)
            if (times(engine, unit_at(units, j), key) >
                    times(engine, unit_at(units, j), opposite) &&
                ROOM_IN(engine, *fallers))
                fallers->at[fallers->count++] =
                    (Mover){.unit = unit_at(units, j), .dir = (uint8_t)ORDER[i]};
        if (times(engine, &engine->level, key) > times(engine, &engine->level, opposite))
            move_level(engine, ORDER[i], false);
    }
}

void drop_fallers(WordEngine *engine)
{
    MoverList *fallers = &engine->work->fallers;
    list_fallers(engine, fallers);
    begin_wave(engine);
    engine->work->movement.sweep = new_stamp(engine);
    engine->work->movement.carried = false;
    uint16_t first_beat = engine->game->beat, last_beat = first_beat;
    for (bool moving = true; moving && engine->budget;) {
        moving = false;
        for (int i = 0; i < fallers->count; i++) {
            /* They fall one after another, but are shown falling together. */
            engine->game->beat = first_beat;
            moving |= fall(engine, fallers->at[i].unit, fallers->at[i].dir);
            last_beat = engine->game->beat > last_beat ? engine->game->beat : last_beat;
        }
        first_beat = engine->game->beat = last_beat;
    }
}
