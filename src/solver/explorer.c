#include "solver/explorer.h"

#include "solver/tactics.h"

/* Of the work. */
static const uint64_t SHARES[STRATEGY_COUNT] = {
    [FEATURE_PLACE] = 6, [FEATURE_PATTERN] = 18, [FEATURE_LAYOUT] = 6, [BY_SIGHTING] = 3};

/* Plays a tactic, and perhaps another. */
static void expand(Explorer *explorer, const ArchivedPosition *from)
{
    Rollout *rollout = explorer->rollout;
    rollout_start(rollout, from, from->position);
    for (int left = 1 + roll(&rollout->rng, 2); left > 0 && !rollout->over; left--)
        play_tactic(rollout);
    if (sandbox_solved(rollout->survey.box))
        explorer->answer = trail_add(&explorer->arena, rollout->parent->trail,
                                     rollout->played.moves, rollout->played.count);
}

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance, const Move *moves,
                   int count, int limit, uint64_t seed)
{
    *explorer = (Explorer){.arena.allowance = allowance, .exhausted = true};
    Arena *arena = &explorer->arena;
    if (!box->scope.key_count || !ARENA_ARRAY(arena, explorer->rollout, 1) ||
        !rollout_open(explorer->rollout, box, arena) ||
        !archive_open(&explorer->archive, &explorer->rollout->survey, arena))
        return;
    sandbox_replay(box, moves, count);
    /* This stands for the moves. The root proper is recorded as its child. */
    ArchivedPosition *root = arena_take(arena, sizeof *root);
    if (!root || !(root->trail = trail_add(arena, NULL, moves, count)) ||
        !(root->position = sandbox_save(box, arena)))
        return;
    Rollout *rollout = explorer->rollout;
    rollout->archive = &explorer->archive;
    rollout->room = limit - count;
    rollout->rng = scramble(seed);
    rollout_start(rollout, root, root->position);
    explorer->exhausted = !rollout_record(rollout);
}

void explorer_close(Explorer *explorer)
{
    archive_close(&explorer->archive);
    arena_clear(&explorer->arena);
    *explorer = (Explorer){0};
}

void explorer_step(Explorer *explorer)
{
    Sandbox *box = explorer->rollout->survey.box;
    uint64_t *work = explorer->work, start = box->work++;
    int due = 0;
    for (int i = 1; i < STRATEGY_COUNT; i++)
        if ((1 + work[i]) * SHARES[due] < (1 + work[due]) * SHARES[i])
            due = i;
    uint64_t kept = explorer->archive.kept.count;
    const ArchivedPosition *from = archive_take(&explorer->archive, due);
    if (from)
        expand(explorer, from);
    if (from && due != BY_SIGHTING)
        situation_charge(from->situation, box->work - start, explorer->archive.kept.count - kept);
    work[due] += box->work - start;
}
