#include "solver/sandbox.h"

#include <stdlib.h>
#include <string.h>

#include "engine/clone.h"
#include "engine/scramble.h"
#include "engine/words/word_engine.h"

enum { LOOP_WORK = 1000 };

size_t sandbox_bytes(const Game *game)
{
    const Board *board = &game->board;
    size_t cells = (size_t)board->stride * (size_t)board->height;
    return 2 * (sizeof(Game) + (size_t)board->used * 4 * sizeof(Unit) + cells * 4 * sizeof(Square));
}

bool sandbox_open(Sandbox *box, const Game *game, uint8_t frozen_seats)
{
    scope_find(&box->scope, game, frozen_seats);
    /* Enough for the latest turn of any board, and for thousands of ordinary ones. */
    GameOptions options = {.undo_bytes = (16384 + 4 * (size_t)game->board.limit) * sizeof(Record)};
    box->root = game_clone(game, options);
    box->game = game_clone(game, options);
    box->exact = key_filter(box->scope.traits);
    WordTraits traits = box->scope.traits | (box->scope.past == PAST_ALL ? SEES_LAST_TURN : 0);
    box->rough = key_filter(
        traits & ~(WordTraits)(SEES_ORDER | SEES_IDENTITY | SEES_HISTORY | TRAIT_CHANCE));
    if (!box->root || !box->game)
        return false;
    if (box->scope.past == PAST_ALL && box->root->history.undos < game->history.undos)
        box->scope.provable = false;
    return true;
}

void sandbox_close(Sandbox *box)
{
    game_free(box->root);
    game_free(box->game);
    free(box->bytes);
}

/* Of the turn just played. An endless loop uses up the budget, however soon it was seen. */
static int turn_work(const Game *game)
{
    int work = history_turn(&game->history, 0).length / 2;
    if (game->facts.outcome == OUTCOME_LOOP)
        return work + LOOP_WORK;
    if (game->level.rules == RULES_WORDS)
        work += (TURN_BUDGET - ((const WordEngine *)game->rules)->budget) / BUDGET_PER_WORK;
    return work;
}

bool sandbox_play(Sandbox *box, Move move)
{
    PlayResult result = game_play(box->game, move);
    box->moment++;
    box->work += 1 + (uint64_t)(result < PLAY_FORBIDDEN ? turn_work(box->game) : 0);
    if (box->scope.past == PAST_ALL && box->since_root.count < MAX_ANSWER)
        box->since_root.moves[box->since_root.count++] = move;
    return result == PLAY_CHANGED;
}

void sandbox_rewind(Sandbox *box)
{
    box->work += 2 + (uint64_t)box->game->board.dirty_count / 4;
    game_copy(box->game, box->root);
    box->moment++;
    box->since_root.count = 0;
}

const Snapshot *sandbox_save(Sandbox *box, Arena *arena)
{
    if (box->scope.past == PAST_ALL) {
        const Answer *past = &box->since_root;
        box->work += 1 + (uint64_t)past->count / 64;
        return (const Snapshot *)trail_add(arena, NULL, past->moves, past->count);
    }
    size_t limit = game_snapshot_limit(box->game);
    if (limit > box->byte_limit) {
        free(box->bytes);
        box->bytes = malloc(2 * limit);
        box->byte_limit = box->bytes ? 2 * limit : 0;
    }
    if (!box->bytes) {
        arena->allowance->spent = true;
        return NULL;
    }
    size_t size = game_save(box->game, box->scope.traits, box->bytes);
    box->work += 1 + size / 64;
    void *position = arena_take(arena, size);
    return position ? memcpy(position, box->bytes, size) : NULL;
}

void sandbox_load(Sandbox *box, const Snapshot *position)
{
    if (box->scope.past == PAST_ALL) {
        const Trail *trail = (const Trail *)position;
        sandbox_rewind(box);
        for (int i = 0; i < trail->count; i++)
            sandbox_play(box, trail->moves[i]);
        return;
    }
    box->work += 1 + (uint64_t)box->game->board.dirty_count / 8;
    box->moment++;
    game_load(box->game, (const uint8_t *)position); /* it had room for this when it saved it */
}

uint64_t sandbox_exact_key(Sandbox *box)
{
    box->work += (uint64_t)box->game->board.dirty_count / 16;
    if (box->scope.past != PAST_ALL)
        return game_key(box->game, &box->exact);
    uint64_t key = 0;
    for (const Move *move = box->since_root.moves;
         move < box->since_root.moves + box->since_root.count; move++)
        key = scramble(key + (uint64_t)(move->seat << 4 | move->action));
    return key;
}

uint64_t sandbox_rough_key(Sandbox *box)
{
    const Board *board = &box->game->board;
    uint64_t key = game_key(box->game, &box->rough);
    /* Units that are BACK differ by how far back they have gone. */
    for (int i = 0; box->scope.past == PAST_ALL && i < board->dirty_count; i++)
        if (board->dirty[i]->alive && board->dirty[i]->back)
            key += scramble(box->game->facts.turns - board->dirty[i]->back);
    box->work += (uint64_t)board->dirty_count / 16;
    return key;
}

bool sandbox_over(const Sandbox *box)
{
    return box->game->facts.outcome && !box->scope.has[W_NOUNDO];
}

bool sandbox_was_eventful(const Sandbox *box)
{
    const History *history = &box->game->history;
    PastTurn turn = history_turn(history, 0);
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(history, turn, i);
        if (kind_is_text(change->before.kind) || change->before.alive != change->survived)
            return true;
    }
    return false;
}

int sandbox_replay(Sandbox *box, const Move *moves, int count)
{
    sandbox_rewind(box);
    int played = 0;
    while (played < count && !sandbox_solved(box))
        sandbox_play(box, moves[played++]);
    return sandbox_solved(box) ? played : -1;
}

void answer_append(Answer *answer, const Move *moves, int count)
{
    memcpy(answer->moves + answer->count, moves, (size_t)count * sizeof *moves);
    answer->count += count;
}

const Trail *trail_add(Arena *arena, const Trail *earlier, const Move *moves, int count)
{
    Trail *trail = arena_take(arena, offsetof(Trail, moves) + (size_t)count * sizeof *moves);
    if (trail) {
        trail->earlier = earlier;
        trail->count = (uint16_t)count;
        memcpy(trail->moves, moves, (size_t)count * sizeof *moves);
    }
    return trail;
}

bool trail_read(const Trail *trail, Answer *answer)
{
    int count = 0;
    for (const Trail *part = trail; part; part = part->earlier)
        count += part->count;
    if (count > MAX_ANSWER)
        return false;
    answer->count = count;
    for (; trail; trail = trail->earlier) {
        count -= trail->count;
        memcpy(answer->moves + count, trail->moves, trail->count * sizeof(Move));
    }
    return true;
}
