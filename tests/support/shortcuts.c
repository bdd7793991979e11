#include "support/shortcuts.h"

#include "engine/words/world.h"

void bar_shortcuts(Game *game)
{
    const Phases costly = COLLIDES | RESTRAINS | PICKY | DRAGS | BENDS | CLUMPS | ECHOES | COASTS;
    game->facts.settled = false;
    if (game->level.rules != RULES_WORDS)
        return;
    World *world = game->rules;
    world->book.wakes |= costly;
    EACH_UNIT (unit, &game->board)
        world->book.traits[unit->noun].wakes |= costly;
}
