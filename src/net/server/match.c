#include "net/server/match.h"

#include <string.h>

#include "engine/clone.h"
#include "net/server/limits.h"

/* Bounds the work of one request. */
enum { MAX_REPLAYED = 32 };

bool match_open(Match *match, const Level *level)
{
    GameOptions options = {.undo_bytes = ROOM_UNDO_BYTES, .events = true};
    *match = (Match){.game = game_new(level, options)};
    return match->game != NULL;
}

void match_close(Match *match)
{
    game_free(match->game);
    move_list_free(&match->log);
}

static void remember(Match *match, TurnRecord record)
{
    if (match->turn_count == REMEMBERED_TURNS)
        memmove(match->turns, match->turns + 1, (size_t)--match->turn_count * sizeof record);
    match->turns[match->turn_count++] = record;
}

/* A RESET, or a full undo ring, makes the game forget turns. */
static void forget_with_game(Match *match)
{
    int extra = match->turn_count - match->game->history.undos;
    if (extra > 0) {
        match->turn_count -= extra;
        memmove(match->turns, match->turns + extra, (size_t)match->turn_count * sizeof(TurnRecord));
    }
}

static void log_move(Match *match, Move move)
{
    if (match->log.count < MAX_LOGGED_MOVES)
        move_list_add(&match->log, move);
    else
        match->log_overflowed = true;
}

PlayResult match_play(Match *match, Move move)
{
    Game *game = match->game;
    uint64_t before = game_hash(game); /* a sum over units, so a difference is of those changed */
    uint32_t present = game->history.present;
    PlayResult result = game_play(game, move);

    if (play_changed_state(result))
        log_move(match, move);
    if (game->history.present != present && move.action != ACT_UNDO)
        remember(match, (TurnRecord){move, game_hash(game) - before});
    else if (game->history.present != present && match->turn_count > 0)
        match->turn_count--;
    forget_with_game(match);
    return result;
}

static const TurnRecord *turn_ago(const Match *match, int turns)
{
    return &match->turns[match->turn_count - turns];
}

int match_turns_since(const Match *match, int seat)
{
    for (int turns = 1; turns <= match->turn_count; turns++) {
        Move move = turn_ago(match, turns)->move;
        if (move.seat == seat || move.action > ACT_WAIT)
            return turns;
    }
    return 1;
}

/* Undoes the latest turns, and plays all but the first of them again. */
static int moves_without(const Match *match, int turns, Move *moves)
{
    int count = 0;
    for (int i = 0; i < turns; i++)
        moves[count++] = (Move){ACT_UNDO, turn_ago(match, turns)->move.seat};
    for (int ago = turns - 1; ago > 0; ago--)
        moves[count++] = turn_ago(match, ago)->move;
    return count;
}

/* Tries the moves on a copy: they must remove that effect and change nothing else. */
static bool only_cancel(const Game *game, const Move *moves, int count, uint64_t effect)
{
    Game *trial = game_clone(game, (GameOptions){.undo_bytes = ROOM_UNDO_BYTES});
    bool ok = trial != NULL;
    for (int i = 0; ok && i < count; i++)
        ok = !game_won(trial) && game_play(trial, moves[i]) == PLAY_CHANGED;
    ok = ok && game_hash(trial) == game_hash(game) - effect;
    game_free(trial);
    return ok;
}

bool match_take_back(Match *match, int seat)
{
    int turns = match_turns_since(match, seat);
    if (turns > match->turn_count || turns > MAX_REPLAYED)
        return false;
    TurnRecord record = *turn_ago(match, turns);
    if (record.move.seat != seat || record.move.action > ACT_WAIT)
        return false;

    Move moves[2 * MAX_REPLAYED];
    int count = moves_without(match, turns, moves);
    if (turns > 1 && !only_cancel(match->game, moves, count, record.effect))
        return false;
    for (int i = 0; i < count; i++)
        match_play(match, moves[i]);
    return true;
}
