/* Pushing and colliding. All is decided on the board as the turn found it and applied afterwards,
 * so the order of the players never matters. Nothing has a facing here. */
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
static void collide(const Kitchen *kitchen, PushPlan *plan, const Unit *behind, const Unit *ahead)
{
    unsigned own = kitchen_properties(kitchen, plan->unit);
    unsigned met = (behind ? kitchen_properties(kitchen, behind) : 0) |
                   (ahead ? kitchen_properties(kitchen, ahead) : 0);

    plan->destroyed =
        (own & GROUND_HOT && met & GROUND_COLD) || (own & GROUND_COLD && met & GROUND_HOT);
    if (!is_knife(plan->unit) && ((behind && is_knife(behind)) || (ahead && is_knife(ahead))))
        plan->marks |= MARK_CUT;
    if ((met & (GROUND_HOT | GROUND_COLD)) == GROUND_HOT)
        plan->marks |= MARK_COOKED;
    if ((met & (GROUND_HOT | GROUND_COLD)) == GROUND_COLD)
        plan->marks &= (uint8_t)~MARK_COOKED;
}

/* Adds the plans for a player and of the line ahead of it, other players included. */
static void decide_line(Kitchen *kitchen, const Board *board, Unit *player, Cell step)
{
    PushPlan *line = kitchen->plans + kitchen->plan_count;
    int length = 0;
    int pusher = -1; /* the rearmost player with nothing heavy ahead */
    Cell cell = player->cell;
    for (Unit *unit = player; unit;) {
        unsigned properties = kitchen_properties(kitchen, unit);
        if (properties & GROUND_HEAVY)
            pusher = -1;
        else if (properties & GROUND_YOU && pusher < 0)
            pusher = length;
        line[length++] = (PushPlan){.unit = unit, .marks = unit->marks};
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
    kitchen->plan_count += length;
}

static void apply_plan(Game *game, const PushPlan *plan)
{
    Unit *unit = plan->unit;
    if (plan->destroyed) {
        game_tell(game, EVENT_DESTROYED, unit, W_HOT, 0);
        board_remove(&game->board, unit);
    } else if (plan->marks != unit->marks) {
        Kind flipped = unit->marks ^ plan->marks;
        board_touch(&game->board, unit);
        unit->marks = plan->marks;
        game_tell(game, EVENT_MARKED, unit, W_NONE, flipped);
    }
}

void kitchen_push(Game *game, Dir dir)
{
    Kitchen *kitchen = game->rules;
    Board *board = &game->board;
    Cell step = board->step[dir];

    kitchen->plan_count = 0;
    for (int i = 0; i < kitchen->ruled_count; i++) {
        Word noun = kitchen->ruled_nouns[i];
        if (!(kitchen->given[noun] & GROUND_YOU))
            continue;
        /* A cell should hold one object; of a stack, only the lowest takes part. */
        EACH_OF_KIND (unit, board, object_kind(noun))
            if (kitchen_properties(kitchen, unit) & GROUND_YOU &&
                kitchen_object(board, unit->cell) == unit &&
                is_rearmost_player(kitchen, board, unit, step))
                decide_line(kitchen, board, unit, step);
    }

    PushPlan *end = kitchen->plans + kitchen->plan_count;
    for (PushPlan *plan = kitchen->plans; plan < end; plan++)
        apply_plan(game, plan);
    game->beat++;
    for (PushPlan *plan = kitchen->plans; plan < end; plan++)
        if (plan->advances && !plan->destroyed)
            game_move(game, plan->unit, plan->unit->cell + step);
    game->beat++;
}
