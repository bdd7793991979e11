/* The solver against a breadth-first search that knows nothing about any word, on random levels. */
#include <limits.h>

#include "engine/clone.h"
#include "engine/scramble.h"
#include "solver/search.h"
#include "support/unit.h"
#include "util/alloc.h"

enum { MAX_NODES = 1500, MAX_DEPTH = 64, MAX_LAID = 64, WORK = 60000, USUAL_LEVELS = 240 };

/* The kinds of level drawn. From BACK on, each is one of WORDS with a sentence that is sure to use
 * such a word. */
typedef enum { WORDS, WALLED, KITCHEN, COOP, BACK, NOUNDO, CHANCE, FAMILIES } Family;

typedef struct {
    Level level;
    Thing things[MAX_LAID];
    uint64_t rng;
} Draft;

static int roll(Draft *draft, int sides)
{
    return (int)(scramble(draft->rng++) % (uint64_t)sides);
}

static void lay(Draft *draft, Kind kind, int x, int y)
{
    draft->things[draft->level.thing_count++] =
        (Thing){kind, (uint8_t)x, (uint8_t)y, .facing = (uint8_t)roll(draft, 4)};
}

static void scatter(Draft *draft, Kind kind, int top)
{
    int x = roll(draft, draft->level.width);
    lay(draft, kind, x, top + roll(draft, draft->level.height - top));
}

static bool uses(const Level *level, Word word)
{
    for (int i = 0; i < level->thing_count; i++)
        if (level->things[i].kind == text_kind(word))
            return true;
    return false;
}

static Word any_of_class(Draft *draft, WordClass class)
{
    for (;;) {
        Word word = (Word)(1 + roll(draft, FIRST_NOUN - 1));
        if (VOCABULARY[word].class == class)
            return word;
    }
}

static Word any_object(Draft *draft)
{
    static const Word OBJECTS[] = {N_BABA, N_ROCK, N_FLAG};
    return OBJECTS[roll(draft, COUNT_OF(OBJECTS))];
}

static Word any_noun(Draft *draft)
{
    return roll(draft, 8) ? any_object(draft) : any_of_class(draft, CLASS_NOUN);
}

static Word any_property(Draft *draft)
{
    static const Word COMMON[] = {W_PUSH, W_STOP, W_DEFEAT, W_SINK, W_MOVE, W_YOU, W_WIN};
    return roll(draft, 3) ? any_of_class(draft, CLASS_PROPERTY)
                          : COMMON[roll(draft, COUNT_OF(COMMON))];
}

static void write_row(Draft *draft, int x, int y, const Word *words)
{
    for (; *words; words++)
        lay(draft, text_kind(*words), x++, y);
}

static void write_any_sentence(Draft *draft, int y)
{
    Word subject = any_noun(draft), object = any_noun(draft), property = any_property(draft);
    Word verb = any_of_class(draft, roll(draft, 6) ? CLASS_VERB : CLASS_VERB_ANY);
    Word infix = any_of_class(draft, CLASS_INFIX), prefix = any_of_class(draft, CLASS_PREFIX);
    const Word forms[][6] = {
        {subject, W_IS, property},
        {subject, W_IS, property},
        {subject, W_IS, property, W_AND, any_property(draft)},
        {subject, verb, object},
        {subject, W_IS, object},
        {subject, infix, object, W_IS, property},
        {prefix, subject, W_IS, property},
        {W_NOT, subject, W_IS, property},
    };
    write_row(draft, 0, y, forms[roll(draft, COUNT_OF(forms))]);
}

static void write_family_sentence(Draft *draft, Family family, int y)
{
    Word subject = roll(draft, 4) ? any_object(draft) : W_TEXT, property = any_property(draft);
    Word word = family == BACK     ? W_BACK
                : family == NOUNDO ? W_NOUNDO
                : roll(draft, 2)   ? W_CHILL
                                   : W_TELE;
    Word prefix = family != CHANCE ? W_LONELY : roll(draft, 2) ? W_OFTEN : W_SELDOM;
    const Word forms[][6] = {
        {subject, W_IS, word},
        {subject, W_IS, word, W_AND, property},
        {prefix, subject, W_IS, family == CHANCE ? property : word},
    };
    write_row(draft, 0, y, forms[roll(draft, COUNT_OF(forms))]);
}

/* Rows of rules along the top, where they are hard to push, and a yard below. */
static void draw_words(Draft *draft, Family family)
{
    int rows = 3 + roll(draft, 2);
    draft->level.width = 5;
    draft->level.height = rows + 2;
    if (family == COOP) {
        write_row(draft, 0, 0, (Word[]){N_PLAYER1, W_AND, N_PLAYER2, W_IS, W_YOU, 0});
        scatter(draft, object_kind(N_PLAYER1), rows);
        scatter(draft, object_kind(N_PLAYER2), rows);
    } else {
        write_row(draft, 0, 0, (Word[]){N_BABA, W_IS, W_YOU, 0});
    }
    for (int y = 1; y < rows - 1; y++)
        if (y == 1 && family > COOP)
            write_family_sentence(draft, family, y);
        else
            write_any_sentence(draft, y);
    write_row(draft, 0, rows - 1, (Word[]){N_FLAG, W_IS, 0});
    if (roll(draft, 2))
        lay(draft, text_kind(W_WIN), 2, rows - 1);
    else
        scatter(draft, text_kind(W_WIN), rows - 1);
    if (!roll(draft, 3))
        scatter(draft, text_kind(any_property(draft)), rows - 1);
    scatter(draft, object_kind(N_BABA), rows);
    scatter(draft, object_kind(N_FLAG), rows);
    for (int extras = roll(draft, 5); extras > 0; extras--)
        scatter(draft, object_kind(any_object(draft)), rows);
}

/* Loose words and rocks in a yard, walled off from the rules that may be above it. */
static void draw_walled(Draft *draft)
{
    draft->level.width = 6;
    draft->level.height = 6;
    write_row(draft, 0, 0, (Word[]){N_BABA, W_IS, W_YOU, N_WALL, W_IS, W_STOP, 0});
    write_any_sentence(draft, 1);
    for (int x = 0; x < 6; x++)
        lay(draft, object_kind(roll(draft, 24) ? N_WALL : N_ROCK), x, 2);
    for (int walls = roll(draft, 4); walls > 0; walls--)
        scatter(draft, object_kind(N_WALL), 3);
    int x = roll(draft, 3), y = 3 + roll(draft, 3);
    lay(draft, text_kind(any_object(draft)), x, y);
    if (roll(draft, 3))
        lay(draft, text_kind(W_IS), x + 1, y);
    else
        scatter(draft, text_kind(W_IS), 3);
    scatter(draft, text_kind(W_WIN), 3);
    scatter(draft, object_kind(N_BABA), 3);
    scatter(draft, object_kind(N_FLAG), 3);
    scatter(draft, object_kind(N_ROCK), 3);
}

static void draw_kitchen(Draft *draft)
{
    static const Word FLOORS[] = {N_FLOOR_HOT, N_FLOOR_COLD, N_FLOOR_HEAVY, N_FLOOR_YOU};
    static const Word OBJECTS[] = {N_TOMATO, N_CHEESE, N_KNIFE};
    draft->level = (Level){.width = 5, .height = 4, .rules = RULES_KITCHEN};
    const Word top[] = {N_FLOOR_YOU, N_FLOOR_WIN, N_FLOOR_WIN, FLOORS[roll(draft, 4)]};
    for (int x = 0; x < COUNT_OF(top); x++) {
        lay(draft, object_kind(top[x]), x, 0);
        lay(draft, object_kind(x ? OBJECTS[roll(draft, 3)] : N_TOMATO), x, 0);
    }
    for (int x = 0; x < 5; x++)
        lay(draft, object_kind(x ? OBJECTS[roll(draft, 3)] : N_TOMATO), x, 1 + roll(draft, 3));
}

static Game *draw_game(Draft *draft, Family family, uint64_t seed)
{
    *draft = (Draft){.rng = seed << 20};
    if (family == KITCHEN)
        draw_kitchen(draft);
    else if (family == WALLED)
        draw_walled(draft);
    else
        draw_words(draft, family);
    draft->level.things = draft->things;
    draft->level.seed = (uint32_t)seed;
    draft->level.very_drunk = draft->level.float_breaks_sticky = true;
    return xcheck(game_new(&draft->level, (GameOptions){.undo_bytes = 1 << 20}));
}

static uint64_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 1000003 + ((const uint8_t *)bytes)[i];
    return scramble(hash);
}

/* Every field of every unit, the facts, and as many turns of history as are asked for. */
static uint64_t everything(const Game *game, int turns)
{
    Facts facts = game->facts;
    facts.turns = 0;
    uint64_t hash = hash_bytes(&facts, sizeof facts);
    EACH_UNIT (unit, &game->board)
        hash += hash_bytes(&unit->state, sizeof unit->state);
    for (int ago = 0; ago < turns && ago < game->history.undos; ago++) {
        PastTurn turn = history_turn(&game->history, ago);
        for (int i = 0; i < turn.length; i++)
            hash += hash_bytes(&history_change(&game->history, turn, i)->before, sizeof(UnitState));
        hash = scramble(hash);
    }
    return hash;
}

typedef struct {
    uint64_t hash;
    int depth;
    Move moves[MAX_DEPTH];
} Node;

typedef struct {
    enum { FOUND, NONE, TOO_BIG } result;
    int moves;   /* the fewest; if TOO_BIG, a lower bound */
    int at_most; /* INT_MAX if no win is known */
} Truth;

static bool is_listed(const Node *nodes, int count, uint64_t hash)
{
    for (int i = 0; i < count; i++)
        if (nodes[i].hash == hash)
            return true;
    return false;
}

/* Every key of every seat, but for those that the level has no word for. */
static int list_moves(const Level *level, Move *moves)
{
    int count = 0, seats = level_seats(level) ? level_seats(level) : 1;
    for (int seat = 0; seat < seats; seat++)
        for (int action = ACT_RIGHT; action <= (uses(level, W_NOUNDO) ? ACT_UNDO : ACT_WAIT);
             action++)
            if (action < ACT_RIGHT2 || action > ACT_DOWN2 || uses(level, W_YOU2))
                moves[count++] = (Move){(uint8_t)action, (uint8_t)seat};
    return count;
}

static Truth breadth_first(const Level *level, const Game *start, Game *game)
{
    static Node nodes[MAX_NODES];
    Move keys[MAX_SEATS * (ACT_UNDO + 1)];
    int key_count = list_moves(level, keys);
    int turns = uses(level, W_NOUNDO) || uses(level, W_BACK)
                    ? MAX_DEPTH
                    : uses(level, W_SLIP) || uses(level, W_SLIPS);
    int count = 1;
    nodes[0] = (Node){.hash = everything(start, turns)};
    for (const Node *node = nodes; node < nodes + count; node++) {
        for (int key = 0; key < key_count; key++) {
            Node child = *node;
            child.moves[child.depth++] = keys[key];
            game_copy(game, start);
            for (int i = 0; i < child.depth; i++)
                game_play(game, child.moves[i]);
            if (game_won(game))
                return (Truth){FOUND, child.depth, child.depth};
            if (count == MAX_NODES || child.depth == MAX_DEPTH)
                return (Truth){TOO_BIG, child.depth, INT_MAX};
            child.hash = everything(game, turns);
            if (!is_listed(nodes, count, child.hash))
                nodes[count++] = child;
        }
    }
    return (Truth){NONE, 0, INT_MAX};
}

/* The fewest moves in which a few random walks win, or INT_MAX. They see deeper than the above. */
static int luckiest_win(Draft *draft, const Game *start, Game *game)
{
    Move keys[MAX_SEATS * (ACT_UNDO + 1)];
    int key_count = list_moves(&draft->level, keys), best = INT_MAX;
    for (int walk = 0; walk < 40; walk++) {
        game_copy(game, start);
        for (int moves = 1; moves <= MAX_DEPTH && moves < best; moves++) {
            game_play(game, keys[roll(draft, key_count)]);
            best = game_won(game) ? moves : best;
        }
    }
    return best;
}

static bool agrees(const Game *start, Game *game, Truth truth, bool shortest)
{
    Search *search =
        xcheck(search_new(start, (SearchOptions){.shortest = shortest, .memory = 32 << 20}));
    Verdict verdict = search_run(search, truth.result == TOO_BIG ? WORK : 100 * WORK);
    int length;
    const Move *moves = search_answer(search, &length);
    game_copy(game, start);
    bool in_play = true;
    for (int i = 0; i < length; i++) {
        in_play &= !game_won(game);
        game_play(game, moves[i]);
    }
    bool good = !moves || (in_play && game_won(game) && length >= truth.moves);
    if (truth.at_most < INT_MAX)
        good &= verdict != SEARCH_UNSOLVABLE && search_effort(search).at_least <= truth.at_most &&
                (!shortest || verdict != SEARCH_SOLVED || length <= truth.at_most);
    if (truth.result == FOUND)
        good &= verdict == SEARCH_SOLVED && (!shortest || length == truth.moves);
    else if (truth.result == NONE)
        good &= !moves && (verdict == SEARCH_UNSOLVABLE || verdict == SEARCH_RUNNING);
    search_free(search);
    return good;
}

/* ISYOU_TEST_LEVELS=N tries more levels than is usual. */
TEST(shortest_agrees_with_breadth_first_search)
{
    const char *asked = getenv("ISYOU_TEST_LEVELS");
    int levels = asked ? (int)strtol(asked, NULL, 10) : USUAL_LEVELS;
    int tally[3] = {0}, won[FAMILIES] = {0};
    for (int seed = 1; seed <= levels; seed++) {
        static Draft draft;
        Family family = seed % 10 < FAMILIES    ? (Family)(seed % 10)
                        : seed % 10 == FAMILIES ? WALLED
                                                : WORDS;
        Game *start = draw_game(&draft, family, (uint64_t)seed);
        Game *game = xcheck(game_clone(start, (GameOptions){.undo_bytes = 1 << 20}));
        Truth truth = breadth_first(&draft.level, start, game);
        if (truth.result == TOO_BIG)
            truth.at_most = luckiest_win(&draft, start, game);
        tally[truth.result]++;
        won[family] += truth.result == FOUND && truth.moves > 1;
        assert_int_equal(start->seats, family == COOP ? 2 : 0);
        if (!agrees(start, game, truth, true) || !agrees(start, game, truth, false))
            fail_msg("seed %d: plain search gives result %d, %d moves", seed, truth.result,
                     truth.moves);
        game_free(start);
        game_free(game);
    }
    print_message("%d solvable, %d not, %d too big\n", tally[FOUND], tally[NONE], tally[TOO_BIG]);
    assert_true(tally[FOUND] > levels / 8 && tally[NONE] > levels / 12);
    for (Family family = 0; family < FAMILIES; family++)
        assert_true(won[family] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shortest_agrees_with_breadth_first_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
