/* The groups of Win tiles, and the search for their copies. */
#include <stdlib.h>

#include "engine/kitchen/kitchen.h"

/* Fills `cells` with the group around `first`, marking each as taken. */
static Pattern gather(const Kitchen *kitchen, const Board *board, Cell first, Cell *cells,
                      bool *taken)
{
    const Square *corner = &board->squares[first];
    Pattern pattern = {.cells = cells, .size = 1, .left = corner->x, .top = corner->y};
    cells[0] = first;
    taken[first] = true;
    for (int i = 0; i < pattern.size; i++) {
        if (board->squares[cells[i]].x < pattern.left)
            pattern.left = board->squares[cells[i]].x;
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            Cell next = cells[i] + board->step[dir];
            if (kitchen->ground[next] & GROUND_WIN && !taken[next]) {
                taken[next] = true;
                cells[pattern.size++] = next;
            }
        }
    }
    return pattern;
}

bool patterns_find(Kitchen *kitchen, const Board *board)
{
    size_t tiles = (size_t)board->by_noun[N_FLOOR_WIN].count;
    Cell end = board_cell(board, 0, board->height);
    kitchen->win_cells = calloc(tiles + 1, sizeof(Cell));
    kitchen->patterns = calloc(tiles + 1, sizeof(Pattern));
    bool *taken = calloc((size_t)end, sizeof(bool));
    bool allocated = kitchen->win_cells && kitchen->patterns && taken;

    Cell *cells = kitchen->win_cells;
    for (Cell cell = 0; allocated && cell < end; cell++) {
        if (kitchen->ground[cell] & GROUND_WIN && !taken[cell]) {
            Pattern pattern = gather(kitchen, board, cell, cells, taken);
            kitchen->patterns[kitchen->pattern_count++] = pattern;
            cells += pattern.size;
        }
    }
    free(taken);
    return allocated;
}

static bool alike(const Unit *a, const Unit *b)
{
    return a && b && a->kind == b->kind && a->marks == b->marks;
}

/* The cells are listed outwards from the first, so a copy that would leave the board is refused at
 * the border, before any cell beyond it is looked at. */
static bool copied_at(const Kitchen *kitchen, const Board *board, const Pattern *pattern,
                      Cell offset)
{
    Cell first = pattern->cells[0] + offset;
    if (first < 0 || first >= board_cell(board, 0, board->height))
        return false;
    for (int i = 0; i < pattern->size; i++) {
        Cell model = pattern->cells[i];
        if (kitchen->ground[model + offset] & GROUND_WIN ||
            !alike(kitchen_object(board, model), kitchen_object(board, model + offset)))
            return false;
    }
    return true;
}

static bool copied_anywhere(const Kitchen *kitchen, const Board *board, const Pattern *pattern)
{
    const Unit *model = kitchen_object(board, pattern->cells[0]);
    if (model)
        EACH_OF_KIND (unit, board, model->kind)
            if (copied_at(kitchen, board, pattern, unit->cell - model->cell))
                return true;
    return false;
}

/* Whether a change to `unit` has completed a copy, as a part of it or of its model. */
static bool copied_with(const Kitchen *kitchen, const Board *board, const Pattern *pattern,
                        const Unit *unit)
{
    for (int i = 0; i < pattern->size; i++) {
        Cell cell = pattern->cells[i];
        if (cell == unit->cell)
            return copied_anywhere(kitchen, board, pattern);
        if (alike(unit, kitchen_object(board, cell)) &&
            copied_at(kitchen, board, pattern, unit->cell - cell))
            return true;
    }
    return false;
}

bool patterns_made(const Kitchen *kitchen, const Board *board)
{
    for (int p = 0; p < kitchen->pattern_count; p++) {
        const Pattern *pattern = &kitchen->patterns[p];
        if (kitchen->unsearched && copied_anywhere(kitchen, board, pattern))
            return true;
        for (int i = 0; i < board->change_count; i++) {
            const Unit *unit = board_unit(board, board->changes[i].slot);
            if (unit->alive && copied_with(kitchen, board, pattern, unit))
                return true;
        }
    }
    return false;
}
