/* Reading a game. */
#include <stdio.h>
#include <string.h>

#include "format/rule_text.h"
#include "lib/handle.h"
#include "solver/scope.h"

enum { MAX_GRID_SIDE = 4096, STATE_MARKS_SHIFT = 2 };

_Static_assert(2 * (ISYOU_FIRST_OWN_ID + MAX_OWN_WORDS) <= ISYOU_THINGS,
               "every thing has a number");
_Static_assert(MARK_CUT << STATE_MARKS_SHIFT == ISYOU_CUT &&
                   MARK_COOKED << STATE_MARKS_SHIFT == ISYOU_COOKED,
               "the public marks are the engine's");

int isyou_get(isyou_game *game, int what)
{
    if (!game)
        return ISYOU_BAD_ARGUMENT;
    Game *played = game->game;
    switch (what) {
    case ISYOU_STATUS:
        return played->facts.outcome && !game_won(played) ? ISYOU_ENDED : (int)game_status(played);
    case ISYOU_WIDTH:
        return played->level.width;
    case ISYOU_HEIGHT:
        return played->level.height;
    case ISYOU_SEATS:
        return played->seats;
    case ISYOU_TURNS:
        return (int)(played->facts.turns & INT32_MAX);
    case ISYOU_BONUSES:
        return played->facts.bonuses;
    default:
        return ISYOU_BAD_ARGUMENT;
    }
}

uint64_t isyou_hash(isyou_game *game)
{
    if (!game)
        return 0;
    if (!game->has_filter) {
        Scope scope;
        scope_find(&scope, game->game, 0);
        game->filter = key_filter(scope.traits);
        game->has_filter = true;
    }
    return game_key(game->game, &game->filter);
}

int isyou_rules(isyou_game *game, char *text, size_t size)
{
    if (!game || !is_usable_output(text, size))
        return ISYOU_BAD_ARGUMENT;
    RuleLine *lines = malloc(MAX_RULE_LINES * sizeof *lines);
    if (!lines)
        return ISYOU_NO_MEMORY;
    size_t length = (size_t)text_give("", text, size);
    for (int i = 0, count = rule_lines(game->game, NULL, lines, MAX_RULE_LINES); i < count; i++) {
        bool room = length < size;
        if (!lines[i].info.cancelled)
            length += (size_t)snprintf(room ? text + length : NULL, room ? size - length : 0,
                                       "%s\n", lines[i].text);
    }
    free(lines);
    return (int)length;
}

int isyou_solution(const isyou_game *game, char *text, size_t size)
{
    return game && is_usable_output(text, size) ? text_give(game->solution, text, size)
                                                : ISYOU_BAD_ARGUMENT;
}

/* Names */

static inline int id_of(Word word)
{
    return word < FIRST_OWN_WORD ? VOCABULARY[word].id : ISYOU_FIRST_OWN_ID + word - FIRST_OWN_WORD;
}

int isyou_id(const isyou_game *game, const char *name)
{
    Word word = name ? word_find(game ? &game->game->level.lexicon : NULL, name) : W_NONE;
    return word ? id_of(word) : ISYOU_BAD_ARGUMENT;
}

const char *isyou_name(const isyou_game *game, int id)
{
    const Lexicon *lexicon = game ? &game->game->level.lexicon : NULL;
    for (int word = W_NONE + 1; word < FIRST_OWN_WORD + (lexicon ? lexicon->count : 0); word++)
        if (id_of((Word)word) == id)
            return word_name(lexicon, (Word)word);
    return NULL;
}

/* Units */

static inline uint16_t thing_of(const UnitState *unit)
{
    return (uint16_t)(2 * id_of(kind_word(unit->kind)) + kind_is_text(unit->kind));
}

static inline uint16_t state_of(const UnitState *unit)
{
    return (uint16_t)(unit->facing | unit->marks << STATE_MARKS_SHIFT);
}

int isyou_units(const isyou_game *game, isyou_unit *units, int max)
{
    if (!game || max < 0 || (max && !units))
        return ISYOU_BAD_ARGUMENT;
    const Board *board = &game->game->board;
    int count = 0;
    for (int y = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++)
            EACH_IN_CELL (unit, board, board_cell(board, x, y))
                if (count++ < max)
                    units[count - 1] = (isyou_unit){thing_of(&unit->state), state_of(&unit->state),
                                                    (uint16_t)x, (uint16_t)y};
    return count;
}

bool grid_fits(const isyou_game *game, const isyou_shape *shape)
{
    return shape->width >= game->game->level.width && shape->width <= MAX_GRID_SIDE &&
           shape->height >= game->game->level.height && shape->height <= MAX_GRID_SIDE &&
           shape->depth >= 1 && shape->depth <= MAX_STACK;
}

/* Grids. One is the start's, kept from call to call, with the cells that may differ filled again.
 */

static inline uint16_t *cell_in(uint16_t *grid, const isyou_shape *shape, int x, int y)
{
    return grid + ((size_t)y * (size_t)shape->width + (size_t)x) * (size_t)shape->depth * 2;
}

/* Puts a unit on top of a cell. Returns 1 if it took a free place, and 0 if it displaced one. */
static inline int put_on_top(uint16_t *cell, int depth, const UnitState *unit)
{
    int was_free = cell[2 * depth - 2] == ISYOU_NOTHING;
    for (int i = 2 * depth - 1; i > 1; i--)
        cell[i] = cell[i - 2];
    cell[0] = thing_of(unit);
    cell[1] = state_of(unit);
    return was_free;
}

static bool keep_start_grid(isyou_game *game, const isyou_shape *shape)
{
    const Board *board = &game->game->board;
    uint16_t *grid = calloc(grid_length(shape), sizeof *grid);
    if (!grid)
        return false;
    free(game->start_grid);
    game->start_grid = grid;
    game->start_shape = *shape;
    game->start_shown = 0;
    for (int y = 0; y < shape->height; y++)
        for (int x = y < board->height ? board->width : 0; x < shape->width; x++)
            *cell_in(grid, shape, x, y) = ISYOU_OUTSIDE;
    for (int slot = 0; slot < board->start_count; slot++) {
        const UnitState *unit = board_start(board, (uint32_t)slot);
        const Square *square = &board->squares[unit->cell];
        game->start_shown +=
            put_on_top(cell_in(grid, shape, square->x, square->y), shape->depth, unit);
    }
    return true;
}

/* Fills again the cell that a unit is or was in. Returns how many more units it now shows. */
static inline int refill(uint16_t *grid, const isyou_shape *shape, const Board *board,
                         const UnitState *at)
{
    if (!at->alive || board->squares[at->cell].border)
        return 0;
    const Square *square = &board->squares[at->cell];
    uint16_t *cell = cell_in(grid, shape, square->x, square->y);
    int more = 0;
    for (int i = 0; i < 2 * shape->depth && cell[i]; i += 2, more--)
        cell[i] = cell[i + 1] = ISYOU_NOTHING;
    for (const Unit *unit = square->first; unit; unit = unit->above)
        more += put_on_top(cell, shape->depth, &unit->state);
    return more;
}

int isyou_grid(isyou_game *game, const isyou_shape *shape, uint16_t *grid)
{
    if (!game || !shape || !grid || !grid_fits(game, shape))
        return ISYOU_BAD_ARGUMENT;
    if (memcmp(&game->start_shape, shape, sizeof *shape) != 0 && !keep_start_grid(game, shape))
        return ISYOU_NO_MEMORY;
    const Board *board = &game->game->board;
    memcpy(grid, game->start_grid, grid_length(shape) * sizeof *grid);
    int shown = game->start_shown;
    for (int i = 0; i < board->dirty_count; i++) {
        const Unit *unit = board->dirty[i];
        shown += refill(grid, shape, board, board_start(board, unit->slot));
        shown += refill(grid, shape, board, &unit->state);
    }
    return board->population - shown;
}
