/* Asking the rules about units. */
#ifndef ENGINE_WORDS_QUERY_H
#define ENGINE_WORDS_QUERY_H

#include "engine/words/features.h"

bool when_holds(WordEngine *engine, const When *when, const Unit *unit);
bool test_rule(WordEngine *engine, Rule *rule, const Unit *unit);

/* Whether a rule about the unit's noun applies to it now. */
static inline bool applies(WordEngine *engine, Rule *rule, const Unit *unit)
{
    if (unit->status & BROKEN && rule->key != W_BROKEN)
        return false;
    return !rule->when || test_rule(engine, rule, unit);
}

/* A property is its verb aimed at everything, so one test serves SINK and SINKS alike. */
static inline bool aims_at(const Rule *rule, const Unit *other)
{
    return rule->verb == W_IS || rule->object == other->noun;
}

static inline const NounRules *noun_rules_of(const WordEngine *engine, const Unit *unit)
{
    return &engine->book.noun_rules[unit->noun];
}

/* How many rules filed under `key` apply to the unit; with an `object`, only those that name it. */
int count_rules(WordEngine *engine, const Unit *unit, Word key, Word object);

static inline int times(WordEngine *engine, const Unit *unit, Word key)
{
    return noun_rules_of(engine, unit)->has[key] ? count_rules(engine, unit, key, W_NONE) : 0;
}

/* Whether the unit has a property, or does a verb to anything. */
static inline bool is(WordEngine *engine, const Unit *unit, Word key)
{
    int has = noun_rules_of(engine, unit)->has[key];
    if (has == NEVER)
        return false;
    return (has == ALWAYS && !(unit->status & BROKEN)) || count_rules(engine, unit, key, W_NONE);
}

static inline bool does(WordEngine *engine, const Unit *unit, Word verb, Word object)
{
    return noun_rules_of(engine, unit)->has[verb] && count_rules(engine, unit, verb, object);
}

/* Whether a unit has a property, or has its verb form aimed at `other`. */
static inline bool acts_on(WordEngine *engine, const Unit *unit, Word property, Word verb,
                           const Unit *other)
{
    return is(engine, unit, property) || does(engine, unit, verb, other->noun);
}

static inline bool is_player(WordEngine *engine, const Unit *unit)
{
    return is(engine, unit, W_YOU) || is(engine, unit, W_YOU2) || is(engine, unit, W_3D);
}

static inline bool is_fragile(WordEngine *engine, const Unit *unit)
{
    return is(engine, unit, W_WEAK) && !is(engine, unit, W_SAFE);
}

/* Whether not even a swap or a teleport can move the unit. */
static inline bool is_immovable(WordEngine *engine, const Unit *unit)
{
    return is(engine, unit, W_STILL) || does(engine, unit, W_HATES, W_LEVEL);
}

static inline bool in_use(const WordEngine *engine, Word key)
{
    return engine->book.by_key[key] != NULL;
}

bool anything_is(WordEngine *engine, Word key); /* any unit, empty cell or the level */

/* The stand-ins for empty cells, which exist only while some rule names EMPTY. */
Unit *empty_cell_at(WordEngine *engine, Cell cell);
Unit *first_empty_cell(WordEngine *engine);

/* The units that a noun names, linked by `next`: for EMPTY, the empty cells. */
static inline Unit *first_named(WordEngine *engine, Word noun)
{
    return noun == W_EMPTY ? first_empty_cell(engine) : engine->board->by_noun[noun].first;
}

/* The units in a cell, linked by `above`: for an empty one, its stand-in, if a rule names EMPTY. */
static inline Unit *first_occupant(WordEngine *engine, Cell cell)
{
    const Square *square = square_at(engine, cell);
    return square->first || square->border || !engine->book.names_empty
               ? square->first
               : empty_cell_at(engine, cell);
}

/* Spends for a whole loop over a rule's units at once, and returns the first of them. */
static inline Unit *spend_on_subjects(WordEngine *engine, const Rule *rule)
{
    const UnitList *units = &engine->board->by_noun[rule->subject];
    return spend(engine, units->count) ? units->first : NULL;
}

#define EACH_RULE(rule, engine, key)                                                               \
    for (Rule *rule = (engine)->book.by_key[key]; rule; rule = rule->next_of_key)
#define EACH_RULE_ON(rule, engine, unit, key)                                                      \
    for (Rule *rule = noun_rules_of(engine, unit)->rules[key]; rule; rule = rule->next_of_noun)    \
        if (applies(engine, rule, unit))
/* The units, or empty cells, to which a rule applies. */
#define EACH_SUBJECT(unit, engine, rule)                                                           \
    for (Unit *unit = first_named(engine, (rule)->subject); unit && spend(engine, 1);              \
         unit = unit->next)                                                                        \
        if (applies(engine, rule, unit))
/* Those of the units that share their cell, as a belt does with its rider. */
#define EACH_ACCOMPANIED_SUBJECT(unit, engine, rule)                                               \
    for (Unit *unit = spend_on_subjects(engine, rule); unit; unit = unit->next)                    \
        if (!is_alone(engine, unit) && applies(engine, rule, unit))
#define EACH_OCCUPANT(unit, engine, cell)                                                          \
    for (Unit *unit = first_occupant(engine, cell); unit; unit = unit->above)

/* The real units that have a rule under one of the keys from `first` to `last`, each once and in
 * rule order. The list lasts until the next gathering. */
Units gather_range(WordEngine *engine, Word first, Word last);
Units gather(WordEngine *engine, Word key);

/* Every unit, likewise, in an order that does not depend on which slots they got. */
Units gather_all(WordEngine *engine);

/* A cell's units, until the next such call: oldest first, but with this turn's arrivals last. */
Units gather_cell(WordEngine *engine, Cell cell);

bool floats(WordEngine *engine, const Unit *unit);

static inline bool ignores(WordEngine *engine, const Unit *unit, const Unit *other)
{
    return does(engine, unit, W_IGNORES, other->noun);
}

/* Whether two units act on each other when they meet: at one height, and with no IGNORES. */
static inline bool can_touch(WordEngine *engine, const Unit *a, const Unit *b)
{
    if (in_use(engine, W_IGNORES) && (ignores(engine, a, b) || ignores(engine, b, a)))
        return false;
    return floats(engine, a) == floats(engine, b) || is(engine, a, W_TALL) || is(engine, b, W_TALL);
}

/* Whether `rule`, which applies to `unit`, reaches a unit of the same cell, perhaps itself. A verb
 * cannot find a broken unit, though a property reaches it. */
static inline bool hits(WordEngine *engine, const Rule *rule, const Unit *unit, const Unit *other)
{
    return spend(engine, 1) && aims_at(rule, other) &&
           (rule->verb == W_IS || !(other->status & BROKEN)) && can_touch(engine, unit, other);
}

static inline bool touches(WordEngine *engine, const Rule *rule, const Unit *unit,
                           const Unit *other)
{
    return other != unit && hits(engine, rule, unit, other);
}

/* Whether a unit is STOP, PUSH, PULL or SIDEKICK. */
bool is_solid(WordEngine *engine, const Unit *unit);

/* A number below `range`, by chance. */
unsigned draw(WordEngine *engine, unsigned range);

#endif
