#include "play/hint_steps.h"

#include <string.h>

#include "format/moves.h"
#include "format/thing.h"

static const double LONGEST_CHECK = 3; /* seconds */

static Hinter *hinter_for(const LevelFile *file)
{
    Hinter *hinter = xcheck(hinter_new());
    MoveList solution = {0};
    MoveError error;
    if (moves_parse(file->solution, level_seats(&file->level), &solution, &error) &&
        solution.count) {
        Game *start = xcheck(game_new(&file->level, (GameOptions){0}));
        hinter_learn(hinter, start, solution.moves, solution.count);
        game_free(start);
    }
    move_list_free(&solution);
    return hinter;
}

const char *hints_ask(HintSteps *hints, const LevelFile *file)
{
    if (!hints->hinter)
        hints->hinter = hinter_for(file);
    hints->thinking = true;
    hints->told_lost = false;
    hints->checking = *file->hint && !hints->author_heard;
    hints->checked = 0;
    hints->author_heard = true;
    return hints->checking ? file->hint : NULL;
}

static void tell_move(const Hint *hint, int seats, MessageSink sink)
{
    Action action = hint->move.action;
    Buffer step = {0};
    if (seats > 1)
        buffer_printf(&step, "as player %d, ", hint->move.seat + 1);
    if (action < ACT_WAIT)
        buffer_printf(&step, "move %s%s", action >= ACT_RIGHT2 ? "YOU2 " : "",
                      DIR_NAMES[action & 3]);
    else
        buffer_puts(&step, action == ACT_WAIT   ? "wait"
                           : action == ACT_UNDO ? "undo"
                           : action == ACT_REDO ? "redo"
                                                : "restart");
    say(sink, INK_ACCENT, "Hint: %s (%d %s from a win)", buffer_text(&step), hint->moves_left,
        hint->moves_left == 1 ? "move" : "moves");
    buffer_free(&step);
}

static void tell_way(HintSteps *hints, const Hint *hint, const Game *game, MessageSink sink)
{
    char plan[sizeof hints->told] = "the rules can stay as they are";
    if (*hint->rule)
        snprintf(plan, sizeof plan, "%s %s", hint->breaks ? "break" : "make", hint->rule);
    if (strcmp(plan, hints->told) != 0) {
        say(sink, INK_ACCENT, "Hint: %s. Ask again to see where", plan);
        memcpy(hints->told, plan, sizeof plan);
        hints->told_where = false;
        hints->places.count = 0;
        return;
    }
    Buffer where = {0};
    hint_places_find(&hints->places, &where, game, hint);
    if (hints->told_where || !where.length)
        tell_move(hint, game->seats, sink);
    else
        say(sink, INK_ACCENT, "Hint: %s. Ask again for the next move", where.data);
    hints->told_where = true;
    buffer_free(&where);
}

static void tell_loss(HintSteps *hints, const Hint *hint, MessageSink sink)
{
    const char *lead = hints->told_lost ? "" : "Hint: this position is lost; ";
    if (hint->looking_back && !hints->told_lost)
        say(sink, INK_WARN, "Hint: this position is lost");
    else if (!hint->looking_back && hint->undos)
        say(sink, INK_WARN, "%s%d %s a position that can be won", lead, hint->undos,
            hint->undos == 1 ? "undo reaches" : "undos reach");
    else if (!hint->looking_back)
        say(sink, INK_WARN, "%sno earlier one is known to be winnable", lead);
    hints->told_lost = true;
    hints->author_heard &= !hints->checking; /* it was no use here, so it is offered again */
    hints->checking = false;
    hints->places.count = 0;
}

void hints_think(HintSteps *hints, const Game *game, MessageSink sink, double seconds)
{
    Hint hint = hinter_think(hints->hinter, game, seconds);
    hints->thinking = hint.state == HINT_THINKING || (hint.state == HINT_LOST && hint.looking_back);
    hints->checked += seconds;
    if (hint.state == HINT_LOST)
        tell_loss(hints, &hint, sink);
    else if (hints->checking)
        hints->thinking &= hints->checked < LONGEST_CHECK;
    else if (hint.state == HINT_FOUND)
        tell_way(hints, &hint, game, sink);
    else if (hint.state == HINT_UNKNOWN)
        say(sink, INK_WARN, "Hint: the search found no way from here, though there may be one");
}

void hints_follow_move(HintSteps *hints, const Game *game, Action action)
{
    bool outdated = action == ACT_RESTART || game->facts.outcome;
    for (int i = 0; i < game->event_count; i++)
        outdated |=
            game->events[i].type == EVENT_RULE_MADE || game->events[i].type == EVENT_RULE_BROKEN;
    hints->thinking = false;
    if (outdated)
        hints->places.count = 0;
}

void hints_free(HintSteps *hints)
{
    if (hints->hinter)
        hinter_free(hints->hinter);
}
