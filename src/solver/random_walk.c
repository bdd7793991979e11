#include "solver/random_walk.h"

enum {
    TRIES = 64,
    MOVES_PER_COST = 4,
    LULL = 8 /* moves without a new sight, after which a new pairing of old ones will do */
};

static bool is_first(Tally *sights, uint64_t sight)
{
    uint32_t index = tally_index(sights, sight);
    tally_add(sights, index);
    return sights->counts[index] == 1;
}

/* Whether the latest turn left anything where it has never been under these rules. */
static bool sees_novelty(const Rollout *rollout, Tally *sights, int *lull)
{
    const Sandbox *box = rollout->survey->box;
    const History *history = &box->game->history;
    PastTurn turn = history_turn(history, 0);
    bool novel = false;
    uint64_t together = rollout->rules_hash;
    for (int i = 0; i < turn.length; i++) {
        const Unit *unit = board_unit(&box->game->board, history_change(history, turn, i)->slot);
        uint64_t key = sandbox_unit_key(box, unit);
        novel |= is_first(sights, rollout->rules_hash + key);
        together += key;
    }
    if (!novel && turn.length > 1 && ++*lull > LULL)
        novel = is_first(sights, together);
    if (novel)
        *lull = 0;
    return novel;
}

/* False if undo would not bring the position back exactly. */
static bool take_back(Rollout *rollout)
{
    Sandbox *box = rollout->survey->box;
    if (box->scope.past != PAST_NONE || box->scope.has[W_RESET] || box->game->seats ||
        !sandbox_play(box, (Move){.action = ACT_UNDO}))
        return false;
    rollout->count--;
    rollout_has_news(rollout);
    return true;
}

void rove(Rollout *rollout, Tally *sights)
{
    Sandbox *box = rollout->survey->box;
    Move move = {0};
    bool went = false;
    rollout->cost = COST_HAUL;
    for (int tries = 0, lull = 0; tries < TRIES && !rollout_is_over(rollout); tries++) {
        if (!went || one_in(&rollout->rng, 2))
            move = box->scope.keys[roll(&rollout->rng, box->scope.key_count)];
        if (!(went = rollout_play(rollout, move)))
            continue;
        rollout->cost += tries % MOVES_PER_COST == 0;
        if (sandbox_was_eventful(box))
            rollout_has_news(rollout);
        bool stuck = game_status(box->game) == STATUS_STUCK;
        if (stuck ? is_first(sights, rollout->rules_hash) : sees_novelty(rollout, sights, &lull)) {
            rollout_report(rollout);
        } else if (stuck) {
            went = false;
            if (!take_back(rollout))
                return;
        }
    }
}
