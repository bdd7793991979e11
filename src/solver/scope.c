#include "solver/scope.h"

#include <string.h>

/* How much of a position a word can tell apart. Each includes those before it. */
typedef enum { READS_CELLS, READS_ORDER, READS_SUBJECT_FACING, READS_EVERYTHING } Reads;

static Reads word_reads(const Game *game, Word word)
{
    /* clang-format off */
    switch (word) {
    case W_IS: case W_AND: case W_NOT: case W_YOU: case W_WIN: case W_STOP: case W_PUSH:
    case W_DEFEAT: case W_SINK: case W_HOT: case W_MELT: case W_FLOAT: case W_TEXT: case W_BEST:
        return READS_CELLS;
    case W_HAS: case W_MAKE: case W_WRITE: case W_BECOME: case W_EAT: case W_MIMIC: case W_PRINT:
    case W_SCRAWL: case W_PUSHES: case W_PULLS: case W_STOPS: case W_SWAPS: case W_SINKS:
    case W_MELTS: case W_DEFEATS: case W_OPENS: case W_WINS: case W_YOU2: case W_PULL: case W_SWAP:
    case W_TELE: case W_OPEN: case W_SHUT: case W_WEAK: case W_BOOM: case W_TALL: case W_MORE:
    case W_WORD: case W_RIGHT: case W_UP: case W_LEFT: case W_DOWN: case W_FALLRIGHT: case W_FALLUP:
    case W_FALLLEFT: case W_FALL: case W_STILL: case W_LAZY: case W_SLEEP: case W_REVERT:
    case W_SAFE: case W_BROKEN: case W_POWER: case W_POWER2: case W_POWER3: case W_BONUS:
    case W_END: case W_DONE: case W_HIDE: case W_LONELY: case W_IDLE: case W_POWERED:
    case W_POWERED2: case W_POWERED3: case W_ON: case W_NEAR: case W_NEXTTO: case W_WITHOUT:
    case W_BESIDELEFT: case W_BELOW: case W_BESIDERIGHT: case W_ABOVE: case W_FEELING:
    case W_EMPTY: case W_LEVEL: case W_ALL: case W_GROUP: case W_GROUP2: case W_GROUP3:
        return READS_ORDER;
    case W_MOVE: case W_AUTO: case W_SHIFT: case W_FACING: case W_FACEDBY: case W_SEEING:
    case W_ONEWAY:
        return READS_SUBJECT_FACING;
    default:
        break;
    }
    /* clang-format on */
    WordClass class = word_class(&game->level.lexicon, word);
    bool harmless =
        word >= FIRST_NOUN || class == CLASS_LETTER || (word >= W_RED && word <= W_BLACK);
    return harmless ? READS_CELLS : READS_EVERYTHING;
}

/* Adds every word whose letters are all on the board; returns whether there are any letters. */
static bool add_spellings(Scope *scope, const Game *game)
{
    const Lexicon *lexicon = &game->level.lexicon;
    char letters[64] = "", *end = letters;
    for (Word word = W_A; word <= W_BA; word++)
        for (const char *name = word_name(lexicon, word); scope->has[word] && *name; name++)
            *end++ = *name;
    for (int word = W_NONE + 1; *letters && word < FIRST_OWN_WORD + lexicon->count; word++) {
        const char *name = word_name(lexicon, (Word)word);
        if (!name[1] || name[strspn(name, letters)])
            continue;
        scope->has[word] = true;
        if (scope->spelling_count < MAX_SPELLINGS && (word < W_A || word > W_BA) &&
            !name[strspn(name, "abcdefghijklmnopqrstuvwxyz")])
            scope->spellings[scope->spelling_count++] = (Word)word;
    }
    return *letters;
}

static void find_words(Scope *scope, const Game *game)
{
    const Board *board = &game->board;
    for (int i = 0; i < board->start_count; i++)
        scope->has[kind_word(board->start[i].kind)] = true;
    EACH_UNIT (unit, board)
        scope->has[kind_word(unit->kind)] = true;
    scope->spells = add_spellings(scope, game);
    /* The nouns that ALL means include any that was ever spelled, and no position records them. */
    scope->provable = !(scope->spells && scope->has[W_ALL]);
    scope->has[W_TEXT] |= scope->has[W_ALL] && scope->has[W_NOT];
    scope->has[W_EMPTY] |= scope->has[W_ALL] && scope->has[W_NOT];
}

static void add_keys(Scope *scope, const Game *game, uint8_t seat)
{
    int last = scope->has[W_YOU2] ? ACT_DOWN2 : ACT_DOWN;
    for (int action = ACT_RIGHT; action <= last; action++)
        scope->keys[scope->key_count++] = (Move){(uint8_t)action, seat};
    if (game->level.rules == RULES_WORDS || game->facts.turns == 0)
        scope->keys[scope->key_count++] = (Move){ACT_WAIT, seat};
    if (scope->has[W_NOUNDO] && !scope->seats)
        scope->keys[scope->key_count++] = (Move){ACT_UNDO, seat};
    scope->seats |= (uint8_t)(1U << seat);
}

void scope_find(Scope *scope, const Game *game, uint8_t frozen_seats)
{
    *scope = (Scope){0};
    find_words(scope, game);
    const bool *has = scope->has;

    Reads reads = READS_CELLS;
    for (Word word = W_NONE + 1; word < FIRST_NOUN; word++)
        if (has[word] && word_reads(game, word) > reads)
            reads = word_reads(game, word);
    scope->order = reads >= READS_ORDER;
    scope->facing[false] = reads >= READS_SUBJECT_FACING;
    scope->facing[true] = reads == READS_EVERYTHING || (scope->facing[false] && has[W_TEXT]);
    scope->chance = has[W_CHILL] || has[W_OFTEN] || has[W_SELDOM] || has[W_TELE] || has[W_TELES] ||
                    has[W_GOTO] || (has[W_EMPTY] && scope->facing[false]);
    scope->past = has[W_BACK] || has[W_NOUNDO]  ? PAST_ALL
                  : has[W_SLIP] || has[W_SLIPS] ? PAST_LAST_TURN
                                                : PAST_NONE;

    for (int seat = 0; seat < (game->seats ? game->seats : 1); seat++)
        if (!((frozen_seats | game->facts.absent) >> seat & 1))
            add_keys(scope, game, (uint8_t)seat);
}
