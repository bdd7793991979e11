/* The word game, as a Ruleset. */
#include <stdlib.h>
#include <string.h>

#include "engine/words/describe.h"
#include "engine/words/movement.h"
#include "engine/words/read.h"
#include "engine/words/turn.h"

/* The engine, ready to answer questions between turns. */
static WordEngine *engine_of(Game *game)
{
    WordEngine *engine = game->rules;
    engine->budget = TURN_BUDGET;
    return engine;
}

static void refresh(Game *game)
{
    WordEngine *engine = engine_of(game);
    uint8_t settled = game->facts.settled;
    engine->phase = PHASE_COUNT;
    read_rules(engine);
    catch_up_status(engine);
    /* These rules are those that the fact was true of, but the listed cells are another turn's. */
    game->facts.settled = settled;
    if (settled == NEARLY_SETTLED)
        game_unsettle(game);
}

static bool on_board_growth(Board *board, int capacity)
{
    WordEngine *engine = ((Game *)board)->rules;
    return workspace_reserve(engine->work, capacity, 0);
}

static bool open_engine(Game *game)
{
    Board *board = &game->board;
    WordEngine *engine = game->rules = calloc(1, sizeof *engine);
    if (!engine)
        return false;
    engine->work = game->shared_workspace ? game->shared_workspace : workspace_new();
    if (!engine->work || !on_board_growth(board, board->capacity))
        return false;
    board->on_grow = on_board_growth;
    engine->max_listed = board->max_slots + board->stride * (board->height + 4) + 1;
    engine->game = game;
    engine->board = board;
    engine->level = (Unit){.slot = (uint32_t)-1, .noun = W_LEVEL};
    engine->level.state = (UnitState){.kind = object_kind(W_LEVEL), .alive = true};

    EACH_UNIT (unit, engine->board) {
        engine->overfull |= is_overfull(engine, unit->cell);
        engine->is_map |= unit->tag || unit->marks;
    }

    if (!open_reader(engine))
        return false;
    refresh(game);
    engine->book.starting_nouns = engine->book.noun_count;
    face_at_start(engine);
    game->facts.outcome = (uint8_t)engine->pending_outcome;
    return true;
}

static void close_engine(Game *game)
{
    WordEngine *engine = game->rules;
    close_reader(engine);
    free(engine->late_cells.at);
    if (!game->shared_workspace)
        workspace_free(engine->work);
    free(engine);
}

static void on_seat_emptied(Game *game)
{
    recount_seats(engine_of(game));
}

static const Word *added_nouns(const Game *game, int *count)
{
    const WordEngine *engine = game->rules;
    *count = engine->book.noun_count - engine->book.starting_nouns;
    return engine->book.nouns + engine->book.starting_nouns;
}

static void set_added_nouns(Game *game, const Word *nouns, int count)
{
    WordEngine *engine = game->rules;
    Rulebook *book = &engine->book;
    int old_count;
    const Word *old = added_nouns(game, &old_count);
    if (count == old_count && (!count || memcmp(old, nouns, (size_t)count * sizeof *nouns) == 0))
        return;
    while (book->noun_count > engine->book.starting_nouns)
        book->listed[book->nouns[--book->noun_count]] = false;
    for (int i = 0; i < count; i++)
        list_noun(engine, nouns[i]);
    clear_index(book);
    forget_text(engine);
}

static bool any_is(Game *game, Word property)
{
    return property < FIRST_NOUN && anything_is(engine_of(game), property);
}

static bool has_player(Game *game)
{
    return any_is(game, W_YOU) || any_is(game, W_YOU2) || any_is(game, W_3D) ||
           any_is(game, W_SELECT);
}

static bool unit_is(Game *game, const Unit *unit, Word property)
{
    return property < FIRST_NOUN && is(engine_of(game), unit, property);
}

static bool level_is(Game *game, Word property)
{
    const WordEngine *engine = game->rules;
    return unit_is(game, &engine->level, property);
}

static Look look(Game *game, const Unit *unit)
{
    return describe_unit(engine_of(game), unit);
}

static int rules(Game *game, const Unit *unit, RuleInfo *found, int max)
{
    return describe_rules(engine_of(game), unit, found, max);
}

static unsigned unit_seats(Game *game, const Unit *unit)
{
    WordEngine *engine = engine_of(game);
    unsigned seats = 0;
    for (Word key = 1; noun_rules_of(engine, unit)->wakes && key < FIRST_NOUN; key++)
        if (word_traits(key) & TRAIT_PLAYER)
            EACH_RULE_ON (rule, engine, unit, key)
                seats |= rule->seats;
    return seats;
}

const Ruleset WORD_RULES = {
    .open = open_engine,
    .close = close_engine,
    .turn = play_turn,
    .refresh = refresh,
    .on_seat_emptied = on_seat_emptied,
    .added_nouns = added_nouns,
    .set_added_nouns = set_added_nouns,
    .has_player = has_player,
    .unit_is = unit_is,
    .level_is = level_is,
    .any_is = any_is,
    .look = look,
    .rules = rules,
    .unit_seats = unit_seats,
};
