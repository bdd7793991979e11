/* Moves: one, a string of them, one in each of many games, or those that the solver finds. */
#include <string.h>

#include "format/moves.h"
#include "lib/handle.h"
#include "solver/search.h"

_Static_assert((int)ISYOU_DOWN == ACT_DOWN && (int)ISYOU_WAIT == ACT_WAIT &&
                   (int)ISYOU_RESTART == ACT_RESTART && (int)ISYOU_JOIN == ACT_JOIN,
               "the public actions are the engine's");
_Static_assert((int)ISYOU_UNRECORDED == PLAY_UNRECORDED && (int)ISYOU_UNCHANGED == PLAY_UNCHANGED &&
                   (int)ISYOU_FORBIDDEN == PLAY_FORBIDDEN && (int)ISYOU_OVER == PLAY_OVER,
               "the public results are the engine's");
_Static_assert((int)ISYOU_STUCK == STATUS_STUCK && (int)ISYOU_WON == STATUS_WON,
               "the public statuses begin with the engine's");

static inline Move move_of(int action)
{
    return (Move){(uint8_t)(action & 15), (uint8_t)(action >> 4)};
}

int isyou_step(isyou_game *game, int action)
{
    if (!game || (unsigned)action >= ISYOU_SEAT(MAX_SEATS))
        return ISYOU_BAD_ARGUMENT;
    PlayResult result = game_play(game->game, move_of(action));
    return result == PLAY_INVALID ? ISYOU_BAD_ARGUMENT : (int)result;
}

typedef struct {
    Game *game; /* NULL to count the moves without playing them */
    int count;
} MoveRun;

static bool take_moves(void *context, Move move, int count)
{
    MoveRun *run = context;
    run->count += count;
    for (; run->game && count > 0; count--)
        game_play(run->game, move);
    return run->count <= MAX_MOVE_LIST;
}

static int read_moves(const char *moves, int seats, Game *game)
{
    MoveRun run = {game, 0};
    MoveReader reader = move_reader(seats, take_moves, &run);
    size_t length = strlen(moves);
    bool read =
        length < 1 << 30 && move_reader_feed(&reader, moves, length) && move_reader_finish(&reader);
    return read ? run.count : ISYOU_BAD_ARGUMENT;
}

int isyou_play(isyou_game *game, const char *moves)
{
    if (!game || !moves || read_moves(moves, game->game->seats, NULL) < 0)
        return ISYOU_BAD_ARGUMENT;
    return read_moves(moves, game->game->seats, game->game);
}

/* Batches */

static bool is_batch_playable(isyou_game *const *games, int count, const uint8_t *actions,
                              const isyou_shape *shape)
{
    for (int i = 0; i < count; i++) {
        if (!games[i] || !game_accepts(games[i]->game, move_of(actions[i])) ||
            (shape && !grid_fits(games[i], shape)))
            return false;
    }
    return true;
}

int isyou_step_batch(isyou_game *const *games, int count, const uint8_t *actions, int max_steps,
                     uint8_t *statuses, const isyou_shape *shape, uint16_t *grids)
{
    if (!games || !actions || !statuses || count < 0 || max_steps < 0 || (grids && !shape) ||
        !is_batch_playable(games, count, actions, grids ? shape : NULL))
        return ISYOU_BAD_ARGUMENT;
    int finished = 0;
    for (int i = 0; i < count; i++) {
        isyou_game *game = games[i];
        if (statuses[i] == ISYOU_PLAYING) {
            isyou_step(game, actions[i]);
            game->batch_steps += game->batch_steps < INT32_MAX;
        } else if (isyou_reset(game) < 0) {
            return ISYOU_NO_MEMORY;
        }
        int status = isyou_get(game, ISYOU_STATUS);
        bool late = status == ISYOU_PLAYING && max_steps && game->batch_steps >= max_steps;
        statuses[i] = (uint8_t)(late ? ISYOU_OUT_OF_STEPS : status);
        finished += statuses[i] != ISYOU_PLAYING;
        if (grids && isyou_grid(game, shape, grids + (size_t)i * grid_length(shape)) < 0)
            return ISYOU_NO_MEMORY;
    }
    return finished;
}

/* Solving */

enum { MAX_SECONDS = 1000000 }; /* so that a deadline cannot overflow */

typedef struct {
    const Move *moves;
    int count;
    Buffer text;
} AnswerText;

static void format_answer(void *context)
{
    AnswerText *answer = context;
    moves_format(&answer->text, answer->moves, answer->count);
}

int isyou_solve(const isyou_game *game, double seconds, char *text, size_t size)
{
    if (!game || !(seconds > 0) || !is_usable_output(text, size))
        return ISYOU_BAD_ARGUMENT;
    text_give("", text, size);
    Search *search = search_new(game->game, (SearchOptions){0});
    if (!search)
        return ISYOU_NO_MEMORY;
    Verdict verdict = search_run_for(search, seconds < MAX_SECONDS ? seconds : MAX_SECONDS);
    AnswerText answer = {0};
    answer.moves = search_answer(search, &answer.count);
    int result = verdict == SEARCH_UNSOLVABLE ? ISYOU_UNSOLVABLE : ISYOU_GAVE_UP;
    if (answer.moves)
        result = try_allocating(format_answer, &answer)
                     ? text_give(buffer_text(&answer.text), text, size)
                     : ISYOU_NO_MEMORY;
    buffer_free(&answer.text);
    search_free(search);
    return result;
}
