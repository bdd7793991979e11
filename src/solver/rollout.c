#include "solver/rollout.h"

enum { MAX_ROLLOUT_WORK = 8000 };

void rollout_start(Rollout *rollout)
{
    const Survey *survey = rollout->survey;
    rollout->count = rollout->cost = rollout->reported = 0;
    rollout->deadline = survey->box->work + MAX_ROLLOUT_WORK;
    rollout->rules_hash = survey->guide->rules_hash(survey);
}

bool rollout_is_over(const Rollout *rollout)
{
    const Sandbox *box = rollout->survey->box;
    return box->game->facts.outcome || sandbox_solved(box) || box->work > rollout->deadline ||
           rollout->count == MAX_ROLLOUT;
}

bool rollout_play(Rollout *rollout, Move move)
{
    if (rollout_is_over(rollout) || !sandbox_play(rollout->survey->box, move))
        return false;
    rollout->moves[rollout->count++] = move;
    return true;
}

bool rollout_has_news(Rollout *rollout)
{
    uint64_t was = rollout->rules_hash;
    rollout->rules_hash = rollout->survey->guide->rules_hash(rollout->survey);
    return rollout->rules_hash != was;
}

void rollout_report(Rollout *rollout)
{
    if (rollout->count > rollout->reported && rollout->listener(rollout->context, rollout))
        rollout->count = rollout->cost = 0;
    rollout->reported = rollout->count;
}
