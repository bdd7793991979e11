#include "solver/builder.h"

enum {
    MOST_PROJECTS = 4,
    LONGEST_WAIT = 32,
    VIGIL = 16 /* turns to wait for a player, when there is none */
};

bool builder_open(Builder *builder, Rollout *rollout, Arena *arena)
{
    *builder = (Builder){.rollout = rollout};
    return walk_open(&builder->walk, rollout->survey, arena) &&
           haul_open(&builder->haul, &builder->walk, arena) && tally_open(&builder->tried, arena);
}

/* Finds the player and where it can walk. False if there is none. */
static bool look(Builder *builder)
{
    Survey *survey = builder->rollout->survey;
    survey_sketch(survey);
    if (!survey->player_count)
        return false;
    if (builder->looked_at != survey->box->moment) {
        builder->player = survey->players[builder->crew % survey->player_count];
        walk_flood(&builder->walk, builder->player.unit->cell, NOWHERE);
        builder->looked_at = survey->box->moment;
    }
    return true;
}

/* A count below 0 stands for a route that was too long. */
static bool follow_route(Rollout *rollout, const Move *route, int count)
{
    int played = 0;
    while (played < count && rollout_play(rollout, route[played]))
        played++;
    rollout->cost += played ? COST_HAUL : 0;
    return played == count;
}

static bool deliver(Builder *builder, Delivery part)
{
    if (!part.load->alive || !look(builder))
        return false;
    if (part.load->cell == part.cell)
        return true;
    Move route[MAX_ROLLOUT];
    const Push *last = haul_seek(&builder->haul, part);
    return last &&
           follow_route(builder->rollout, route,
                        haul_moves(&builder->haul, &builder->player, last, route, MAX_ROLLOUT));
}

static bool walk_to(Builder *builder, Cell cell)
{
    Move route[MAX_ROLLOUT];
    return follow_route(builder->rollout, route,
                        walk_moves(&builder->walk, &builder->player, cell, route, MAX_ROLLOUT));
}

/* Reports each change of the rules on the way, and sometimes stops there. */
static void repeat(Rollout *rollout, Move move, int times)
{
    while (times-- > 0 && rollout_play(rollout, move)) {
        if (sandbox_was_eventful(rollout->survey->box) && rollout_has_news(rollout)) {
            rollout_report(rollout);
            if (one_in(&rollout->rng, 3))
                break;
        }
    }
    rollout_report(rollout);
}

static void carry_out(Builder *builder, const Project *project)
{
    Rollout *rollout = builder->rollout;
    Move shove = player_move(&builder->player, project->way);
    for (int i = 0; i < project->count && !rollout_is_over(rollout); i++) {
        bool delivered = deliver(builder, project->parts[i]);
        if (rollout_has_news(rollout))
            rollout_report(rollout);
        if (!delivered && one_in(&rollout->rng, 2))
            break;
    }
    bool in_place = !project->stand || walk_to(builder, project->stand);
    repeat(rollout, shove, in_place ? project->steps : 0);
}

void build(Builder *builder)
{
    Rollout *rollout = builder->rollout;
    Survey *survey = rollout->survey;
    Rng *rng = &rollout->rng;
    Move wait = {ACT_WAIT, survey->box->scope.keys[0].seat};
    builder->crew = roll(rng, INT16_MAX);
    for (int left = 1 + roll(rng, MOST_PROJECTS); left-- && !rollout_is_over(rollout);) {
        if (!look(builder)) {
            repeat(rollout, wait, survey->stir == STIR_NONE ? 0 : VIGIL);
            continue;
        }
        survey_measure(survey);
        Project project = project_choose(&builder->walk, rng, &builder->tried);
        carry_out(builder, &project);
        if (survey->stir == STIR_BUSY && !one_in(rng, 3))
            repeat(rollout, wait, 1 + roll(rng, LONGEST_WAIT));
    }
}
