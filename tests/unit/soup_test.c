/* What must hold of any level, tried on seeded random ones.  */
#include <stdlib.h>
#include <string.h>

#include "engine/clone.h"
#include "engine/scramble.h"
#include "engine/words/word_engine.h"
#include "format/rule_text.h"
#include "support/shortcuts.h"
#include "support/soup.h"
#include "support/unit.h"

enum { MOVES = 30, CROWD = 600 };

static const GameOptions QUIET = {.undo_bytes = 4 << 20};
static const GameOptions WATCHED = {.undo_bytes = 4 << 20, .events = true};

/* A crowded board is slow, and shows nothing new. */
static bool goes_on(const Game *game, int moves)
{
    return moves < MOVES && game->board.population < CROWD;
}

static uint64_t digest(uint64_t sum, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        sum = scramble(sum + ((const uint8_t *)bytes)[i] + 1);
    return sum;
}

/* Of every unit in full and in order, and of all the facts that a turn is recorded for. */
static uint64_t state_of(Game *game)
{
    const Board *board = &game->board;
    const Facts *facts = &game->facts;
    unsigned known[] = {facts->turns,    facts->bonuses,      facts->became, facts->scroll_x,
                        facts->scroll_y, facts->level_facing, facts->outcome};
    uint64_t sum = 0;
    for (int i = 0; i < COUNT_OF(known); i++)
        sum = scramble(sum + known[i] + 1);
    for (Cell cell = 0; cell < board->stride * (board->height + 4); cell++)
        EACH_IN_CELL (unit, board, cell)
            sum = digest(sum, &unit->state, sizeof unit->state);
    return sum;
}

static uint64_t rules_of(Game *game)
{
    static RuleLine lines[MAX_RULE_LINES];
    uint64_t sum = 0;
    for (int i = 0, count = rule_lines(game, NULL, lines, MAX_RULE_LINES); i < count; i++)
        sum = digest(sum + lines[i].info.cancelled, lines[i].text, strlen(lines[i].text));
    return sum;
}

static void require_alike(const Soup *soup, Game *a, Game *b, const char *claim)
{
    bool alike = state_of(a) == state_of(b) && rules_of(a) == rules_of(b);
    for (int i = 0; i < 2 && !alike; i++) {
        Picture picture = picture_of_game(i ? b : a);
        picture_print(&picture, i ? "# second: " : "# first:  ");
        picture_free(&picture);
    }
    soup_require(soup, alike, claim);
}

static void require_sound(const Soup *soup, const Game *game)
{
    const Board *board = &game->board;
    int in_cells = 0, in_kinds = 0;
    for (int i = 0; i < board->width * board->height; i++) {
        Cell cell = board_cell(board, i % board->width, i / board->width);
        EACH_IN_CELL (unit, board, cell) {
            in_cells += unit->alive && unit->cell == cell;
            soup_require(soup, !unit->above || unit->serial < unit->above->serial,
                         "a cell is in order of age");
        }
    }
    for (int noun = 0; noun < board->word_count; noun++)
        EACH_OF_KIND (unit, board, object_kind((Word)noun))
            in_kinds += unit->alive;
    soup_require(soup, in_cells == board->population && in_kinds == board->population,
                 "every unit is on the board, and listed once");
}

/* Asks all that a front end may ask. */
static void inspect(Game *game)
{
    static RuleLine lines[MAX_RULE_LINES];
    GoalPiece pieces[32];
    EACH_UNIT (unit, &game->board) {
        game_look(game, unit);
        if (!kind_is_text(unit->kind))
            rule_lines(game, unit, lines, MAX_RULE_LINES);
    }
    game_goal(game, pieces, COUNT_OF(pieces));
    game_status(game);
    game_level_is(game, W_AUTO);
}

static uint64_t events_of(const Game *game)
{
    uint64_t sum = 0;
    for (const Event *e = game->events; e < game->events + game->event_count; e++) {
        int fields[] = {e->type, (int)e->serial, e->x, e->y, e->from_x, e->from_y, e->cause};
        sum = digest(sum, fields, sizeof fields);
    }
    return sum;
}

static void check_twin(Soup *soup, Game *game)
{
    Game *twin = xcheck(game_new(&soup->file->level, WATCHED));
    for (int i = 0; goes_on(game, i); i++) {
        Move move = soup_move(soup, ACT_RESTART);
        inspect(twin);
        bar_shortcuts(twin);
        soup_require(soup, game_play(game, move) == game_play(twin, move), "twins answer alike");
        require_alike(soup, game, twin, "a watched game with no shortcuts plays alike");
        soup_require(soup, !game->events || events_of(game) == events_of(twin),
                     "shortcuts keep the order of events");
        require_sound(soup, game);
    }
    game_free(twin);
}

TEST(replay_is_deterministic_whether_watched_or_cached)
{
    try_soups(check_twin, QUIET, SOUP_TIME_WORDS);
    try_soups(check_twin, WATCHED, SOUP_EXACT_UNDO);
}

static void check_clone(Soup *soup, Game *game)
{
    Game *clone = xcheck(game_clone(game, (GameOptions){.undo_bytes = 8 << 20}));
    for (int i = 0; goes_on(game, i); i++) {
        Move move = soup_move(soup, ACT_UNDO);
        game_play(game, move);
        game_play(clone, move);
        require_alike(soup, game, clone, "a clone plays alike");
        game_play(clone, (Move){.action = (uint8_t)(i % 4)});
        game_copy(clone, game);
        require_alike(soup, game, clone, "a copy is alike");
    }
    game_free(clone);
}

/* The companion is of the previous soup, so the two have different boards. */
static Game *companion;

static void check_sharing(Soup *soup, Game *game)
{
    Game *sharer = xcheck(
        game_new(&soup->file->level, (GameOptions){.workspace = companion->shared_workspace}));
    for (int i = 0; goes_on(game, i); i++) {
        Move move = soup_move(soup, ACT_RESTART);
        game_play(game, move);
        game_play(sharer, move);
        game_play(companion, goes_on(companion, 0) ? move : (Move){.action = ACT_RESTART});
        require_alike(soup, game, sharer, "a game that shares its workspace plays alike");
    }
    game_free(companion);
    companion = sharer;
}

TEST(games_can_share_a_workspace)
{
    Workspace *workspace = xcheck(workspace_new());
    companion = fixture_game("", "BABA IS YOU | baba", (GameOptions){.workspace = workspace});
    try_soups(check_sharing, QUIET, SOUP_TIME_WORDS);
    game_free(companion);
    workspace_free(workspace);
}

TEST(a_clone_plays_like_its_original)
{
    try_soups(check_clone, QUIET, SOUP_TIME_WORDS);
}

/* The model keeps the states on either side of each recorded turn. */
static void check_undo(Soup *soup, Game *game)
{
    uint64_t states[MOVES + 1] = {state_of(game)};
    int present = 0, newest = 0;
    for (int i = 0; goes_on(game, i); i++) {
        Move move = soup_move(soup, ACT_RESTART);
        bool changed = game_play(game, move) == PLAY_CHANGED;
        if (move.action == ACT_UNDO || move.action == ACT_REDO) {
            bool back = move.action == ACT_UNDO;
            soup_require(soup, changed == (back ? present > 0 : present < newest),
                         "undo and redo reach every turn");
            present += !changed ? 0 : back ? -1 : 1;
        } else if (changed) {
            newest = ++present;
            states[present] = move.action == ACT_RESTART ? states[0] : state_of(game);
        }
        soup_require(soup, state_of(game) == states[present], "the state is restored exactly");
    }
}

TEST(undo_redo_and_restart_are_exact)
{
    try_soups(check_undo, QUIET, SOUP_EXACT_UNDO);
}

static void check_detours(Soup *soup, Game *game)
{
    Game *wanderer = xcheck(game_new(&soup->file->level, QUIET));
    for (int i = 0; goes_on(game, i); i++) {
        Move detour = soup_move(soup, ACT_WAIT);
        if (game_play(wanderer, detour) == PLAY_CHANGED) {
            buffer_putc(&soup->moves, 'Z');
            game_play(wanderer, (Move){.action = ACT_UNDO});
        } else {
            game_play(game, detour);
        }
        Move move = soup_move(soup, ACT_WAIT);
        game_play(game, move);
        game_play(wanderer, move);
        require_alike(soup, game, wanderer, "a turn that was undone leaves no trace");
    }
    game_free(wanderer);
}

TEST(an_undone_turn_leaves_no_trace)
{
    try_soups(check_detours, QUIET, SOUP_EXACT_UNDO);
}

static void check_restart(Soup *soup, Game *game)
{
    for (int i = MOVES / 2; goes_on(game, i); i++)
        game_play(game, soup_move(soup, ACT_RESTART));
    if (game_play(game, (Move){.action = ACT_RESTART}) == PLAY_FORBIDDEN)
        return;
    buffer_puts(&soup->moves, " X ");
    Game *fresh = xcheck(game_new(&soup->file->level, QUIET));
    for (int i = MOVES / 2; goes_on(game, i); i++) {
        Move move = soup_move(soup, ACT_WAIT);
        game_play(game, move);
        game_play(fresh, move);
        require_alike(soup, game, fresh, "a restarted game plays like a new one");
    }
    game_free(fresh);
}

TEST(a_restart_is_a_fresh_start)
{
    try_soups(check_restart, QUIET, SOUP_TIME_WORDS);
}

/* Where the events leave a unit that began in `cell`; 0 stands for nowhere. */
static Cell follow_events(const Game *game, uint32_t serial, Cell cell)
{
    for (const Event *event = game->events; event < game->events + game->event_count; event++) {
        if (event->serial != serial)
            continue;
        if (event->type == EVENT_DESTROYED || event->type == EVENT_TRANSFORMED)
            return 0;
        if (event->type == EVENT_CREATED ||
            (event->type == EVENT_MOVED &&
             board_cell(&game->board, event->from_x, event->from_y) == cell))
            cell = board_cell(&game->board, event->x, event->y);
    }
    return cell;
}

static void check_events(Soup *soup, Game *game)
{
    static Unit before[CROWD];
    for (int i = 0; goes_on(game, i); i++) {
        int count = 0;
        uint32_t newest = game->board.serial;
        EACH_UNIT (unit, &game->board)
            before[count++] = *unit;
        game_play(game, soup_move(soup, ACT_WAIT));
        if (game->facts.outcome || game->event_count > MAX_EVENTS / 2)
            return;
        for (int j = 0; j < count; j++) {
            const Unit *now = board_find(&game->board, before[j].slot, &before[j].state);
            Cell told = follow_events(game, before[j].serial, before[j].cell);
            soup_require(soup, told == (now ? now->cell : 0), "events tell where each unit went");
        }
        EACH_UNIT (unit, &game->board)
            soup_require(
                soup, unit->serial <= newest || follow_events(game, unit->serial, 0) == unit->cell,
                "events tell of each new unit");
    }
}

TEST(events_account_for_every_unit)
{
    try_soups(check_events, WATCHED, SOUP_EXACT_UNDO);
}

static void check_soundness(Soup *soup, Game *game)
{
    for (int i = 0; goes_on(game, i / 2); i++) {
        game_play(game, soup_move(soup, ACT_RESTART));
        require_sound(soup, game);
    }
}

TEST(the_board_stays_sound_on_a_tiny_ring)
{
    try_soups(check_soundness, (GameOptions){.undo_bytes = 1}, SOUP_TIME_WORDS);
}

/* What some steps cost, in the engine's own measure of work. */
static int work_beside_water(const char *rule, int side)
{
    Buffer rows = {0};
    buffer_printf(&rows, "BABA IS YOU . WATER IS SINK AND FLOAT | %s | . | baba . . . . | . | .",
                  rule);
    for (int y = 0; y < side; y++)
        buffer_printf(&rows, " | water*%d", side);
    Game *game = fixture_game("", buffer_text(&rows), QUIET);
    const WordEngine *engine = game->rules;
    int work = 0;
    fixture_play(game, "R");
    for (int i = 0; i < 3; i++) {
        game_play(game, (Move){.action = ACT_RIGHT});
        work += TURN_BUDGET - engine->budget;
    }
    game_free(game);
    buffer_free(&rows);
    return work;
}

TEST(a_turn_costs_what_it_changes_under_conditions)
{
    static const char *const RULES[] = {"ROCK ON TILE IS WIN", "IDLE ROCK IS SINK",
                                        "WATER NEAR ROCK IS SAFE", "BABA WITHOUT ROCK IS HOT",
                                        "BABA MAKE TILE"};
    for (int i = 0; i < COUNT_OF(RULES); i++)
        assert_int_equal(work_beside_water(RULES[i], 10), work_beside_water(RULES[i], 60));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replay_is_deterministic_whether_watched_or_cached),
        cmocka_unit_test(games_can_share_a_workspace),
        cmocka_unit_test(a_turn_costs_what_it_changes_under_conditions),
        cmocka_unit_test(a_clone_plays_like_its_original),
        cmocka_unit_test(undo_redo_and_restart_are_exact),
        cmocka_unit_test(an_undone_turn_leaves_no_trace),
        cmocka_unit_test(a_restart_is_a_fresh_start),
        cmocka_unit_test(events_account_for_every_unit),
        cmocka_unit_test(the_board_stays_sound_on_a_tiny_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
