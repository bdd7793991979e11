#include "play/pathfind.h"

#include "engine/clone.h"

/* These bound the wait on the largest board. */
enum { MAX_WORK = 400000, MAX_WALKERS = 8 };

/* A step that has been tried, or is waiting to be. */
typedef struct {
    int parent; /* -1 for standing at the start */
    int depth;
    Dir dir;
    Cell cell;
    uint64_t hash; /* of the game after it */
} PathNode;

typedef struct {
    int *items;
    int count;
} NodeStack;

typedef struct {
    Game *game, *copy;
    Cell goal;
    int seat, work;

    const Unit *walker; /* in the copy of the game */
    Action first_action;
    bool *reached;
    PathNode *steps;
    int step_count;
    int at; /* the last step played in the copy */
} PathSearch;

static uint64_t state_hash(const Game *game)
{
    return game_hash(game) + game->facts.rng;
}

static bool is_player(Game *game, const Unit *unit)
{
    return game_look(game, unit).flags & LOOK_PLAYER;
}

static bool moves_by_itself(Game *game, const Unit *unit)
{
    for (Word word = 1; word < FIRST_NOUN; word++)
        if (word_traits(word) & TRAIT_WALKS && game_unit_is(game, unit, word))
            return true;
    return false;
}

static bool holds_player(Game *game, Cell cell)
{
    EACH_IN_CELL (unit, &game->board, cell)
        if (is_player(game, unit))
            return true;
    return false;
}

static bool is_harmless(Game *game, const Change *change)
{
    const Unit *unit = board_unit(&game->board, change->slot);
    if (!change->before.alive)
        return true;
    if (!change->survived || (unit->marks ^ change->before.marks) & (MARK_CUT | MARK_COOKED))
        return false;
    return unit->cell == change->before.cell || is_player(game, unit) ||
           (moves_by_itself(game, unit) && !holds_player(game, change->before.cell));
}

static Move move_of(const PathSearch *search, int step)
{
    return (Move){(uint8_t)(search->first_action + search->steps[step].dir), (uint8_t)search->seat};
}

static void play(PathSearch *search, Move move)
{
    game_play(search->copy, move);
    search->work += 1 + search->copy->board.population / 256;
}

/* Plays the copy on from its last step to a later one on the same walk. */
static void advance_to(PathSearch *search, int step)
{
    if (step == search->at)
        return;
    advance_to(search, search->steps[step].parent);
    play(search, move_of(search, step));
    search->at = step;
}

/* Under NOUNDO, RESET or chance undo is not exact, so the copy is made again. */
static void travel_to(PathSearch *search, int step)
{
    const PathNode *steps = search->steps;
    int fork = step;
    while (fork != search->at) {
        if (steps[fork].depth > steps[search->at].depth) {
            fork = steps[fork].parent;
        } else {
            play(search, (Move){ACT_UNDO, (uint8_t)search->seat});
            search->at = steps[search->at].parent;
        }
    }
    if (state_hash(search->copy) != steps[fork].hash || search->copy->facts.outcome) {
        game_copy(search->copy, search->game);
        search->at = 0;
    }
    advance_to(search, step);
}

static bool try_step(PathSearch *search, int index)
{
    PathNode *step = &search->steps[index];
    Game *copy = search->copy;
    travel_to(search, step->parent);
    Facts before = copy->facts;
    play(search, move_of(search, index));
    if (copy->facts.turns != before.turns + 1)
        return false;
    search->at = index;
    step->hash = state_hash(copy);

    PastTurn turn = history_turn(&copy->history, 0);
    for (int i = 0; i < turn.length; i++)
        if (!is_harmless(copy, history_change(&copy->history, turn, i)))
            return false;
    if (search->walker->cell != step->cell)
        return false;
    return game_won(copy) ? step->cell == search->goal
                          : !copy->facts.outcome && is_player(copy, search->walker);
}

static int add_step(PathSearch *search, PathNode step)
{
    *APPEND(search->steps, search->step_count) = step;
    return search->step_count - 1;
}

static void offer_steps(PathSearch *search, int parent, NodeStack *nearer, NodeStack *farther)
{
    const Board *board = &search->copy->board;
    PathNode from = search->steps[parent];
    search->reached[from.cell] = true;
    for (unsigned turns = 1; turns <= 4; turns++) { /* straight on comes last, to be tried first */
        Dir dir = dir_turned(from.dir, turns);
        Cell cell = from.cell + board->step[dir];
        if (search->reached[cell] || board->squares[cell].border)
            continue;
        bool closes = board_distance(board, cell, search->goal) <
                      board_distance(board, from.cell, search->goal);
        NodeStack *stack = closes ? nearer : farther;
        int step = add_step(search, (PathNode){parent, from.depth + 1, dir, cell, 0});
        *APPEND(stack->items, stack->count) = step;
    }
}

/* A*. A step either keeps the estimate or raises it by two, so two stacks make the queue.
 * Returns the step that arrives, or 0. */
static int find_walk(PathSearch *search)
{
    NodeStack nearer = {0}, farther = {0};
    int found = 0;
    offer_steps(search, 0, &nearer, &farther);
    while (!found && nearer.count + farther.count && search->work < MAX_WORK) {
        if (!nearer.count) {
            free(nearer.items);
            nearer = farther;
            farther = (NodeStack){0};
        }
        int step = nearer.items[--nearer.count];
        if (search->reached[search->steps[step].cell] || !try_step(search, step))
            continue;
        if (search->steps[step].cell == search->goal)
            found = step;
        else
            offer_steps(search, step, &nearer, &farther);
    }
    free(nearer.items);
    free(farther.items);
    return found;
}

static void add_walk(MoveList *walk, const PathSearch *search, int step)
{
    if (step == 0)
        return;
    add_walk(walk, search, search->steps[step].parent);
    move_list_add(walk, move_of(search, step));
}

static MoveList walk_of(PathSearch search, const Unit *player, int *work)
{
    const Board *board = &search.game->board;
    bool second = game_unit_is(search.game, player, W_YOU2);
    game_copy(search.copy, search.game);
    search.work = *work;
    search.walker = board_unit(&search.copy->board, player->slot);
    search.first_action = second ? ACT_RIGHT2 : ACT_RIGHT;
    search.reached = xcalloc((size_t)board_cell(board, board->width, board->height) + 1, 1);
    add_step(&search, (PathNode){-1, 0, player->facing, player->cell, state_hash(search.copy)});

    MoveList walk = {0};
    add_walk(&walk, &search, find_walk(&search));
    *work = search.work;
    free(search.reached);
    free(search.steps);
    return walk;
}

/* The players in order of distance: the first after `*rank`, which it updates. */
static const Unit *next_player(Game *game, Cell goal, int64_t *rank)
{
    const Unit *nearest = NULL;
    int64_t least = INT64_MAX;
    EACH_UNIT (unit, &game->board) {
        int64_t own = (int64_t)board_distance(&game->board, unit->cell, goal) << 32 | unit->slot;
        if (own > *rank && own < least && is_player(game, unit)) {
            least = own;
            nearest = unit;
        }
    }
    *rank = least;
    return nearest;
}

MoveList pathfind(Game *game, int seat, int x, int y)
{
    PathSearch search = {.game = game, .seat = seat, .goal = board_cell(&game->board, x, y)};
    search.copy = xcheck(game_clone(game, (GameOptions){0}));
    MoveList walk = {0};
    int64_t rank = -1;
    for (int tried = 0, work = 0; tried < MAX_WALKERS && !walk.count; tried++) {
        const Unit *player = next_player(game, search.goal, &rank);
        if (!player || player->cell == search.goal)
            break;
        walk = walk_of(search, player, &work);
    }
    game_free(search.copy);
    return walk;
}
