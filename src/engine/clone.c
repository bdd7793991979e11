#include "engine/clone.h"

#include <stdlib.h>

#include "engine/ruleset.h"

static Game *game_like(const Game *game, GameOptions options)
{
    const Board *board = &game->board;
    Level level = game->level;
    level.thing_count = board->start_count;
    level.things = calloc((size_t)board->start_count + 1, sizeof *level.things);
    if (!level.things)
        return NULL;
    for (int i = 0; i < board->start_count; i++) {
        const UnitState *start = &board->start[i];
        level.things[i] = (Thing){.kind = start->kind,
                                  .x = (uint8_t)board->squares[start->cell].x,
                                  .y = (uint8_t)board->squares[start->cell].y,
                                  .facing = start->facing,
                                  .marks = start->marks,
                                  .tag = start->tag};
    }
    Game *like = game_new(&level, options);
    free(level.things);
    return like;
}

Game *game_clone(const Game *game, GameOptions options)
{
    Game *clone = game_like(game, options);
    if (!clone)
        return NULL;
    /* Loading may turn units, and need not turn them the same way twice. */
    for (int i = 0; i < game->board.start_count; i++) {
        clone->board.start[i] = game->board.start[i];
        board_put(&clone->board, (uint32_t)i, &game->board.start[i]);
    }
    clone->start = game->start;
    if (game_copy(clone, game) && !clone->board.out_of_memory)
        return clone;
    game_free(clone);
    return NULL;
}

bool game_copy(Game *clone, const Game *game)
{
    Board *board = &clone->board;
    if (!board_reserve(board, game->board.used))
        return false;
    board_begin_load(board);
    for (int i = 0; i < game->board.dirty_count; i++)
        board_load(board, game->board.dirty[i]->slot, &game->board.dirty[i]->state);
    board_end_load(board);
    board->serial = game->board.serial;
    history_copy(&clone->history, &game->history);
    clone->facts = game->facts;
    clone->serial_floor = game->serial_floor;
    if (game->ruleset->added_nouns) {
        int count;
        const Word *nouns = game->ruleset->added_nouns(game, &count);
        game->ruleset->set_added_nouns(clone, nouns, count);
    }
    game->ruleset->refresh(clone);
    return true;
}
