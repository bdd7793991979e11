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
    return word < FIRST_OWN_WORD ? word : ISYOU_FIRST_OWN_ID + word - FIRST_OWN_WORD;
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

static inline uint16_t thing_of(const Unit *unit)
{
    return (uint16_t)(2 * id_of(kind_word(unit->kind)) + kind_is_text(unit->kind));
}

static inline uint16_t state_of(const Unit *unit)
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
                    units[count - 1] =
                        (isyou_unit){thing_of(unit), state_of(unit), (uint16_t)x, (uint16_t)y};
    return count;
}

bool grid_fits(const isyou_game *game, const isyou_shape *shape)
{
    return shape->width >= game->game->level.width && shape->width <= MAX_GRID_SIDE &&
           shape->height >= game->game->level.height && shape->height <= MAX_GRID_SIDE &&
           shape->depth >= 1 && shape->depth <= MAX_STACK;
}

/* Returns how many units did not fit. */
static inline int fill_cell(uint16_t *cell, int depth, const Unit *oldest)
{
    int height = 0;
    for (const Unit *unit = oldest; unit; unit = unit->above)
        height++;
    int left_out = height > depth ? height - depth : 0;
    for (const Unit *unit = oldest; unit; unit = unit->above) {
        if (--height < depth) {
            cell[2 * (size_t)height] = thing_of(unit);
            cell[2 * (size_t)height + 1] = state_of(unit);
        }
    }
    return left_out;
}

int isyou_grid(const isyou_game *game, const isyou_shape *shape, uint16_t *grid)
{
    if (!game || !shape || !grid || !grid_fits(game, shape))
        return ISYOU_BAD_ARGUMENT;
    const Board *board = &game->game->board;
    int depth = shape->depth, left_out = 0;
    memset(grid, 0, grid_length(shape) * sizeof *grid);
    for (int y = 0; y < shape->height; y++) {
        int inside = y < board->height ? board->width : 0, x = 0;
        for (; x < inside; x++, grid += 2 * (size_t)depth) {
            const Unit *oldest = board->squares[board_cell(board, x, y)].first;
            left_out += oldest ? fill_cell(grid, depth, oldest) : 0;
        }
        for (; x < shape->width; x++, grid += 2 * (size_t)depth)
            *grid = ISYOU_OUTSIDE;
    }
    return left_out;
}
