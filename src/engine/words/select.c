/* SELECT: a map's cursor, which goes only where a link or a path is open. */
#include "engine/map.h"
#include "engine/words/movement.h"
#include "engine/words/turn.h"

/* A unit in the cell, other than `except`, that has all of these marks; or NULL. */
static const Unit *marked_in(const WordEngine *engine, Cell cell, unsigned marks,
                             const Unit *except)
{
    EACH_IN_CELL (unit, engine->board, cell)
        if (unit != except && (unit->marks & marks) == marks)
            return unit;
    return NULL;
}

void move_selectors(WordEngine *engine)
{
    if (engine->move.action >= ACT_WAIT)
        return;
    Dir pressed = (Dir)(engine->move.action & 3);
    Units selectors = gather(engine, W_SELECT);
    for (int i = 0; i < selectors.count; i++) {
        Unit *unit = unit_at(selectors, i);
        Dir dir = travel_dir(engine, unit, pressed);
        Cell to = neighbour(engine, unit->cell, dir);
        if (!cannot_move(engine, unit, pressed) && marked_in(engine, to, MARK_OPEN, unit)) {
            board_face(engine->board, unit, dir);
            game_move(engine->game, unit, to);
        }
    }
}

const Unit *game_selected_link(Game *game)
{
    if (game->facts.outcome || !game_any_is(game, W_SELECT)) /* as in every kitchen */
        return NULL;
    WordEngine *engine = game->rules;
    EACH_RULE (rule, engine, W_SELECT) {
        EACH_SUBJECT (unit, engine, rule) {
            const Unit *link = marked_in(engine, unit->cell, MARK_LINK | MARK_OPEN, unit);
            if (link)
                return link;
        }
    }
    return NULL;
}
