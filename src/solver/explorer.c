#include "solver/explorer.h"

#include "solver/tactics.h"

/* Each strategy's share of the work. */
static const uint64_t SHARES[STRATEGY_COUNT] = {
    [BY_PLACE] = 6, [BY_PATTERN] = 18, [BY_LAYOUT] = 6, [BY_SIGHTING] = 3, [BY_SWEEP] = 20};

/* Plays a tactic, and perhaps another. */
static void expand(Rollout *rollout, const ArchivedPosition *from)
{
    rollout_start(rollout, from, from->position);
    for (int left = 1 + roll(&rollout->rng, 2); left > 0 && !rollout->over; left--)
        play_tactic(rollout);
}

/* Holds down each key for as long as that leads anywhere new. It plans nothing. */
static void sweep(Rollout *rollout, const ArchivedPosition *from, KeySet *swept)
{
    Sandbox *box = rollout->survey.box;
    const Move *key = box->scope.keys;
    do {
        rollout_start(rollout, from, from->position);
        while (rollout_play(rollout, *key) && keys_add(swept, sandbox_rough_key(box)))
            rollout_record(rollout);
    } while (++key < box->scope.keys + box->scope.key_count && !sandbox_solved(box));
}

void explorer_open(Explorer *explorer, Sandbox *box, Allowance *allowance, const Move *moves,
                   int count, int limit, uint64_t seed)
{
    *explorer =
        (Explorer){.arena.allowance = allowance, .swept.allowance = allowance, .exhausted = true};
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
    keys_clear(&explorer->swept);
    arena_clear(&explorer->arena);
    *explorer = (Explorer){0};
}

bool explorer_step(Explorer *explorer)
{
    Rollout *rollout = explorer->rollout;
    Archive *archive = &explorer->archive;
    Sandbox *box = rollout->survey.box;
    uint64_t *work = explorer->work, start = box->work++, kept = archive->kept.count;
    Strategy due = BY_PLACE;
    for (Strategy i = due + 1; i < (archive->unswept.count ? STRATEGY_COUNT : BY_SWEEP); i++)
        if ((1 + work[i]) * SHARES[due] < (1 + work[due]) * SHARES[i])
            due = i;
    const ArchivedPosition *from = archive_take(archive, due);
    if (due == BY_SWEEP)
        sweep(rollout, from, &explorer->swept);
    else if (from)
        expand(rollout, from);
    explorer->answer = NULL;
    if (from && sandbox_solved(box))
        explorer->answer = trail_add(&explorer->arena, rollout->parent->trail,
                                     rollout->played.moves, rollout->played.count);
    if (from && due != BY_SIGHTING)
        situation_charge(from->situation, box->work - start, archive->kept.count - kept);
    work[due] += box->work - start;
    return due != BY_SWEEP && archive->kept.count > kept;
}
