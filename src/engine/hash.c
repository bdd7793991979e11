/* A key is a sum over units, taken relative to the level's start, so that it costs only as much as
 * has changed. */
#include <string.h>

#include "engine/ruleset.h"
#include "engine/scramble.h"
#include "engine/state.h"

enum {
#define UNIT_FIELD(type, name, seen_by) +sizeof(type)
    UNIT_FIELD_BYTES = 0
#include "engine/fields.def"
    ,
#define FACT(type, name, seen_by) +sizeof(type)
    FACT_BYTES = 0
#include "engine/fields.def"
};

/* Both are hashed and compared as bytes. */
_Static_assert(sizeof(UnitState) == UNIT_FIELD_BYTES, "UnitState has padding");
_Static_assert(sizeof(Facts) == FACT_BYTES, "Facts has padding");

KeyFilter key_filter(WordTraits seen)
{
    KeyFilter filter = {.seen = seen |= SEES_CELLS};
#define UNIT_FIELD(type, name, seen_by)                                                            \
    filter.unit_masks[0].name = (type)(seen & (seen_by) ? -1 : 0);
#define FACT(type, name, seen_by) filter.fact_mask.name = (type)(seen & (seen_by) ? -1 : 0);
#include "engine/fields.def"
    filter.unit_masks[1] = filter.unit_masks[0];
    if (!(seen & SEES_ANY_FACING))
        filter.unit_masks[1].facing = 0;
    return filter;
}

static inline uint64_t hash_masked(const void *bytes, const void *mask, size_t size)
{
    uint64_t hash = 0;
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0, kept = 0;
        size_t length = size - at < sizeof hash ? size - at : sizeof hash;
        memcpy(&word, (const char *)bytes + at, length);
        memcpy(&kept, (const char *)mask + at, length);
        hash = (hash ^ (word & kept)) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return scramble(hash);
}

uint64_t unit_key(const UnitState *unit, const KeyFilter *filter)
{
    if (unit->alive)
        return hash_masked(unit, &filter->unit_masks[kind_is_text(unit->kind)], sizeof *unit);
    return 0;
}

/* How a unit of the level's own died decides whether RESET can bring it back. */
static uint64_t slot_key(const Board *board, const Unit *unit, const KeyFilter *filter)
{
    const UnitState *start = board_start(board, unit->slot);
    bool replaced = start->alive && unit->replaced && filter->unit_masks[0].replaced;
    return (replaced ? scramble(unit->slot) : unit_key(&unit->state, filter)) -
           unit_key(start, filter);
}

/* Which units the latest turn moved or made, and where from. */
static uint64_t last_turn_key(const Game *game)
{
    PastTurn turn = history_turn(&game->history, 0);
    uint64_t key = 0;
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        const UnitState *before = &change->before;
        if (change->survived &&
            (board_unit(&game->board, change->slot)->cell != before->cell || !before->alive))
            key += scramble((uint64_t)before->cell << 33 | (uint64_t)before->serial << 1 |
                            before->alive);
    }
    return key;
}

/* Of all but the units. The first turn is unlike any other: it alone trims the stacks that the
 * level starts with, and keeps the power that it starts with. */
static uint64_t shared_key(const Game *game, const KeyFilter *filter)
{
    uint64_t key =
        hash_masked(&game->facts, &filter->fact_mask, sizeof(Facts)) + (game->facts.turns == 0);
    int count = 0;
    const Word *nouns =
        game->ruleset->added_nouns ? game->ruleset->added_nouns(game, &count) : NULL;
    for (int i = 0; i < count; i++)
        key = scramble(key) + nouns[i];
    return scramble(key) + (filter->seen & SEES_LAST_TURN ? last_turn_key(game) : 0);
}

static uint64_t plain_key(const Game *game, const KeyFilter *filter)
{
    const Board *board = &game->board;
    uint64_t key = shared_key(game, filter);
    for (int i = 0; i < board->dirty_count; i++)
        key += slot_key(board, board->dirty[i], filter);
    return key;
}

/* New units count by their order rather than their serials, so that a cycle of transformations
 * comes back to the same key. */
static uint64_t ranked_key(Game *game, const KeyFilter *filter)
{
    Board *board = &game->board;
    uint64_t key = shared_key(game, filter);
    uint32_t rank = game->start.serial;
    board_sort_dirty(board);
    for (int i = 0; i < board->dirty_count; i++) {
        const Unit *unit = board->dirty[i];
        if (unit->slot < (uint32_t)board->start_count) {
            key += slot_key(board, unit, filter);
        } else if (unit->alive) {
            UnitState ranked = unit->state;
            ranked.serial = ++rank;
            key += unit_key(&ranked, filter);
        }
    }
    return key;
}

uint64_t game_key(Game *game, const KeyFilter *filter)
{
    bool ranks = (filter->seen & (SEES_ORDER | SEES_IDENTITY)) == SEES_ORDER;
    return ranks && game->board.serial > game->start.serial ? ranked_key(game, filter)
                                                            : plain_key(game, filter);
}

uint64_t game_state_hash(const Game *game)
{
    KeyFilter filter = key_filter(SEES_EVERYTHING);
    return plain_key(game, &filter);
}

/* WORD under a condition of chance was read with the previous turn's random numbers. BROKEN is set
 * before the rules are read again, and stays set while conditions that consult rules are tested. */
bool game_state_is_complete(const bool has[MAX_WORDS])
{
    bool consults_rules = has[W_FEELING] || has[W_SEEING] || has[W_SEENBY] || has[W_POWERED] ||
                          has[W_POWERED2] || has[W_POWERED3] || has[W_GROUP] || has[W_GROUP2] ||
                          has[W_GROUP3];
    return !(has[W_WORD] && (has[W_OFTEN] || has[W_SELDOM] || has[W_BROKEN])) &&
           !(has[W_BROKEN] && consults_rules);
}
