/* The grid and its units, with a record of what the present turn has changed.
 * Anyone may read these structures; only the functions below write them. */
#ifndef ENGINE_BOARD_H
#define ENGINE_BOARD_H

#include <stdlib.h>

#include "engine/contract.h"
#include "engine/level.h"

/* Keeps a rare path out of a hot function, which then has fewer registers to save. */
#define NOINLINE __attribute__((noinline))

/* For a function whose tests fold away once its arguments are known. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* An index into Board.squares. */
typedef int32_t Cell;

/* All that undo must restore of a unit. */
typedef struct {
#define UNIT_FIELD(type, name, seen_by) type name;
#include "engine/fields.def"
} UnitState;

typedef struct Unit Unit;
struct Unit {
    union {
        UnitState state;
        struct {
#define UNIT_FIELD(type, name, seen_by) type name;
#include "engine/fields.def"
        };
    };
    Unit *above;       /* the next newer unit in its cell */
    Unit *next, *prev; /* its neighbours by age in Board.by_noun */
    uint32_t change;   /* 1 + its index in Board.changes; 0 if this turn has not touched it */
    uint32_t arrival;  /* orders this turn's moves; stale unless `change` is set */
    uint32_t slot;     /* its index in Board.slots */
    Word noun;         /* what rules call it: its own name, or TEXT */
    /* These three are the ruleset's, for what it can work out again. Undo ignores them. */
    uint8_t status;
    bool is_word;      /* an object that is read as its own noun */
    uint8_t tile_look; /* its part in the rules, as LOOK flags */
    bool is_dirty;     /* listed in Board.dirty */
    bool to_reset;     /* the load under way has not yet given it a state */
};

typedef struct {
    Unit *first; /* the oldest unit here */
    int16_t x, y;
    uint16_t texts; /* how many of the units are text */
    bool border;
} Square;

typedef struct {
    Unit *first, *last;
    Unit *cursor; /* where the last search or edit was, so that a run of them is linear */
    int count;
} UnitList;

enum { SLOT_MASK = (1 << 24) - 1 };

/* One unit as it was before a turn. */
typedef struct {
    UnitState before;
    uint32_t slot : 24;
    uint32_t survived : 1; /* it was alive after the turn */
    uint32_t replaced : 1; /* the turn transformed it */
    uint32_t skipped : 1;  /* undo left it alone, so redo must too */
} Change;

typedef struct Board Board;
typedef struct UnitBlock UnitBlock;

typedef enum { LIVING, DESTROYED, REPLACED } Presence;

/* Whether an undo or a reset is to leave a unit as it is. One that is not LIVING has been
 * put back on the board only to be asked about. */
typedef bool Keep(Board *board, const Unit *unit, Presence presence);

struct Board {
    int width, height, stride;
    Cell step[4];    /* from a cell to its neighbour, by Dir */
    Square *squares; /* ringed twice, so that even border cells have neighbours */

    /* Room for units grows as it is needed, in blocks, so a unit never changes its address. */
    Unit **slots; /* the level's own units keep the first ones for good */
    UnitBlock *blocks;
    int capacity;         /* of slots, changes and dirty */
    int max_slots;        /* the most that the capacity can grow to */
    int used;             /* slots handed out so far */
    int population;       /* living units */
    int limit;            /* the most units that may live at once */
    UnitList vacant;      /* dead slots, free for reuse */
    uint32_t serial;      /* the newest unit's */
    uint32_t edits;       /* counts the recorded changes, one by one */
    uint32_t appearances; /* counts the units that have come onto the board, by any means */
    uint32_t clock;       /* for Unit.arrival */

    int word_count; /* the length of `by_noun` */
    int start_count;
    UnitState *start;

    Change *changes; /* of the open turn */
    Unit **dirty;    /* the slots that may differ from the start */
    int change_count, dirty_count;

    /* Called as a unit of a watched kind is about to leave a cell, and once it has entered one. */
    void (*on_watched)(Board *board, const Unit *unit);
    /* Optional. Called before the capacity grows, which it prevents by returning false. */
    bool (*on_grow)(Board *board, int capacity);
    bool watched[MAX_KINDS];
    bool out_of_memory; /* the game has been refused memory at some time */
    UnitList *by_noun;  /* all text is in one list, that of W_TEXT */
};

#define EACH_IN_CELL(unit, board, at)                                                              \
    for (Unit *unit = (board)->squares[at].first; unit; unit = unit->above)
/* `of` is the kind of an object, or object_kind(W_TEXT) for all text. */
#define EACH_OF_KIND(unit, board, of)                                                              \
    for (Unit *unit = (board)->by_noun[kind_word(of)].first; unit; unit = unit->next)
#define EACH_UNIT(unit, board)                                                                     \
    for (Unit *unit = board_next_unit(board, 0); unit;                                             \
         unit = board_next_unit(board, unit->slot + 1))

static inline Unit *board_unit(const Board *board, uint32_t slot)
{
    return board->slots[slot];
}

/* The first living unit in `slot` or a later one, or NULL. */
static inline Unit *board_next_unit(const Board *board, uint32_t slot)
{
    for (; slot < (uint32_t)board->used; slot++)
        if (board->slots[slot]->alive)
            return board->slots[slot];
    return NULL;
}

static inline Cell board_cell(const Board *board, int x, int y)
{
    return (y + 2) * board->stride + x + 2;
}

/* In steps, if nothing were in the way. */
static inline int board_distance(const Board *board, Cell a, Cell b)
{
    const Square *squares = board->squares;
    return abs(squares[a].x - squares[b].x) + abs(squares[a].y - squares[b].y);
}

bool board_init(Board *board, const Level *level); /* false if memory runs out */
void board_free(Board *board);

/* Makes the capacity at least `slots`. False if memory runs out, or that is past max_slots. */
bool board_reserve(Board *board, int slots);

static inline void board_mark_dirty(Board *board, Unit *unit)
{
    if (!unit->is_dirty) {
        unit->is_dirty = true;
        board->dirty[board->dirty_count++] = unit;
    }
}

/* Records a unit as it is, before its first change in a turn. The functions below do this
 * themselves; call it before writing any other field directly. */
static inline void board_touch(Board *board, Unit *unit)
{
    board->edits++;
    if (unit->change)
        return;
    ENGINE_ASSERT(unit->slot < (uint32_t)board->used); /* not a stand-in */
    board->changes[board->change_count] =
        (Change){.before = unit->state, .slot = unit->slot & SLOT_MASK, .survived = true};
    unit->change = (uint32_t)++board->change_count;
    unit->arrival = 0;
    board_mark_dirty(board, unit);
}

static inline void board_face(Board *board, Unit *unit, Dir facing)
{
    if (unit->facing != facing) {
        board_touch(board, unit);
        unit->facing = (uint8_t)facing;
    }
}

/* A removed unit keeps its fields until the turn is closed. */
void board_move(Board *board, Unit *unit, Cell to);
Unit *board_create(Board *board, Kind kind, Cell cell, Dir facing); /* NULL if there is no room */
void board_remove(Board *board, Unit *unit);

/* Puts every unit back as it started, except those that `keep` (if any) accepts. Recorded. */
void board_rewind(Board *board, Keep *keep);

/* Ends the turn and returns how many changes it made; they stay readable until the next change. */
int board_close(Board *board);

/* Unrecorded, between turns: makes `slot` hold `state`, which may be a dead one. */
void board_put(Board *board, uint32_t slot, const UnitState *state);

/* Between turns, these set the whole board: a slot that is given no state between the beginning
 * and the end goes back to how it started. The slots must be within the capacity. */
void board_begin_load(Board *board);
void board_load(Board *board, uint32_t slot, const UnitState *state);
void board_end_load(Board *board);

/* The state in which a slot started: a dead one if the level had no unit there. */
static inline const UnitState *board_start(const Board *board, uint32_t slot)
{
    return &board->start[slot < (uint32_t)board->start_count ? slot : (uint32_t)board->start_count];
}

/* Between turns: drops from the dirty slots the slots that are as they started. */
void board_prune_dirty(Board *board);

/* For qsort, on an array of pointers to units: the oldest first. */
int unit_compare_ages(const void *a, const void *b);

/* Puts the dirty slots in order of age, which does not depend on the moves that made them dirty. */
void board_sort_dirty(Board *board);

/* The living unit with this state's serial, looked for first in `slot`; or NULL. */
Unit *board_find(Board *board, uint32_t slot, const UnitState *state);

/* The living unit of a noun that has this serial, or NULL. */
Unit *board_find_serial(Board *board, Word noun, uint32_t serial);

/* `slot` if it is free, or else another that is; -1 if the board is full. */
int board_vacancy(Board *board, uint32_t slot);

#endif
