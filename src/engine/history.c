#include "engine/history.h"

#include <stdlib.h>

static Record *record_at(const History *history, uint32_t position)
{
    return &history->ring[position & history->mask];
}

bool history_init(History *history, size_t bytes)
{
    size_t records = 64;
    while (records * 2 <= bytes / sizeof(Record) && records < (1U << 30))
        records *= 2;
    *history = (History){.ring = calloc(records, sizeof(Record)), .mask = (uint32_t)records - 1};
    return history->ring != NULL;
}

void history_free(History *history)
{
    free(history->ring);
}

void history_clear(History *history)
{
    *history = (History){.ring = history->ring, .mask = history->mask};
}

void history_copy(History *to, const History *from)
{
    history_clear(to);
    to->oldest = to->present = to->newest = from->present;
    for (; to->undos < from->undos; to->undos++) {
        uint32_t earlier = to->oldest - record_at(from, to->oldest)->trailer.length - 1;
        if (to->present - earlier > to->mask / 2)
            break;
        to->oldest = earlier;
    }
    for (uint32_t at = to->oldest; at != to->present + 1; at++)
        *record_at(to, at) = *record_at(from, at);
}

void history_push(History *history, const Change *changes, int count, const Facts *before)
{
    uint32_t length = (uint32_t)count;
    if (length >= history->mask) {
        history_clear(history);
        return;
    }
    uint32_t at = history->present;
    record_at(history, at)->trailer.next_length = length;
    while (at + length + 1 - history->oldest > history->mask) {
        history->oldest += record_at(history, history->oldest)->trailer.next_length + 1;
        history->undos--;
    }
    for (uint32_t i = 0; i < length; i++)
        record_at(history, ++at)->change = changes[i];
    Record *trailer = record_at(history, ++at);
    trailer->trailer.facts = *before;
    trailer->trailer.length = length;
    history->present = history->newest = at;
    history->undos++;
    history->redos = 0;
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
    board_put(board, (uint32_t)slot, &change->before);
    /* Whether a destroyed unit resists undo can only be asked of it on the board. */
    if (!unit && keep &&
        keep(board, &board->units[slot], change->replaced ? REPLACED : DESTROYED)) {
        board_put(board, (uint32_t)slot, &now);
        board->units[slot].replaced = change->replaced;
        return false;
    }
    board->units[slot].replaced = change->replaced && !change->before.alive;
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
    if (ago < 0 || ago >= history->undos)
        return (PastTurn){.length = -1};
    uint32_t at = history->present;
    for (; ago > 0; ago--)
        at -= record_at(history, at)->trailer.length + 1;
    return (PastTurn){at, (int)record_at(history, at)->trailer.length};
}
