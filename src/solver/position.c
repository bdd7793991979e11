/* Saving and loading positions. One is a run of variable-length numbers:
 *
 *     facts, units that differ from the start, 0, [units as they were before the last turn, 0] */
#include <string.h>

#include "solver/sandbox.h"

/* A unit's first number holds its slot, above these. */
enum { UNIT_ALIVE = 1, UNIT_NEW = 2, UNIT_REMEMBERS = 4, UNIT_FLAG_BITS = 3 };

static uint8_t *put(uint8_t *out, uint32_t number)
{
    for (; number >= 128; number >>= 7)
        *out++ = (uint8_t)(number | 128);
    *out++ = (uint8_t)number;
    return out;
}

static inline uint32_t get(const uint8_t **in)
{
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*in)++;
        number |= (uint32_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
}

static uint8_t *put_unit(uint8_t *out, uint32_t slot, const UnitState *unit, const UnitState *start)
{
    bool new = unit->serial != start->serial || unit->kind != start->kind;
    bool remembers = unit->followed != start->followed || unit->holder != start->holder ||
                     unit->back != start->back;
    out = put(out, (slot + 1) << UNIT_FLAG_BITS | unit->alive * UNIT_ALIVE | new *UNIT_NEW |
                       remembers *UNIT_REMEMBERS);
    out = put(put(out, (uint32_t)unit->cell), (uint32_t)unit->marks << 2 | unit->facing);
    if (new)
        out = put(put(put(put(out, unit->serial), unit->kind), unit->origin),
                  (uint32_t)unit->line << 8 | unit->generation);
    if (remembers)
        out = put(put(put(out, unit->followed), unit->holder), unit->back);
    return out;
}

/* False at the end of the list. */
static inline bool get_unit(const uint8_t **in, const Board *board, uint32_t *slot, UnitState *unit)
{
    uint32_t head = get(in);
    if (!head)
        return false;
    *slot = (head >> UNIT_FLAG_BITS) - 1;
    *unit = *board_start(board, *slot);
    unit->alive = head & UNIT_ALIVE;
    unit->cell = (Cell)get(in);
    uint32_t looks = get(in);
    unit->facing = looks & 3;
    unit->marks = (uint8_t)(looks >> 2);
    if (head & UNIT_NEW) {
        unit->serial = get(in);
        unit->kind = (Kind)get(in);
        unit->origin = (Kind)get(in);
        uint32_t lineage = get(in);
        unit->line = (uint16_t)(lineage >> 8);
        unit->generation = (uint8_t)lineage;
    }
    if (head & UNIT_REMEMBERS) {
        unit->followed = (uint16_t)get(in);
        unit->holder = get(in);
        unit->back = get(in);
    }
    return true;
}

/* The facts that no later turn can read are left as they are at the root. */
static uint8_t *put_facts(uint8_t *out, const Sandbox *box)
{
    const Facts *facts = &box->game->facts;
    out = put(out, (uint32_t)facts->level_facing << 4 | (facts->turns > 0) * 8U |
                       facts->holding * 4U | facts->idle * 2U | facts->settled);
    out = put(out, box->game->board.serial - (uint32_t)box->game->board.start_count);
    return box->scope.chance ? put(out, facts->rng) : out;
}

static void get_facts(const uint8_t **in, Sandbox *box)
{
    Game *game = box->game;
    uint32_t bits = get(in);
    game->facts = box->root->facts;
    game->facts.level_facing = (uint8_t)(bits >> 4);
    game->facts.turns = (bits & 8) != 0;
    game->facts.holding = bits & 4;
    game->facts.idle = bits & 2;
    game->facts.settled = bits & 1;
    game->facts.serial = game->board.serial = get(in) + (uint32_t)game->board.start_count;
    if (box->scope.chance)
        game->facts.rng = get(in);
}

static uint8_t *put_board(uint8_t *out, Board *board)
{
    board_prune_dirty(board);
    for (int i = 0; i < board->dirty_count; i++) {
        const Unit *unit = board->dirty[i];
        out = put_unit(out, unit->slot, &unit->state, board_start(board, unit->slot));
    }
    return put(out, 0);
}

static void get_board(const uint8_t **in, Sandbox *box)
{
    Board *board = &box->game->board;
    uint32_t slot;
    box->loads++;
    for (UnitState unit; get_unit(in, board, &slot, &unit);) {
        box->seen[slot] = box->loads;
        if (memcmp(&board->units[slot].state, &unit, sizeof unit) != 0)
            board_put(board, slot, &unit);
    }
    bool restored = false;
    for (int i = 0; i < board->dirty_count; i++) {
        slot = board->dirty[i]->slot;
        if (box->seen[slot] != box->loads) {
            board_put(board, slot, board_start(board, slot));
            restored = true;
        }
    }
    if (restored)
        board_prune_dirty(board);
}

static uint8_t *put_last_turn(uint8_t *out, const Game *game)
{
    PastTurn turn = history_turn(&game->history, 0);
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        if (change->survived)
            out = put_unit(out, change->slot, &change->before,
                           board_start(&game->board, change->slot));
    }
    return put(out, 0);
}

static void get_last_turn(const uint8_t **in, Sandbox *box)
{
    Game *game = box->game;
    int count = 0;
    uint32_t slot;
    for (UnitState unit; get_unit(in, &game->board, &slot, &unit);)
        box->changes[count++] = (Change){unit, .slot = slot & SLOT_MASK, .survived = true};
    history_push(&game->history, box->changes, count, &game->facts);
}

static uint8_t *put_moves(uint8_t *out, const Answer *path)
{
    out = put(out, (uint32_t)path->count);
    for (int i = 0; i < path->count; i++)
        out = put(out, (uint32_t)path->moves[i].seat << 4 | path->moves[i].action);
    return out;
}

static void play_moves(const uint8_t **in, Sandbox *box)
{
    sandbox_rewind(box);
    for (uint32_t left = get(in); left > 0; left--) {
        uint32_t move = get(in);
        sandbox_play(box, (Move){move & 15, (uint8_t)(move >> 4)});
    }
}

const Snapshot *sandbox_save(Sandbox *box, Arena *arena)
{
    uint8_t *end = box->scope.past == PAST_ALL
                       ? put_moves(box->bytes, &box->since_root)
                       : put_board(put_facts(box->bytes, box), &box->game->board);
    if (box->scope.past == PAST_LAST_TURN)
        end = put_last_turn(end, box->game);
    size_t size = (size_t)(end - box->bytes);
    box->work += 1 + size / 64;
    void *position = arena_take(arena, size);
    return position ? memcpy(position, box->bytes, size) : NULL;
}

void sandbox_load(Sandbox *box, const Snapshot *position)
{
    const uint8_t *in = (const uint8_t *)position;
    if (box->scope.past == PAST_ALL) {
        play_moves(&in, box);
        return;
    }
    box->work += 1 + (uint64_t)box->game->board.dirty_count / 8;
    box->moment++;
    get_facts(&in, box);
    get_board(&in, box);
    history_clear(&box->game->history);
    if (box->scope.past == PAST_LAST_TURN)
        get_last_turn(&in, box);
    game_refresh(box->game);
}
