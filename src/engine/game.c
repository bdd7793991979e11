#include "engine/game.h"

#include <stdlib.h>

#include "engine/report.h"
#include "engine/ruleset.h"
#include "engine/scramble.h"

enum { USUAL_UNDO_BYTES = 36 << 20 };

static const Ruleset *const RULESETS[] = {
    [RULES_WORDS] = &WORD_RULES,
    [RULES_KITCHEN] = &KITCHEN_RULES,
};

/* Whatever the ruleset has done on loading is part of the start. */
static void take_as_start(Game *game)
{
    Board *board = &game->board;
    board_close(board);
    for (int i = 0; i < board->start_count; i++)
        board->start[i] = board_unit(board, i)->state;
    game->facts.serial = board->serial;
    game->start = game->facts;
}

Game *game_new(const Level *level, GameOptions options)
{
    Game *game = calloc(1, sizeof *game);
    if (!game)
        return NULL;
    game->level = *level;
    game->level.things = NULL;
    game->seats = level_seats(level);
    game->facts = (Facts){.rng = level->seed, .level_facing = DOWN};
    game->shared_workspace = options.workspace;
    game->ruleset = RULESETS[level->rules];
    if (board_init(&game->board, level) &&
        history_init(&game->history, options.undo_bytes ? options.undo_bytes : USUAL_UNDO_BYTES) &&
        game->ruleset->open(game) && (!options.events || report_open(game)) &&
        !game->board.out_of_memory) {
        take_as_start(game);
        return game;
    }
    game_free(game);
    return NULL;
}

void game_free(Game *game)
{
    if (!game)
        return;
    if (game->rules)
        game->ruleset->close(game);
    report_close(game);
    history_free(&game->history);
    board_free(&game->board);
    free(game);
}

/* Whether a player could tell two sets of facts apart without playing on. */
static bool facts_differ(const Facts *a, const Facts *b)
{
    return a->outcome != b->outcome || a->bonuses != b->bonuses ||
           a->level_facing != b->level_facing || a->scroll_x != b->scroll_x ||
           a->scroll_y != b->scroll_y;
}

/* Closes the open turn, and records it unless it changed nothing. */
static inline bool record_turn(Game *game, const Facts *before)
{
    int count = board_close(&game->board);
    if (count == 0 && !game->force_record && !facts_differ(before, &game->facts))
        return false;
    game->force_record = false;
    history_push(&game->history, game->board.changes, count, before);
    game->facts.serial = game->board.serial;
    return true;
}

static PlayResult play_turn(Game *game, Move move)
{
    if (game->facts.outcome)
        return PLAY_OVER;
    Facts before = game->facts;
    game->ruleset->turn(game, move);
    bool changed = record_turn(game, &before);
    game->facts.turns += changed;
    if (game->after_turn) {
        game->after_turn(game);
        game->after_turn = NULL;
        return PLAY_CHANGED;
    }
    if (changed)
        return PLAY_CHANGED;
    return game->facts.rng != before.rng || game->facts.idle != before.idle ? PLAY_UNRECORDED
                                                                            : PLAY_UNCHANGED;
}

/* Restores the facts of another turn. Undo does not change which seats are filled. */
static void travel_to(Game *game, Facts facts)
{
    facts.absent = game->facts.absent;
    if (game->serial_floor) {
        /* Units that survived an undo make the board differ from the one these facts describe. */
        facts.serial = facts.serial > game->serial_floor ? facts.serial : game->serial_floor;
        facts.holding = true;
    }
    game->facts = facts;
    if (game->serial_floor)
        game_unsettle(game);
    game->board.serial = facts.serial;
    game->ruleset->refresh(game);
}

NOINLINE static PlayResult undo(Game *game)
{
    if (game_level_is(game, W_NOUNDO))
        return PLAY_FORBIDDEN;
    if (game->survives_undo)
        game->serial_floor = game->board.serial;
    Facts facts = game->facts;
    if (!history_undo(&game->history, &game->board, &facts, game->survives_undo))
        return PLAY_UNCHANGED;
    travel_to(game, facts);
    return PLAY_CHANGED;
}

NOINLINE static PlayResult redo(Game *game)
{
    Facts facts = game->facts;
    if (!history_redo(&game->history, &game->board, &facts))
        return PLAY_UNCHANGED;
    travel_to(game, facts);
    return PLAY_CHANGED;
}

NOINLINE static PlayResult restart(Game *game)
{
    if (game_level_is(game, W_NORESET))
        return PLAY_FORBIDDEN;
    Facts before = game->facts;
    board_rewind(&game->board, NULL);
    game->facts = game->start;
    game->facts.absent = before.absent;
    game->force_record = before.turns > 0;
    bool changed = record_turn(game, &before);
    game->serial_floor = 0;
    travel_to(game, game->start);
    return changed ? PLAY_CHANGED : PLAY_UNCHANGED;
}

void game_reset(Game *game, Keep *keep, void (*settle)(Game *))
{
    if (game->events)
        game_add_event(game, EVENT_RESET, NULL, W_RESET, 0, 0);
    board_rewind(&game->board, keep);
    board_close(&game->board);
    Facts facts = game->start;
    facts.outcome = game_won(game) ? game->facts.outcome : OUTCOME_NONE;
    game->serial_floor = keep ? game->board.serial : 0;
    travel_to(game, facts);
    settle(game);
    board_close(&game->board);
    game->facts.serial = game->board.serial;
    game->force_record = false;
    history_clear(&game->history);
}

NOINLINE static PlayResult change_seat(Game *game, Move move)
{
    Facts before = game->facts;
    unsigned seat = 1U << move.seat;
    game->facts.absent =
        (uint8_t)(move.action == ACT_LEAVE ? before.absent | seat : before.absent & ~seat);
    if (game->ruleset->on_seat_emptied && !before.outcome)
        game->ruleset->on_seat_emptied(game);
    record_turn(game, &before);
    return game->facts.absent != before.absent ? PLAY_CHANGED : PLAY_UNCHANGED;
}

static PlayResult perform(Game *game, Move move)
{
    if (!game_accepts(game, move))
        return PLAY_INVALID;
    if (move.action <= ACT_WAIT)
        return play_turn(game, move);
    switch (move.action) {
    case ACT_UNDO:
        return undo(game);
    case ACT_REDO:
        return redo(game);
    case ACT_RESTART:
        return restart(game);
    default:
        return change_seat(game, move);
    }
}

PlayResult game_play(Game *game, Move move)
{
    game->event_count = 0;
    game->beat = 0;
    PlayResult result = perform(game, move);
    if (game->events && result == PLAY_CHANGED)
        report_rules(game);
    return result;
}

Status game_status(Game *game)
{
    if (game_won(game))
        return STATUS_WON;
    return !game->facts.outcome && game->ruleset->has_player(game) ? STATUS_PLAYING : STATUS_STUCK;
}

Look game_look(Game *game, const Unit *unit)
{
    return game->ruleset->look(game, unit);
}

bool game_unit_is(Game *game, const Unit *unit, Word property)
{
    return game->ruleset->unit_is(game, unit, property);
}

bool game_level_is(Game *game, Word property)
{
    return game->ruleset->level_is && game->ruleset->level_is(game, property);
}

bool game_any_is(Game *game, Word property)
{
    return game->ruleset->any_is(game, property);
}

int game_rules(Game *game, const Unit *unit, RuleInfo *rules, int max)
{
    return game->ruleset->rules(game, unit, rules, max);
}

unsigned game_unit_seats(Game *game, const Unit *unit)
{
    return game->ruleset->unit_seats ? game->ruleset->unit_seats(game, unit) : 0;
}

int game_goal(Game *game, GoalPiece *pieces, int max)
{
    return game->ruleset->goal ? game->ruleset->goal(game, pieces, max) : 0;
}

uint64_t game_hash(const Game *game)
{
    uint64_t sum = 0;
    EACH_UNIT (unit, &game->board)
        sum += scramble((uint64_t)unit->cell << 32 | (uint64_t)unit->kind << 16 |
                        (uint64_t)unit->marks << 2 | unit->facing);
    return sum;
}
