#include "engine/board.h"

#include <stdlib.h>
#include <string.h>

/* Room to grow: a few units in every cell of an ordinary board, and one in each of a huge one. */
enum { SPARE_UNITS = 2000, SPARE_PER_CELL = 2, MAX_UNITS = 140000 };

enum { MIN_GROWTH = 4 }; /* in slots */

_Static_assert(2 * MAX_UNITS + MAX_THINGS <= SLOT_MASK, "a slot must fit in a Change");

struct UnitBlock {
    UnitBlock *next;
    Unit units[];
};

/* Lists of units, oldest first. An unlinked unit keeps its own links, so a loop that removes the
 * unit it is at can still go on from there. */

static void list_insert(UnitList *list, Unit *after, Unit *unit)
{
    unit->prev = after;
    unit->next = after ? after->next : list->first;
    *(after ? &after->next : &list->first) = unit;
    *(unit->next ? &unit->next->prev : &list->last) = unit;
    list->cursor = unit;
    list->count++;
}

static void list_unlink(UnitList *list, Unit *unit)
{
    *(unit->prev ? &unit->prev->next : &list->first) = unit->next;
    *(unit->next ? &unit->next->prev : &list->last) = unit->prev;
    list->cursor = unit->prev ? unit->prev : unit->next;
    list->count--;
}

/* The newest unit that is no newer than `serial`, or NULL. */
static Unit *list_seek(UnitList *list, uint32_t serial)
{
    if (!list->last || list->last->serial <= serial)
        return list->last;
    Unit *at = list->cursor;
    while (at->next && at->next->serial <= serial)
        at = at->next;
    while (at && at->serial > serial)
        at = at->prev;
    if (at)
        list->cursor = at;
    return at;
}

static inline void enter_cell(Board *board, Unit *unit)
{
    Square *square = &board->squares[unit->cell];
    Unit **link = &square->first;
    while (*link && (*link)->serial < unit->serial)
        link = &(*link)->above;
    unit->above = *link;
    *link = unit;
    square->texts += kind_is_text(unit->kind);
    if (board->watched[unit->kind])
        board->on_watched(board, unit);
}

static inline void leave_cell(Board *board, Unit *unit)
{
    if (board->watched[unit->kind])
        board->on_watched(board, unit);
    Square *square = &board->squares[unit->cell];
    Unit **link = &square->first;
    while (*link && *link != unit)
        link = &(*link)->above;
    *link = unit->above;
    square->texts -= kind_is_text(unit->kind);
}

static void appear(Board *board, Unit *unit)
{
    unit->noun = kind_noun(unit->kind);
    unit->status = unit->tile_look = 0;
    UnitList *list = &board->by_noun[unit->noun];
    list_insert(list, list_seek(list, unit->serial), unit);
    enter_cell(board, unit);
    board->population++;
    board->appearances++;
}

static void vanish(Board *board, Unit *unit)
{
    leave_cell(board, unit);
    list_unlink(&board->by_noun[unit->noun], unit);
    board->population--;
}

static void release_slot(Board *board, Unit *unit)
{
    if (unit->slot >= (uint32_t)board->start_count)
        list_insert(&board->vacant, NULL, unit);
}

static bool add_block(Board *board, int capacity)
{
    size_t count = (size_t)capacity;
    Unit **slots = realloc(board->slots, count * sizeof(Unit *));
    board->slots = slots ? slots : board->slots;
    Unit **dirty = realloc(board->dirty, count * sizeof(Unit *));
    board->dirty = dirty ? dirty : board->dirty;
    Change *changes = realloc(board->changes, count * sizeof *changes);
    board->changes = changes ? changes : board->changes;
    if (!slots || !dirty || !changes)
        return false;

    UnitBlock *block =
        calloc(1, sizeof *block + (size_t)(capacity - board->capacity) * sizeof(Unit));
    if (!block)
        return false;
    block->next = board->blocks;
    board->blocks = block;
    for (Unit *unit = block->units; board->capacity < capacity; unit++) {
        unit->slot = (uint32_t)board->capacity;
        slots[board->capacity++] = unit;
    }
    return true;
}

bool board_reserve(Board *board, int slots)
{
    if (slots <= board->capacity)
        return true;
    int capacity = slots + (slots - board->start_count) / 2 + MIN_GROWTH;
    capacity = capacity < board->max_slots ? capacity : board->max_slots;
    if (slots > capacity)
        return false;
    bool grown = (!board->on_grow || board->on_grow(board, capacity)) && add_block(board, capacity);
    board->out_of_memory |= !grown;
    return grown;
}

/* Takes a slot that is vacant or has never been used. */
static Unit *claim_slot(Board *board, uint32_t slot)
{
    for (; (uint32_t)board->used <= slot; board->used++)
        release_slot(board, board->slots[board->used]);
    if (slot >= (uint32_t)board->start_count)
        list_unlink(&board->vacant, board->slots[slot]);
    return board->slots[slot];
}

static int any_vacancy(Board *board)
{
    if (board->vacant.first)
        return (int)board->vacant.first->slot;
    return board_reserve(board, board->used + 1) ? board->used : -1;
}

int board_vacancy(Board *board, uint32_t slot)
{
    return board_unit(board, slot)->alive ? any_vacancy(board) : (int)slot;
}

static void lay_squares(Board *board)
{
    for (int y = -2; y < board->height + 2; y++) {
        for (int x = -2; x < board->width + 2; x++) {
            Square *square = &board->squares[board_cell(board, x, y)];
            square->x = (int16_t)x;
            square->y = (int16_t)y;
            square->border = x < 0 || y < 0 || x >= board->width || y >= board->height;
        }
    }
}

static void lay_things(Board *board, const Level *level)
{
    for (int i = 0; i < level->thing_count; i++) {
        const Thing *thing = &level->things[i];
        board->start[i] = (UnitState){.serial = ++board->serial,
                                      .cell = board_cell(board, thing->x, thing->y),
                                      .kind = thing->kind,
                                      .origin = thing->kind,
                                      .facing = thing->facing,
                                      .marks = thing->marks,
                                      .tag = thing->tag,
                                      .alive = true};
        Unit *unit = claim_slot(board, (uint32_t)i);
        unit->state = board->start[i];
        appear(board, unit);
    }
}

bool board_init(Board *board, const Level *level)
{
    int stride = level->width + 4;
    int limit = level->thing_count + SPARE_UNITS + SPARE_PER_CELL * level->width * level->height;
    *board = (Board){.width = level->width,
                     .height = level->height,
                     .stride = stride,
                     .step = {[RIGHT] = 1, [UP] = -stride, [LEFT] = -1, [DOWN] = stride},
                     .limit = limit < MAX_UNITS ? limit : MAX_UNITS,
                     .start_count = level->thing_count};
    /* The dead hold their slots to the end of the turn, and the level's own units for good. */
    board->max_slots = 2 * board->limit + board->start_count;

    board->word_count = FIRST_OWN_WORD + level->lexicon.count;
    board->squares = calloc((size_t)stride * (size_t)(level->height + 4), sizeof *board->squares);
    board->by_noun = calloc((size_t)board->word_count, sizeof *board->by_noun);
    board->start = calloc((size_t)board->start_count + 1, sizeof *board->start);
    if (!board->squares || !board->by_noun || !board->start ||
        !board_reserve(board, board->start_count + 1))
        return false;
    lay_squares(board);
    lay_things(board, level);
    return true;
}

void board_free(Board *board)
{
    free(board->squares);
    for (UnitBlock *block = board->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(board->slots);
    free(board->by_noun);
    free(board->changes);
    free(board->dirty);
    free(board->start);
}

void board_move(Board *board, Unit *unit, Cell to)
{
    ENGINE_ASSERT(unit->alive);
    board_touch(board, unit);
    leave_cell(board, unit);
    unit->cell = to;
    unit->arrival = ++board->clock;
    enter_cell(board, unit);
}

Unit *board_create(Board *board, Kind kind, Cell cell, Dir facing)
{
    int slot = board->population < board->limit ? any_vacancy(board) : -1;
    if (slot < 0)
        return NULL;
    Unit *unit = claim_slot(board, (uint32_t)slot);
    unit->state = (UnitState){.serial = ++board->serial,
                              .cell = cell,
                              .kind = kind,
                              .origin = kind,
                              .facing = (uint8_t)facing};
    board_touch(board, unit);
    unit->alive = true;
    unit->arrival = ++board->clock;
    appear(board, unit);
    return unit;
}

void board_remove(Board *board, Unit *unit)
{
    ENGINE_ASSERT(unit->alive);
    board_touch(board, unit);
    vanish(board, unit);
    unit->alive = false;
}

/* Gives a unit a state, which for a living unit must be one of its own kind and serial. */
static void restate(Board *board, Unit *unit, const UnitState *state)
{
    if (unit->alive && state->alive) {
        leave_cell(board, unit);
        unit->state = *state;
        enter_cell(board, unit);
    } else if (unit->alive) {
        vanish(board, unit);
        unit->alive = false;
    } else if (state->alive) {
        unit->state = *state;
        appear(board, unit);
    }
    unit->replaced = state->replaced;
}

/* Returns whether the slot is now as it started. */
static bool rewind_unit(Board *board, Unit *unit, Keep *keep)
{
    static const UnitState nothing;
    bool original = unit->slot < (uint32_t)board->start_count;
    const UnitState *start = original ? &board->start[unit->slot] : &nothing;
    bool was_alive = unit->alive;
    if (was_alive ? memcmp(&unit->state, start, sizeof *start) == 0 : !original)
        return true;
    bool replaced = unit->replaced;
    board_touch(board, unit);
    restate(board, unit, start);
    if (was_alive || !keep || !keep(board, unit, replaced ? REPLACED : DESTROYED))
        return true;
    restate(board, unit, &nothing);
    unit->replaced = replaced;
    return false;
}

/* Moves the living dirty slots that are to be kept to the front, and returns how many. They are all
 * judged before anything moves, since their conditions may look at one another. */
static int set_aside(Board *board, Keep *keep)
{
    int kept = 0;
    for (int i = 0; i < board->dirty_count; i++) {
        Unit *unit = board->dirty[i];
        if (unit->alive && keep(board, unit, LIVING)) {
            board->dirty[i] = board->dirty[kept];
            board->dirty[kept++] = unit;
        }
    }
    return kept;
}

void board_rewind(Board *board, Keep *keep)
{
    if (keep)
        board_sort_dirty(board);
    int left = keep ? set_aside(board, keep) : 0;
    for (int i = left; i < board->dirty_count; i++) {
        Unit *unit = board->dirty[i];
        if (rewind_unit(board, unit, keep))
            unit->is_dirty = false;
        else
            board->dirty[left++] = unit;
    }
    board->dirty_count = left;
}

int board_close(Board *board)
{
    int count = board->change_count;
    for (Change *change = board->changes; change < board->changes + count; change++) {
        Unit *unit = board_unit(board, change->slot);
        unit->change = 0;
        if (!unit->alive) {
            change->survived = false;
            change->replaced = unit->replaced;
            release_slot(board, unit);
        }
    }
    board->change_count = 0;
    board->clock = 0;
    return count;
}

void board_put(Board *board, uint32_t slot, const UnitState *state)
{
    static const UnitState nothing;
    ENGINE_ASSERT(board->change_count == 0 && slot < (uint32_t)board->capacity);
    Unit *unit = board_unit(board, slot);
    if (!unit->alive && !state->alive) {
        unit->replaced = state->replaced;
        return;
    }
    if (!unit->alive)
        claim_slot(board, slot);
    else if (unit->serial != state->serial || unit->kind != state->kind)
        restate(board, unit, &nothing);
    restate(board, unit, state);
    if (!unit->alive)
        release_slot(board, unit);
    board_mark_dirty(board, unit);
}

void board_begin_load(Board *board)
{
    for (int i = 0; i < board->dirty_count; i++)
        board->dirty[i]->to_reset = true;
}

void board_load(Board *board, uint32_t slot, const UnitState *state)
{
    Unit *unit = board->slots[slot];
    unit->to_reset = false;
    if (memcmp(&unit->state, state, sizeof *state) != 0)
        board_put(board, slot, state);
}

void board_end_load(Board *board)
{
    int left = 0;
    for (int i = 0; i < board->dirty_count; i++) {
        Unit *unit = board->dirty[i];
        if (unit->to_reset) {
            board_load(board, unit->slot, board_start(board, unit->slot));
            unit->is_dirty = false;
        } else {
            board->dirty[left++] = unit;
        }
    }
    board->dirty_count = left;
}

void board_prune_dirty(Board *board)
{
    int left = 0;
    for (int i = 0; i < board->dirty_count; i++) {
        Unit *unit = board->dirty[i];
        const UnitState *start = board_start(board, unit->slot);
        unit->is_dirty = unit->alive ? memcmp(&unit->state, start, sizeof *start) : start->alive;
        if (unit->is_dirty)
            board->dirty[left++] = unit;
    }
    board->dirty_count = left;
}

int unit_compare_ages(const void *a, const void *b)
{
    uint32_t first = (*(Unit *const *)a)->serial, second = (*(Unit *const *)b)->serial;
    return (first > second) - (first < second);
}

/* The list is usually short or nearly in order, where insertion is the quicker. */
void board_sort_dirty(Board *board)
{
    enum { MAX_SHIFTS_EACH = 16 };
    Unit **dirty = board->dirty;
    int shifts_left = MAX_SHIFTS_EACH * board->dirty_count;
    for (int i = 1; i < board->dirty_count && shifts_left >= 0; i++) {
        Unit *unit = dirty[i];
        int at = i;
        for (; at > 0 && dirty[at - 1]->serial > unit->serial; at--)
            dirty[at] = dirty[at - 1];
        dirty[at] = unit;
        shifts_left -= i - at;
    }
    if (shifts_left < 0)
        qsort(dirty, (size_t)board->dirty_count, sizeof(Unit *), unit_compare_ages);
}

Unit *board_find_serial(Board *board, Word noun, uint32_t serial)
{
    Unit *unit = list_seek(&board->by_noun[noun], serial);
    return unit && unit->serial == serial ? unit : NULL;
}

Unit *board_find(Board *board, uint32_t slot, const UnitState *state)
{
    Unit *unit = board_unit(board, slot);
    bool in_slot = unit->alive && unit->serial == state->serial && unit->kind == state->kind;
    if (in_slot || slot < (uint32_t)board->start_count)
        return in_slot ? unit : NULL;
    unit = board_find_serial(board, kind_noun(state->kind), state->serial);
    return unit && unit->kind == state->kind ? unit : NULL;
}
