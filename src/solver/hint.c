#include "solver/hint.h"

#include <stdlib.h>
#include <string.h>

#include "engine/clone.h"
#include "engine/state.h"
#include "format/rule_text.h"
#include "solver/search.h"
#include "util/clock.h"

enum {
    HINT_MEMORY = 256 << 20,
    HINT_WORK = 40000000, /* on the player's own position */
    PROBE_WORK = 3000000, /* on each earlier one */
    SLICE_WORK = 1000,
    MAX_ROUTES = 32,
    MAX_LOOK_BACK = 4096,
    UNDO_BYTES = 4 << 20
};

/* Moves that have been seen to win, and the board before each. */
typedef struct {
    Move *moves;
    uint64_t *boards;
    int count;
} Route;

struct Hinter {
    Route routes[MAX_ROUTES]; /* the oldest is overwritten */
    int routes_learned;

    uint64_t subject; /* tells when the player's position has changed */
    Hint hint;
    Game *scratch; /* a clone of the player's game */
    Search *search;

    /* Looking back: numbers of undos. */
    int reach;    /* the most that are possible */
    int hopeless; /* the most known not to help */
    int probe;    /* being searched */
    RuleLine before[MAX_RULE_LINES], after[MAX_RULE_LINES];
};

Hinter *hinter_new(void)
{
    return calloc(1, sizeof(Hinter));
}

static void route_free(Route *route)
{
    free(route->moves);
    free(route->boards);
    *route = (Route){0};
}

static void end_search(Hinter *hinter)
{
    search_free(hinter->search);
    hinter->search = NULL;
}

void hinter_free(Hinter *hinter)
{
    if (!hinter)
        return;
    for (int i = 0; i < MAX_ROUTES; i++)
        route_free(&hinter->routes[i]);
    end_search(hinter);
    game_free(hinter->scratch);
    free(hinter);
}

/* Puts the scratch game so many undos before the player's; NULL if there is no memory for it. */
static Game *stand(Hinter *hinter, const Game *game, int undos)
{
    if (hinter->scratch && !game_copy(hinter->scratch, game))
        return NULL;
    if (!hinter->scratch)
        hinter->scratch = game_clone(game, (GameOptions){.undo_bytes = UNDO_BYTES});
    for (; hinter->scratch && undos > 0; undos--)
        game_play(hinter->scratch, (Move){.action = ACT_UNDO});
    return hinter->scratch;
}

/* Remembers the moves if they win from where `game` stands, and plays them there. */
static void learn(Hinter *hinter, Game *game, const Move *moves, int count)
{
    Route route = {calloc((size_t)count + 1, sizeof(Move)),
                   calloc((size_t)count + 1, sizeof(uint64_t)), 0};
    for (; route.moves && route.boards && route.count < count && !game_won(game); route.count++) {
        route.boards[route.count] = game_hash(game);
        route.moves[route.count] = moves[route.count];
        game_play(game, moves[route.count]);
    }
    if (game_won(game) && route.count > 0) {
        Route *place = &hinter->routes[hinter->routes_learned++ % MAX_ROUTES];
        route_free(place);
        *place = route;
    } else {
        route_free(&route);
    }
}

void hinter_learn(Hinter *hinter, const Game *game, const Move *moves, int count)
{
    Game *scratch = stand(hinter, game, 0);
    if (scratch)
        learn(hinter, scratch, moves, count);
    hinter->subject = 0;
}

static bool wins(Game *game, Route route)
{
    for (int i = 0; i < route.count; i++)
        game_play(game, route.moves[i]);
    return game_won(game);
}

/* The shortest end of a known route that wins from this board, so many undos back; or none. A board
 * is not the whole position, so the moves are tried. */
static Route recall(Hinter *hinter, const Game *game, int undos, uint64_t board)
{
    Route best = {0};
    for (const Route *route = hinter->routes; route < hinter->routes + MAX_ROUTES; route++) {
        for (int i = route->count - 1; i >= 0; i--) {
            Route rest = {route->moves + i, route->boards + i, route->count - i};
            if (*rest.boards == board && (!best.count || rest.count < best.count) &&
                wins(stand(hinter, game, undos), rest))
                best = rest;
        }
    }
    return best;
}

/* The first rule in force in `these` that is not written in `those`, or NULL. One that is written
 * there but cancelled is not the player's to make or break: the rule that cancels it is. */
static const char *first_missing(const RuleLine *these, int count, const RuleLine *those,
                                 int others)
{
    for (const RuleLine *line = these; line < these + count; line++) {
        bool found = line->info.cancelled;
        for (int i = 0; i < others && !found; i++)
            found = strcmp(those[i].text, line->text) == 0;
        if (!found)
            return line->text;
    }
    return NULL;
}

static Hint describe(Hinter *hinter, Game *game, Route route)
{
    Hint hint = {.state = HINT_FOUND,
                 .move = route.moves[0],
                 .moves_left = route.count,
                 .moves = route.moves};
    int before = rule_lines(game, NULL, hinter->before, MAX_RULE_LINES);
    for (int i = 0; i < route.count && !*hint.rule; i++) {
        game_play(game, route.moves[hint.step_length++]);
        int after = rule_lines(game, NULL, hinter->after, MAX_RULE_LINES);
        const char *made = first_missing(hinter->after, after, hinter->before, before);
        const char *broken = first_missing(hinter->before, before, hinter->after, after);
        if (made || broken)
            memcpy(hint.rule, made ? made : broken, sizeof hint.rule);
        hint.breaks = broken && !made;
    }
    return hint;
}

static void begin_search(Hinter *hinter, const Game *game, int undos)
{
    hinter->probe = undos;
    hinter->search = search_new(stand(hinter, game, undos), (SearchOptions){.memory = HINT_MEMORY});
}

/* Doubles the distance until a winnable position turns up, and then halves the gap. */
static void probe_further(Hinter *hinter, const Game *game)
{
    int known = hinter->hint.undos;
    int next = known ? (hinter->hopeless + known) / 2 : 2 * hinter->hopeless + 1;
    if (next > hinter->reach)
        next = hinter->reach;
    if (next > hinter->hopeless)
        begin_search(hinter, game, next);
    hinter->hint.looking_back = hinter->search != NULL;
}

static void begin_looking_back(Hinter *hinter, const Game *game)
{
    hinter->hint = (Hint){.state = HINT_LOST};
    hinter->hopeless = hinter->reach = 0;
    Game *past = stand(hinter, game, 0);
    uint64_t boards[MAX_LOOK_BACK] = {0};
    while (hinter->reach < MAX_LOOK_BACK && past->facts.turns > 0 &&
           game_play(past, (Move){.action = ACT_UNDO}) == PLAY_CHANGED)
        boards[hinter->reach++] = game_hash(past);
    for (int undos = 1; undos <= hinter->reach && !hinter->hint.undos; undos++)
        if (recall(hinter, game, undos, boards[undos - 1]).count)
            hinter->hint.undos = undos;
    probe_further(hinter, game);
}

static bool answer_from_memory(Hinter *hinter, const Game *game)
{
    Route route = recall(hinter, game, 0, game_hash(game));
    if (route.count)
        hinter->hint = describe(hinter, stand(hinter, game, 0), route);
    return route.count > 0;
}

static void begin(Hinter *hinter, const Game *game)
{
    end_search(hinter);
    hinter->hint = (Hint){.state = HINT_UNKNOWN};
    if (game_won(game) || !stand(hinter, game, 0) || answer_from_memory(hinter, game))
        return;
    begin_search(hinter, game, 0);
    if (hinter->search)
        hinter->hint.state = HINT_THINKING;
}

static void conclude(Hinter *hinter, const Game *game, Verdict verdict)
{
    int count;
    const Move *moves = search_answer(hinter->search, &count);
    bool solved = moves != NULL;
    if (solved)
        learn(hinter, stand(hinter, game, hinter->probe), moves, count);
    end_search(hinter);

    if (hinter->hint.state == HINT_LOST) {
        *(solved ? &hinter->hint.undos : &hinter->hopeless) = hinter->probe;
        probe_further(hinter, game);
    } else if (verdict == SEARCH_UNSOLVABLE) {
        begin_looking_back(hinter, game);
    } else if (!answer_from_memory(hinter, game)) {
        hinter->hint.state = HINT_UNKNOWN;
    }
}

Hint hinter_think(Hinter *hinter, const Game *game, double seconds)
{
    int64_t start = clock_ms();
    uint64_t subject = (game_state_hash(game) + game->history.present) | 1;
    if (subject != hinter->subject)
        begin(hinter, game);
    hinter->subject = subject;

    while (hinter->search) {
        Verdict verdict = search_run(hinter->search, SLICE_WORK);
        uint64_t allowed = hinter->probe ? PROBE_WORK : HINT_WORK;
        if (verdict != SEARCH_RUNNING || search_effort(hinter->search).work >= allowed)
            conclude(hinter, game, verdict);
        if ((double)(clock_ms() - start) >= seconds * 1000)
            break;
    }
    return hinter->hint;
}
