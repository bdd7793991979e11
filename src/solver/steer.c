#include "solver/steer.h"

enum {
    PATIENCE = 60,      /* moves without a lower estimate than before */
    STEPS_PER_PUSH = 4, /* of the player's, which one of the load's is worth */
    HOPELESS = INT16_MAX
};

/* Of the moves still needed. The rollout's walk is a flood from the load's target. */
static int estimate(const Rollout *rollout, const Unit *load)
{
    const Survey *survey = &rollout->survey;
    const Unit *player = rollout->player.unit;
    if (!player->alive || !load->alive || !flood_has(&rollout->walk, load->cell))
        return HOPELESS;
    const uint16_t *distance = rollout->walk.distance + load->cell;
    int pushes = *distance - 1, walk = pushes ? HOPELESS : 0;
    EACH_DIR (dir) {
        Cell step = survey->board->step[dir], stand = load->cell - step;
        int steps = board_distance(survey->board, player->cell, stand);
        if (distance[step] == pushes && steps < walk && !(survey->terrain[stand] & TERRAIN_BARRIER))
            walk = steps;
    }
    return STEPS_PER_PUSH * pushes + walk;
}

/* False if undo might not bring the position back exactly. */
static bool take_back(Rollout *rollout)
{
    Sandbox *box = rollout->survey.box;
    if (box->scope.past != PAST_NONE || box->scope.traits & TRAIT_REVIVES || box->game->seats ||
        !sandbox_play(box, (Move){.action = ACT_UNDO}))
        return false;
    rollout->played.count--;
    return true;
}

bool steer_load(Rollout *rollout, Delivery delivery)
{
    Survey *survey = &rollout->survey;
    survey_sketch(survey);
    flood_fill(&rollout->walk, survey, TERRAIN_UNCLEAR & ~TERRAIN_LOAD, delivery.cell, NOWHERE);
    rollout->looked_at = 0; /* the walk is the player's no longer */
    int now = estimate(rollout, delivery.load), least = now;
    for (int idle = 0; idle < PATIENCE && now > 0 && now < HOPELESS && !rollout->over; idle++) {
        if (!rollout_play(rollout, rollout_any_key(rollout)))
            continue;
        int next = estimate(rollout, delivery.load);
        if (rollout->over || next <= now + roll_small(&rollout->rng, 3) || !take_back(rollout))
            now = next;
        idle = now < least ? 0 : idle;
        least = now < least ? now : least;
    }
    return now == 0;
}
