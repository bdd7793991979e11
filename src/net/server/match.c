#include "net/server/match.h"

#include <string.h>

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

static void remember(Match *match, Deed deed)
{
    if (match->deed_count == REMEMBERED_TURNS)
        memmove(match->deeds, match->deeds + 1, (size_t)--match->deed_count * sizeof deed);
    match->deeds[match->deed_count++] = deed;
}

/* A RESET, or a full undo ring, makes the game forget turns. */
static void forget_with_game(Match *match)
{
    int extra = match->deed_count - match->game->history.undos;
    if (extra > 0) {
        match->deed_count -= extra;
        memmove(match->deeds, match->deeds + extra, (size_t)match->deed_count * sizeof(Deed));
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

    /* A step that changes nothing may still roll dice. An undo that fails here, though, might
     * succeed in a replay, whose ring is larger. */
    if (result == PLAY_CHANGED || (result == PLAY_UNCHANGED && move.action <= ACT_WAIT))
        log_move(match, move);
    if (game->history.present != present && move.action != ACT_UNDO)
        remember(match, (Deed){move, game_hash(game) - before});
    else if (game->history.present != present && match->deed_count > 0)
        match->deed_count--;
    forget_with_game(match);
    return result;
}

static const Deed *deed_ago(const Match *match, int turns)
{
    return &match->deeds[match->deed_count - turns];
}

int match_turns_since(const Match *match, int seat)
{
    for (int turns = 1; turns <= match->deed_count; turns++) {
        Move move = deed_ago(match, turns)->move;
        if (move.seat == seat || move.action > ACT_WAIT)
            return turns;
    }
    return 1;
}

/* Undoes until `count` turns stand. Nothing is played after a win, here or in a replay. */
static void rewind_to(Match *match, int count)
{
    while (match->deed_count > count && !game_won(match->game) &&
           match_play(match, (Move){.action = ACT_UNDO}) == PLAY_CHANGED)
        continue;
}

/* Plays the deeds again, and stops at the first that turns out differently. */
static bool repeat(Match *match, const Deed *deeds, int count)
{
    for (int i = 0; i < count; i++) {
        int standing = match->deed_count;
        match_play(match, deeds[i].move);
        if (match->deed_count != standing + 1 || deed_ago(match, 1)->effect != deeds[i].effect)
            return false;
    }
    return true;
}

/* Whether a trial is sure to leave no mark. Letters could spell either of these words. */
static bool is_reversible(const Game *game)
{
    for (int slot = 0; slot < game->board.used; slot++) {
        Word word = kind_word(game->board.units[slot].kind);
        if (word == W_NOUNDO || word == W_RESET ||
            word_class(&game->level.lexicon, word) == CLASS_LETTER)
            return false;
    }
    return true;
}

bool match_take_back(Match *match, int seat)
{
    if (match->deed_count == 0)
        return false;
    int turns = match_turns_since(match, seat), start = match->deed_count - turns;
    Move move = match->deeds[start].move;
    if (move.seat != seat || move.action > ACT_WAIT)
        return false;
    if (turns > 1 && (turns > MAX_REPLAYED || !is_reversible(match->game)))
        return false;

    Deed deeds[MAX_REPLAYED];
    memcpy(deeds, &match->deeds[start], (size_t)turns * sizeof *deeds);
    rewind_to(match, start);
    if (repeat(match, deeds + 1, turns - 1) || game_won(match->game))
        return true;
    rewind_to(match, start);
    repeat(match, deeds, turns);
    return false;
}
