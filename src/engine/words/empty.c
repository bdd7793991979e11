/* What empty cells do to themselves. Winning and collecting are in goal.c, as for any unit. */
#include "engine/words/create_destroy.h"
#include "engine/words/turn.h"

static Word self_destruction(WordEngine *engine, const Unit *cell)
{
    if (is(engine, cell, W_OPEN) && is(engine, cell, W_SHUT))
        return W_OPEN;
    if (is(engine, cell, W_HOT) && is(engine, cell, W_MELT))
        return W_MELT;
    return is(engine, cell, W_DEFEAT) && is_player(engine, cell) ? W_DEFEAT : W_NONE;
}

void affect_empty(WordEngine *engine)
{
    const uint8_t *has = engine->book.noun_rules[W_EMPTY].has;

    if (!has[W_BOOM] && !has[W_BOOMS] && !has[W_SHUT] && !has[W_MELT] && !has[W_DEFEAT] &&
        !has[W_MAKE] && !has[W_PRINT])
        return;

    /* Filling one cell must not change what the next decides, so makers are listed first. */
    UnitBuffer *listed = emptied(&engine->work->gathered);
    for (Unit *cell = first_empty_cell(engine); cell; cell = cell->next) {
        EACH_RULE_ON (rule, engine, cell, W_BOOM)
            blast(engine, rule, cell);
        EACH_RULE_ON (rule, engine, cell, W_BOOMS)
            blast(engine, rule, cell);
        if (self_destruction(engine, cell))
            harm(engine, cell, self_destruction(engine, cell));
        if (is(engine, cell, W_MAKE) || is(engine, cell, W_PRINT))
            add_unit(engine, listed, cell);
    }
    remove_scheduled(engine);
    Units makers = contents_of(listed);
    for (int i = 0; i < makers.count; i++) {
        EACH_RULE_ON (rule, engine, unit_at(makers, i), W_MAKE)
            make_by(engine, rule, unit_at(makers, i));
        EACH_RULE_ON (rule, engine, unit_at(makers, i), W_PRINT)
            make_by(engine, rule, unit_at(makers, i));
    }
}
