/* First it finds the zone: every cell that anything could ever reach, if each word that can be
 * touched made every rule at once. Outside the zone nothing changes, so a wall whose rules lie
 * there stands for ever. Then it asks whether WIN and YOU could both be read, given only that
 * a tile cannot be pushed into such a wall or away from one. */
#include "solver/deadlock.h"

#include <string.h>

#include "engine/words/query.h"

/* How much a rule can do. A noun's nature is the most that its rules can. */
typedef enum {
    INERT,    /* nothing to a thing that is not a player */
    REACTIVE, /* something, but only to what is next to it or on it */
    MOBILE,   /* it may move or make things, a cell at a time or between cells of its own kind */
    UNKNOWN
} Nature;

enum { WALL = 1, ZONE = 2, MAY_WIN = 4, MAY_YOU = 8, MAY_IS = 16, MAY_AND = 32, MAY_SUBJECT = 64 };

static Nature nature_of(Word word)
{
    /* clang-format off */
    switch (word) {
    case W_STOP: case W_DEFEAT: case W_FLOAT: case W_BEST:
        return INERT;
    case W_WIN: case W_PUSH: case W_PULL: case W_SINK: case W_HOT: case W_MELT: case W_OPEN:
    case W_SHUT: case W_WEAK: case W_SAFE: case W_RIGHT: case W_UP: case W_LEFT: case W_DOWN:
        return REACTIVE;
    case W_IS: case W_HAS: case W_MAKE: case W_YOU: case W_MOVE: case W_FALL: case W_MORE:
    case W_SHIFT: case W_TELE: case W_AND: case W_ON: case W_NEAR: case W_LONELY:
        return MOBILE;
    default:
        return word >= W_RED && word <= W_BLACK ? INERT : word >= FIRST_NOUN ? MOBILE : UNKNOWN;
    }
    /* clang-format on */
}

bool deadlock_open(Deadlock *deadlock, Sandbox *box, Arena *arena)
{
    const Board *board = &box->game->board;
    *deadlock = (Deadlock){.box = box, .cells = board->stride * (board->height + 4)};
    return ARENA_ARRAY(arena, deadlock->marks, deadlock->cells) &&
           ARENA_ARRAY(arena, deadlock->queue, deadlock->cells);
}

bool deadlock_may_have_come(const Deadlock *deadlock)
{
    const Game *game = deadlock->box->game;
    PastTurn turn = history_turn(&game->history, 0);
    for (int i = 0; i < turn.length; i++) {
        const Change *change = history_change(&game->history, turn, i);
        const Unit *tile = &game->board.units[change->slot];
        if (!kind_is_text(change->before.kind))
            continue;
        if (!change->survived)
            return true;
        for (Dir dir = RIGHT; dir <= DOWN; dir++) {
            const Square *ahead = &game->board.squares[tile->cell + game->board.step[dir]];
            if (tile->cell == change->before.cell + game->board.step[dir] &&
                (ahead->border || (ahead->first && !ahead->texts)))
                return true;
        }
    }
    return false;
}

/* A word that is on no tile can come back only by spelling or from the past. */
static bool lacks_words(const Deadlock *deadlock)
{
    const Scope *scope = &deadlock->box->scope;
    if (scope->spells || scope->past == PAST_ALL || scope->has[W_REVERT] || scope->has[W_RESET])
        return false;
    bool goal = false, player = false;
    EACH_OF_KIND (tile, &deadlock->box->game->board, object_kind(W_TEXT)) {
        Word word = kind_word(tile->kind);
        goal |= word == W_WIN || word == W_WINS || word == W_END || word == W_DONE;
        player |= word == W_YOU || word == W_YOU2 || word == W_DONE;
    }
    return !goal || !player;
}

/* False if some rule, cancelled or not, is beyond this reasoning. */
static bool judge_rules(Deadlock *deadlock, const Rulebook *book)
{
    memset(deadlock->nature, INERT, sizeof deadlock->nature);
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++) {
        if (rule->source->sentence < 0 || (rule->subject == W_TEXT && rule->object == W_FLOAT))
            continue;
        Nature nature = rule->key == W_NOT ? INERT : nature_of(rule->key);
        if (nature == UNKNOWN || rule->subject < FIRST_NOUN || nature_of(rule->object) == UNKNOWN)
            return false;
        if (deadlock->nature[rule->subject] < nature)
            deadlock->nature[rule->subject] = (uint8_t)nature;
    }
    return true;
}

static inline void mark(Deadlock *deadlock, Cell cell, unsigned with)
{
    if (!(deadlock->marks[cell] & (WALL | with))) {
        deadlock->marks[cell] |= (uint8_t)with;
        deadlock->queue[deadlock->queued++] = cell;
    }
}

static void mark_walls_and_seeds(Deadlock *deadlock, const WordEngine *engine)
{
    deadlock->queued = 0;
    for (Cell cell = 0; cell < deadlock->cells; cell++) {
        const Square *square = square_at(engine, cell);
        Nature most = INERT;
        bool stops = false;
        EACH_IN_CELL (unit, engine->board, cell) {
            Nature nature = deadlock->named[unit->noun] ? MOBILE : deadlock->nature[unit->noun];
            most = nature > most ? nature : most;
            stops |= noun_rules_of(engine, unit)->has[W_STOP] == ALWAYS;
        }
        deadlock->marks[cell] =
            square->border || (stops && most == INERT && !square->texts) ? WALL : 0;
        if (most == MOBILE || (most == REACTIVE && square->texts))
            mark(deadlock, cell, ZONE);
    }
}

/* False if it holds a word that is beyond this reasoning. */
static bool find_zone(Deadlock *deadlock, const WordEngine *engine)
{
    const Board *board = engine->board;
    memset(deadlock->named, 0, sizeof deadlock->named);
    for (bool grew = true; grew;) {
        mark_walls_and_seeds(deadlock, engine);
        for (int i = 0; i < deadlock->queued; i++)
            for (Dir dir = RIGHT; dir <= DOWN; dir++)
                mark(deadlock, deadlock->queue[i] + board->step[dir], ZONE);
        deadlock->box->work += 1 + (uint64_t)deadlock->cells / 64;
        grew = false;
        EACH_OF_KIND (tile, board, object_kind(W_TEXT)) {
            Word word = kind_word(tile->kind);
            if (!(deadlock->marks[tile->cell] & ZONE) || deadlock->named[word])
                continue;
            if (word_class(&engine->game->level.lexicon, word) != CLASS_INERT &&
                nature_of(word) == UNKNOWN)
                return false;
            deadlock->named[word] = true;
            grew |= word >= FIRST_NOUN;
        }
    }
    return true;
}

static unsigned role_of(Word word)
{
    switch (word) {
    case W_WIN:
        return MAY_WIN;
    case W_YOU:
        return MAY_YOU;
    case W_IS:
        return MAY_IS;
    case W_AND:
        return MAY_AND;
    default:
        return word >= FIRST_NOUN ? MAY_SUBJECT : 0;
    }
}

/* Marks the cells that the zone's tiles of one role could ever be pushed to. */
static void mark_reach(Deadlock *deadlock, const Board *board, unsigned role)
{
    deadlock->queued = 0;
    EACH_OF_KIND (tile, board, object_kind(W_TEXT))
        if (deadlock->marks[tile->cell] & ZONE && role_of(kind_word(tile->kind)) == role)
            mark(deadlock, tile->cell, role);
    for (int i = 0; i < deadlock->queued; i++)
        for (Dir dir = RIGHT; dir <= DOWN; dir++)
            if (!(deadlock->marks[deadlock->queue[i] - board->step[dir]] & WALL))
                mark(deadlock, deadlock->queue[i] + board->step[dir], role);
    deadlock->box->work += (uint64_t)deadlock->queued / 64;
}

static bool could_be_said(Deadlock *deadlock, const Board *board, Word property)
{
    const Scope *scope = &deadlock->box->scope;
    if (scope->has[W_SHIFT] || scope->has[W_TELE])
        return deadlock->named[property];
    mark_reach(deadlock, board, role_of(property));
    for (const Cell *cell = deadlock->queue; cell < deadlock->queue + deadlock->queued; cell++) {
        for (Dir back = UP; back <= LEFT; back++) {
            unsigned verb = deadlock->marks[*cell + board->step[back]];
            unsigned subject = deadlock->marks[*cell + 2 * board->step[back]];
            if ((verb & MAY_AND && subject & ZONE) ||
                (verb & MAY_IS && subject & (MAY_SUBJECT | MAY_AND)))
                return true;
        }
    }
    return false;
}

static bool could_enter_zone(const Deadlock *deadlock, const WordEngine *engine, Word noun)
{
    const Rulebook *book = &engine->book;
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++)
        if (rule->object == noun && rule->key != W_NOT)
            return true;
    EACH_OF_KIND (unit, engine->board, object_kind(noun))
        if (deadlock->marks[unit->cell] & ZONE)
            return true;
    return deadlock->named[noun];
}

static bool could_hold(Deadlock *deadlock, const WordEngine *engine, Word property)
{
    const Rulebook *book = &engine->book;
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++)
        if (rule->key == property && could_enter_zone(deadlock, engine, rule->subject))
            return true;
    mark_reach(deadlock, engine->board, MAY_IS);
    mark_reach(deadlock, engine->board, MAY_AND);
    mark_reach(deadlock, engine->board, MAY_SUBJECT);
    return could_be_said(deadlock, engine->board, property);
}

bool deadlock_is_certain(Deadlock *deadlock)
{
    const Game *game = deadlock->box->game;
    if (game->level.rules != RULES_WORDS)
        return false;
    const WordEngine *engine = game->rules;
    if (lacks_words(deadlock))
        return true;
    /* Undo could bring back a position from before the zone closed. */
    if (deadlock->box->scope.past == PAST_ALL || !judge_rules(deadlock, &engine->book) ||
        !find_zone(deadlock, engine))
        return false;
    return !could_hold(deadlock, engine, W_WIN) || !could_hold(deadlock, engine, W_YOU);
}
