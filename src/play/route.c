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

int route_par(const LevelFile *file)
{
    MoveList solution = {0};
    bool parsed =
        moves_parse(file->solution, level_seats(&file->level), &solution, &(MoveError){0});
    int par = parsed && solution.count ? route_to_win(&file->level, &solution) : 0;
    move_list_free(&solution);
    return par;
}

void track_follow(Track *track, Move move)
{
    if (move.action == ACT_UNDO) {
        track->in_effect -= track->in_effect > 0;
    } else if (move.action == ACT_REDO) {
        track->in_effect += track->in_effect < track->turns.count;
    } else {
        track->turns.count = track->in_effect++;
        move_list_add(&track->turns, move);
    }
}

int track_length(const Track *track)
{
    int first = track->in_effect;
    while (first > 0 && track->turns.moves[first - 1].action != ACT_RESTART)
        first--;
    return track->in_effect - first;
}

void track_free(Track *track)
{
    move_list_free(&track->turns);
    track->in_effect = 0;
}

static MoveList part_of(const MoveList *list, int first, int end)
{
    MoveList part = {0};
    for (int i = first; i < end; i++)
        move_list_add(&part, list->moves[i]);
    return part;
}

MoveList route_without_undone(const Level *level, const Track *track, const MoveList *played)
{
    MoveList route =
        part_of(&track->turns, track->in_effect - track_length(track), track->in_effect);
    if (route.count < played->count)
        route.count = route_to_win(level, &route);
    if (route.count)
        return route;
    move_list_free(&route);
    return part_of(played, 0, route_to_win(level, played));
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
