/* The word game, as a Ruleset. */
#include <stdlib.h>
#include <string.h>

#include "engine/words/describe.h"
#include "engine/words/movement.h"
#include "engine/words/read.h"
#include "engine/words/turn.h"

/* Hands out the world's arrays from one block. With no block yet, it only measures. */
typedef struct {
    char *block;
    size_t used;
} Layout;

static void *carve(Layout *arena, size_t count, size_t size)
{
    void *start = arena->block ? arena->block + arena->used : NULL;
    arena->used += (count * size + 63) / 64 * 64;
    return start;
}

#define CARVE(pointer, count) ((pointer) = carve(arena, (size_t)(count), sizeof *(pointer)))
#define CARVE_UNITS(units) ((units).at = carve(arena, (size_t)engine->room, sizeof(Unit *)))

static void lay_out(WordEngine *engine, const Game *game, Layout *arena)
{
    int cells = game->board.stride * (game->board.height + 4);
    engine->room = game->board.max_slots + cells + 1;
    carve(arena, 1, sizeof *engine);
    CARVE(engine->scratch, engine->room);
    CARVE(engine->empty_cells, cells);
    CARVE(engine->products, engine->room);
    CARVE_UNITS(engine->gathered);
    CARVE_UNITS(engine->readable);
    CARVE_UNITS(engine->to_remove);
    CARVE_UNITS(engine->movement.lumps);
    CARVE(engine->movement.movers, engine->room);
    CARVE(engine->movement.queue, engine->room);
    CARVE(engine->movement.pending, engine->room);
    CARVE(engine->movement.promises, engine->room);
    CARVE(engine->line, 1);
    CARVE(engine->text.sentences, MAX_SENTENCES);
    CARVE(engine->text.tokens, MAX_TOKENS);
    CARVE(engine->previous_text.sentences, MAX_SENTENCES);
    CARVE(engine->previous_text.tokens, MAX_TOKENS);
    CARVE(engine->book.statements, MAX_STATEMENTS);
    CARVE(engine->book.conditions, MAX_TOKENS / 2);
    CARVE(engine->book.arguments, MAX_TOKENS / 2);
    CARVE(engine->book.whens, MAX_RULES);
    CARVE(engine->book.rules, MAX_RULES);
    CARVE(engine->book.noun_rules, FIRST_OWN_WORD + game->level.lexicon.count);
}

/* The world, ready to answer questions between turns. */
static WordEngine *engine_of(Game *game)
{
    WordEngine *engine = game->rules;
    engine->budget = TURN_BUDGET;
    return engine;
}

static void refresh(Game *game)
{
    WordEngine *engine = engine_of(game);
    bool settled = game->facts.settled;
    engine->phase = PHASE_COUNT;
    read_rules(engine);
    catch_up_status(engine);
    game->facts.settled = settled;
}

static bool open_engine(Game *game)
{
    Layout arena = {0};
    WordEngine measured;
    lay_out(&measured, game, &arena);
    WordEngine *engine = game->rules = calloc(1, arena.used);
    if (!engine)
        return false;
    arena = (Layout){.block = (char *)engine};
    lay_out(engine, game, &arena);
    engine->game = game;
    engine->board = &game->board;
    engine->level = (Unit){.slot = (uint32_t)engine->room - 1, .noun = W_LEVEL};
    engine->level.state = (UnitState){.kind = object_kind(W_LEVEL), .alive = true};
    engine->reading = new_stamp(engine);
    EACH_UNIT (unit, engine->board)
        engine->overfull |= is_overfull(engine, unit->cell);

    open_reader(engine);
    refresh(game);
    engine->book.starting_nouns = engine->book.noun_count;
    face_at_start(engine);
    game->facts.outcome = (uint8_t)engine->pending_outcome;
    return true;
}

static void close_engine(Game *game)
{
    free(game->rules);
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
    engine->stale = true;
}

static bool any_is(Game *game, Word property)
{
    return property < FIRST_NOUN && anything_is(engine_of(game), property);
}

static bool has_player(Game *game)
{
    return any_is(game, W_YOU) || any_is(game, W_YOU2) || any_is(game, W_SELECT);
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

static int rules(Game *game, const Unit *unit, RuleLine *lines, int max)
{
    return describe_rules(engine_of(game), unit, lines, max);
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
};
