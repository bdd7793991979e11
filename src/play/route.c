#include "play/route.h"

int route_to_win(const Level *level, const MoveList *route)
{
    Game *game = xcheck(game_new(level, (GameOptions){0}));
    int played = 0;
    while (played < route->count && !game_won(game))
        game_play(game, route->moves[played++]);
    bool won = game_won(game);
    game_free(game);
    return won ? played : 0;
}

/* The turns since the last restart that still stand, as the game's own history has them. */
static MoveList standing_turns(const Level *level, const MoveList *played)
{
    Game *game = xcheck(game_new(level, (GameOptions){0}));
    MoveList turns = {0};
    int standing = 0;
    for (int i = 0; i < played->count; i++) {
        Move move = played->moves[i];
        if (game_play(game, move) != PLAY_CHANGED)
            continue;
        if (move.action == ACT_UNDO) {
            standing -= standing > 0;
        } else if (move.action == ACT_REDO) {
            standing += standing < turns.count;
        } else {
            turns.count = standing++;
            move_list_add(&turns, move);
        }
    }
    game_free(game);

    int first = standing;
    while (first > 0 && turns.moves[first - 1].action != ACT_RESTART)
        first--;
    turns.count = standing - first;
    for (int i = 0; i < turns.count; i++)
        turns.moves[i] = turns.moves[first + i];
    return turns;
}

MoveList route_tidy(const Level *level, const MoveList *played)
{
    MoveList route = standing_turns(level, played);
    route.count = route_to_win(level, &route);
    if (route.count == 0)
        for (int i = 0, length = route_to_win(level, played); i < length; i++)
            move_list_add(&route, played->moves[i]);
    return route;
}

MoveList route_best(const Level *level, const SavedList *wins)
{
    uint64_t board = wins->count ? board_fingerprint(level) : 0;
    for (int i = 0; i < wins->count; i++) {
        const Save *win = &wins->items[i].save;
        int length = win->board == board ? win->moves.count : route_to_win(level, &win->moves);
        if (length) {
            MoveList best = save_copy(win).moves;
            best.count = length;
            return best;
        }
    }
    return (MoveList){0};
}

char *route_text(const MoveList *route)
{
    Buffer text = {0};
    moves_format(&text, route->moves, route->count);
    return buffer_take(&text);
}
