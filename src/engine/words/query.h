/* Asking the rules about units. */
#ifndef ENGINE_WORDS_QUERY_H
#define ENGINE_WORDS_QUERY_H

#include "engine/words/world.h"

bool when_holds(World *world, const When *when, const Unit *unit);
bool test_rule(World *world, Rule *rule, const Unit *unit);

/* Whether a rule about the unit's noun applies to it now. */
static inline bool applies(World *world, Rule *rule, const Unit *unit)
{
    if (unit->status & BROKEN && rule->key != W_BROKEN)
        return false;
    return !rule->when || test_rule(world, rule, unit);
}

/* A property is its verb aimed at everything, so one test serves SINK and SINKS alike. */
static inline bool aims_at(const Rule *rule, const Unit *other)
{
    return rule->verb == W_IS || rule->object == other->noun;
}

static inline const Traits *traits_of(const World *world, const Unit *unit)
{
    return &world->book.traits[unit->noun];
}

/* How many rules filed under `key` apply to the unit; with an `object`, only those that name it. */
int count_rules(World *world, const Unit *unit, Word key, Word object);

static inline int times(World *world, const Unit *unit, Word key)
{
    return traits_of(world, unit)->has[key] ? count_rules(world, unit, key, W_NONE) : 0;
}

/* Whether the unit has a property, or does a verb to anything. */
static inline bool is(World *world, const Unit *unit, Word key)
{
    int has = traits_of(world, unit)->has[key];
    if (has == NEVER)
        return false;
    return (has == ALWAYS && !(unit->status & BROKEN)) || count_rules(world, unit, key, W_NONE);
}

static inline bool does(World *world, const Unit *unit, Word verb, Word object)
{
    return traits_of(world, unit)->has[verb] && count_rules(world, unit, verb, object);
}

/* Whether a unit has a property, or has its verb form aimed at `other`. */
static inline bool acts_on(World *world, const Unit *unit, Word property, Word verb,
                           const Unit *other)
{
    return is(world, unit, property) || does(world, unit, verb, other->noun);
}

static inline bool is_player(World *world, const Unit *unit)
{
    return is(world, unit, W_YOU) || is(world, unit, W_YOU2);
}

static inline bool is_fragile(World *world, const Unit *unit)
{
    return is(world, unit, W_WEAK) && !is(world, unit, W_SAFE);
}

/* Whether not even a swap or a teleport can move the unit. */
static inline bool is_rooted(World *world, const Unit *unit)
{
    return is(world, unit, W_STILL) || does(world, unit, W_HATES, W_LEVEL);
}

static inline bool in_use(const World *world, Word key)
{
    return world->book.by_key[key] != NULL;
}

bool anything_is(World *world, Word key); /* any unit, empty cell or the level */

/* The stand-in for an empty cell. */
Unit *void_at(World *world, Cell cell);
Unit *first_void(World *world);

/* The units that a noun names, linked by `next`: for EMPTY, the empty cells. */
static inline Unit *first_named(World *world, Word noun)
{
    return noun == W_EMPTY ? first_void(world) : world->board->kinds[object_kind(noun)].first;
}

/* The units in a cell, linked by `above`: for an empty one, its stand-in. */
static inline Unit *first_occupant(World *world, Cell cell)
{
    const Square *square = square_at(world, cell);
    return square->first || square->border ? square->first : void_at(world, cell);
}

#define EACH_RULE(rule, world, key)                                                                \
    for (Rule *rule = (world)->book.by_key[key]; rule; rule = rule->next_of_key)
#define EACH_RULE_ON(rule, world, unit, key)                                                       \
    for (Rule *rule = traits_of(world, unit)->rules[key]; rule; rule = rule->next_of_noun)         \
        if (applies(world, rule, unit))
/* The units, or empty cells, to which a rule applies. */
#define EACH_SUBJECT(unit, world, rule)                                                            \
    for (Unit *unit = first_named(world, (rule)->subject); unit && spend(world, 1);                \
         unit = unit->next)                                                                        \
        if (applies(world, rule, unit))
#define EACH_OCCUPANT(unit, world, cell)                                                           \
    for (Unit *unit = first_occupant(world, cell); unit; unit = unit->above)

/* Appends to world->gathered the real units that have a rule under `key`, each once and in rule
 * order. Units already marked `picked` with `stamp` are left out. */
void gather_more(World *world, Word key, Stamp stamp);
Units gather(World *world, Word key);

/* Every unit, in world->gathered, in an order that does not depend on which slots they got. */
Units gather_all(World *world);

/* A cell's units, in world->gathered: oldest first, but with this turn's arrivals last. */
Units gather_cell(World *world, Cell cell);

bool floats(World *world, const Unit *unit);

static inline bool same_height(World *world, const Unit *a, const Unit *b)
{
    return floats(world, a) == floats(world, b) || is(world, a, W_TALL) || is(world, b, W_TALL);
}

/* Whether `rule`, which applies to `unit`, reaches a unit of the same cell, perhaps itself. A verb
 * cannot find a broken unit, though a property reaches it. */
static inline bool hits(World *world, const Rule *rule, const Unit *unit, const Unit *other)
{
    return spend(world, 1) && aims_at(rule, other) &&
           (rule->verb == W_IS || !(other->status & BROKEN)) && same_height(world, unit, other);
}

static inline bool touches(World *world, const Rule *rule, const Unit *unit, const Unit *other)
{
    return other != unit && hits(world, rule, unit, other);
}

/* Whether a unit is STOP, PUSH, PULL or SIDEKICK. */
bool is_solid(World *world, const Unit *unit);

/* A number below `range`, by chance. */
unsigned draw(World *world, unsigned range);

#endif
