/* Which units the overlap effects must look at. Under the same rules, a cell that was harmless last
 * turn is harmless still, unless it has changed or a condition on one of its units may have. */
#include <stdlib.h>

#include "engine/words/query.h"
#include "engine/words/turn.h"

typedef struct {
    WordEngine *engine;
    Word key;    /* if not W_NONE, the units whose nouns have it are listed */
    bool nearby; /* the cells round each change must be looked at */
    Stamp visits;
    Phases present; /* what the units seen so far wake */
} Exposure;

static void expose_cell(Exposure *exposure, Cell cell)
{
    WordEngine *engine = exposure->engine;
    Unit *unit = square_at(engine, cell)->first;
    if (!unit || !visit(engine, unit, exposure->visits))
        return;
    for (; unit; unit = unit->above) {
        const NounRules *noun_rules = noun_rules_of(engine, unit);
        exposure->present |= noun_rules->wakes;
        if (noun_rules->has[exposure->key])
            add_unit(engine, &engine->work->exposed, unit);
    }
}

/* A cell that has changed, and those around it where a condition could notice. */
static void expose_change(Exposure *exposure, Cell centre)
{
    WordEngine *engine = exposure->engine;
    expose_cell(exposure, centre);
    for (int row = -1; exposure->nearby && row <= 1; row++) {
        Cell middle = centre + row * engine->board->stride;
        for (Cell cell = middle - 1; cell <= middle + 1; cell++) {
            const Unit *unit = square_at(engine, cell)->first;
            while (unit && !noun_rules_of(engine, unit)->reach && spend(engine, 1))
                unit = unit->above;
            if (unit)
                expose_cell(exposure, cell);
        }
    }
}

static void expose_noun(Exposure *exposure, Word noun)
{
    WordEngine *engine = exposure->engine;
    if (engine->book.noun_rules[noun].reach == REACH_ANYWHERE)
        EACH_OF_KIND (unit, engine->board, object_kind(noun))
            expose_cell(exposure, unit->cell);
}

/* Exposes the subjects of the conditional rules, unless they are so many that it is quicker to
 * look round each change. Returns whether it did. */
static bool expose_few_subjects(Exposure *exposure)
{
    enum { FEW = 16 };
    const Board *board = exposure->engine->board;
    const Rulebook *book = &exposure->engine->book;
    int count = 0;
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        if (!rule->when)
            continue;
        count += board->by_noun[rule->subject].count;
        if (count > FEW)
            return false;
        EACH_OF_KIND (unit, board, object_kind(rule->subject))
            expose_cell(exposure, unit->cell);
    }
    return true;
}

static Phases expose(WordEngine *engine, Word key)
{
    const Board *board = engine->board;
    const Rulebook *book = &engine->book;
    Exposure exposure = {engine, key, false, begin_visits(engine), 0};
    exposure.nearby = book->conditional && !expose_few_subjects(&exposure);
    for (int i = 0; i < board->change_count; i++) {
        Cell now = board_unit(board, board->changes[i].slot)->cell,
             before = board->changes[i].before.cell;
        expose_change(&exposure, now);
        if (exposure.nearby && before != now)
            expose_change(&exposure, before);
    }
    for (int i = 0; engine->overlap_scope == NEARLY_SETTLED && i < engine->late_cells.count; i++)
        expose_change(&exposure, engine->late_cells.at[i]);
    if (exposure.nearby && book->far_conditions) {
        for (int i = 0; i < book->noun_count; i++)
            expose_noun(&exposure, book->nouns[i]);
        expose_noun(&exposure, W_TEXT);
        expose_noun(&exposure, W_LEVEL);
    }
    return exposure.present;
}

void list_overlaps(WordEngine *engine)
{
    const Board *board = engine->board;
    Facts *facts = &engine->game->facts;
    Phases present = 0;
    for (const Change *c = board->changes; c < board->changes + board->change_count; c++) {
        int count = 0;
        EACH_IN_CELL (unit, board, board_unit(board, c->slot)->cell) {
            present |= noun_rules_of(engine, unit)->wakes;
            count++;
        }
        if (count > STACK_CAP && spend(engine, count))
            engine->due |= AT(CAP);
    }
    if (engine->overfull && facts->turns == 0)
        engine->due |= AT(CAP);
    engine->overlap_scope = facts->settled;
    engine->edits_at_overlap = board->edits;
    facts->settled = SETTLED_ALL;
    if (engine->overlap_scope == UNSETTLED)
        return;
    if (engine->overlap_scope == NEARLY_SETTLED || engine->book.conditional)
        present = expose(engine, W_NONE);
    /* A seat that has won by way of LEVEL or EMPTY needs the others' cells to be tested. */
    engine->due &= present | ~OVERLAP_EFFECTS | (engine->arrived ? AT(GOAL) : 0);
}

void recheck_overlaps(WordEngine *engine)
{
    engine->due |= (engine->book.wakes & OVERLAP_EFFECTS) | AT(CAP);
}

Units exposed_units(WordEngine *engine, Word key)
{
    UnitBuffer *exposed = emptied(&engine->work->exposed);
    expose(engine, key);
    if (exposed->count > 1)
        qsort(exposed->at, (size_t)exposed->count, sizeof(Unit *), unit_compare_ages);
    return contents_of(exposed);
}

static void add_late_cell(WordEngine *engine, Cell cell)
{
    if (RESERVE(engine, engine->late_cells.at, engine->late_cells.room,
                engine->late_cells.count + 1, 2 * engine->max_listed))
        engine->late_cells.at[engine->late_cells.count++] = cell;
}

void note_late_changes(WordEngine *engine)
{
    const Board *board = engine->board;
    Facts *facts = &engine->game->facts;
    if (facts->settled == UNSETTLED)
        return;
    facts->settled = NEARLY_SETTLED;
    engine->late_cells.count = 0;
    for (int i = 0; i < board->change_count; i++) {
        add_late_cell(engine, board_unit(board, board->changes[i].slot)->cell);
        add_late_cell(engine, board->changes[i].before.cell);
    }
}
