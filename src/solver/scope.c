#include "solver/scope.h"

#include <string.h>

#include "engine/state.h"

enum { FEW_SPELLINGS = 6 }; /* beyond which a noun that names nothing here is not worth listing */

/* Whether the name has no character more often than `supply` has, or with `any`, at all. */
static bool can_spell(const char *name, const int supply[UINT8_MAX + 1], bool any)
{
    for (const char *at = name; *at; at++) {
        int needed = 0;
        for (const char *same = at; (same = strchr(same, *at)); same++)
            needed++;
        if (supply[(uint8_t)*at] < (any ? 1 : needed))
            return false;
    }
    return name[1];
}

/* Adds every word whose letters are all in the level. More of a letter may yet be made, so only the
 * list of likely spellings counts them. */
static void add_spellings(Scope *scope, const Game *game)
{
    const Lexicon *lexicon = &game->level.lexicon;
    int words = FIRST_OWN_WORD + lexicon->count, supply[UINT8_MAX + 1] = {0};
    for (Word word = W_NONE + 1; word < words; word++) {
        if (!scope->has[word] || word_class(lexicon, word) != CLASS_LETTER)
            continue;
        scope->spells = true;
        int tiles = 0;
        EACH_OF_KIND (tile, &game->board, object_kind(W_TEXT))
            tiles += tile->kind == text_kind(word);
        for (const char *at = word_name(lexicon, word); *at; at++)
            supply[(uint8_t)*at] += tiles ? tiles : 1;
    }
    for (Word word = W_NONE + 1; scope->spells && word < words; word++) {
        const char *name = word_name(lexicon, word);
        if (!can_spell(name, supply, true))
            continue;
        bool idle_noun = word >= FIRST_NOUN && !scope->has[word];
        scope->has[word] = true;
        if (scope->spelling_count < MAX_SPELLINGS && word_class(lexicon, word) != CLASS_LETTER &&
            can_spell(name, supply, false) &&
            !(idle_noun && scope->spelling_count >= FEW_SPELLINGS))
            scope->spellings[scope->spelling_count++] = word;
    }
}

static void find_words(Scope *scope, const Game *game)
{
    const Board *board = &game->board;
    for (int i = 0; i < board->start_count; i++)
        scope->has[kind_word(board->start[i].kind)] = true;
    EACH_UNIT (unit, board)
        scope->has[kind_word(unit->kind)] = true;
    add_spellings(scope, game);
    scope->provable = game_state_is_complete(scope->has);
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
    for (Word word = W_NONE + 1; word < FIRST_NOUN; word++)
        scope->traits |= scope->has[word] ? word_traits(word) : 0;

    WordTraits traits = scope->traits;
    bool objects_face = traits & SEES_OWN_FACING;
    bool text_faces = traits & SEES_ANY_FACING || (objects_face && scope->has[W_TEXT]);
    /* What an empty cell makes or does faces at random. */
    bool chance = traits & TRAIT_CHANCE || (scope->has[W_EMPTY] && objects_face);
    scope->traits |= (text_faces ? SEES_ANY_FACING : 0) | (chance ? TRAIT_CHANCE : 0);
    scope->past = traits & SEES_HISTORY     ? PAST_ALL
                  : traits & SEES_LAST_TURN ? PAST_LAST_TURN
                                            : PAST_NONE;

    for (int seat = 0; seat < (game->seats ? game->seats : 1); seat++)
        if (!((frozen_seats | game->facts.absent) >> seat & 1))
            add_keys(scope, game, (uint8_t)seat);
}
