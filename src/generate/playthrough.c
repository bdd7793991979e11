/* Carries out a blueprint's tasks in a real game. Routes are planned as if nothing else moved, so
 * some go wrong; the engine's verdict then drops the blueprint. */
#include "generate/blueprint.h"

typedef struct {
    const Blueprint *plan;
    Game *game;
    MoveList *moves;
    int changes;
    uint32_t serials[BLUEPRINT_CELLS]; /* of the thing that started in each cell */
    uint32_t player;
    bool blocked[BLUEPRINT_CELLS];
} Playthrough;

static int cell_of(const Playthrough *run, const Unit *unit)
{
    const Square *square = &run->game->board.squares[unit->cell];
    return square->y * run->plan->width + square->x;
}

static int find(const Playthrough *run, uint32_t serial)
{
    EACH_UNIT (unit, &run->game->board)
        if (unit->serial == serial)
            return cell_of(run, unit);
    return NO_CELL;
}

static int step_from(const Blueprint *plan, int cell, Dir dir)
{
    int x = cell % plan->width + (dir == RIGHT) - (dir == LEFT);
    int y = cell / plan->width + (dir == DOWN) - (dir == UP);
    return x < 0 || y < 0 || x >= plan->width || y >= plan->height ? NO_CELL : y * plan->width + x;
}

/* Whether no player can pass the unit, or move it, while the rules stay as they are. */
static bool is_barrier(Game *game, const Unit *unit)
{
    if (game->level.rules == RULES_KITCHEN)
        return unit->noun == N_WALL || game_look(game, unit).flags & LOOK_HEAVY;
    if (game_unit_is(game, unit, W_PUSH) || game_unit_is(game, unit, W_FLOAT))
        return false;
    return game_unit_is(game, unit, W_STOP) || game_unit_is(game, unit, W_DEFEAT) ||
           game_unit_is(game, unit, W_HOT) || game_unit_is(game, unit, W_SINK);
}

/* Every kitchen thing is in the way: food is pushed, and a floor tile holds a player. */
static bool is_in_the_way(Game *game, const Unit *unit)
{
    return game->level.rules == RULES_KITCHEN || is_barrier(game, unit) ||
           game_unit_is(game, unit, W_PUSH);
}

static void mark_blocked(Playthrough *run, bool (*blocks)(Game *, const Unit *), uint32_t piece)
{
    for (int cell = 0; cell < run->plan->width * run->plan->height; cell++)
        run->blocked[cell] = false;
    EACH_UNIT (unit, &run->game->board)
        if (unit->serial != run->player && unit->serial != piece && blocks(run->game, unit))
            run->blocked[cell_of(run, unit)] = true;
}

static void play(Playthrough *run, Dir dir)
{
    Game *game = run->game;
    if (game_won(game))
        return;
    Move move = {.action = (uint8_t)dir};
    game_play(game, move);
    move_list_add(run->moves, move);
    for (int i = 0; i < game->event_count; i++)
        run->changes +=
            game->events[i].type == EVENT_RULE_MADE || game->events[i].type == EVENT_RULE_BROKEN;
}

/* Routes */

typedef struct {
    int player, piece; /* the piece is NO_CELL on a walk */
    int previous;      /* index in the queue */
    Dir dir;
} RouteNode;

typedef struct {
    Playthrough *run;
    const Task *task;
    Area area; /* the room and its walls */
    RouteNode *queue;
    int count;
    bool *seen;
} RouteSearch;

static int index_in_area(const RouteSearch *search, int cell)
{
    int width = search->run->plan->width;
    if (cell == NO_CELL)
        return 0;
    return (cell / width - search->area.y) * search->area.width + cell % width - search->area.x;
}

static bool can_enter(const RouteSearch *search, int cell, bool is_goal)
{
    return area_holds(search->run->plan, search->area, cell) &&
           (!search->run->blocked[cell] || (is_goal && cell == search->task->target));
}

static void visit(RouteSearch *search, RouteNode node)
{
    int cells = search->area.width * search->area.height;
    bool *seen =
        &search
             ->seen[index_in_area(search, node.piece) * cells + index_in_area(search, node.player)];
    if (!*seen)
        *APPEND(search->queue, search->count) = node;
    *seen = true;
}

static void expand(RouteSearch *search, int index)
{
    const Blueprint *plan = search->run->plan;
    for (Dir dir = RIGHT; dir <= DOWN; dir++) {
        RouteNode node = search->queue[index];
        RouteNode next = {step_from(plan, node.player, dir), node.piece, index, dir};
        if (!can_enter(search, next.player, node.piece == NO_CELL))
            continue;
        if (next.player == node.piece) {
            next.piece = step_from(plan, node.piece, dir);
            if (!can_enter(search, next.piece, true))
                continue;
        }
        visit(search, next);
    }
}

static void play_route(RouteSearch *search, int index)
{
    if (index) {
        play_route(search, search->queue[index].previous);
        play(search->run, search->queue[index].dir);
    }
}

/* Breadth first, over where the player and the piece are. */
static bool find_route(RouteSearch *search, RouteNode start)
{
    size_t cells = (size_t)search->area.width * (size_t)search->area.height;
    search->seen = xcalloc(start.piece == NO_CELL ? 1 : cells, cells);
    visit(search, start);
    bool found = false;
    for (int i = 0; i < search->count && !found; i++) {
        const RouteNode *node = &search->queue[i];
        found = (node->piece == NO_CELL ? node->player : node->piece) == search->task->target;
        (found ? play_route : expand)(search, i);
    }
    free(search->seen);
    free(search->queue);
    return found;
}

static bool do_task(Playthrough *run, const Task *task)
{
    if (task->type == TASK_BECOME) {
        run->player = run->serials[task->piece];
        return true;
    }
    Area room = task->within;
    RouteSearch search = {run, task,
                          .area = {room.x - 1, room.y - 1, room.width + 2, room.height + 2}};
    uint32_t piece = task->type == TASK_HAUL ? run->serials[task->piece] : 0;
    RouteNode start = {find(run, run->player), .piece = piece ? find(run, piece) : NO_CELL};
    if (!area_holds(run->plan, search.area, start.player) ||
        (piece && !area_holds(run->plan, search.area, start.piece)))
        return false;
    mark_blocked(run, is_in_the_way, piece);
    return find_route(&search, start);
}

/* The proof */

/* Whether a unit is a goal as the rules stand: WIN, or the loose food that a dish needs. */
static bool could_win(const Playthrough *run, const Unit *unit)
{
    const Blueprint *plan = run->plan;
    if (plan->rules == RULES_WORDS)
        return game_unit_is(run->game, unit, W_WIN);
    bool wanted = false;
    for (int cell = 0; cell < plan->width * plan->height; cell++) {
        if (plan->floors[cell].kind != object_kind(N_FLOOR_WIN))
            continue;
        if (plan->things[cell].marks & MARK_COOKED)
            return false; /* nothing starts hot */
        wanted |= plan->things[cell].kind == unit->kind;
    }
    return wanted;
}

/* No barrier moves or vanishes until a rule changes. So there is no win without a change if no
 * goal is on the player's side of them, even with all else taken as passable. */
static bool needs_a_change(Playthrough *run)
{
    const Blueprint *plan = run->plan;
    int queue[BLUEPRINT_CELLS] = {plan->start}, count = 1;
    bool reached[BLUEPRINT_CELLS] = {false};
    reached[plan->start] = true;
    mark_blocked(run, is_barrier, 0);
    for (int i = 0; i < count; i++) {
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            int next = step_from(plan, queue[i], dir);
            if (next != NO_CELL && !run->blocked[next] && !reached[next]) {
                reached[next] = true;
                queue[count++] = next;
            }
        }
    }
    EACH_UNIT (unit, &run->game->board)
        if (reached[cell_of(run, unit)] && could_win(run, unit))
            return false;
    return true;
}

/* Loose words may have fallen into a sentence by chance. */
static bool starts_as_meant(Playthrough *run)
{
    int active = 0;
    EACH_UNIT (unit, &run->game->board) {
        run->serials[cell_of(run, unit)] = unit->serial;
        active += kind_is_text(unit->kind) && game_look(run->game, unit).flags & LOOK_ACTIVE;
    }
    run->player = run->serials[run->plan->start];
    return active == run->plan->rule_tiles;
}

static Game *start_game(const Blueprint *plan)
{
    Level *level = xcalloc(1, sizeof *level);
    level->width = plan->width;
    level->height = plan->height;
    level->rules = plan->rules;
    for (int i = 0; i < 2 * plan->width * plan->height; i++) {
        int x = i / 2 / plan->height, y = i / 2 % plan->height;
        Thing thing = (i % 2 ? plan->things : plan->floors)[y * plan->width + x];
        thing.x = (uint8_t)x;
        thing.y = (uint8_t)y;
        if (thing.kind)
            *APPEND(level->things, level->thing_count) = thing;
    }
    Game *game = game_new(level, (GameOptions){.undo_bytes = 1, .events = true});
    free(level->things);
    free(level);
    return xcheck(game);
}

bool blueprint_play(const Blueprint *plan, int changes, MoveList *solution)
{
    Playthrough run = {.plan = plan, .game = start_game(plan), .moves = solution};
    bool going = starts_as_meant(&run) && (!changes || needs_a_change(&run));
    for (int i = 0; going && i < plan->task_count && !game_won(run.game); i++)
        going = do_task(&run, &plan->tasks[i]);
    bool won = going && game_won(run.game) && run.changes == changes;
    game_free(run.game);
    return won;
}
