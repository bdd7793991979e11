#include "engine/words/query.h"

#include "engine/scramble.h"

enum { MAX_CONDITION_DEPTH = 80 };

bool test_rule(World *world, Rule *rule, const Unit *unit)
{
    if (rule->busy)
        return false;
    if (world->depth >= MAX_CONDITION_DEPTH) {
        condemn(world, OUTCOME_LOOP);
        return false;
    }
    rule->busy = true;
    world->depth++;
    bool holds = when_holds(world, rule->when, unit);
    world->depth--;
    rule->busy = false;
    return holds;
}

int count_rules(World *world, const Unit *unit, Word key, Word object)
{
    int count = 0;
    Rule *rule = traits_of(world, unit)->rules[key];
    for (; rule && spend(world, 1); rule = rule->next_of_noun)
        count += (!object || rule->object == object) && applies(world, rule, unit);
    return count;
}

bool anything_is(World *world, Word key)
{
    EACH_RULE (rule, world, key) {
        if (rule->subject == W_LEVEL && applies(world, rule, &world->level))
            return true;
        EACH_SUBJECT (unit, world, rule)
            return true;
    }
    return false;
}

Unit *void_at(World *world, Cell cell)
{
    Unit *unit = &world->voids[cell];
    if (!unit->alive) {
        unit->state = (UnitState){.cell = cell,
                                  .kind = object_kind(W_EMPTY),
                                  .origin = object_kind(W_EMPTY),
                                  .facing = NO_FACING,
                                  .alive = true};
        unit->slot = (uint32_t)(world->board->capacity + cell);
        unit->noun = W_EMPTY;
    }
    return unit;
}

Unit *first_void(World *world)
{
    const Board *board = world->board;
    Unit *first = NULL;
    spend(world, board->width * board->height / 4);
    for (int x = board->width - 1; x >= 0; x--) {
        for (int y = board->height - 1; y >= 0; y--) {
            Cell cell = board_cell(board, x, y);
            if (!board->squares[cell].first) {
                Unit *unit = void_at(world, cell);
                unit->next = first;
                first = unit;
            }
        }
    }
    return first;
}

void gather_more(World *world, Word key, Stamp stamp)
{
    EACH_RULE (rule, world, key) {
        if (rule->subject == W_EMPTY)
            continue;
        EACH_SUBJECT (unit, world, rule) {
            if (notes_on(world, unit)->picked != stamp)
                add_unit(world, &world->gathered, unit);
            notes_on(world, unit)->picked = stamp;
        }
    }
}

Units gather(World *world, Word key)
{
    world->gathered.count = 0;
    gather_more(world, key, new_stamp(world));
    return world->gathered;
}

static void gather_created(World *world, Word noun)
{
    EACH_OF_KIND (unit, world->board, object_kind(noun))
        if (unit->slot >= (uint32_t)world->board->start_count)
            add_unit(world, &world->gathered, unit);
}

Units gather_all(World *world)
{
    const Board *board = world->board;
    world->gathered.count = 0;
    for (Unit *unit = board->units; unit < board->units + board->start_count; unit++)
        if (unit->alive)
            add_unit(world, &world->gathered, unit);
    if (world->gathered.count < board->population) {
        for (int i = 0; i < world->book.noun_count; i++)
            gather_created(world, world->book.nouns[i]);
        gather_created(world, W_TEXT);
        gather_created(world, W_LEVEL);
    }
    spend(world, board->population);
    return world->gathered;
}

static uint32_t arrival(const Unit *unit)
{
    return unit->change ? unit->arrival : 0;
}

Units gather_cell(World *world, Cell cell)
{
    Units *units = &world->gathered;
    units->count = 0;
    EACH_IN_CELL (unit, world->board, cell) {
        int i = units->count++;
        for (; i > 0 && arrival(units->at[i - 1]) > arrival(unit) && spend(world, 1); i--)
            units->at[i] = units->at[i - 1];
        units->at[i] = unit;
    }
    return *units;
}

bool floats(World *world, const Unit *unit)
{
    bool stand_in = is_void(unit) || unit == &world->level;
    return stand_in ? is(world, unit, W_FLOAT) : unit->status & FLOATING;
}

bool is_solid(World *world, const Unit *unit)
{
    return is(world, unit, W_STOP) || is(world, unit, W_PUSH) || is(world, unit, W_PULL) ||
           is(world, unit, W_SIDEKICK);
}

unsigned draw(World *world, unsigned range)
{
    return (unsigned)(scramble((uint64_t)world->game->facts.dice << 32 | ++world->draws) % range);
}
