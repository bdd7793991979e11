#include "edit/solution.h"

static bool wins(const Level *level, const MoveList *list)
{
    Game *game = xcheck(game_new(level, (GameOptions){0}));
    int played = 0;
    while (played < list->count && !game_won(game))
        game_play(game, list->moves[played++]);
    bool won = game_won(game) && played == list->count;
    game_free(game);
    return won;
}

/* The turns that stand at the end, as the game's own history has them. */
static MoveList standing_turns(const MoveList *played)
{
    MoveList turns = {0};
    int standing = 0;
    for (int i = 0; i < played->count; i++) {
        Move move = played->moves[i];
        if (move.action == ACT_UNDO) {
            standing -= standing > 0;
        } else if (move.action == ACT_REDO) {
            standing += standing < turns.count;
        } else {
            turns.count = standing++;
            move_list_add(&turns, move);
        }
    }
    int first = standing;
    while (first > 0 && turns.moves[first - 1].action != ACT_RESTART)
        first--;
    turns.count = standing - first;
    for (int i = 0; i < turns.count; i++)
        turns.moves[i] = turns.moves[first + i];
    return turns;
}

MoveList solution_tidy(const Level *level, const MoveList *played)
{
    MoveList list = standing_turns(played);
    if (!wins(level, &list)) {
        list.count = 0;
        for (int i = 0; i < played->count; i++)
            move_list_add(&list, played->moves[i]);
    }
    return list;
}
