#include "cli/replayer.h"

#include "cli/play.h"
#include "format/outcome.h"
#include "format/sketch.h"
#include "util/text.h"

void replay_write_out(Replay *replay)
{
    fputs(buffer_text(&replay->out), stdout);
    buffer_truncate(&replay->out, 0);
    if (ferror(stdout))
        flush_output();
}

static void show_step(Replay *replay, Move move, PlayResult result)
{
    if (replay->show == SHOW_WATCH) {
        if (replay->played > MAX_MOVE_LIST)
            fatal("too many moves to watch; the limit is %d", MAX_MOVE_LIST);
        if (replay->played)
            move_list_add(&replay->to_watch, move);
        return;
    }
    TraceStep step = {replay->played, move, .result = result};
    if (replay->show == SHOW_TRACE)
        trace_step(&replay->trace, &replay->out, replay->game, step);
    else
        trace_step_json(&replay->out, replay->game, step);
    replay_write_out(replay);
}

static inline PlayResult play(Replay *replay, Move move)
{
    replay->played++;
    PlayResult result = (PlayResult)isyou_step(replay->handle, action_of(move));
    if (result == PLAY_FORBIDDEN)
        replay->forbidden++;
    return result;
}

static bool play_quietly(void *context, Move move, int count)
{
    Replay *replay = context;
    while (!game_won(replay->game)) {
        play(replay, move);
        if (--count == 0)
            break;
    }
    return true;
}

static bool play_and_show(void *context, Move move, int count)
{
    Replay *replay = context;
    for (; count > 0 && !game_won(replay->game); count--)
        show_step(replay, move, play(replay, move));
    return true;
}

/* Worlds */

TraceStep replay_world_step(const Replay *replay, long long number)
{
    const WorldLevel *here = &replay->world->levels[world_here(replay->world)];
    return (TraceStep){number, .result = PLAY_CHANGED, .level = here->entry->id,
                       .tags = &here->file->tags};
}

isyou_game *replay_start_here(World *world)
{
    const LevelFile *file = world_lay_out(world);
    if (!file)
        fatal("%s", world->levels[world_here(world)].error);
    return xcheck(handle_new(&file->level, ""));
}

static void switch_to(Replay *replay, isyou_game *handle)
{
    isyou_close(replay->handle);
    replay->handle = handle;
    replay->game = handle->game;
}

/* Returns whether the move leads to another level. */
static bool move_in_world(Replay *replay, Move move, PlayResult *result)
{
    World *world = replay->world;
    Game *game = replay->game;
    replay->just_won = false;
    if (move.action == ACT_EXIT || (move.action == ACT_WAIT && game_selected_link(game))) {
        replay->played++;
        bool moved = move.action == ACT_EXIT ? world_leave(world) : world_enter(world, game);
        if (!moved && move.action == ACT_WAIT) {
            char *reason = world_refusal(world, game);
            complain("move %lld: %s", replay->played, reason);
            free(reason);
        }
        *result = moved ? PLAY_CHANGED : PLAY_UNCHANGED;
        return moved;
    }
    *result = play(replay, move);
    if (*result != PLAY_CHANGED || !game->facts.outcome)
        return false;
    replay->just_won = game_won(game);
    world_record(world, game);
    return world_move_on(world, game);
}

/* `next` is the game to which the move has led, if any. */
static void show_world_step(Replay *replay, TraceStep step, Game *next)
{
    Buffer arrival = {0};
    if (replay->show == SHOW_JSON) {
        if (next)
            trace_step_json(&arrival, next, replay_world_step(replay, 0));
        step.arrival = next ? text_trim(arrival.data) : NULL;
        trace_step_json(&replay->out, replay->game, step);
    } else if (replay->show == SHOW_TRACE) {
        trace_step(&replay->trace, &replay->out, replay->game, step);
        if (next)
            trace_level(&replay->trace, &replay->out, next, replay_world_step(replay, 0).level);
    }
    buffer_free(&arrival);
    replay_write_out(replay);
}

static bool play_in_world(void *context, Move move, int count)
{
    Replay *replay = context;
    for (; count > 0; count--) {
        TraceStep step = replay_world_step(replay, replay->played + 1);
        step.move = move;
        isyou_game *next =
            move_in_world(replay, move, &step.result) ? replay_start_here(replay->world) : NULL;
        show_world_step(replay, step, next ? next->game : NULL);
        if (next)
            switch_to(replay, next);
    }
    return true;
}

/* Levels and worlds alike */

MoveReader replay_reader(Replay *replay)
{
    if (replay->world) {
        MoveReader reader = move_reader(0, play_in_world, replay);
        reader.in_world = true;
        return reader;
    }
    return move_reader(replay->game->seats, replay->show == SHOW_END ? play_quietly : play_and_show,
                       replay);
}

PlayResult replay_move(Replay *replay, Move move)
{
    if (!replay->world)
        return play(replay, move);
    PlayResult result;
    if (move_in_world(replay, move, &result))
        switch_to(replay, replay_start_here(replay->world));
    return result;
}

void replay_show_start(Replay *replay)
{
    if (!replay->world) {
        if (replay->show != SHOW_END)
            show_step(replay, (Move){0}, PLAY_CHANGED);
    } else if (replay->show == SHOW_TRACE) {
        buffer_printf(&replay->out, "move 0 - %s\n", STATUS_NAMES[game_status(replay->game)]);
        trace_level(&replay->trace, &replay->out, replay->game, replay_world_step(replay, 0).level);
    } else {
        show_world_step(replay, replay_world_step(replay, 0), NULL);
    }
}

void replay_show_end(Replay *replay, const LevelFile *file)
{
    Buffer *out = &replay->out, reason = {0};
    Game *game = replay->game;
    if (*file->name)
        buffer_printf(out, "%s\n\n", file->name);
    sketch_game(out, game, file);

    buffer_putc(out, '\n');
    if (game->facts.bonuses)
        buffer_printf(out, "Bonuses: %d\n", game->facts.bonuses);
    if (replay->forbidden)
        buffer_printf(out, "Undos and restarts forbidden by the rules: %lld\n", replay->forbidden);
    outcome_explain(&reason, game);
    buffer_printf(out, "Outcome: %s after %lld move%s%s%s\n", STATUS_NAMES[game_status(game)],
                  replay->played, replay->played == 1 ? "" : "s", reason.length ? ": " : "",
                  buffer_text(&reason));
    buffer_free(&reason);
    replay_write_out(replay);
}

void replay_free(Replay *replay)
{
    buffer_free(&replay->out);
    move_list_free(&replay->to_watch);
    trace_free(&replay->trace);
    isyou_close(replay->handle);
    world_free(replay->world);
}
