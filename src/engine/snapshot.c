/* A snapshot is a run of variable-length numbers:
 *
 *     slots in use, facts, units, 0, added nouns, 0, [1, units before the latest turn], 0
 *
 * A unit is 1 + its slot, and then a record. A record, like the facts, is a mask of the fields that
 * differ from the level's start, and then their values. */
#include "engine/ruleset.h"
#include "engine/state.h"

enum {
#define UNIT_FIELD(type, name, seen_by) UNIT_FIELD_##name,
#include "engine/fields.def"
    UNIT_FIELD_COUNT
};

enum {
#define FACT(type, name, seen_by) FACT_##name,
#include "engine/fields.def"
    FACT_COUNT
};

enum { MAX_NUMBER_BYTES = 5 };

_Static_assert(UNIT_FIELD_COUNT <= 32 && FACT_COUNT <= 32, "a mask has a bit for each field");

static inline uint8_t *put(uint8_t *out, uint32_t number)
{
    for (; number >= 128; number >>= 7)
        *out++ = (uint8_t)(number | 128);
    *out++ = (uint8_t)number;
    return out;
}

static inline uint32_t get(const uint8_t **in)
{
    uint32_t number = *(*in)++;
    if (number < 128)
        return number;
    number &= 127;
    for (int shift = 7;; shift += 7) {
        uint8_t byte = *(*in)++;
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
}

#define MARK_IF_CHANGED(bit, name) mask |= (uint32_t)(now->name != start->name) << (bit);
#define PUT_CASE(bit, name)                                                                        \
    case bit:                                                                                      \
        out = put(out, (uint32_t)now->name);                                                       \
        break;
#define GET_CASE(bit, type, name)                                                                  \
    case bit:                                                                                      \
        now->name = (type)get(in);                                                                 \
        break;

static uint8_t *put_facts(uint8_t *out, const Facts *now, const Facts *start)
{
    uint32_t mask = 0;
#define FACT(type, name, seen_by) MARK_IF_CHANGED(FACT_##name, name)
#include "engine/fields.def"
    for (out = put(out, mask); mask; mask &= mask - 1) {
        switch (__builtin_ctz(mask)) {
#define FACT(type, name, seen_by) PUT_CASE(FACT_##name, name)
#include "engine/fields.def"
        default:
            break;
        }
    }
    return out;
}

static inline void get_facts(const uint8_t **in, Facts *now, const Facts *start)
{
    *now = *start;
    for (uint32_t mask = get(in); mask; mask &= mask - 1) {
        switch (__builtin_ctz(mask)) {
#define FACT(type, name, seen_by) GET_CASE(FACT_##name, type, name)
#include "engine/fields.def"
        default:
            break;
        }
    }
}

static uint8_t *put_unit(uint8_t *out, const Board *board, uint32_t slot, const UnitState *now)
{
    const UnitState *start = board_start(board, slot);
    uint32_t mask = 0;
#define UNIT_FIELD(type, name, seen_by) MARK_IF_CHANGED(UNIT_FIELD_##name, name)
#include "engine/fields.def"
    for (out = put(put(out, slot + 1), mask); mask; mask &= mask - 1) {
        switch (__builtin_ctz(mask)) {
#define UNIT_FIELD(type, name, seen_by) PUT_CASE(UNIT_FIELD_##name, name)
#include "engine/fields.def"
        default:
            break;
        }
    }
    return out;
}

static inline void get_unit(const uint8_t **in, UnitState *now, const UnitState *start)
{
    *now = *start;
    for (uint32_t mask = get(in); mask; mask &= mask - 1) {
        switch (__builtin_ctz(mask)) {
#define UNIT_FIELD(type, name, seen_by) GET_CASE(UNIT_FIELD_##name, type, name)
#include "engine/fields.def"
        default:
            break;
        }
    }
}

static uint8_t *put_nouns(uint8_t *out, const Game *game)
{
    int count = 0;
    const Word *nouns =
        game->ruleset->added_nouns ? game->ruleset->added_nouns(game, &count) : NULL;
    for (int i = 0; i < count; i++)
        out = put(out, nouns[i]);
    return put(out, W_NONE);
}

static inline void get_nouns(const uint8_t **in, Game *game)
{
    Word nouns[MAX_WORDS];
    int count = 0;
    while ((nouns[count] = (Word)get(in)))
        count++;
    if (game->ruleset->set_added_nouns)
        game->ruleset->set_added_nouns(game, nouns, count);
}

/* Only for words to read: the units that it destroyed are left out. */
static uint8_t *put_last_turn(uint8_t *out, const Game *game)
{
    PastTurn turn = history_turn(&game->history, 0);
    out = put(out, 1);
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        if (change->survived)
            out = put_unit(out, &game->board, change->slot, &change->before);
    }
    return out;
}

static void get_last_turn(const uint8_t *in, Game *game)
{
    Board *board = &game->board;
    int count = 0;
    for (uint32_t number; (number = get(&in)); count++) {
        Change *change = &board->changes[count];
        *change = (Change){.slot = (number - 1) & SLOT_MASK, .survived = true};
        get_unit(&in, &change->before, board_start(board, change->slot));
    }
    history_push(&game->history, board->changes, count, &game->facts);
    history_lock(&game->history);
}

size_t game_snapshot_limit(const Game *game)
{
    PastTurn turn = history_turn(&game->history, 0);
    size_t units = (size_t)game->board.dirty_count + (size_t)(turn.length > 0 ? turn.length : 0);
    return MAX_NUMBER_BYTES * (6 + FACT_COUNT + MAX_WORDS + units * (2 + UNIT_FIELD_COUNT));
}

size_t game_save(Game *game, WordTraits seen, uint8_t *snapshot)
{
    Board *board = &game->board;
    board_prune_dirty(board);
    uint8_t *out = put_facts(put(snapshot, (uint32_t)(board->used - board->start_count)),
                             &game->facts, &game->start);
    for (int i = 0; i < board->dirty_count; i++)
        out = put_unit(out, board, board->dirty[i]->slot, &board->dirty[i]->state);
    out = put_nouns(put(out, 0), game);
    if (seen & SEES_LAST_TURN && history_turn(&game->history, 0).length >= 0)
        out = put_last_turn(out, game);
    return (size_t)(put(out, 0) - snapshot);
}

bool game_load(Game *game, const uint8_t *snapshot)
{
    Board *board = &game->board;
    const uint8_t *in = snapshot;
    if (!board_reserve(board, board->start_count + (int)get(&in)))
        return false;
    get_facts(&in, &game->facts, &game->start);
    board->serial = game->facts.serial;
    game->serial_floor = 0;

    board_begin_load(board);
    for (uint32_t number; (number = get(&in));) {
        UnitState state;
        get_unit(&in, &state, board_start(board, number - 1));
        board_load(board, number - 1, &state);
    }
    board_end_load(board);
    get_nouns(&in, game);

    history_clear(&game->history);
    if (get(&in))
        get_last_turn(in, game);
    game->ruleset->refresh(game);
    return true;
}
