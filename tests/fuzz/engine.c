/* The engine, on levels and moves made from the input's bytes, over the whole vocabulary. */
#include "engine/game.h"
#include "format/rule_text.h"
#include "format/thing.h"
#include "support/fuzz.h"

enum { LONGEST_SIDE = 10, MOST_THINGS = 120, MOST_MOVES = 24, MOST_UNITS = 400 };

typedef struct {
    const uint8_t *at, *end;
} Input;

static int pick(Input *input, int choices)
{
    return input->at < input->end ? *input->at++ % choices : 0;
}

/* Few nouns, so that rules meet. */
static const Word OBJECTS[] = {N_BABA, N_ROCK, N_KEKE, N_WALL, N_FLAG, N_PLAYER1, N_PLAYER2};
static const Word OTHER_NOUNS[] = {W_TEXT, W_EMPTY, W_LEVEL, W_ALL, W_GROUP};

static Word pick_noun(Input *input)
{
    int index = pick(input, COUNT_OF(OBJECTS) + COUNT_OF(OTHER_NOUNS));
    return index < COUNT_OF(OBJECTS) ? OBJECTS[index] : OTHER_NOUNS[index - COUNT_OF(OBJECTS)];
}

static Word pick_word(Input *input)
{
    int index = pick(input, 256);
    return index < LAST_VOCABULARY_WORD ? (Word)(index + 1) : pick_noun(input);
}

static bool has_room(const Level *level, Thing thing)
{
    int sharing = 0;
    for (int i = 0; i < level->thing_count; i++) {
        Thing other = level->things[i];
        if (other.x == thing.x && other.y == thing.y &&
            kind_is_floor(other.kind) == kind_is_floor(thing.kind))
            sharing++;
    }
    return sharing < (level->rules == RULES_KITCHEN ? 1 : MAX_STACK);
}

/* Keeps the things in the order that a level file gives them. */
static void place(Level *level, Thing thing)
{
    if (thing.x >= level->width || thing.y >= level->height || level->thing_count == MOST_THINGS ||
        thing_misfit(thing, level->rules) || !has_room(level, thing))
        return;
    Thing *slot = &level->things[level->thing_count++];
    for (; slot > level->things && slot[-1].x * 256 + slot[-1].y > thing.x * 256 + thing.y; slot--)
        *slot = slot[-1];
    *slot = thing;
}

static void place_sentence(Level *level, Input *input, Thing at)
{
    Word words[8];
    int count = 0, extra = pick(input, 8);
    if (extra == 1)
        words[count++] = pick_word(input);
    words[count++] = pick_noun(input);
    if (extra == 2) {
        words[count++] = (Word)(W_ON + pick(input, W_NOT - W_ON));
        words[count++] = pick_word(input);
    }
    words[count++] = extra == 3 ? (Word)(W_IS + pick(input, W_YOU - W_IS)) : W_IS;
    if (extra == 4)
        words[count++] = W_NOT;
    words[count++] = extra == 3 ? pick_noun(input) : extra == 5 ? W_YOU : pick_word(input);
    for (int i = 0; i < count; i++) {
        at.kind = text_kind(words[i]);
        place(level, at);
        at.x += at.facing != DOWN;
        at.y += at.facing == DOWN;
    }
}

static void place_something(Level *level, Input *input)
{
    Thing thing = {0};
    thing.x = (uint8_t)pick(input, level->width);
    thing.y = (uint8_t)pick(input, level->height);
    int choice = pick(input, 16);
    thing.facing = (uint8_t)(choice % 4);
    if (level->rules == RULES_KITCHEN) {
        int noun = pick(input, 9);
        thing.kind = object_kind(noun ? (Word)(N_FLOOR_COLD + 1 - noun) : N_WALL);
        thing.marks = (uint8_t)(choice < 12 ? 0 : choice % 4);
    } else if (choice < 8) {
        place_sentence(level, input, thing);
        return;
    } else {
        thing.kind = choice < 14 ? object_kind(OBJECTS[pick(input, COUNT_OF(OBJECTS))])
                                 : text_kind(pick_word(input));
    }
    place(level, thing);
}

static void make_level(Level *level, Input *input)
{
    int options = pick(input, 256);
    level->rules = options >= 240 ? RULES_KITCHEN : RULES_WORDS;
    level->seed = (uint32_t)options;
    level->very_drunk = options & 1;
    level->very_sticky = options & 2;
    level->float_breaks_sticky = options & 4;
    level->width = 1 + pick(input, LONGEST_SIDE);
    level->height = 1 + pick(input, LONGEST_SIDE);
    for (int count = pick(input, 41); count > 0; count--)
        place_something(level, input);
}

/* Asks all that a front end may ask, and checks that the board's lists agree. */
static void inspect(Game *game)
{
    static RuleLine lines[MAX_RULE_LINES];
    const Board *board = &game->board;
    GoalPiece goal[16];
    int listed = 0;
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            EACH_IN_CELL (unit, board, board_cell(board, x, y)) {
                REQUIRE(unit->alive && unit->cell == board_cell(board, x, y));
                REQUIRE(kind_word(unit->kind) > W_NONE && kind_word(unit->kind) < FIRST_OWN_WORD);
                game_look(game, unit);
                if (listed++ == 0)
                    rule_lines(game, unit, lines, MAX_RULE_LINES);
            }
        }
    }
    REQUIRE(listed == board->population);
    for (int i = rule_lines(game, NULL, lines, MAX_RULE_LINES) - 1; i >= 0; i--)
        require_clean(lines[i].text);
    game_goal(game, goal, COUNT_OF(goal));
    game_status(game);
    game_any_is(game, W_YOU2);
}

/* Only these let a turn outlast its undo; letters could spell them. */
static bool undo_is_exact(const Level *level)
{
    for (int i = 0; i < level->thing_count; i++) {
        Word word = kind_word(level->things[i].kind);
        if (word == W_NOUNDO || word == W_RESET || word == W_N || word == W_R)
            return false;
    }
    return true;
}

static void require_undoable(const Level *level, Input input, int count, uint64_t start)
{
    Game *game = xcheck(game_new(level, (GameOptions){.undo_bytes = 4 << 20}));
    int turns = 0;
    for (int i = 0; i < count && game->board.population < MOST_UNITS; i++)
        turns += game_play(game, (Move){.action = (uint8_t)pick(&input, ACT_UNDO)}) == PLAY_CHANGED;
    uint64_t end = game_hash(game);
    if (game->history.undos == turns) { /* or else the ring has dropped some */
        for (int i = 0; i < turns; i++)
            game_play(game, (Move){.action = ACT_UNDO});
        REQUIRE(game_hash(game) == start);
        for (int i = 0; i < turns; i++)
            game_play(game, (Move){.action = ACT_REDO});
        REQUIRE(game_hash(game) == end);
    }
    game_free(game);
}

/* One game is watched closely and its twin not at all, which must make no difference. */
static int play_twins(Game *watched, Game *alone, Input input)
{
    int count = 0;
    for (; count < MOST_MOVES && input.at < input.end; count++) {
        if (alone->board.population >= MOST_UNITS)
            break;
        int choice = pick(&input, 256);
        int actions = alone->seats ? ACT_JOIN + 1 : ACT_RESTART + 1;
        Move move = {.action = (uint8_t)(choice < 128 ? choice % 4 : choice % actions),
                     .seat = (uint8_t)(alone->seats ? choice / 16 % alone->seats : 0)};
        if (count % 4 == 1)
            inspect(watched);
        PlayResult result = game_play(watched, move);
        REQUIRE(game_play(alone, move) == result);
        REQUIRE(game_hash(watched) == game_hash(alone));
        REQUIRE(watched->facts.outcome == alone->facts.outcome);
    }
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Level level;
    static Thing things[MOST_THINGS];
    Input input = {data, data + size};
    level = (Level){.things = things};
    make_level(&level, &input);

    /* A small ring, so that it wraps. */
    Game *watched = xcheck(game_new(&level, (GameOptions){.undo_bytes = 16384, .events = true}));
    Game *alone = xcheck(game_new(&level, (GameOptions){.undo_bytes = 16384}));
    uint64_t start = game_hash(alone);
    int count = play_twins(watched, alone, input);
    game_free(watched);
    game_free(alone);
    if (undo_is_exact(&level))
        require_undoable(&level, input, count, start);
    return 0;
}
