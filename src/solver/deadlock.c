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
    WordTraits traits = word_traits(word);
    return traits & TRAIT_INERT      ? INERT
           : traits & TRAIT_REACTIVE ? REACTIVE
           : traits & TRAIT_MOBILE   ? MOBILE
                                     : UNKNOWN;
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
        const Unit *tile = board_unit(&game->board, change->slot);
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
    if (scope->spells || scope->traits & TRAIT_REVIVES)
        return false;
    WordTraits left = 0;
    EACH_OF_KIND (tile, &deadlock->box->game->board, object_kind(W_TEXT))
        left |= word_traits(kind_word(tile->kind));
    return !(left & TRAIT_WINS_UNAIDED) && !(left & TRAIT_WINS && left & TRAIT_PLAYER);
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
    if (word == W_IS || word == W_AND)
        return word == W_IS ? MAY_IS : MAY_AND;
    if (word >= FIRST_NOUN)
        return MAY_SUBJECT;
    return word_traits(word) & TRAIT_WINS     ? MAY_WIN
           : word_traits(word) & TRAIT_PLAYER ? MAY_YOU
                                              : 0;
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

static bool zone_has(const Deadlock *deadlock, unsigned role)
{
    for (Word word = 1; word < FIRST_NOUN; word++)
        if (deadlock->named[word] && role_of(word) == role)
            return true;
    return false;
}

static bool could_be_said(Deadlock *deadlock, const Board *board, unsigned role)
{
    if (deadlock->box->scope.traits & TRAIT_CARRIES)
        return zone_has(deadlock, role);
    mark_reach(deadlock, board, role);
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

static bool could_hold(Deadlock *deadlock, const WordEngine *engine, unsigned role)
{
    const Rulebook *book = &engine->book;
    for (const Rule *rule = book->rules; rule < book->rules + book->rule_count; rule++)
        if (role_of(rule->key) == role && could_enter_zone(deadlock, engine, rule->subject))
            return true;
    mark_reach(deadlock, engine->board, MAY_IS);
    mark_reach(deadlock, engine->board, MAY_AND);
    mark_reach(deadlock, engine->board, MAY_SUBJECT);
    return could_be_said(deadlock, engine->board, role);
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
    return !could_hold(deadlock, engine, MAY_WIN) || !could_hold(deadlock, engine, MAY_YOU);
}
