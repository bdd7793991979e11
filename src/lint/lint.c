#include "lint/lint.h"

#include <string.h>

#include "format/fields.h"
#include "format/outcome.h"
#include "format/thing.h"
#include "solver/scope.h"
#include "util/text.h"
#include "util/utf8.h"

Position lint_map_position(const LevelFile *file)
{
    return level_file_position(file, 0, 0);
}

Position lint_solution_position(const LevelFile *file)
{
    const IniLine *line = document_find(&file->document, SECTION_LEVEL, "solution");
    return line ? document_value_position(&file->document, line) : lint_map_position(file);
}

static Position entry_position(const LevelFile *file, const LegendEntry *entry)
{
    return document_key_position(&file->document, &file->document.lines[entry->line - 1]);
}

static bool on_board(const Game *game, Kind kind)
{
    EACH_OF_KIND (unit, &game->board, kind_is_text(kind) ? object_kind(W_TEXT) : kind)
        if (unit->kind == kind)
            return true;
    return false;
}

/* An object that is not on the map may be in the legend to make its word known. */
static bool introduces_noun(const LegendEntry *entry, const Game *game)
{
    for (int i = 0; i < entry->count; i++) {
        Kind kind = entry->things[i].kind;
        if (kind_word(kind) >= FIRST_OWN_WORD && !kind_is_text(kind) && !on_board(game, kind) &&
            on_board(game, text_kind(kind_word(kind))))
            return true;
    }
    return false;
}

static void lint_entry(const LevelFile *file, const LegendEntry *entry, const Game *game,
                       Diagnostics *diagnostics)
{
    const Level *level = &file->level;
    Position at = entry_position(file, entry);
    char glyph[UTF8_SIZE];
    utf8_encode(entry->glyph, glyph);
    if (!entry->uses && !introduces_noun(entry, game))
        diagnose(diagnostics, SEVERITY_WARNING, at, "unused glyph: '%s' is not on the map", glyph);

    for (int i = 0; entry->uses && i < entry->count; i++) {
        Kind kind = entry->things[i].kind;
        const char *name = word_name(&level->lexicon, kind_word(kind));
        if (word_class(&level->lexicon, kind_word(kind)) == CLASS_INERT)
            diagnose(diagnostics, SEVERITY_WARNING, at,
                     "'text_%s' is inert: it can be pushed, but makes no rule", name);
        if (kind_is_floor(kind) && level->rules != RULES_KITCHEN)
            diagnose(diagnostics, SEVERITY_WARNING, at,
                     "'%s' does nothing without 'rules = kitchen'", name);
    }
}

/* Why no arrangement of the board could win; NULL if one might. */
static const char *why_unwinnable(const Game *game)
{
    if (game->level.rules == RULES_KITCHEN)
        return on_board(game, object_kind(N_FLOOR_WIN)) ? NULL : "there is no floor_win";
    Scope scope;
    scope_find(&scope, game, 0);
    if (scope.traits & TRAIT_WINS_UNAIDED)
        return NULL;
    if (!(scope.traits & TRAIT_WINS))
        return "no tile is or can spell WIN, WINS, END or DONE";
    if (!(scope.traits & TRAIT_PLAYER))
        return "no tile is or can spell YOU";
    return NULL;
}

static void lint_start(const LevelFile *file, Game *game, Diagnostics *diagnostics)
{
    Position at = lint_map_position(file);
    Buffer reason = {0};
    if (game_status(game) == STATUS_STUCK) {
        outcome_explain(&reason, game);
        diagnose(diagnostics, SEVERITY_WARNING, at, "%s at the start", buffer_text(&reason));
    }
    if (why_unwinnable(game) && !tags_have(&file->tags, TAG_LINK)) /* a map need not be won */
        diagnose(diagnostics, SEVERITY_WARNING, at, "there is no way to win: %s",
                 why_unwinnable(game));
    buffer_free(&reason);
}

/* Whether the seat's name is in a sentence that ends IS YOU. Such a rule answers to it. */
static bool seat_has_sentence(Game *game, int seat)
{
    RuleInfo rules[MAX_RULE_LINES];
    for (int i = 0, count = game_rules(game, NULL, rules, MAX_RULE_LINES); i < count; i++) {
        const RuleInfo *rule = &rules[i];
        if (rule->seats >> seat & 1 && rule->verb == W_IS &&
            word_traits(rule->object.word) & TRAIT_PLAYER && !rule->object.negated &&
            !rule->cancelled)
            return true;
    }
    return false;
}

static void lint_seats(const LevelFile *file, Game *game, Diagnostics *diagnostics)
{
    for (int seat = 0; seat < game->seats && game->level.rules == RULES_WORDS; seat++) {
        Word player = (Word)(N_PLAYER1 + seat);
        bool named = on_board(game, text_kind(player));
        if (!named || !on_board(game, object_kind(player)))
            diagnose(diagnostics, SEVERITY_WARNING, lint_map_position(file),
                     "seat %d of %d has no %s%s on the map", seat + 1, game->seats,
                     named ? "" : "text_", word_name(NULL, player));
        else if (!seat_has_sentence(game, seat))
            diagnose(diagnostics, SEVERITY_WARNING, lint_map_position(file),
                     "seat %d of %d has no sentence PLAYER%d IS YOU at the start", seat + 1,
                     game->seats, seat + 1);
    }
}

int lint_level(const LevelFile *file, Diagnostics *diagnostics)
{
    int length = lint_solution(file, diagnostics);
    Game *game = xcheck(game_new(&file->level, (GameOptions){0}));
    for (int i = 0; i < file->legend_count; i++)
        lint_entry(file, &file->legend[i], game, diagnostics);
    if (!length) /* a win shows that an odd start is meant */
        lint_start(file, game, diagnostics);
    lint_seats(file, game, diagnostics);
    game_free(game);
    return length;
}
