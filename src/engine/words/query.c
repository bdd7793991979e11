#include "engine/words/query.h"

#include "engine/scramble.h"

enum { MAX_CONDITION_DEPTH = 80 };

bool test_rule(WordEngine *engine, Rule *rule, const Unit *unit)
{
    if (rule->busy)
        return false;
    if (engine->depth >= MAX_CONDITION_DEPTH) {
        abort_turn(engine, OUTCOME_LOOP);
        return false;
    }
    rule->busy = true;
    engine->depth++;
    bool holds = when_holds(engine, rule->when, unit);
    engine->depth--;
    rule->busy = false;
    return holds;
}

int count_rules(WordEngine *engine, const Unit *unit, Word key, Word object)
{
    int count = 0;
    Rule *rule = noun_rules_of(engine, unit)->rules[key];
    for (; rule && spend(engine, 1); rule = rule->next_of_noun)
        count += (!object || rule->object == object) && applies(engine, rule, unit);
    return count;
}

bool anything_is(WordEngine *engine, Word key)
{
    EACH_RULE (rule, engine, key) {
        if (rule->subject == W_LEVEL && applies(engine, rule, &engine->level))
            return true;
        EACH_SUBJECT (unit, engine, rule)
            return true;
    }
    return false;
}

Unit *empty_cell_at(WordEngine *engine, Cell cell)
{
    ENGINE_ASSERT(engine->book.names_empty && cell < engine->work->cell_count);
    Unit *unit = &engine->work->empty_cells[cell];
    if (!unit->alive) {
        unit->state = (UnitState){.cell = cell,
                                  .kind = object_kind(W_EMPTY),
                                  .origin = object_kind(W_EMPTY),
                                  .facing = NO_FACING,
                                  .alive = true};
        unit->slot = (uint32_t)(-2 - cell);
        unit->noun = W_EMPTY;
    }
    return unit;
}

Unit *first_empty_cell(WordEngine *engine)
{
    const Board *board = engine->board;
    Unit *first = NULL;
    if (!engine->book.names_empty)
        return NULL;
    spend(engine, board->width * board->height / 4);
    for (int x = board->width - 1; x >= 0; x--) {
        for (int y = board->height - 1; y >= 0; y--) {
            Cell cell = board_cell(board, x, y);
            if (!board->squares[cell].first) {
                Unit *unit = empty_cell_at(engine, cell);
                unit->next = first;
                first = unit;
            }
        }
    }
    return first;
}

Units gather_range(WordEngine *engine, Word first, Word last)
{
    UnitBuffer *gathered = emptied(&engine->work->gathered);
    Stamp visits = begin_visits(engine);
    for (Word key = first; key <= last; key++)
        EACH_RULE (rule, engine, key)
            if (rule->subject != W_EMPTY)
                EACH_SUBJECT (unit, engine, rule)
                    if (visit(engine, unit, visits))
                        add_unit(engine, gathered, unit);
    return contents_of(gathered);
}

Units gather(WordEngine *engine, Word key)
{
    return gather_range(engine, key, key);
}

static void gather_created(WordEngine *engine, Word noun)
{
    EACH_OF_KIND (unit, engine->board, object_kind(noun))
        if (unit->slot >= (uint32_t)engine->board->start_count)
            add_unit(engine, &engine->work->gathered, unit);
}

Units gather_all(WordEngine *engine)
{
    const Board *board = engine->board;
    emptied(&engine->work->gathered);
    for (int slot = 0; slot < board->start_count; slot++)
        if (board->slots[slot]->alive)
            add_unit(engine, &engine->work->gathered, board->slots[slot]);
    if (engine->work->gathered.count < board->population) {
        for (int i = 0; i < engine->book.noun_count; i++)
            gather_created(engine, engine->book.nouns[i]);
        gather_created(engine, W_TEXT);
        gather_created(engine, W_LEVEL);
    }
    spend(engine, board->population);
    return contents_of(&engine->work->gathered);
}

static uint32_t arrival(const Unit *unit)
{
    return unit->change ? unit->arrival : 0;
}

Units gather_cell(WordEngine *engine, Cell cell)
{
    UnitBuffer *stack = emptied(&engine->work->stack);
    EACH_IN_CELL (unit, engine->board, cell) {
        int i = stack->count;
        if (!add_unit(engine, stack, unit))
            break;
        for (; i > 0 && arrival(stack->at[i - 1]) > arrival(unit) && spend(engine, 1); i--)
            stack->at[i] = stack->at[i - 1];
        stack->at[i] = unit;
    }
    return contents_of(stack);
}

bool floats(WordEngine *engine, const Unit *unit)
{
    bool stand_in = is_empty_cell(unit) || unit == &engine->level;
    return stand_in ? is(engine, unit, W_FLOAT) : unit->status & FLOATING;
}

bool is_solid(WordEngine *engine, const Unit *unit)
{
    return is(engine, unit, W_STOP) || is(engine, unit, W_PUSH) || is(engine, unit, W_PULL) ||
           is(engine, unit, W_SIDEKICK);
}

unsigned draw(WordEngine *engine, unsigned range)
{
    return (unsigned)(scramble((uint64_t)engine->game->facts.rng << 32 | ++engine->draws) % range);
}
