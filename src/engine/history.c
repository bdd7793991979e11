#include "engine/history.h"

#include <stdlib.h>
#include <string.h>

static Record *record_at(const History *history, uint32_t position)
{
    return &history->ring[position & history->mask];
}

bool history_init(History *history, size_t bytes)
{
    enum { FIRST_RECORDS = 64 };
    size_t most = FIRST_RECORDS; /* the power of two that comes nearest */
    while (most + most / 2 <= bytes / sizeof(Record) && most < (1U << 30))
        most *= 2;
    *history = (History){.ring = calloc(FIRST_RECORDS, sizeof(Record)),
                         .mask = FIRST_RECORDS - 1,
                         .max_mask = (uint32_t)most - 1};
    return history->ring != NULL;
}

/* Doubles the ring until `records` fit after the oldest trailer, or it can grow no more. */
NOINLINE static void grow(History *history, uint32_t records)
{
    while (records > history->mask && history->mask < history->max_mask) {
        uint32_t size = history->mask + 1;
        Record *ring = realloc(history->ring, 2 * (size_t)size * sizeof *ring);
        if (!ring)
            return;
        /* Whichever half a position now falls in, its record is there. */
        if (history->newest >= size)
            memcpy(ring + size, ring, size * sizeof *ring);
        history->ring = ring;
        history->mask += size;
    }
}

void history_free(History *history)
{
    free(history->ring);
}

void history_clear(History *history)
{
    *history =
        (History){.ring = history->ring, .mask = history->mask, .max_mask = history->max_mask};
}

void history_copy(History *to, const History *from)
{
    history_clear(to);
    grow(to, 2 * (from->present - from->oldest));
    to->oldest = to->present = to->newest = from->present;
    for (; to->undos < from->undos + from->locked; to->undos++) {
        uint32_t earlier = to->oldest - record_at(from, to->oldest)->trailer.length - 1;
        if (to->present - earlier > to->mask / 2)
            break;
        to->oldest = earlier;
    }
    to->locked = to->undos > from->undos;
    to->undos -= to->locked;
    for (uint32_t at = to->oldest; at != to->present + 1; at++)
        *record_at(to, at) = *record_at(from, at);
}

/* Grows the ring or drops old turns, until `records` more fit. False if they never can. */
NOINLINE static bool make_room(History *history, uint32_t records)
{
    grow(history, history->present - history->oldest + records);
    if (records > history->mask) {
        history_clear(history);
        return false;
    }
    while (history->present - history->oldest + records > history->mask) {
        history->oldest += record_at(history, history->oldest)->trailer.next_length + 1;
        history->undos -= !history->locked;
        history->locked = false;
    }
    return true;
}

void history_push(History *history, const Change *changes, int count, const Facts *before)
{
    uint32_t length = (uint32_t)count, at = history->present;
    if (at - history->oldest + length >= history->mask && !make_room(history, length + 1))
        return;
    Record *ring = history->ring;
    uint32_t mask = history->mask;
    ring[at & mask].trailer.next_length = length;
    for (uint32_t i = 0; i < length; i++)
        ring[++at & mask].change = changes[i];
    Record *trailer = &ring[++at & mask];
    trailer->trailer.facts = *before;
    trailer->trailer.length = length;
    history->present = history->newest = at;
    history->undos++;
    history->redos = 0;
}

void history_lock(History *history)
{
    history->locked = history->undos > 0;
    history->undos = history->redos = 0;
}

/* Exchanges a change with the unit that it describes, so that the same call takes it back.
 * Returns false if it may not, or cannot because an earlier undo left the unit out of step. */
static bool exchange(Board *board, Change *change, Keep *keep)
{
    Unit *unit = board_find(board, change->slot, &change->before);
    if (unit ? keep && keep(board, unit, LIVING) : change->survived || !change->before.alive)
        return false;
    int slot = unit ? (int)unit->slot : board_vacancy(board, change->slot);
    if (slot < 0)
        return false;

    UnitState now = unit ? unit->state : change->before;
    now.alive = unit != NULL;
    now.replaced = !unit && change->replaced;
    board_put(board, (uint32_t)slot, &change->before);
    /* Whether a destroyed unit resists undo can only be asked of it on the board. */
    if (!unit && keep &&
        keep(board, board_unit(board, (uint32_t)slot), change->replaced ? REPLACED : DESTROYED)) {
        board_put(board, (uint32_t)slot, &now);
        return false;
    }
    *change = (Change){.before = now,
                       .slot = (uint32_t)slot & SLOT_MASK,
                       .survived = change->before.alive,
                       .replaced = change->replaced};
    return true;
}

static void exchange_facts(Record *trailer, Facts *facts)
{
    Facts now = *facts;
    *facts = trailer->trailer.facts;
    trailer->trailer.facts = now;
}

bool history_undo(History *history, Board *board, Facts *facts, Keep *keep)
{
    if (history->undos == 0)
        return false;
    Record *trailer = record_at(history, history->present);
    for (uint32_t i = 1; i <= trailer->trailer.length; i++) {
        Change *change = &record_at(history, history->present - i)->change;
        change->skipped = !exchange(board, change, keep);
    }
    exchange_facts(trailer, facts);
    history->present -= trailer->trailer.length + 1;
    history->undos--;
    history->redos++;
    return true;
}

bool history_redo(History *history, Board *board, Facts *facts)
{
    if (history->redos == 0)
        return false;
    uint32_t length = record_at(history, history->present)->trailer.next_length;
    for (uint32_t i = 1; i <= length; i++) {
        Change *change = &record_at(history, history->present + i)->change;
        if (!change->skipped)
            exchange(board, change, NULL);
    }
    history->present += length + 1;
    exchange_facts(record_at(history, history->present), facts);
    history->undos++;
    history->redos--;
    return true;
}

PastTurn history_turn(const History *history, int ago)
{
    if (ago < 0 || ago >= history->undos + history->locked)
        return (PastTurn){.length = -1};
    uint32_t at = history->present;
    for (; ago > 0; ago--)
        at -= record_at(history, at)->trailer.length + 1;
    return (PastTurn){at, (int)record_at(history, at)->trailer.length};
}
