/* The kitchen ruleset: what its tiles give, the order of a turn, and answers for front ends. */
#include "engine/kitchen/kitchen.h"

#include <stdlib.h>

static const struct {

    unsigned ground;
    Word word;
    uint16_t look;
} PROPERTIES[] = {
    {GROUND_YOU, W_YOU, LOOK_PLAYER},
    {GROUND_HEAVY, W_HEAVY, LOOK_HEAVY},
    {GROUND_HOT, W_HOT, LOOK_HOT},
    {GROUND_COLD, N_FLOOR_COLD, LOOK_COLD},
};

enum { PROPERTY_COUNT = sizeof PROPERTIES / sizeof *PROPERTIES };

static void read_tiles(Kitchen *kitchen, const Board *board)
{
    while (kitchen->ruled_count > 0)
        kitchen->given[kitchen->ruled_nouns[--kitchen->ruled_count]] = 0;
    for (int i = 0; i < kitchen->rule_tile_count; i++) {
        const Unit *unit = kitchen_object(board, kitchen->rule_tiles[i]);
        if (!unit)
            continue;
        Word noun = kind_word(unit->kind);
        if (!kitchen->given[noun])
            kitchen->ruled_nouns[kitchen->ruled_count++] = noun;
        kitchen->given[noun] |= kitchen->ground[unit->cell] & GROUND_GIVING;
    }
}

static void refresh(Game *game)
{
    Kitchen *kitchen = game->rules;
    read_tiles(kitchen, &game->board);
    kitchen->unsearched = true;
}

static void close_kitchen(Game *game)
{
    Kitchen *kitchen = game->rules;
    if (!kitchen)
        return;
    free(kitchen->ground);
    free(kitchen->rule_tiles);
    free(kitchen->win_cells);
    free(kitchen->patterns);
    free(kitchen->plans);
    free(kitchen);
    game->rules = NULL;
}

static void scan_ground(Kitchen *kitchen, const Board *board, Cell cells)
{
    for (Cell cell = 0; cell < cells; cell++) {
        unsigned ground = board->squares[cell].border ? GROUND_WALL : 0;
        EACH_IN_CELL (unit, board, cell)
            ground |= kitchen_fitting(unit->kind);
        kitchen->ground[cell] = (uint8_t)ground;
        if (ground & GROUND_GIVING)
            kitchen->rule_tiles[kitchen->rule_tile_count++] = cell;
    }
}

static bool open_kitchen(Game *game)
{
    const Board *board = &game->board;
    Kitchen *kitchen = game->rules = calloc(1, sizeof *kitchen);
    if (!kitchen)
        return false;
    Cell cells = board->stride * (board->height + 4);
    size_t units = (size_t)board->population + 1;
    kitchen->ground = calloc((size_t)cells, sizeof *kitchen->ground);
    kitchen->rule_tiles = calloc(units, sizeof *kitchen->rule_tiles);
    kitchen->plans = calloc(units, sizeof *kitchen->plans);
    if (!kitchen->ground || !kitchen->rule_tiles || !kitchen->plans)
        return false;
    scan_ground(kitchen, board, cells);
    refresh(game);
    return patterns_find(kitchen, board);
}

static bool tiles_disturbed(const Kitchen *kitchen, const Board *board)
{
    for (int i = 0; i < board->change_count; i++) {
        const Change *change = &board->changes[i];
        Cell now = board_unit(board, change->slot)->cell;
        if ((kitchen->ground[change->before.cell] | kitchen->ground[now]) & GROUND_GIVING)
            return true;
    }
    return false;
}

/* Those on tiles have no properties and survive, so the tiles need no second reading. */
static void destroy_hot_and_cold(Game *game)
{
    const Kitchen *kitchen = game->rules;
    for (int i = 0; i < kitchen->ruled_count; i++) {
        Word noun = kitchen->ruled_nouns[i];
        if (!(kitchen->given[noun] & GROUND_HOT && kitchen->given[noun] & GROUND_COLD))
            continue;
        for (Unit *unit = game->board.by_noun[noun].first, *next; unit; unit = next) {
            next = unit->next;
            if (!kitchen->ground[unit->cell]) {
                game_tell(game, EVENT_DESTROYED, unit, W_HOT, 0);
                board_remove(&game->board, unit);
            }
        }
    }
}

static void turn(Game *game, Move move)
{
    Kitchen *kitchen = game->rules;
    if (move.action != ACT_WAIT)
        kitchen_push(game, dir_turned(move.action, 0));
    if (tiles_disturbed(kitchen, &game->board))
        read_tiles(kitchen, &game->board);
    destroy_hot_and_cold(game);
    if (patterns_made(kitchen, &game->board))
        game->facts.outcome = OUTCOME_WIN;
    kitchen->unsearched = false;
}

static bool unit_is(Game *game, const Unit *unit, Word property)
{
    for (int i = 0; i < PROPERTY_COUNT; i++)
        if (PROPERTIES[i].word == property)
            return kitchen_properties(game->rules, unit) & PROPERTIES[i].ground;
    return false;
}

static bool any_is(Game *game, Word property)
{
    const Kitchen *kitchen = game->rules;
    for (int i = 0; i < kitchen->ruled_count; i++)
        EACH_OF_KIND (unit, &game->board, object_kind(kitchen->ruled_nouns[i]))
            if (unit_is(game, unit, property))
                return true;
    return false;
}

static bool has_player(Game *game)
{
    return any_is(game, W_YOU);
}

static Look look(Game *game, const Unit *unit)
{
    Look look = {0};
    unsigned fixed = kitchen_fitting(unit->kind);
    if (fixed && fixed != GROUND_WALL && kitchen_object(&game->board, unit->cell))
        look.flags = LOOK_ACTIVE;
    for (int i = 0; i < PROPERTY_COUNT; i++)
        if (kitchen_properties(game->rules, unit) & PROPERTIES[i].ground)
            look.flags |= PROPERTIES[i].look;
    return look;
}

static RuleInfo floor_rule(Word noun, Word property)
{
    return (RuleInfo){.subject = {.word = noun},
                      .verb = W_IS,
                      .object = {.word = property},
                      .from_floor = true,
                      .word_count = 3,
                      .words = {noun, W_IS, property}};
}

static int rules(Game *game, const Unit *unit, RuleInfo *found, int max)
{
    const Kitchen *kitchen = game->rules;
    int count = 0;
    for (int i = 0; i < kitchen->ruled_count; i++) {
        Word noun = kitchen->ruled_nouns[i];
        unsigned given = kitchen->given[noun];
        if (unit)
            given = unit->kind == object_kind(noun) ? kitchen_properties(kitchen, unit) : 0;
        for (int p = 0; p < PROPERTY_COUNT && count < max; p++)
            if (given & PROPERTIES[p].ground)
                found[count++] = floor_rule(noun, PROPERTIES[p].word);
    }
    return count;
}

static int goal(Game *game, GoalPiece *pieces, int max)
{
    const Kitchen *kitchen = game->rules;
    int count = 0;
    for (int p = 0; p < kitchen->pattern_count; p++) {
        const Pattern *pattern = &kitchen->patterns[p];
        for (int i = 0; i < pattern->size && count < max; i++) {
            const Square *square = &game->board.squares[pattern->cells[i]];
            pieces[count++] = (GoalPiece){.unit = kitchen_object(&game->board, pattern->cells[i]),
                                          .pattern = p,
                                          .x = square->x - pattern->left,
                                          .y = square->y - pattern->top};
        }
    }
    return count;
}

const Ruleset KITCHEN_RULES = {
    .open = open_kitchen,
    .close = close_kitchen,
    .turn = turn,
    .refresh = refresh,
    .has_player = has_player,
    .unit_is = unit_is,
    .any_is = any_is,
    .look = look,
    .rules = rules,
    .goal = goal,
};
