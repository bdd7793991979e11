/* A rough model of one position: where a player can go, and what can be moved. It only suggests
 * moves for the engine to play, so where it is wrong it costs time and nothing else. */
#ifndef SOLVER_SURVEY_H
#define SOLVER_SURVEY_H

#include "solver/sandbox.h"

typedef uint16_t Terrain;

enum {
    TERRAIN_SOLID = 1 << 0,
    TERRAIN_PUSH = 1 << 1,
    TERRAIN_PULL = 1 << 2,
    TERRAIN_SWAP = 1 << 3,
    TERRAIN_DEADLY = 1 << 4,  /* to a player */
    TERRAIN_ACTIVE = 1 << 5,  /* does something else to a player that enters */
    TERRAIN_GOAL = 1 << 6,    /* wins */
    TERRAIN_FRAGILE = 1 << 7, /* may give way, or destroy a load */
    TERRAIN_SENSED = 1 << 8,  /* a rule may depend on what enters */
    TERRAIN_BARRIER = 1 << 9, /* solid or deadly, and not likely to move away */
    TERRAIN_RULE = 1 << 10,   /* holds part of a sentence */
    TERRAIN_VITAL = 1 << 11,  /* and of the only one that makes a player */

    TERRAIN_LOAD = TERRAIN_PUSH | TERRAIN_PULL | TERRAIN_SWAP,
    TERRAIN_UNCLEAR = TERRAIN_SOLID | TERRAIN_LOAD | TERRAIN_DEADLY | TERRAIN_ACTIVE | TERRAIN_GOAL,
    TERRAIN_REACTS = TERRAIN_ACTIVE | TERRAIN_GOAL | TERRAIN_FRAGILE | TERRAIN_SENSED
};

/* Whether nothing at all can enter. */
static inline bool terrain_is_firm(Terrain terrain)
{
    return (terrain & (TERRAIN_SOLID | TERRAIN_FRAGILE)) == TERRAIN_SOLID;
}

/* Unrolled, so that each direction's tests are folded, and predicted apart. */
#define EACH_DIR(dir) _Pragma("GCC unroll 4") for (Dir dir = RIGHT; dir <= DOWN; dir++)

enum { LONGEST_LANE = 6 };
enum { NOWHERE = 0 }; /* a cell outside every board */

/* A breadth-first flood fill. */
typedef struct {
    Cell *cells; /* those reached, nearest first */
    int count;
    uint16_t *distance; /* by cell: 1 at a source, or one of the two below */
} Flood;

enum { FLOOD_BLOCKED = 0, FLOOD_UNREACHED = UINT16_MAX };

static inline bool flood_has(const Flood *flood, Cell cell)
{
    return (uint16_t)(flood->distance[cell] + 1) > 1;
}

typedef struct {
    const Unit *unit;
    Move right; /* the first of its four keys */
    Dir twist;  /* quarter turns between a key and the way it goes: none, or two */
    bool turns; /* left and right turn it, and up takes it forward */
} SteeredUnit;

typedef struct Guide Guide;

typedef struct {
    Sandbox *box;
    Board *board;
    const Guide *guide;
    int cells;

    /* The sketch, which the guide fills in. */
    Terrain *terrain; /* by cell */
    SteeredUnit *players;
    int player_count;
    bool restless;       /* things may happen while the players wait */
    bool expendable;     /* losing a player can help */
    uint64_t rules_hash; /* of the rules that have a subject, and how far their conditions hold */
    uint64_t rules;      /* a bit for each rule in force, which a few may share */
    uint64_t census;     /* a hash of how many there are of each kind */
    int lost;            /* units, since the root */

    /* The cells that the players could get to if every load were out of the way. */
    Flood area;
    uint64_t barriers; /* a hash of where the barriers are */
    Flood lanes; /* those beyond the area that a train of loads could be pushed to, in no order */

    /* The survey's own. */
    uint64_t sketched_at, measured_at;    /* the sandbox's moments */
    unsigned followers[CLASS_LETTER + 1]; /* grammar_followers, by class */
    Terrain *blank; /* what each sketch begins with: the border, and the traps that were met */
    Cell *queue;
    char *ranges;           /* a cache of PushRange */
    struct Extent *extents; /* and one of areas with their lanes */
    size_t range_bytes, range_count, extent_count;
} Survey;

/* What a ruleset means for the search. */
struct Guide {
    void (*sketch)(Survey *survey);
    bool (*is_load)(const Survey *survey, const Unit *unit);
    /* A quick hash of the rules and the number of units. It needs no sketch. */
    uint64_t (*summary)(const Survey *survey);
    /* Whether it could be of use that `second` is just right of `first`, or just below it. */
    bool (*joins)(const Survey *survey, const Unit *first, const Unit *second);
};

extern const Guide WORD_GUIDE, KITCHEN_GUIDE;

bool survey_open(Survey *survey, Sandbox *box, Arena *arena);

/* Both are of the sandbox's position, and cost nothing a second time. */
void survey_sketch(Survey *survey);
void survey_measure(Survey *survey); /* the sketch, the area and the lanes */

/* Whether a cell is on the board. It may lie far outside the arrays. */
static inline bool survey_has_cell(const Survey *survey, Cell cell)
{
    return cell > 0 && cell < survey->cells && !(survey->blank[cell] & TERRAIN_SOLID);
}

/* Whether there are too many of the unit's kind to tell apart. */
static inline bool is_in_crowd(const Board *board, const Unit *unit)
{
    enum { CROWD = 8 };
    return !kind_is_text(unit->kind) && board->by_noun[kind_word(unit->kind)].count > CROWD;
}

/* What a player could move out of this cell, preferring a word. May be NULL. */
const Unit *survey_load(const Survey *survey, Cell cell);

/* Whether a push into `cell` would move the line of loads that starts there. */
bool survey_can_push(const Survey *survey, Cell cell, Dir dir);

/* The cells to which a load could be pushed if nothing but barriers were in the way. */
typedef struct {
    uint64_t key;
    int count; /* its own cell included */
    uint8_t bits[];
} PushRange;

/* It needs the area, and lasts until the next call. */
const PushRange *survey_range(Survey *survey, Cell load);

static inline bool range_has(const PushRange *range, Cell cell)
{
    return range->bits[cell / 8U] >> cell % 8U & 1;
}

/* Whether a player could take a load to a cell, if nothing but barriers were in the way. */
static inline bool survey_can_haul(Survey *survey, const Unit *load, Cell cell)
{
    survey_measure(survey);
    if (survey->terrain[load->cell] & (TERRAIN_PULL | TERRAIN_SWAP) &&
        flood_has(&survey->area, cell))
        return true;
    return flood_has(&survey->area, load->cell) &&
           range_has(survey_range(survey, load->cell), cell);
}

bool flood_open(Flood *flood, const Survey *survey, Arena *arena);

/* Floods the cells around `from`, and stops early if it reaches `goal`. */
void flood_fill(Flood *flood, const Survey *survey, Terrain blocking, Cell from, Cell goal);

/* Writes the directions from the source to a reached cell, and returns how many. */
int flood_path(const Flood *flood, const Survey *survey, Cell to, uint8_t *dirs);

/* For guides. */
void survey_add_player(Survey *survey, SteeredUnit player);

#endif
