/* One turn. Only the phases that are due run, and a rule makes due the phases of its words. */
#include "engine/words/turn.h"

#include "engine/scramble.h"
#include "engine/words/read.h"

static void (*const PHASES[PHASE_COUNT])(World *) = {
    [PHASE_STATUS] = refresh_status,

    [PHASE_SLIP] = move_slippers,
    [PHASE_YOU] = move_players,
    [PHASE_MOVE] = move_walkers,
    [PHASE_NUDGE] = move_nudged,
    [PHASE_FEAR] = move_fearful,
    [PHASE_SHIFT] = move_riders,
    [PHASE_TOPPLE] = move_toppled,
    [PHASE_READ_MOVED] = read_rules,

    [PHASE_TRANSFORM] = transform_units,
    [PHASE_READ_TRANSFORMED] = read_rules,

    [PHASE_FOLLOW] = face_targets,
    [PHASE_BACK] = retrace_steps,
    [PHASE_TELE] = teleport_units,
    [PHASE_STEER] = steer_riders,
    [PHASE_READ_SENT] = read_rules,

    [PHASE_FALL] = drop_fallers,
    [PHASE_READ_FALLEN] = read_rules,

    [PHASE_STATUS_AGAIN] = refresh_status,
    [PHASE_FACE] = turn_units,
    [PHASE_READ_FACED] = read_rules,

    [PHASE_EMPTY] = affect_empty,
    [PHASE_LEVEL] = affect_level,
    [PHASE_WIDE_GOAL] = reach_wide_goals,

    [PHASE_SURVEY] = survey_cells,
    [PHASE_DONE] = finish_units,
    [PHASE_MORE] = spread_units,
    [PHASE_HOLD] = hold_units,
    [PHASE_SINK] = sink_units,
    [PHASE_BOOM] = explode_units,
    [PHASE_WEAK] = break_weak,
    [PHASE_MELT] = melt_units,
    [PHASE_DEFEAT] = defeat_players,
    [PHASE_OPEN] = open_locks,
    [PHASE_EAT] = eat_prey,
    [PHASE_MAKE] = make_units,
    [PHASE_HOLD_AGAIN] = hold_units,
    [PHASE_GOAL] = reach_goals,
    [PHASE_BORDER] = clear_border,

    [PHASE_LEVEL_FATE] = settle_level,
    [PHASE_READ_LAST] = read_rules,
    [PHASE_CAP] = cap_stacks,
};

void play_from(World *world, Phase first)
{
    Facts *facts = &world->game->facts;
    world->turn = new_stamp(world);
    world->elders = world->board->serial;
    world->fuel = FULL_TANK;
    world->draws = 0;
    world->verdict = OUTCOME_NONE;

    world->arrived = 0;
    world->due = world->book.wakes | (world->status_stale ? STATUS : 0) |
                 (world->stale || world->fickle ? READS : 0) | (facts->holding ? AT(HOLD) : 0);

    Phases ahead = ALL_PHASES >> first << first;
    while (world->due & ahead && world->fuel) {
        world->phase = (Phase)__builtin_ctzll(world->due & ahead);
        ahead = ALL_PHASES & ~(Phases)1 << world->phase;
        PHASES[world->phase](world);
    }

    if (world->verdict >= OUTCOME_LOOP)
        settle_level(world);
    if (world->draws || world->book.wakes & CHANCY)
        facts->dice = (uint32_t)scramble(facts->dice);
}

void play_turn(Game *game, Move move)
{
    World *world = game->rules;
    world->move = move;
    game->facts.idle = move.action == ACT_WAIT;
    play_from(world, PHASE_STATUS);
}
