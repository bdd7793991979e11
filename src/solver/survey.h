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
    TERRAIN_STRAY = 1 << 9,  /* holds something that has moved, other than a player */
    TERRAIN_RULE = 1 << 10,  /* holds part of a sentence */
    TERRAIN_VITAL = 1 << 11, /* and of the only one that makes a player */
    TERRAIN_NOTES = TERRAIN_STRAY | TERRAIN_RULE | TERRAIN_VITAL, /* which hinder nothing */
    TERRAIN_UNCLEAR = TERRAIN_SOLID | TERRAIN_LOAD | TERRAIN_DEADLY | TERRAIN_ACTIVE | TERRAIN_GOAL,
    TERRAIN_REACTS = TERRAIN_DEADLY | TERRAIN_ACTIVE | TERRAIN_FRAGILE | TERRAIN_SENSED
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

/* What can happen while a player merely walks or waits. */
typedef enum {
    STIR_NONE,
    STIR_WATCHFUL, /* a condition may notice */
    STIR_BUSY      /* things move by themselves */
} Stir;

/* Remoteness and estimates, in rough proportion to the trouble that things give. */
enum { COST_LOAD = 1, COST_HAUL = 4, COST_BARRIER = 8, COST_HOPELESS = 127 };

enum { MAX_FACTS = 64 };

typedef struct Guide Guide;
typedef struct Project Project;
typedef struct Supply Supply;

typedef struct {
    Sandbox *box;
    Board *board;
    const Guide *guide;
    int cells;

    /* The sketch, which the guide fills in. */
    Terrain *terrain; /* by cell */
    Player *players;
    int player_count;
    Stir stir;
    bool martyrs;              /* losing a player can help */
    bool teeming;              /* something has multiplied, or died off, beyond counting */
    uint64_t facts[MAX_FACTS]; /* a hash for each rule that has a subject on the board */
    int fact_count;
    uint64_t rules;   /* a hash of them all, */
    uint64_t cast;    /* of the kinds that are players, */
    uint64_t census;  /* of how many there are of each kind, */
    uint64_t phrases; /* and of the rules that are half made */

    /* The measures. */
    uint8_t *remoteness;     /* by cell: what stands between it and the nearest player */
    const uint8_t *goalward; /* and the nearest goal */
    Cell corner;             /* the first of the cells that a player can walk to */
    uint64_t reachable_area; /* a hash of how many cells lie behind no barrier, */
    uint64_t situation;      /* and of that with the rules, cast and census */

    /* The survey's own. */
    uint64_t sketched_at, measured_at; /* the sandbox's moments */
    Terrain *blank;
    uint8_t *unmeasured;
    Cell *links;
    uint8_t *outlands; /* what lies behind barriers, remembered by situation */
    uint64_t *outland_keys;
    int outland_count;
} Survey;

/* What a ruleset means for the search. */
struct Guide {
    void (*sketch)(Survey *survey);
    bool (*is_load)(const Survey *survey, const Unit *unit);
    /* A quick hash of the rules and the number of things. It needs no sketch. */
    uint64_t (*rules_hash)(const Survey *survey);
    /* Drafts a rule to make, if the ruleset has a way; false if this draft came to nothing. */
    bool (*compose)(const Supply *stock, Project *project);
    /* Whether hauling `load` to `cell` could make or begin a rule. */
    bool (*attracts)(const Survey *survey, const Unit *load, Cell cell);
    /* A hash of what `unit` would have around it in `cell`, as far as that could make a rule. */
    uint64_t (*setting)(const Survey *survey, const Unit *unit, Cell cell);
    /* How far a win seems, up to COST_HOPELESS; it may read the measures. */
    int (*estimate)(const Survey *survey);
};

extern const Guide WORD_GUIDE, KITCHEN_GUIDE;

bool survey_open(Survey *survey, Sandbox *box, Arena *arena);

/* Of the sandbox's position, in this order. Neither costs anything a second time. */
void survey_sketch(Survey *survey);
void survey_measure(Survey *survey);

/* Whether nothing happens but what one player walks into. */
static inline bool survey_is_calm(const Survey *survey)
{
    return survey->player_count == 1 && survey->stir == STIR_NONE;
}

/* How many ways of moving the words have lost since the start, by being wedged or destroyed. */
int survey_wear(const Survey *survey);

/* Up to 255, less for each word that a player can get at and each way in which it can move. */
int survey_immobility(const Survey *survey);

/* What a push into this cell would move: a word, for choice. May be NULL. */
const Unit *survey_load(const Survey *survey, Cell cell);

/* For guides. */
void survey_add_player(Survey *survey, const Unit *unit, Move right);
void survey_add_fact(Survey *survey, uint64_t fact);
int survey_haul_cost(const Survey *survey, Cell from, Cell to);

#endif
