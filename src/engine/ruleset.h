/* What a ruleset gives the game, and what the game does for a ruleset. */
#ifndef ENGINE_RULESET_H
#define ENGINE_RULESET_H

#include "engine/game.h"

struct Ruleset {
    /* Sets game->rules and reads the starting board; false if memory runs out. */
    bool (*open)(Game *game);
    void (*close)(Game *game);

    /* Plays a direction or a wait, through the board's recorded changes. */
    void (*turn)(Game *game, Move move);
    /* Catches up with a board that undo, redo or restart has changed. */
    void (*refresh)(Game *game);

    /* Optional. Whether a co-op game is won as it stands, now that a seat has emptied. */
    void (*on_seat_emptied)(Game *game);

    /* Optional. The nouns that play has added to the level, in order. They are part of the state,
     * but undo and restart keep them. A refresh must follow `set_added_nouns`. */
    const Word *(*added_nouns)(const Game *game, int *count);
    void (*set_added_nouns)(Game *game, const Word *nouns, int count);

    bool (*has_player)(Game *game);
    bool (*unit_is)(Game *game, const Unit *unit, Word property);
    bool (*level_is)(Game *game, Word property); /* optional */
    bool (*any_is)(Game *game, Word property);
    Look (*look)(Game *game, const Unit *unit);
    int (*rules)(Game *game, const Unit *unit, RuleInfo *rules, int max);
    unsigned (*unit_seats)(Game *game, const Unit *unit); /* optional */
    int (*goal)(Game *game, GoalPiece *pieces, int max);  /* optional */
};

extern const Ruleset WORD_RULES, KITCHEN_RULES;

/* For an epilogue: puts the level back to its start, sparing what `keep` accepts, and forgets the
 * history. `settle` then finishes the new first position. */
void game_reset(Game *game, Keep *keep, void (*settle)(Game *));

/* Call when cells that have not changed may have overlap effects all the same. */
static inline void game_unsettle(Game *game)
{
    game->facts.settled = UNSETTLED;
}

void game_add_event(Game *game, EventType type, const Unit *unit, Word cause, Kind into, Cell from);

/* Reports something that has just happened to `unit`, if anyone is listening. */
static inline void game_tell(Game *game, EventType type, const Unit *unit, Word cause, Kind into)
{
    if (game->events)
        game_add_event(game, type, unit, cause, into, unit->cell);
}

/* Moves a unit, and reports it. */
static inline void game_move(Game *game, Unit *unit, Cell to)
{
    Cell from = unit->cell;
    board_move(&game->board, unit, to);
    if (game->events)
        game_add_event(game, EVENT_MOVED, unit, W_NONE, 0, from);
}

#endif
