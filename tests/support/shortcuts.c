#include "support/shortcuts.h"

#include "engine/words/word_engine.h"

void bar_shortcuts(Game *game)
{
    const Phases costly = CHECK_COLLISION | CHECK_RESTRAINT | CHECK_ENTRY | CHECK_PULL |
                          CHECK_BEND | CHECK_LUMP | CHECK_FOLLOWERS | CHECK_MOMENTUM;
    game_unsettle(game);
    if (game->level.rules != RULES_WORDS)
        return;
    WordEngine *engine = game->rules;
    engine->book.wakes |= costly;
    engine->book.empty_collides = true;
    engine->status_stale = true;
    engine->text_edit_count = MAX_TEXT_EDITS + 1;
    EACH_UNIT (unit, &game->board)
        engine->book.noun_rules[unit->noun].wakes |= costly;
}
