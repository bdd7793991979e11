/* Pushing and colliding. All is decided on the board as the turn found it and applied afterwards,
 * so the order of the players never matters. Food has no front, so nothing turns. */
#include "engine/kitchen/kitchen.h"

static bool is_knife(const Unit *unit)
{
    return unit->kind == object_kind(N_KNIFE);
}

static bool is_rearmost_player(const Kitchen *kitchen, const Board *board, const Unit *player,
                               Cell step)
{
    const Unit *behind = player;
    while (!(kitchen->ground[behind->cell - step] & GROUND_WALL) &&
           (behind = kitchen_object(board, behind->cell - step)))
        if (kitchen_properties(kitchen, behind) & GROUND_YOU)
            return false;
    return true;
}

/* Either neighbour may be NULL. Heat on one side and cold on the other cancel out. */
static void collide(const Kitchen *kitchen, KitchenTurn *fate, const Unit *behind,
                    const Unit *ahead)
{
    unsigned own = kitchen_properties(kitchen, fate->unit);
    unsigned met = (behind ? kitchen_properties(kitchen, behind) : 0) |
                   (ahead ? kitchen_properties(kitchen, ahead) : 0);

    fate->doomed =
        (own & GROUND_HOT && met & GROUND_COLD) || (own & GROUND_COLD && met & GROUND_HOT);
    if (!is_knife(fate->unit) && ((behind && is_knife(behind)) || (ahead && is_knife(ahead))))
        fate->marks |= MARK_CUT;
    if ((met & (GROUND_HOT | GROUND_COLD)) == GROUND_HOT)
        fate->marks |= MARK_COOKED;
    if ((met & (GROUND_HOT | GROUND_COLD)) == GROUND_COLD)
        fate->marks &= (uint8_t)~MARK_COOKED;
}

/* Adds the fates of a player and of the line ahead of it, other players included. */
static void decide_line(Kitchen *kitchen, const Board *board, Unit *player, Cell step)
{
    KitchenTurn *line = kitchen->fates + kitchen->fate_count;
    int length = 0;
    int pusher = -1; /* the rearmost player with nothing heavy ahead */
    Cell cell = player->cell;
    for (Unit *unit = player; unit;) {
        unsigned properties = kitchen_properties(kitchen, unit);
        if (properties & GROUND_HEAVY)
            pusher = -1;
        else if (properties & GROUND_YOU && pusher < 0)
            pusher = length;
        line[length++] = (KitchenTurn){.unit = unit, .marks = unit->marks};
        cell += step;
        unit = kitchen->ground[cell] & GROUND_WALL ? NULL : kitchen_object(board, cell);
    }
    if (kitchen->ground[cell] & GROUND_WALL)
        pusher = -1;

    for (int i = 0; i < length; i++) {
        line[i].advances = pusher >= 0 && i >= pusher;
        collide(kitchen, &line[i], i > 0 ? line[i - 1].unit : NULL,
                i + 1 < length ? line[i + 1].unit : NULL);
    }
    kitchen->fate_count += length;
}

static void suffer(Game *game, const KitchenTurn *fate)
{
    Unit *unit = fate->unit;
    if (fate->doomed) {
        game_tell(game, EVENT_DESTROYED, unit, W_HOT, 0);
        board_remove(&game->board, unit);
    } else if (fate->marks != unit->marks) {
        Kind flipped = unit->marks ^ fate->marks;
        board_touch(&game->board, unit);
        unit->marks = fate->marks;
        game_tell(game, EVENT_MARKED, unit, W_NONE, flipped);
    }
}

void kitchen_push(Game *game, Dir dir)
{
    Kitchen *kitchen = game->rules;
    Board *board = &game->board;
    Cell step = board->step[dir];

    kitchen->fate_count = 0;
    for (int i = 0; i < kitchen->gifted_count; i++) {
        Word noun = kitchen->gifted[i];
        if (!(kitchen->given[noun] & GROUND_YOU))
            continue;
        /* A cell should hold one object; of a stack, only the lowest takes part. */
        EACH_OF_KIND (unit, board, object_kind(noun))
            if (kitchen_properties(kitchen, unit) & GROUND_YOU &&
                kitchen_object(board, unit->cell) == unit &&
                is_rearmost_player(kitchen, board, unit, step))
                decide_line(kitchen, board, unit, step);
    }

    KitchenTurn *end = kitchen->fates + kitchen->fate_count;
    for (KitchenTurn *fate = kitchen->fates; fate < end; fate++)
        suffer(game, fate);
    game->beat++;
    for (KitchenTurn *fate = kitchen->fates; fate < end; fate++)
        if (fate->advances && !fate->doomed)
            game_move(game, fate->unit, fate->unit->cell + step);
    game->beat++;
}
