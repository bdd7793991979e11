/* The word game, as a Ruleset. */
#include <stdlib.h>

#include "engine/words/describe.h"
#include "engine/words/read.h"
#include "engine/words/traffic.h"
#include "engine/words/turn.h"

/* Hands out the world's arrays from one block. With no block yet, it only measures. */
typedef struct {
    char *block;
    size_t used;
} Arena;

static void *carve(Arena *arena, size_t count, size_t size)
{
    void *start = arena->block ? arena->block + arena->used : NULL;
    arena->used += (count * size + 63) / 64 * 64;
    return start;
}

#define CARVE(pointer, count) ((pointer) = carve(arena, (size_t)(count), sizeof *(pointer)))
#define CARVE_UNITS(units) ((units).at = carve(arena, (size_t)world->room, sizeof(Unit *)))

static void lay_out(World *world, const Game *game, Arena *arena)
{
    int cells = game->board.stride * (game->board.height + 4);
    world->room = game->board.capacity + cells + 1;
    carve(arena, 1, sizeof *world);
    CARVE(world->notes, world->room);
    CARVE(world->voids, cells);
    CARVE(world->products, world->room);
    CARVE_UNITS(world->gathered);
    CARVE_UNITS(world->readable);
    CARVE_UNITS(world->doomed);
    CARVE_UNITS(world->traffic.lumps);
    CARVE(world->traffic.movers, world->room);
    CARVE(world->traffic.queue, world->room);
    CARVE(world->traffic.pending, world->room);
    CARVE(world->traffic.promises, world->room);
    CARVE(world->line, 1);
    CARVE(world->text.sentences, MAX_SENTENCES);
    CARVE(world->text.tokens, MAX_TOKENS);
    CARVE(world->previous_text.sentences, MAX_SENTENCES);
    CARVE(world->previous_text.tokens, MAX_TOKENS);
    CARVE(world->book.statements, MAX_STATEMENTS);
    CARVE(world->book.conditions, MAX_TOKENS / 2);
    CARVE(world->book.arguments, MAX_TOKENS / 2);
    CARVE(world->book.whens, MAX_RULES);
    CARVE(world->book.rules, MAX_RULES);
    CARVE(world->book.traits, FIRST_OWN_WORD + game->level.lexicon.count);
}

/* The world, ready to answer questions between turns. */
static World *world_of(Game *game)
{
    World *world = game->rules;
    world->fuel = FULL_TANK;
    return world;
}

static void refresh(Game *game)
{
    World *world = world_of(game);
    bool settled = game->facts.settled;
    world->phase = PHASE_COUNT;
    read_rules(world);
    catch_up_status(world);
    game->facts.settled = settled;
}

static bool open_world(Game *game)
{
    Arena arena = {0};
    World measured;
    lay_out(&measured, game, &arena);
    World *world = game->rules = calloc(1, arena.used);
    if (!world)
        return false;
    arena = (Arena){.block = (char *)world};
    lay_out(world, game, &arena);
    world->game = game;
    world->board = &game->board;
    world->level = (Unit){.slot = (uint32_t)world->room - 1, .noun = W_LEVEL};
    world->level.state = (UnitState){.kind = object_kind(W_LEVEL), .alive = true};
    world->reading = new_stamp(world);
    EACH_UNIT (unit, world->board)
        world->overfull |= is_overfull(world, unit->cell);

    open_reader(world);
    refresh(game);
    face_at_start(world);
    game->facts.outcome = (uint8_t)world->verdict;
    return true;
}

static void close_world(Game *game)
{
    free(game->rules);
}

static void reseat(Game *game)
{
    recount_seats(world_of(game));
}

static bool any_is(Game *game, Word property)
{
    return property < FIRST_NOUN && anything_is(world_of(game), property);
}

static bool has_player(Game *game)
{
    return any_is(game, W_YOU) || any_is(game, W_YOU2);
}

static bool unit_is(Game *game, const Unit *unit, Word property)
{
    return property < FIRST_NOUN && is(world_of(game), unit, property);
}

static bool level_is(Game *game, Word property)
{
    const World *world = game->rules;
    return unit_is(game, &world->level, property);
}

static Look look(Game *game, const Unit *unit)
{
    return describe_unit(world_of(game), unit);
}

static int rules(Game *game, const Unit *unit, RuleLine *lines, int max)
{
    return describe_rules(world_of(game), unit, lines, max);
}

const Ruleset WORD_RULES = {
    .open = open_world,
    .close = close_world,
    .turn = play_turn,
    .refresh = refresh,
    .reseat = reseat,
    .has_player = has_player,
    .unit_is = unit_is,
    .level_is = level_is,
    .any_is = any_is,
    .look = look,
    .rules = rules,
};
