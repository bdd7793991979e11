/* A rough sketch of one position: where a player can go, and what can be pushed. It only suggests
 * moves for the engine to play, so where it is wrong it costs time and nothing else. */
#ifndef SOLVER_SURVEY_H
#define SOLVER_SURVEY_H

#include "solver/sandbox.h"

typedef uint16_t Terrain;

enum {
    TERRAIN_SOLID = 1 << 0,
    TERRAIN_LOAD = 1 << 1,    /* something to push */
    TERRAIN_DEADLY = 1 << 2,  /* to a player */
    TERRAIN_ACTIVE = 1 << 3,  /* does something else to a player that enters */
    TERRAIN_GOAL = 1 << 4,    /* wins */
    TERRAIN_FRAGILE = 1 << 5, /* may give way, or swallow a load */
    TERRAIN_PULL = 1 << 6,
    TERRAIN_SENSED = 1 << 7, /* holds something that a rule may sense a visit to */
    TERRAIN_EDGE = 1 << 8,
    TERRAIN_UNCLEAR = TERRAIN_SOLID | TERRAIN_LOAD | TERRAIN_DEADLY | TERRAIN_ACTIVE | TERRAIN_GOAL
};

static inline bool terrain_is_firm(Terrain terrain)
{
    return (terrain & (TERRAIN_SOLID | TERRAIN_FRAGILE)) == TERRAIN_SOLID;
}

typedef struct {
    const Unit *unit;
    Move right; /* the key that moves it right; the other three follow */
} Player;

static inline Move player_move(const Player *player, unsigned dir)
{
    return (Move){(uint8_t)(player->right.action + dir), player->right.seat};
}

/* Distances and estimates are in units of about a quarter of one haul. */
enum { COST_LOAD = 1, COST_HAUL = 4, COST_BARRIER = 8, COST_HOPELESS = 127 };

enum { MAX_FACTS = 64 };

typedef struct Guide Guide;

typedef struct {
    Sandbox *box;
    Board *board;
    const Guide *guide;
    int cells;
    Terrain *blank;
    Cell *links;

    /* Filled in by the guide. */
    Terrain *terrain; /* by cell */
    Player *players;
    int player_count, player_room;
    bool restless;                         /* waiting or mere walking can change things */
    bool martyrs;                          /* losing a player can help */
    uint64_t cast, rules, census, phrases; /* hashes: of what is YOU, and so on */
    uint64_t facts[MAX_FACTS];             /* a hash for each rule */
    int fact_count;

    uint8_t *remoteness; /* by cell: what stands between it and the nearest player */
    Cell corner;         /* the first of the cells that a player can walk to */
    int range;           /* how many cells lie behind no barrier */
} Survey;

/* What a ruleset means for the search. */
struct Guide {
    void (*sketch)(Survey *survey);
    bool (*is_load)(const Survey *survey, const Unit *unit);
    /* Whether hauling `load` to `cell` could make or begin a rule. */
    bool (*attracts)(const Survey *survey, const Unit *load, Cell cell);
    /* How far a win seems; may read the remoteness. */
    int (*estimate)(const Survey *survey);
};

extern const Guide WORD_GUIDE, KITCHEN_GUIDE;

bool survey_open(Survey *survey, Sandbox *box, Arena *arena);

/* Sketches the sandbox's position; and after that, finds the remoteness, corner and range. */
void survey_sketch(Survey *survey);
void survey_measure(Survey *survey);

/* What a push into this cell would move: a word, for choice. May be NULL. */
const Unit *survey_load(const Survey *survey, Cell cell);

/* For guides. */
void survey_add_player(Survey *survey, const Unit *unit, Move right);
void survey_add_fact(Survey *survey, uint64_t fact);
int survey_haul_cost(const Survey *survey, Cell from, Cell to);

#endif
