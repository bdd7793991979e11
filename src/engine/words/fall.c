/* Falling. */
#include "engine/words/fate.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

static bool is_grounded(World *world, const Trip *trip)
{
    if (passage(world, trip, NULL) != CLEAR)
        return true;
    if (!in_use(world, W_GROUND) || passes_through(world, trip))
        return false;
    EACH_OCCUPANT (other, world, trip->to)
        if (is(world, other, W_GROUND))
            return true;
    return false;
}

static void smash(World *world, const Trip *trip)
{
    if (passes_through(world, trip))
        return;
    EACH_IN_CELL (other, world->board, trip->to)
        if (is(world, other, W_WEAK) && same_height(world, trip->unit, other))
            harm(world, other, W_WEAK);
    reap(world);
}

/* Returns whether the unit moved at all. */
static bool fall(World *world, Unit *unit, Dir pull)
{
    Dir dir = travel_dir(world, unit, pull);
    int cells = 0;
    for (; unit->alive && !is_stuck(world, unit, pull) && spend(world, 3); cells++) {
        Trip trip = make_trip(world, unit, straight_step(dir), dir);
        if (square_at(world, unit->cell)->border || is_grounded(world, &trip))
            break;
        if (cells > MAX_SIDE)
            condemn(world, OUTCOME_LOOP);
        if (world->book.wakes & COLLIDES) {
            world->traffic.newest = world->board->serial;
            if (!collide(world, &trip))
                return true;
            smash(world, &trip);
        }
        game_move(world->game, unit, trip.to);
        world->game->beat++;
        if (square_at(world, unit->cell)->border)
            world->due |= AT(BORDER);
    }
    return cells > 0;
}

/* The movers' queue is idle between waves, and serves as the list of fallers. */
static int list_fallers(World *world, Mover *fallers)
{
    static const Dir ORDER[] = {DOWN, RIGHT, UP, LEFT};
    int count = 0;
    for (int i = 0; i < 4; i++) {
        Word key = (Word)(W_FALLRIGHT + ORDER[i]);
        Word opposite = (Word)(W_FALLRIGHT + dir_opposite(ORDER[i]));
        if (!in_use(world, key))
            continue;
        Units units = gather(world, key);
        for (int j = 0; j < units.count; j++)
            if (times(world, units.at[j], key) > times(world, units.at[j], opposite) &&
                fits(world, count, world->room))
                fallers[count++] = (Mover){.unit = units.at[j], .dir = (uint8_t)ORDER[i]};
        if (times(world, &world->level, key) > times(world, &world->level, opposite))
            move_level(world, ORDER[i], false);
    }
    return count;
}

void drop_fallers(World *world)
{
    Mover *fallers = world->traffic.queue;
    int count = list_fallers(world, fallers);
    begin_wave(world);
    world->traffic.sweep = new_stamp(world);
    world->traffic.carried = false;
    uint16_t first_beat = world->game->beat, last_beat = first_beat;
    for (bool moving = true; moving && world->fuel;) {
        moving = false;
        for (int i = 0; i < count; i++) {
            /* They fall one after another, but are shown falling together. */
            world->game->beat = first_beat;
            moving |= fall(world, fallers[i].unit, fallers[i].dir);
            last_beat = world->game->beat > last_beat ? world->game->beat : last_beat;
        }
        first_beat = world->game->beat = last_beat;
    }
}
