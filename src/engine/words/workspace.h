/* The word game's scratch memory. Each list has one job, and grows when something is added to it,
 * so a pointer into a list lasts only until then. */
#ifndef ENGINE_WORDS_WORKSPACE_H
#define ENGINE_WORDS_WORKSPACE_H

#include "engine/game.h"

/* A reading of Workspace.clock. Marking things with a fresh one saves ever clearing the marks. */
typedef uint64_t Stamp;

/* What the turn has noted about a unit. */
typedef struct {
    Stamp visited;  /* see begin_visits */
    Stamp lumped;   /* into the latest lump that it was part of */
    Stamp matched;  /* to an argument of the condition being tested */
    Stamp sent;     /* in this turn, by BACK or TELE */
    Stamp probed;   /* by this attempt at a step, with the result in `probe` */
    Stamp tested;   /* with its lump, in this sweep */
    Stamp pushed;   /* by this attempt */
    Stamp pulled;   /* by the unit that is now pulling */
    Stamp stepping; /* in this sweep */
    Stamp promised; /* in this round; `promise` is the latest */
    Stamp moving;   /* it is an unsettled mover in this round */
    Stamp queued;   /* for the next round, as `mover` */
    Stamp slipped;  /* in this turn */
    Stamp spared;   /* from WEAK, in the turn that dropped or copied it */
    int promise, mover;
    uint8_t probe, probe_dir, push_dir;
    uint8_t test_result, tested_heading;
    bool to_remove;
    Word cause; /* of its removal */
} UnitScratch;

#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *at;                                                                                  \
        int count, room;                                                                           \
    }

typedef struct {
    Unit **at;
    int count, room;
    unsigned uses; /* how often it has been emptied */
} UnitBuffer;

/* A buffer's contents, which last until it is next emptied. */
typedef struct {
    const UnitBuffer *buffer;
    int count;
    unsigned use;
} Units;

static inline UnitBuffer *emptied(UnitBuffer *buffer)
{
    buffer->count = 0;
    buffer->uses++;
    return buffer;
}

static inline Units contents_of(const UnitBuffer *buffer)
{
    return (Units){buffer, buffer->count, buffer->uses};
}

static inline Unit *unit_at(Units units, int index)
{
    ENGINE_ASSERT(units.use == units.buffer->uses && index < units.count);
    return units.buffer->at[index];
}

/* A unit about to be made. */
typedef struct {
    Unit *from; /* what it replaces, if anything */
    Kind kind;
    Word cause;
} Product;

typedef struct Mover Mover;
typedef struct Trip Trip;
typedef struct Promise Promise;
typedef struct TextLine TextLine;

typedef LIST_OF(Mover) MoverList;
typedef LIST_OF(Product) ProductList;

/* The wave of movement under way. */
typedef struct {
    MoverList movers, queue; /* of this round, and of the next */
    LIST_OF(Trip) pending;   /* made in this sweep, and not yet visible */
    LIST_OF(Promise) promises;
    Stamp round, next_round, sweep, attempt;
    Stamp level_pushed; /* the turn in which the level was last pushed or pulled */
    uint32_t newest;    /* serial, as a sweep ends: later drops come too late to be hit */
    unsigned progress;  /* counts whatever may have cleared someone's way */
    unsigned wakeups;   /* counts the successes that send waiting movers back to the start */
    int depth;          /* of the chain of pushes being followed */
    bool carried;       /* the attempt is a ride, which passes units that leave sideways */
    UnitBuffer lumps;   /* a stack of the lumps in that chain */
} Movement;

struct Workspace {
    Stamp clock;
    Stamp visits; /* of the loop that last called begin_visits */

    /* By slot. Stand-ins have slots below 0: -1 for the level, and -2 - cell for an empty cell.
     * It moves when a unit is created or the rules are read. */
    UnitScratch *scratch;
    int slot_count, cell_count;
    Unit *empty_cells; /* by cell: stand-ins that let rules treat an empty cell as a unit */

    Movement movement;
    MoverList fallers;
    UnitBuffer gathered; /* by gather and gather_all */
    UnitBuffer stack;    /* by gather_cell */
    UnitBuffer exposed;  /* by the overlap phases */
    UnitBuffer pads;     /* where a passenger of TELE may go */
    UnitBuffer to_remove;
    ProductList products; /* of transformations */
    ProductList drops;    /* of the unit being destroyed */
    TextLine *line;
};

/* Makes room for the scratch of so many slots and empty cells. False if memory runs out. */
bool workspace_reserve(Workspace *work, int slots, int cells);

#endif
