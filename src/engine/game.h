/* A game in progress. Keyboard, pipe, solver, editor and network all play through game_play. */
#ifndef ENGINE_GAME_H
#define ENGINE_GAME_H

#include "engine/history.h"
#include "engine/rule_info.h"

typedef enum {
    ACT_RIGHT, /* the first four equal their Dir */
    ACT_UP,
    ACT_LEFT,
    ACT_DOWN,
    ACT_RIGHT2, /* the second set of keys */
    ACT_UP2,
    ACT_LEFT2,
    ACT_DOWN2,
    ACT_WAIT,
    ACT_UNDO,
    ACT_REDO,
    ACT_RESTART,
    ACT_LEAVE, /* co-op: the seat is now empty, which undo and restart do not change */
    ACT_JOIN   /* co-op: it is filled again, as every seat is at first */
} Action;

typedef struct {
    uint8_t action;
    uint8_t seat; /* from 0; always 0 in a solo level */
} Move;

/* A replay must repeat the moves that gave one of the first two. */
typedef enum {
    PLAY_CHANGED,    /* a turn was recorded, undone or redone, or a seat changed */
    PLAY_UNRECORDED, /* no turn was recorded, but the random numbers or what IDLE sees changed */
    PLAY_UNCHANGED,
    PLAY_FORBIDDEN, /* by LEVEL IS NOUNDO or LEVEL IS NORESET */
    PLAY_OVER,      /* the level has an outcome: only undo, redo and restart still act */
    PLAY_INVALID    /* there is no such action or seat */
} PlayResult;

static inline bool play_changed_state(PlayResult result)
{
    return result == PLAY_CHANGED || result == PLAY_UNRECORDED;
}

typedef enum { STATUS_PLAYING, STATUS_STUCK, STATUS_WON } Status;

typedef enum {
    EVENT_MOVED,       /* one event a step */
    EVENT_CREATED,     /* `cause`: HAS, MAKE, MORE, IS... */
    EVENT_DESTROYED,   /* `cause`: SINK, DEFEAT, MELT, OPEN, BONUS...; W_NONE for no word */
    EVENT_TRANSFORMED, /* `kind` became `into` */
    EVENT_MARKED,      /* the kitchen cut, cooked or uncooked it; `into` holds old ^ new marks */
    EVENT_RESET,
    EVENT_RULE_MADE, /* `rule` */
    EVENT_RULE_BROKEN
} EventType;

typedef struct {
    EventType type;
    Kind kind, into;
    Word cause;
    uint8_t marks; /* the unit's, afterwards */
    uint16_t beat; /* events of one beat happen together; beats rise through the turn */
    uint32_t serial;
    int16_t x, y;           /* where the unit is now; -1 or the board's size is the border */
    int16_t from_x, from_y; /* where it was before a step; otherwise the same */
    const RuleInfo *rule;   /* lasts until the next move */
} Event;

enum { MAX_EVENTS = 4096, MAX_RULE_LINES = 512 };

/* How the rules make a unit look. */
enum {
    LOOK_PLAYER = 1 << 0,
    LOOK_FLOATING = 1 << 1,
    LOOK_HIDDEN = 1 << 2,
    LOOK_ACTIVE = 1 << 3,    /* a tile in a rule, or a kitchen floor that is at work */
    LOOK_CANCELLED = 1 << 4, /* a tile whose rules are all cancelled */
    LOOK_DIRECTED = 1 << 5,  /* its facing matters under the present rules */
    LOOK_BEST = 1 << 6,
    LOOK_ASLEEP = 1 << 7,
    LOOK_HOT = 1 << 8, /* these three are the kitchen's */
    LOOK_COLD = 1 << 9,
    LOOK_HEAVY = 1 << 10
};

typedef struct {
    uint16_t flags;
    Word colour; /* W_RED to W_BLACK, or W_NONE */
} Look;

/* The arrangement that wins a kitchen level: the objects on one full group of Win tiles. */
typedef struct {
    const Unit *unit; /* NULL where a tile is still bare */
    int pattern;      /* which group, from 0 */
    int x, y;         /* from the group's top left */
} GoalPiece;

typedef struct Ruleset Ruleset;
typedef struct Report Report;

/* The scratch memory of a turn. It holds nothing between calls, so any games that are used on one
 * thread can share it. It grows to suit the most demanding of them. */
typedef struct Workspace Workspace;

Workspace *workspace_new(void); /* NULL if memory runs out */
void workspace_free(Workspace *workspace);

/* Front ends may read the fields down to `event_count`. */
typedef struct Game {
    Board board; /* first, so that a Board pointer is also a Game pointer */
    Facts facts;
    History history;
    Level level; /* a copy, without its things */
    int seats;   /* 0 in a solo level */

    Event *events; /* of the latest move, up to MAX_EVENTS; NULL unless asked for */
    int event_count;

    uint16_t beat;
    bool force_record; /* the open turn is to be recorded even if it changes nothing */
    Facts start;
    uint32_t serial_floor; /* units up to this serial may have survived an undo */
    /* Set by the ruleset while some unit may survive an undo. */
    Keep *survives_undo;
    /* Set during a turn, to change the board again once that turn is in the history. */
    void (*after_turn)(struct Game *game);
    const Ruleset *ruleset;
    Workspace *shared_workspace; /* or NULL */
    void *rules;                 /* the ruleset's own state */
    Report *report;
} Game;

typedef struct {
    size_t undo_bytes; /* about the most that undo may grow to; 0 for the usual 36 MiB */
    bool events;
    Workspace *workspace; /* which must outlive the game; NULL for one of its own */
} GameOptions;

/* NULL if memory runs out. The game keeps no pointer to `level`. It starts at the size of its
 * level, and grows as that does; a turn that is refused memory ends the level as too complex. */
Game *game_new(const Level *level, GameOptions options);
void game_free(Game *game);

PlayResult game_play(Game *game, Move move);

/* Whether game_play knows the move, as opposed to returning PLAY_INVALID. */
static inline bool game_accepts(const Game *game, Move move)
{
    return (!move.seat || move.seat < game->seats) &&
           (move.action <= ACT_RESTART || (game->seats && move.action <= ACT_JOIN));
}

static inline bool game_won(const Game *game)
{
    return game->facts.outcome >= OUTCOME_WIN && game->facts.outcome <= OUTCOME_DONE;
}

/* None of these changes the state of play. */
Status game_status(Game *game);
Look game_look(Game *game, const Unit *unit);
bool game_unit_is(Game *game, const Unit *unit, Word property);
bool game_level_is(Game *game, Word property); /* under W_AUTO a front end runs a timer */
bool game_any_is(Game *game, Word property);   /* any unit, empty cell or the level */

/* Fills in up to `max` rules, in reading order and each once, and returns how many. With a
 * `unit`, only those that apply to it now. */
int game_rules(Game *game, const Unit *unit, RuleInfo *rules, int max);

/* A bit for each co-op seat named in the rules that make the unit a player. */
unsigned game_unit_seats(Game *game, const Unit *unit);

/* Fills in up to `max` pieces and returns how many; 0 in the word game. */
int game_goal(Game *game, GoalPiece *pieces, int max);

/* Of every unit's kind, cell, facing and marks; the same whatever their order or history. */
uint64_t game_hash(const Game *game);

#endif
