/* Keys of positions. A key is a sum over units, taken relative to the level's start, so that it
 * costs only as much as has changed. */
#include <stdlib.h>

#include "engine/scramble.h"
#include "solver/sandbox.h"

/* All that a word in this level could see of a unit, apart from its age and memories. */
static inline uint64_t features(const Scope *scope, const UnitState *unit)
{
    uint64_t facing = scope->facing[kind_is_text(unit->kind)] ? unit->facing : 0;
    uint64_t origin = scope->has[W_REVERT] ? unit->origin : 0;
    return (uint64_t)unit->cell << 46 | (uint64_t)unit->kind << 35 | origin << 24 |
           (uint64_t)unit->marks << 20 | facing << 18;
}

static inline uint64_t rough_share(const Scope *scope, const UnitState *unit)
{
    return unit->alive ? scramble(features(scope, unit) | (unit->holder != 0)) : 0;
}

static inline uint64_t exact_share(const Scope *scope, const UnitState *unit, uint32_t age)
{
    if (!unit->alive)
        return 0;
    uint64_t share = scramble(features(scope, unit) | age);
    if (unit->followed || unit->holder)
        share = scramble(share ^ ((uint64_t)unit->followed << 32 | unit->holder));
    if (scope->has[W_NORESET] && unit->generation)
        share = scramble(share ^ ((uint64_t)unit->line << 8 | unit->generation));
    return share;
}

static uint64_t facts_share(const Sandbox *box)
{
    const Facts *facts = &box->game->facts;
    const Scope *scope = &box->scope;
    return scramble((uint64_t)facts->outcome << 3 | (scope->has[W_IDLE] && facts->idle) << 2 |
                    (scope->has[W_LEVEL] && scope->facing[false] ? facts->level_facing : 0));
}

/* Which units the latest turn moved, and from where. */
static uint64_t last_turn_share(const Sandbox *box)
{
    const Game *game = box->game;
    PastTurn turn = history_turn(&game->history, 0);
    uint64_t sum = 0;
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        const Unit *unit = &game->board.units[change->slot];
        if (change->survived && (unit->cell != change->before.cell || !change->before.alive))
            sum += scramble((uint64_t)change->before.cell << 33 | (uint64_t)unit->serial << 1 |
                            change->before.alive);
    }
    return sum;
}

uint64_t sandbox_unit_key(const Sandbox *box, const Unit *unit)
{
    return rough_share(&box->scope, &unit->state);
}

uint64_t sandbox_rough_key(Sandbox *box)
{
    const Board *board = &box->game->board;
    uint64_t key = facts_share(box);
    for (int i = 0; i < board->dirty_count; i++) {
        const Unit *unit = board->dirty[i];
        key += rough_share(&box->scope, &unit->state) -
               rough_share(&box->scope, board_start(board, unit->slot));
        if (unit->alive && unit->back)
            key += scramble(box->game->facts.turns - unit->back);
    }
    box->work += (uint64_t)board->dirty_count / 16;
    return box->scope.past == PAST_NONE ? key : key + last_turn_share(box);
}

static int by_serial(const void *a, const void *b)
{
    uint32_t first = ((const Change *)a)->before.serial;
    uint32_t second = ((const Change *)b)->before.serial;
    return (first > second) - (first < second);
}

/* Created units count by their order rather than their serials, so that a cycle of
 * transformations comes back to the same key. But memories and chance go by serial. */
static uint64_t ordered_key(Sandbox *box)
{
    const Board *board = &box->game->board;
    const Scope *scope = &box->scope;
    uint64_t key = facts_share(box);
    size_t created = 0;
    for (int i = 0; i < board->dirty_count; i++) {
        const Unit *unit = board->dirty[i];
        const UnitState *start = board_start(board, unit->slot);
        key -= exact_share(scope, start, start->serial);
        if (unit->alive && unit->serial == start->serial)
            key += exact_share(scope, &unit->state, unit->serial);
        else if (unit->alive)
            box->changes[created++].before = unit->state;
    }
    if (created > 1)
        qsort(box->changes, created, sizeof *box->changes, by_serial);
    bool named = scope->has[W_FOLLOW] || scope->has[W_HOLD] || scope->has[W_NORESET] ||
                 scope->has[W_OFTEN] || scope->has[W_SELDOM] || scope->past != PAST_NONE;
    for (size_t i = 0; i < created; i++) {
        const UnitState *unit = &box->changes[i].before;
        uint32_t age = (uint32_t)board->start_count + 1 + (uint32_t)i;
        key += scramble(exact_share(scope, unit, age) + (named ? unit->serial : 0));
    }
    box->work += (uint64_t)board->dirty_count / 16 + created / 4;
    return scope->past == PAST_NONE ? key : key + last_turn_share(box);
}

static uint64_t path_key(const Answer *path)
{
    uint64_t key = 0;
    for (int i = 0; i < path->count; i++)
        key = scramble(key + (uint64_t)(path->moves[i].seat << 4 | path->moves[i].action));
    return key;
}

uint64_t sandbox_exact_key(Sandbox *box)
{
    if (box->scope.past == PAST_ALL)
        return path_key(&box->since_root);
    uint64_t key = box->scope.order ? ordered_key(box) : sandbox_rough_key(box);
    return box->scope.chance ? key + scramble(~(uint64_t)box->game->facts.rng) : key;
}
