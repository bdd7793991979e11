#include "solver/rows.h"

#include "engine/scramble.h"

/* Whether a player cannot go there, or cannot get round a load that is there. */
static bool is_out_of_the_way(const Survey *survey, Cell cell, Dir dir)
{
    const Terrain *at = survey->terrain + cell;
    Cell side = survey->board->step[dir_turned(dir, 1)];
    return *at & TERRAIN_UNCLEAR & ~TERRAIN_LOAD || survey->remoteness[cell] >= COST_BARRIER ||
           (terrain_is_firm(at[side]) && terrain_is_firm(at[-side]));
}

int row_run_up(const Survey *survey, Cell cell, Dir dir)
{
    Cell step = survey->board->step[dir];
    for (int run = 1; !terrain_is_firm(survey->terrain[cell]); run++, cell += step)
        if (is_out_of_the_way(survey, cell, dir))
            return run;
    return 0;
}

static uint64_t add_loads(const Survey *survey, Cell cell, uint64_t lineup)
{
    EACH_IN_CELL (unit, survey->board, cell) {
        bool text = kind_is_text(unit->kind);
        unsigned facing = survey->box->scope.facing[text] ? unit->facing : 0;
        if (text || unit->is_dirty)
            lineup = scramble(lineup) + (unit->kind * 4U + facing);
    }
    return lineup;
}

uint64_t row_lineup(const Survey *survey, Cell cell, Dir dir)
{
    const Terrain *terrain = survey->terrain;
    Cell step = survey->board->step[dir];
    while (!terrain_is_firm(terrain[cell - step]))
        cell -= step;
    if (!row_run_up(survey, cell, dir))
        return 0;
    uint64_t lineup = scramble((uint64_t)cell * 4 + dir);
    for (; !terrain_is_firm(terrain[cell]); cell += step)
        if (terrain[cell] & (TERRAIN_LOAD | TERRAIN_STRAY))
            lineup = add_loads(survey, cell, lineup);
    return lineup;
}
