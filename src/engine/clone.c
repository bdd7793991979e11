#include "engine/clone.h"

#include <stdlib.h>
#include <string.h>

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
                                  .marks = start->marks & (MARK_CUT | MARK_COOKED)};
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
    game_copy(clone, game);
    return clone;
}

static void copy_slot(Board *to, const Board *from, uint32_t slot)
{
    const UnitState *state = &from->units[slot].state;
    if (memcmp(&to->units[slot].state, state, sizeof *state) != 0)
        board_put(to, slot, state);
    to->units[slot].replaced = from->units[slot].replaced;
}

void game_copy(Game *clone, const Game *game)
{
    Board *board = &clone->board;
    for (int i = 0; i < board->dirty_count; i++)
        copy_slot(board, &game->board, board->dirty[i]->slot);
    for (int i = 0; i < game->board.dirty_count; i++)
        copy_slot(board, &game->board, game->board.dirty[i]->slot);
    board_prune_dirty(board);
    board->serial = game->board.serial;
    history_copy(&clone->history, &game->history);
    clone->facts = game->facts;
    clone->serial_floor = game->serial_floor;
    game_refresh(clone);
}
