/* One turn. Only the phases that are due run, and a rule makes due the phases of its words. */
#include "engine/words/turn.h"

#include "engine/scramble.h"
#include "engine/words/features.h"
#include "engine/words/read.h"

static void (*const PHASES[PHASE_COUNT])(WordEngine *) = {
    [PHASE_STATUS] = refresh_status,

    [PHASE_SLIP] = move_slippers,
    [PHASE_YOU] = move_players,
    [PHASE_MOVE] = move_walkers,
    [PHASE_NUDGE] = move_nudged,
    [PHASE_FEAR] = move_by_neighbours,
    [PHASE_SHIFT] = move_riders,
    [PHASE_TOPPLE] = move_toppled,
    [PHASE_READ_MOVED] = read_rules,

    [PHASE_TRANSFORM] = transform_units,
    [PHASE_READ_TRANSFORMED] = read_rules,

    [PHASE_FOLLOW] = face_targets,
    [PHASE_BACK] = retrace_steps,
    [PHASE_TELE] = teleport_units,
    [PHASE_STEER] = steer_riders,
    [PHASE_SELECT] = move_selectors,
    [PHASE_READ_SENT] = read_rules,

    [PHASE_FALL] = drop_fallers,
    [PHASE_READ_FALLEN] = read_rules,

    [PHASE_STATUS_AGAIN] = refresh_status,
    [PHASE_FACE] = turn_units,
    [PHASE_READ_FACED] = read_rules,

    [PHASE_EMPTY] = affect_empty,
    [PHASE_LEVEL] = affect_level,
    [PHASE_WIDE_GOAL] = test_level_and_empty_goals,

    [PHASE_LIST_OVERLAPS] = list_overlaps,
    [PHASE_DONE] = remove_done_units,
    [PHASE_MORE] = spread_units,
    [PHASE_HOLD] = hold_units,
    [PHASE_SINK] = sink_units,
    [PHASE_BOOM] = explode_units,
    [PHASE_WEAK] = break_weak,
    [PHASE_MELT] = melt_units,
    [PHASE_DEFEAT] = defeat_players,
    [PHASE_OPEN] = open_shut_units,
    [PHASE_EAT] = eat_units,
    [PHASE_MAKE] = make_units,
    [PHASE_HOLD_AGAIN] = hold_units,
    [PHASE_GOAL] = test_goals,
    [PHASE_BORDER] = clear_border,

    [PHASE_LEVEL_FATE] = settle_level,
    [PHASE_READ_LAST] = read_rules,
    [PHASE_CAP] = cap_stacks,
};

/* What every phase must leave as it found it. */
static inline bool is_tidy(const WordEngine *engine)
{
    const Workspace *work = engine->work;
    const Movement *movement = &work->movement;
    return !engine->depth && !work->to_remove.count && !movement->depth && !movement->lumps.count &&
           !movement->pending.count && !movement->promises.count;
}

static inline void run_phases(WordEngine *engine, Phase first)
{
    Facts *facts = &engine->game->facts;
    engine->turn = new_stamp(engine);
    engine->last_old_serial = engine->board->serial;
    engine->budget = TURN_BUDGET;
    engine->draws = 0;
    engine->pending_outcome = OUTCOME_NONE;

    engine->arrived = 0;
    engine->due = engine->book.wakes | (engine->status_stale ? STATUS : 0) |
                  (engine->stale || engine->conditional_word ? READS : 0) |
                  (facts->holding ? AT(HOLD) : 0);

    Phases ahead = ALL_PHASES >> first << first;
    for (Phases next; (next = engine->due & ahead) && engine->budget;) {
        engine->phase = (Phase)__builtin_ctzll(next);
        ahead &= next ^ -next; /* the bits above its lowest */
        PHASES[engine->phase](engine);
        ENGINE_ASSERT(is_tidy(engine));
    }

    if (engine->board->edits != engine->edits_at_overlap)
        note_late_changes(engine);
    if (engine->pending_outcome >= OUTCOME_LOOP)
        settle_level(engine);
    if (engine->draws || has_chance(engine))
        facts->rng = (uint32_t)scramble(facts->rng);
}

void play_from(WordEngine *engine, Phase first)
{
    run_phases(engine, first);
}

void play_turn(Game *game, Move move)
{
    WordEngine *engine = game->rules;
    engine->move = move;
    game->facts.idle = move.action == ACT_WAIT;
    run_phases(engine, PHASE_STATUS);
}
