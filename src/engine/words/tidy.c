/* Units that vanish for being where they cannot be. */
#include "engine/words/fate.h"
#include "engine/words/turn.h"

void clear_border(World *world)
{
    Board *board = world->board;
    for (int i = 0; i < board->change_count; i++) {
        Unit *unit = &board->units[board->changes[i].slot];
        if (square_at(world, unit->cell)->border)
            erase(world, unit, W_PHANTOM);
    }
}

bool is_overfull(const World *world, Cell cell)
{
    int count = 0;
    EACH_IN_CELL (unit, world->board, cell)
        if (++count > STACK_CAP)
            return true;
    return false;
}

static void cap_cell(World *world, Cell cell, Stamp stamp)
{
    const Unit *first = square_at(world, cell)->first;
    if (!is_overfull(world, cell) || notes_on(world, first)->picked == stamp)
        return;
    notes_on(world, first)->picked = stamp;
    uint8_t counts[MAX_KINDS] = {0};
    EACH_IN_CELL (unit, world->board, cell) {
        if (counts[unit->kind] < STACK_CAP)
            counts[unit->kind]++;
        else
            erase(world, unit, W_NONE);
    }
}

void cap_stacks(World *world)
{
    Board *board = world->board;
    Stamp stamp = new_stamp(world);
    for (int i = 0, count = board->change_count; i < count; i++)
        cap_cell(world, board->units[board->changes[i].slot].cell, stamp);
    if (world->overfull && world->game->facts.turns == 0)
        EACH_UNIT (unit, board)
            cap_cell(world, unit->cell, stamp);
}
