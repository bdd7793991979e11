/* The kitchen ruleset's own state. Its rules come from objects standing on floor tiles. */
#ifndef ENGINE_KITCHEN_KITCHEN_H
#define ENGINE_KITCHEN_KITCHEN_H

#include "engine/ruleset.h"

/* What is fixed in a cell. The first four are also the properties that those tiles give. */
enum {
    GROUND_YOU = 1 << 0,
    GROUND_HEAVY = 1 << 1,
    GROUND_HOT = 1 << 2,
    GROUND_COLD = 1 << 3,
    GROUND_WIN = 1 << 4,
    GROUND_WALL = 1 << 5,
    GROUND_GIVING = GROUND_YOU | GROUND_HEAVY | GROUND_HOT | GROUND_COLD
};

/* One connected group of Win tiles. */
typedef struct {
    const Cell *cells;
    int size;
    int left, top;
} Pattern;

/* What one turn will do to a member of a pushed line. */
typedef struct {
    Unit *unit;
    uint8_t marks;
    bool destroyed, advances;
} PushPlan;

typedef struct {
    /* The walls and floors, which never change. */
    uint8_t *ground;  /* by cell */
    Cell *rule_tiles; /* the tiles that give a property, in reading order */
    int rule_tile_count;
    Cell *win_cells; /* pattern by pattern */
    Pattern *patterns;
    int pattern_count;

    uint8_t given[MAX_WORDS];    /* by noun: the tiles that its kind stands on */
    Word ruled_nouns[MAX_WORDS]; /* the nouns that are given anything */
    int ruled_count;

    PushPlan *plans; /* of the open turn */
    int plan_count;
    bool unsearched; /* the patterns have not been looked for on the board as it stood */
} Kitchen;

/* The ground that a kind of unit makes; 0 for an object. */
static inline unsigned kitchen_fitting(Kind kind)
{
    switch (kind_word(kind)) {
    case N_WALL:
        return GROUND_WALL;
    case N_FLOOR_YOU:
        return GROUND_YOU;
    case N_FLOOR_HEAVY:
        return GROUND_HEAVY;
    case N_FLOOR_HOT:
        return GROUND_HOT;
    case N_FLOOR_COLD:
        return GROUND_COLD;
    case N_FLOOR_WIN:
        return GROUND_WIN;
    default:
        return 0;
    }
}

static inline Unit *kitchen_object(const Board *board, Cell cell)
{
    EACH_IN_CELL (unit, board, cell)
        if (!kitchen_fitting(unit->kind))
            return unit;
    return NULL;
}

/* The properties that a unit has now: GROUND_YOU means that it is a player. */
static inline unsigned kitchen_properties(const Kitchen *kitchen, const Unit *unit)
{
    if (kitchen->ground[unit->cell])
        return 0;
    unsigned given = kitchen->given[kind_word(unit->kind)];
    if (unit->marks & MARK_CUT)
        given &= ~(unsigned)GROUND_YOU;
    return given & GROUND_YOU ? given & ~(unsigned)GROUND_HEAVY : given;
}

/* push.c: every player steps that way. */
void kitchen_push(Game *game, Dir dir);

/* pattern.c */
bool patterns_find(Kitchen *kitchen, const Board *board); /* false if memory runs out */
bool patterns_made(const Kitchen *kitchen, const Board *board);

#endif
