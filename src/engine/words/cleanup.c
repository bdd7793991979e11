/* Removes the units that are on the border, or over the stack cap. */
#include "engine/words/create_destroy.h"
#include "engine/words/turn.h"

void clear_border(WordEngine *engine)
{
    Board *board = engine->board;
    for (int i = 0; i < board->change_count; i++) {
        Unit *unit = board_unit(board, board->changes[i].slot);
        if (square_at(engine, unit->cell)->border)
            erase(engine, unit, W_PHANTOM);
    }
}

bool is_overfull(const WordEngine *engine, Cell cell)
{
    int count = 0;
    EACH_IN_CELL (unit, engine->board, cell)
        if (++count > STACK_CAP)
            return true;
    return false;
}

static void cap_cell(WordEngine *engine, Cell cell, Stamp visits)
{
    const Unit *first = square_at(engine, cell)->first;
    if (!is_overfull(engine, cell) || !visit(engine, first, visits))
        return;
    uint8_t counts[MAX_KINDS] = {0};
    EACH_IN_CELL (unit, engine->board, cell) {
        if (counts[unit->kind] < STACK_CAP)
            counts[unit->kind]++;
        else
            erase(engine, unit, W_NONE);
    }
}

void cap_stacks(WordEngine *engine)
{
    Board *board = engine->board;
    Stamp visits = begin_visits(engine);
    for (int i = 0, count = board->change_count; i < count; i++)
        cap_cell(engine, board_unit(board, board->changes[i].slot)->cell, visits);
    if (engine->overfull && engine->game->facts.turns == 0)
        EACH_UNIT (unit, board)
            cap_cell(engine, unit->cell, visits);
}
