#include "engine/words/workspace.h"

#include <stdlib.h>
#include <string.h>

#include "engine/words/read.h"

Workspace *workspace_new(void)
{
    Workspace *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    work->line = calloc(1, sizeof *work->line);
    if (work->line && workspace_reserve(work, 1, 0))
        return work;
    workspace_free(work);
    return NULL;
}

static UnitScratch *scratch_block(const Workspace *work)
{
    return work->scratch ? work->scratch - work->cell_count - 1 : NULL;
}

void workspace_free(Workspace *work)
{
    if (!work)
        return;
    free(scratch_block(work));
    free(work->empty_cells);
    free(work->movement.movers.at);
    free(work->movement.queue.at);
    free(work->movement.pending.at);
    free(work->movement.promises.at);
    free(work->movement.lumps.at);
    free(work->fallers.at);
    free(work->gathered.at);
    free(work->stack.at);
    free(work->exposed.at);
    free(work->pads.at);
    free(work->to_remove.at);
    free(work->products.at);
    free(work->drops.at);
    if (work->line) {
        free(work->line->tokens);
        free(work->line->seen);
    }
    free(work->line);
    free(work);
}

static bool reserve_slots(Workspace *work, int slots)
{
    size_t below = (size_t)work->cell_count + 1,
           had = work->scratch ? below + (size_t)work->slot_count : 0;
    size_t count = below + (size_t)slots;
    UnitScratch *block = realloc(scratch_block(work), count * sizeof *block);
    if (!block)
        return false;
    memset(block + had, 0, (count - had) * sizeof *block);
    work->scratch = block + below;
    work->slot_count = slots;
    return true;
}

static bool reserve_cells(Workspace *work, int cells)
{
    Unit *empty_cells = calloc((size_t)cells, sizeof *empty_cells);
    UnitScratch *block = calloc((size_t)cells + 1 + (size_t)work->slot_count, sizeof *block);
    if (!empty_cells || !block) {
        free(empty_cells);
        free(block);
        return false;
    }
    memcpy(block + (cells - work->cell_count), work->scratch - work->cell_count - 1,
           ((size_t)work->cell_count + 1 + (size_t)work->slot_count) * sizeof *block);
    free(scratch_block(work));
    free(work->empty_cells);
    work->empty_cells = empty_cells;
    work->scratch = block + cells + 1;
    work->cell_count = cells;
    return true;
}

bool workspace_reserve(Workspace *work, int slots, int cells)
{
    return (slots <= work->slot_count || reserve_slots(work, slots)) &&
           (cells <= work->cell_count || reserve_cells(work, cells));
}

bool run_out_of_memory(WordEngine *engine)
{
    engine->board->out_of_memory = true;
    abort_turn(engine, OUTCOME_COMPLEX);
    return false;
}

void *grow_array(WordEngine *engine, void *array, int *room, size_t item_size, int needed,
                 int limit)
{
    if (!fits(engine, needed - 1, limit))
        return array;
    int wanted = needed + needed / 2 + 2 < limit ? needed + needed / 2 + 2 : limit;
    void *grown = realloc(array, (size_t)wanted * item_size);
    if (!grown) {
        run_out_of_memory(engine);
        return array;
    }
    *room = wanted;
    return grown;
}
